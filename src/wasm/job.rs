//! Calls, as JavaScript holds them.

use super::records::{Origin, damaged};
use super::table::RawTable;
use super::{Thrown, parse_json, to_js};
use crate::api::bootstrap::Bootstrap;
use crate::api::bootstrap_error::BootstrapError;
use crate::api::compare::Comparison;
use crate::api::comparison_study::ComparisonStudy;
use crate::api::coverage::Coverage;
use crate::api::cross_validate::CrossValidation;
use crate::api::describe_splits::describe_splits;
use crate::api::job::Job;
use crate::api::predict::predict;
use crate::api::replicate::Replication;
use crate::api::select_model::ModelSelection;
use crate::api::simulate::true_function;
use crate::api::split::split;
use crate::api::study::Study;
use crate::api::summarize::summarize;
use crate::data::Table;
use crate::diagnostic::{Result, limits, refuse};
use crate::resample::Rng;
use crate::resample::random::Seeding;
use crate::schema::parse_request;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `web_sys::window` would miss it in workers and in Node.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

/// A [`Job`] with its types erased.
trait AnyJob {
    fn units(&self) -> usize;
    fn step(&mut self, unit: usize) -> Result<()>;
    fn pack(&self, unit: usize) -> Result<Vec<u8>>;
    fn unpack(&mut self, record: &[u8]) -> Result<()>;
    fn result(&self) -> JsValue;
}

impl<J: Job> AnyJob for J {
    fn units(&self) -> usize {
        Job::units(self)
    }

    fn step(&mut self, unit: usize) -> Result<()> {
        self.run(unit).map(|record| self.absorb(record))
    }

    fn pack(&self, unit: usize) -> Result<Vec<u8>> {
        postcard::to_allocvec(&self.run(unit)?).map_err(|_| damaged())
    }

    fn unpack(&mut self, record: &[u8]) -> Result<()> {
        postcard::from_bytes(record).map(|record| self.absorb(record)).map_err(|_| damaged())
    }

    fn result(&self) -> JsValue {
        to_js(&self.output())
    }
}

/// The result of a call that has no units.
fn answer(call: &str, table: &Table, request: &Value) -> Result<Option<JsValue>> {
    Ok(Some(match call {
        "split" => to_js(&split(table, &parse_request(request)?)?),
        "describeSplits" => to_js(&describe_splits(table, &parse_request(request)?)?),
        "predict" => to_js(&predict(table, &parse_request(request)?)?),
        "trueFunction" => to_js(&true_function(&parse_request(request)?)?),
        "summarize" => to_js(&summarize(&parse_request(request)?)?),
        _ => return answer_beyond_lessons(call, table, request),
    }))
}

#[cfg(feature = "all-calls")]
fn answer_beyond_lessons(call: &str, table: &Table, request: &Value) -> Result<Option<JsValue>> {
    use crate::api::{check_features::check_features, forward_select::forward_select, list_models::list_models};
    use crate::estimate::paired::wilcoxon;

    Ok(Some(match call {
        "forwardSelect" => to_js(&forward_select(table, &parse_request(request)?)?),
        "checkFeatures" => to_js(&check_features(table, &parse_request(request)?)?),
        "listModels" => to_js(&list_models(table, &parse_request(request)?)?),
        "wilcoxon" => to_js(&wilcoxon(&parse_request::<Vec<f64>>(request)?)?),
        _ => return Ok(None),
    }))
}

#[cfg(not(feature = "all-calls"))]
fn answer_beyond_lessons(_: &str, _: &Table, _: &Value) -> Result<Option<JsValue>> {
    Ok(None)
}

fn job(call: &str, table: &Table, request: &Value) -> Result<Box<dyn AnyJob>> {
    Ok(match call {
        "crossValidate" => Box::new(CrossValidation::new(table, &parse_request(request)?)?),
        "compare" => Box::new(Comparison::new(table, &parse_request(request)?)?),
        "bootstrap" => Box::new(Bootstrap::new(table, &parse_request(request)?)?),
        "replicate" => Box::new(Replication::new(table, &parse_request(request)?)?),
        "bootstrapError" => Box::new(BootstrapError::new(table, &parse_request(request)?)?),
        "selectModel" => Box::new(ModelSelection::new(table, &parse_request(request)?)?),
        "study" => Box::new(Study::new(&parse_request(request)?)?),
        "coverage" => Box::new(Coverage::new(&parse_request(request)?)?),
        "comparisonStudy" => Box::new(ComparisonStudy::new(&parse_request(request)?)?),
        _ => return Err(refuse::unknown_call("", call)),
    })
}

/// Any call, by name. A quick one is answered at once, and has no units.
#[wasm_bindgen]
pub struct RawJob {
    job: Option<Box<dyn AnyJob>>,
    answer: JsValue,
    origin: Origin,
    done: usize,
}

#[wasm_bindgen]
impl RawJob {
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, table: &RawTable, request: &str) -> Thrown<Self> {
        let table = &table.0;
        let mut request = parse_json(request)?;
        if let Some(answer) = answer(call, table, &request)? {
            return Ok(Self { job: None, answer, origin: Origin::new(call, table, Value::Null)?, done: 0 });
        }
        // Drawn here, so that the origin knows it.
        if request.is_object() && request["seed"].is_null() {
            request["seed"] = Seeding::new(None, Rng::Default).seed.into();
        }
        let job = Some(job(call, table, &request)?);
        Ok(Self { job, answer: JsValue::NULL, origin: Origin::new(call, table, request)?, done: 0 })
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
        let mut bytes = Vec::new();
        if let Some(job) = &self.job {
            for unit in start..end.min(job.units()) {
                bytes.extend(self.origin.seal(unit, &job.pack(unit)?)?);
                limits::RECORDS.check("What those units give", bytes.len() as f64)?;
            }
        }
        Ok(bytes)
    }

    /// Takes the records of the next units: all of them, or none.
    pub fn absorb(&mut self, bytes: &[u8]) -> Thrown<()> {
        let records = self.origin.open(bytes, self.done)?;
        if let Some(job) = &mut self.job {
            for record in records {
                job.unpack(record)?;
                self.done += 1;
            }
        }
        Ok(())
    }

    /// The result so far. Long lists of numbers come as bytes.
    pub fn result(&self) -> JsValue {
        self.job.as_ref().map_or_else(|| self.answer.clone(), |job| job.result())
    }
}
