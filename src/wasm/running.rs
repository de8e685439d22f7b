//! A job of any call, with the unit that is under way.

use super::records::damaged;
use super::to_js;
use crate::api::job::Job;
use crate::diagnostic::Result;
use crate::learn::{Staged, next_stage};
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// A [`Job`] with its types erased.
pub(super) trait AnyJob {
    fn units(&self) -> usize;
    /// Does a stage of the next unit; true if that finished it.
    fn step(&mut self, unit: usize) -> Result<bool>;
    fn pack(&self, unit: usize) -> Result<Vec<u8>>;
    fn unpack(&mut self, record: &[u8]) -> Result<()>;
    fn result(&self) -> JsValue;
}

pub(super) struct Running<J: Job> {
    /// Shared only with `under_way`.
    job: Rc<J>,
    under_way: Option<Staged<'static, J::Record>>,
    convert: fn(J::Output) -> JsValue,
}

impl<J: Job + 'static> Running<J> {
    /// For a job whose result is plain data.
    pub fn boxed(job: J) -> Box<dyn AnyJob> {
        Self::converting(job, |output| to_js(&output))
    }

    pub fn converting(job: J, convert: fn(J::Output) -> JsValue) -> Box<dyn AnyJob> {
        Box::new(Self { job: Rc::new(job), under_way: None, convert })
    }

    fn absorb(&mut self, record: J::Record) {
        self.under_way = None;
        Rc::get_mut(&mut self.job).expect("no unit is under way").absorb(record);
    }
}

impl<J: Job + 'static> AnyJob for Running<J> {
    fn units(&self) -> usize {
        self.job.units()
    }

    fn step(&mut self, unit: usize) -> Result<bool> {
        let mut work = self.under_way.take().unwrap_or_else(|| {
            let job = self.job.clone();
            Box::pin(async move { job.run_in_stages(unit).await })
        });
        let Some(record) = next_stage(work.as_mut()) else {
            self.under_way = Some(work);
            return Ok(false);
        };
        drop(work);
        self.absorb(record?);
        Ok(true)
    }

    fn pack(&self, unit: usize) -> Result<Vec<u8>> {
        postcard::to_allocvec(&self.job.run(unit)?).map_err(|_| damaged())
    }

    fn unpack(&mut self, record: &[u8]) -> Result<()> {
        postcard::from_bytes(record).map(|record| self.absorb(record)).map_err(|_| damaged())
    }

    fn result(&self) -> JsValue {
        (self.convert)(self.job.output())
    }
}
