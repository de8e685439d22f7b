//! The JavaScript binding: conversion only. `js/` wraps it into the package.

use crate::error::{error, require};
use crate::wire::LISTS_AS_BYTES;
use crate::*;
use js_sys::{Array, JSON, Object, Reflect};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard one. Behind a feature, so that a crate using this one keeps its choice.
#[cfg(feature = "talc")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Thrown<T> = std::result::Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.message);
        // Setting a field of a fresh Error cannot fail.
        let _ = Reflect::set(&thrown, &"code".into(), &to_js(&error.code));
        thrown.into()
    }
}

fn to_js(value: &impl Serialize) -> JsValue {
    LISTS_AS_BYTES.set(true);
    let converted =
        value.serialize(&serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false));
    LISTS_AS_BYTES.set(false);
    converted.unwrap_or_else(JsValue::from)
}

/// The host's JSON parser serves, which spares the wasm one of its own.
fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    let parsed = JSON::parse(json).map_err(|_| error!(InvalidRequest, "The request is not plain data."))?;
    parse_request(&to_value(parsed, 0)?)
}

/// Deeper requests could overflow the stack.
const DEEPEST: usize = 64;

fn to_value(parsed: JsValue, depth: usize) -> Result<Value> {
    require!(depth < DEEPEST, "The request is nested more than {DEEPEST} deep; flatten it.");
    Ok(if let Some(number) = parsed.as_f64() {
        if f64::from(number as u32) == number { (number as u32).into() } else { number.into() }
    } else if let Some(text) = parsed.as_string() {
        text.into()
    } else if let Some(items) = parsed.dyn_ref::<Array>() {
        Value::Array(items.iter().map(|item| to_value(item, depth + 1)).collect::<Result<_>>()?)
    } else if parsed.is_object() {
        let mut fields = Map::new();
        for entry in Object::entries(parsed.unchecked_ref()).iter().map(JsValue::unchecked_into::<Array>) {
            fields.insert(entry.get(0).as_string().unwrap_or_default(), to_value(entry.get(1), depth + 1)?);
        }
        Value::Object(fields)
    } else {
        parsed.as_bool().into()
    })
}

#[wasm_bindgen]
extern "C" {
    /// `web_sys::window` would miss it in workers and in Node.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

#[wasm_bindgen(js_name = checkBytes)]
pub fn check_bytes(bytes: f64) -> Thrown<()> {
    Ok(limits::BYTES.check("The file", bytes)?)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawTable(Table);

#[wasm_bindgen]
impl RawTable {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn read(text: &str, options: &str) -> Thrown<Self> {
        Ok(Self(Table::read(text, &parse(options)?)?))
    }

    pub fn simulate(request: &str) -> Thrown<Self> {
        Ok(Self(simulate(&parse(request)?)?))
    }

    /// NaN is missing.
    #[wasm_bindgen(js_name = addNumbers)]
    pub fn add_numbers(&mut self, name: String, values: Vec<f64>) -> Thrown<()> {
        Ok(self.0.push(name, values.into())?)
    }

    #[wasm_bindgen(js_name = addCategory)]
    pub fn add_category(&mut self, name: String, values: &Array) -> Thrown<()> {
        let cells: Vec<Option<String>> = values.iter().map(|value| value.as_string()).collect();
        Ok(self.0.push(name, Column::categories(cells.iter().map(Option::as_deref)))?)
    }

    pub fn describe(&self) -> JsValue {
        to_js(&self.0.describe())
    }

    /// The first numbers or level numbers of a column.
    pub fn values(&self, name: &str, most: usize) -> Thrown<Vec<f64>> {
        Ok(self.0.column(name)?.values.iter().take(most).copied().collect())
    }

    pub fn levels(&self, name: &str) -> Thrown<Option<Vec<String>>> {
        Ok(self.0.column(name)?.levels.clone())
    }
}

/// A [`Job`] with its types erased.
trait AnyJob {
    fn units(&self) -> usize;
    fn step(&mut self, unit: usize) -> Result<()>;
    fn pack(&self, unit: usize) -> Result<Vec<u8>>;
    /// Absorbs the first record, and returns the others.
    fn unpack<'a>(&mut self, records: &'a [u8]) -> Result<&'a [u8]>;
    fn result(&self) -> JsValue;
}

fn damaged(_: postcard::Error) -> Error {
    error!(InvalidRequest, "The records do not belong to this job.")
}

impl<J: Job> AnyJob for J {
    fn units(&self) -> usize {
        Job::units(self)
    }

    fn step(&mut self, unit: usize) -> Result<()> {
        self.run(unit).map(|record| self.absorb(record))
    }

    fn pack(&self, unit: usize) -> Result<Vec<u8>> {
        postcard::to_allocvec(&self.run(unit)?).map_err(damaged)
    }

    fn unpack<'a>(&mut self, records: &'a [u8]) -> Result<&'a [u8]> {
        let (record, rest) = postcard::take_from_bytes(records).map_err(damaged)?;
        self.absorb(record);
        Ok(rest)
    }

    fn result(&self) -> JsValue {
        to_js(&self.output())
    }
}

/// Any call, by name. A quick one is answered at once, and has no units.
#[wasm_bindgen]
pub struct RawJob {
    job: Option<Box<dyn AnyJob>>,
    answer: JsValue,
    done: usize,
}

#[wasm_bindgen]
impl RawJob {
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, table: &RawTable, request: &str) -> Thrown<Self> {
        let table = &table.0;
        let long = |job: Box<dyn AnyJob>| Self { job: Some(job), answer: JsValue::NULL, done: 0 };
        let quick = |answer| Self { job: None, answer, done: 0 };
        Ok(match call {
            "crossValidate" => long(Box::new(CrossValidation::new(table, &parse(request)?)?)),
            "compare" => long(Box::new(Comparison::new(table, &parse(request)?)?)),
            "bootstrap" => long(Box::new(Bootstrap::new(table, &parse(request)?)?)),
            "replicate" => long(Box::new(Replication::new(table, &parse(request)?)?)),
            "bootstrapError" => long(Box::new(BootstrapError::new(table, &parse(request)?)?)),
            "selectModel" => long(Box::new(ModelSelection::new(table, &parse(request)?)?)),
            "study" => long(Box::new(Study::new(&parse(request)?)?)),
            "coverage" => long(Box::new(Coverage::new(&parse(request)?)?)),
            "comparisonStudy" => long(Box::new(ComparisonStudy::new(&parse(request)?)?)),
            "split" => quick(to_js(&calls::split::split(table, &parse(request)?)?)),
            "describeSplits" => quick(to_js(&describe_splits(table, &parse(request)?)?)),
            "predict" => quick(to_js(&predict(table, &parse(request)?)?)),
            "forwardSelect" => quick(to_js(&forward_select(table, &parse(request)?)?)),
            "checkFeatures" => quick(to_js(&check_features(table, &parse(request)?)?)),
            "trueFunction" => quick(to_js(&true_function(&parse(request)?)?)),
            "summarize" => quick(to_js(&summarize(&parse(request)?)?)),
            "wilcoxon" => quick(to_js(&wilcoxon(&parse::<Vec<f64>>(request)?)?)),
            _ => {
                return Err(
                    error!(InvalidRequest, "There is no call {call:?}; use one such as \"crossValidate\".").into()
                );
            }
        })
    }

    #[wasm_bindgen(getter)]
    pub fn units(&self) -> usize {
        self.job.as_ref().map_or(0, |job| job.units())
    }

    /// Runs and absorbs the next units for about this long; returns how many are now done.
    pub fn advance(&mut self, milliseconds: f64) -> Thrown<usize> {
        let now = || PERFORMANCE.with(web_sys::Performance::now);
        let deadline = now() + milliseconds;
        while let Some(job) = self.job.as_mut().filter(|job| self.done < job.units()) {
            job.step(self.done)?;
            self.done += 1;
            if milliseconds.is_finite() && now() >= deadline {
                break;
            }
        }
        Ok(self.done)
    }

    /// The records of some units, for another copy of this job to absorb.
    pub fn compute(&self, start: usize, end: usize) -> Thrown<Vec<u8>> {
        let Some(job) = &self.job else {
            return Ok(Vec::new());
        };
        Ok((start..end.min(job.units())).map(|unit| job.pack(unit)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Takes the records of the next units.
    pub fn absorb(&mut self, mut records: &[u8]) -> Thrown<()> {
        while let Some(job) = self.job.as_mut().filter(|_| !records.is_empty()) {
            if self.done == job.units() {
                return Err(error!(InvalidRequest, "The job has all its records already; absorb each once.").into());
            }
            records = job.unpack(records)?;
            self.done += 1;
        }
        Ok(())
    }

    /// The result so far. Long lists of numbers come as bytes.
    pub fn result(&self) -> JsValue {
        self.job.as_ref().map_or_else(|| self.answer.clone(), |job| job.result())
    }
}
