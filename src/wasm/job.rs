//! A call, as JavaScript holds it.

use super::model::RawModel;
use super::own::{callbacks, check_thrown};
use super::table::RawTable;
use super::{Thrown, parse_json, to_js};
use crate::calls::{Answer, Call, Encoding, Record};
use crate::learn::{Staged, next_stage};
use serde::Serialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `web_sys::window` would miss it in workers and in Node.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

struct JavaScript;

impl Encoding for JavaScript {
    type Encoded = JsValue;

    fn encode(result: &impl Serialize) -> JsValue {
        to_js(result)
    }
}

/// Any call, by name.
#[wasm_bindgen]
pub struct RawJob {
    /// Shared only with `under_way`.
    call: Rc<Call<JavaScript>>,
    under_way: Option<Staged<'static, Record>>,
}

#[wasm_bindgen]
impl RawJob {
    /// `code` holds the caller's functions that the request refers to.
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, table: &RawTable, request: &str, code: &js_sys::Array) -> Thrown<Self> {
        let call = Call::open(call, &table.0, parse_json(request)?, callbacks(code))?;
        check_thrown().map(|()| Self { call: Rc::new(call), under_way: None })
    }

    #[wasm_bindgen(getter)]
    pub fn units(&self) -> usize {
        self.call.units()
    }

    /// Runs and absorbs the next units for about this long; returns how many are now done.
    pub fn advance(&mut self, milliseconds: f64) -> Thrown<usize> {
        let now = || PERFORMANCE.with(web_sys::Performance::now);
        let deadline = now() + milliseconds;
        while self.call.done() < self.call.units() {
            self.step()?;
            check_thrown()?;
            if milliseconds.is_finite() && now() >= deadline {
                break;
            }
        }
        Ok(self.call.done())
    }

    /// Does a stage of the next unit.
    fn step(&mut self) -> Thrown<()> {
        let mut work = self.under_way.take().unwrap_or_else(|| {
            let call = self.call.clone();
            Box::pin(async move { call.next_unit().await })
        });
        match next_stage(work.as_mut()) {
            None => self.under_way = Some(work),
            Some(record) => {
                drop(work);
                self.idle().absorb(record?);
            }
        }
        Ok(())
    }

    /// Gives up the unit that is under way.
    fn idle(&mut self) -> &mut Call<JavaScript> {
        self.under_way = None;
        Rc::get_mut(&mut self.call).expect("no unit is under way")
    }

    /// The records of some units, for another copy of this job to absorb.
    pub fn compute(&self, start: usize, end: usize) -> Thrown<Vec<u8>> {
        let records = self.call.compute(start..end)?;
        check_thrown().map(|()| records)
    }

    /// Takes the records of the next units: all of them, or none.
    pub fn absorb(&mut self, bytes: &[u8]) -> Thrown<()> {
        self.idle().absorb_bytes(bytes)?;
        check_thrown()
    }

    /// The result so far. Long lists of numbers come as bytes.
    pub fn result(&self) -> Thrown<JsValue> {
        let result = match self.call.answer() {
            Answer::Data(result) => result,
            Answer::Model(model) => RawModel(model).into(),
        };
        check_thrown().map(|()| result)
    }
}
