//! A call, as JavaScript holds it.

use super::calls::{answer, job};
use super::own::callbacks;
use super::records::Origin;
use super::running::AnyJob;
use super::table::RawTable;
use super::{Thrown, parse_json};
use crate::data::Table;
use crate::diagnostic::limits;
use crate::learn::with_callbacks;
use crate::resample::Rng;
use crate::resample::random::Seeding;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `web_sys::window` would miss it in workers and in Node.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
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
    /// `code` holds the caller's functions that the request refers to.
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, table: &RawTable, request: &str, code: &js_sys::Array) -> Thrown<Self> {
        with_callbacks(callbacks(code), || Self::open(call, &table.0, request))
    }

    fn open(call: &str, table: &Table, request: &str) -> Thrown<Self> {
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
            self.done += usize::from(job.step(self.done)?);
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
