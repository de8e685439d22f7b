//! Works a formula out for every row. A whole column is drawn at a time, as R and NumPy draw.

use super::parse::{Expression, Formula, Operator};
use crate::data::Table;
use crate::diagnostic::{Result, Within, refuse, require};
use crate::resample::random::Variates;

const NOISE: &str = "noise";
const PI: &str = "pi";
type Function = fn(f64) -> f64;
const FUNCTIONS: [(&str, Function); 9] = [
    ("log", libm::log),
    ("ln", libm::log),
    ("log10", libm::log10),
    ("log2", libm::log2),
    ("exp", libm::exp),
    ("sqrt", f64::sqrt),
    ("abs", f64::abs),
    ("sin", libm::sin),
    ("cos", libm::cos),
];
/// Each with how it is written.
const DRAWS: [(&str, &str); 3] =
    [("normal", "normal(mean, SD)"), ("uniform", "uniform(low, high)"), ("coin", "coin(chance)")];

/// What a formula's names stand for.
pub(crate) struct Scope<'a> {
    pub table: &'a Table,
    pub rows: usize,
    /// Only a simulation has them, since a new row could not repeat a draw.
    pub variates: Option<&'a mut (dyn Variates + 'static)>,
}

impl Scope<'_> {
    /// Whether a name means something without being a column.
    pub fn is_built_in(name: &str) -> bool {
        [NOISE, PI].contains(&name)
    }

    /// NaN where it is undefined, or a column has a gap.
    pub fn values_of(&mut self, formula: &Formula) -> Result<Vec<f64>> {
        self.evaluate(&formula.expression, &formula.text)
    }

    fn evaluate(&mut self, expression: &Expression, text: &str) -> Result<Vec<f64>> {
        match expression {
            Expression::Number(value) => Ok(vec![*value; self.rows]),
            Expression::Name(name) => self.named(name, text),
            Expression::Binary(operator, sides) => {
                let (left, right) = (self.evaluate(&sides[0], text)?, self.evaluate(&sides[1], text)?);
                Ok(left.into_iter().zip(right).map(|(left, right)| apply(*operator, left, right)).collect())
            }
            Expression::Call(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.evaluate(argument, text));
                let arguments: Vec<_> = arguments.collect::<Result<_>>()?;
                self.call(name, arguments, text)
            }
        }
    }

    fn named(&mut self, name: &str, text: &str) -> Result<Vec<f64>> {
        match (name, self.table.find(name)) {
            (NOISE, None) => self.draw(text, |variates, _| variates.normal()),
            (PI, None) => Ok(vec![std::f64::consts::PI; self.rows]),
            _ => {
                let column = self.table.column(name).within("formulas")?;
                require!(column.levels.is_none(), category_in_formula("formulas", text, name));
                Ok(column.values.clone())
            }
        }
    }

    fn call(&mut self, name: &str, arguments: Vec<Vec<f64>>, text: &str) -> Result<Vec<f64>> {
        let function = FUNCTIONS.iter().find(|(own, _)| *own == name).map(|(_, function)| function);
        match (name, function, &arguments[..]) {
            ("", _, [inside]) => Ok(inside.clone()),
            (_, Some(function), [values]) => Ok(values.iter().map(|&value| finite(function(value))).collect()),
            (_, Some(_), _) => Err(refuse::wrong_arguments("formulas", text, format!("{name}(x)"))),
            ("normal", _, [mean, sd]) => {
                self.draw(text, |variates, row| mean[row] + spread(sd[row]) * variates.normal())
            }
            ("uniform", _, [low, high]) => {
                self.draw(text, |variates, row| low[row] + spread(high[row] - low[row]) * variates.uniform())
            }
            ("coin", _, [chance]) => self.draw(text, |variates, row| match (0.0..=1.0).contains(&chance[row]) {
                true => f64::from(variates.uniform() < chance[row]),
                false => f64::NAN,
            }),
            _ => Err(match DRAWS.iter().find(|(own, _)| *own == name) {
                Some((_, usage)) => refuse::wrong_arguments("formulas", text, usage),
                None => {
                    let known = [&FUNCTIONS.map(|(name, _)| name)[..], &DRAWS.map(|(name, _)| name)].concat();
                    refuse::unknown_function("formulas", text, name, &known[..])
                }
            }),
        }
    }

    fn draw(&mut self, text: &str, at: impl Fn(&mut dyn Variates, usize) -> f64) -> Result<Vec<f64>> {
        let variates = self.variates.as_deref_mut().ok_or_else(|| refuse::random_formula("formulas", text))?;
        Ok((0..self.rows).map(|row| finite(at(variates, row))).collect())
    }
}

fn spread(size: f64) -> f64 {
    if size >= 0.0 { size } else { f64::NAN }
}

/// A table's cells stop at this size, so that their squares can be summed.
fn finite(value: f64) -> f64 {
    if value.abs() <= 1e100 { value } else { f64::NAN }
}

fn apply(operator: Operator, left: f64, right: f64) -> f64 {
    // A comparison, or a power of 0, would otherwise fill a gap.
    if left.is_nan() || right.is_nan() {
        return f64::NAN;
    }
    finite(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply | Operator::Scale => left * right,
        Operator::Divide => left / right,
        Operator::Power => libm::pow(left, right),
        Operator::Below => f64::from(left < right),
        Operator::AtMost => f64::from(left <= right),
        Operator::Above => f64::from(left > right),
        Operator::AtLeast => f64::from(left >= right),
    })
}
