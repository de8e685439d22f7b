//! Calls, as JavaScript holds them.

use super::table::RawTable;
use super::{Thrown, parse, to_js};
use crate::error::error;
use crate::*;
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
