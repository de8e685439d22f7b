//! The values that an error or a warning reports.

use serde_json::{Map, Value};

/// Values by name, such as `{ "value": 393, "rows": 392 }`.
pub type Facts = Map<String, Value>;

pub(crate) trait Fact {
    fn to_value(&self) -> Value;
}

/// Where a row is: on a line of its file, from 1, or else at a position in its table, from 0.
pub(crate) enum Place {
    Line(u32),
    Row(usize),
}

impl Fact for Place {
    fn to_value(&self) -> Value {
        Value::Object(match self {
            Self::Line(line) => named(&["line"], &[line]),
            Self::Row(row) => named(&["row"], &[row]),
        })
    }
}

/// A line of a file, and the text that it starts with.
impl Fact for (u32, &str) {
    fn to_value(&self) -> Value {
        Value::Object(named(&["line", "text"], &[&self.0, &self.1]))
    }
}

impl Fact for f64 {
    fn to_value(&self) -> Value {
        match *self {
            // A count stays a whole number.
            whole if f64::from(whole as u32) == whole => (whole as u32).into(),
            finite if finite.is_finite() => finite.into(),
            // JSON has no such number.
            other => other.to_string().into(),
        }
    }
}

impl Fact for u32 {
    fn to_value(&self) -> Value {
        (*self).into()
    }
}

impl Fact for usize {
    fn to_value(&self) -> Value {
        (*self as f64).to_value()
    }
}

impl Fact for str {
    fn to_value(&self) -> Value {
        self.into()
    }
}

impl Fact for String {
    fn to_value(&self) -> Value {
        self.as_str().into()
    }
}

impl Fact for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }
}

impl<T: Fact> Fact for [T] {
    fn to_value(&self) -> Value {
        self.iter().map(Fact::to_value).collect()
    }
}

impl<T: Fact + ?Sized> Fact for &T {
    fn to_value(&self) -> Value {
        (**self).to_value()
    }
}

pub(super) fn named(names: &[&str], facts: &[&dyn Fact]) -> Facts {
    names.iter().zip(facts).map(|(&name, fact)| (name.into(), fact.to_value())).collect()
}
