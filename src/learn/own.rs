//! The caller's own code, inside a request.

use super::{Learner, Metric, RowStatistic};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

/// A learner, step, metric or statistic of your own. A result shows it by its name.
pub struct Own<T: ?Sized> {
    name: String,
    code: Arc<T>,
}

impl<T: ?Sized> Own<T> {
    pub(crate) fn new(name: impl Into<String>, code: Arc<T>) -> Self {
        Self { name: name.into(), code }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn code(&self) -> &Arc<T> {
        &self.code
    }
}

impl<T: ?Sized> Clone for Own<T> {
    fn clone(&self) -> Self {
        Self::new(&self.name, self.code.clone())
    }
}

impl<T: ?Sized> PartialEq for Own<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Arc::ptr_eq(&self.code, &other.code)
    }
}

impl<T: ?Sized> fmt::Debug for Own<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<T: ?Sized> Serialize for Own<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

/// JSON holds no code, so a request refers to the caller's by its position here, as `{ "callback": 0 }`.
#[derive(Default)]
pub struct Callbacks(Vec<Box<dyn Any + Send>>);

thread_local! {
    /// Those of the request that is being read.
    static LENT: RefCell<Callbacks> = RefCell::default();
}

impl Callbacks {
    /// For the `fit` of a `custom` model.
    pub fn add_learner(&mut self, name: &str, learner: impl Learner + 'static) {
        self.0.push(Box::new(Own::<dyn Learner>::new(name, Arc::new(learner))));
    }

    /// For one of `metrics`, or `selectBy`.
    pub fn add_metric(&mut self, name: &str, metric: impl Metric + 'static) {
        self.0.push(Box::new(Own::<dyn Metric>::new(name, Arc::new(metric))));
    }

    /// For the `of` of a `custom` statistic.
    pub fn add_statistic(&mut self, name: &str, statistic: impl RowStatistic + 'static) {
        self.0.push(Box::new(Own::<dyn RowStatistic>::new(name, Arc::new(statistic))));
    }

    /// Lets the requests that `read` parses refer to them.
    pub fn lent_to<T>(self, read: impl FnOnce() -> T) -> T {
        let outer = LENT.replace(self);
        let result = read();
        LENT.set(outer);
        result
    }
}

impl<T: ?Sized> JsonSchema for Own<T> {
    fn schema_name() -> Cow<'static, str> {
        "OwnCode".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "description": "The caller's own code. A result shows it by its name." })
    }
}

impl<'de, T: ?Sized + 'static> Deserialize<'de> for Own<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let position = Value::deserialize(input)?.get("callback").and_then(Value::as_u64);
        let own = LENT.with_borrow(|Callbacks(all)| all.get(position? as usize)?.downcast_ref::<Self>().cloned());
        own.ok_or_else(|| Error::invalid_type(Unexpected::Other("value"), &"a function"))
    }
}
