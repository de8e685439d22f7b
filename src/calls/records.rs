//! Records as bytes. Each is labelled with its job and its unit, because absorbing the wrong one
//! would give a wrong number that looks right.

use super::table::reads_every_column;
use crate::data::Table;
use crate::diagnostic::{Error, Result, refuse, require};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

/// What the copies of a job have in common.
pub(super) struct Origin {
    call: String,
    request: Value,
    /// For a plain call, only the columns that the request names, as a worker may be sent no others.
    table: Table,
    fingerprint: OnceLock<u64>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    job: u64,
    unit: usize,
    checksum: u64,
    record: &'a [u8],
}

pub(super) fn damaged() -> Error {
    refuse::damaged_records("records")
}

fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

fn strings_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(fields) => fields.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

impl Origin {
    /// `request` must hold its seed.
    pub fn new(call: &str, table: &Table, request: Value) -> Result<Self> {
        let mut names = if reads_every_column(call) { table.names() } else { strings_in(&request) };
        names.retain(|name| table.column(name).is_ok());
        Ok(Self { call: call.into(), table: table.select(&names)?, request, fingerprint: OnceLock::new() })
    }

    fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let mut hasher = DefaultHasher::new();
            (&self.call, &self.request).hash(&mut hasher);
            for (_, column) in self.table.columns() {
                column.levels.hash(&mut hasher);
                // A gap may be any of many NaNs.
                column
                    .values
                    .iter()
                    .for_each(|value| hasher.write_u64(if value.is_nan() { 1 } else { value.to_bits() }));
            }
            hasher.finish()
        })
    }

    pub fn seal(&self, unit: usize, record: &[u8]) -> Result<Vec<u8>> {
        let envelope = Envelope { job: self.fingerprint(), unit, checksum: checksum(record), record };
        postcard::to_allocvec(&envelope).map_err(|_| damaged())
    }

    /// The records in `bytes`, provided that all are this job's and follow on from unit `next`.
    pub fn open<'a>(&self, mut bytes: &'a [u8], next: usize) -> Result<Vec<&'a [u8]>> {
        let mut records = Vec::new();
        while !bytes.is_empty() {
            let (envelope, rest) = postcard::take_from_bytes::<Envelope>(bytes).map_err(|_| damaged())?;
            if envelope.checksum != checksum(envelope.record) {
                return Err(damaged());
            }
            require!(envelope.job == self.fingerprint(), foreign_records("records"));
            let unit = envelope.unit;
            let due = next + records.len();
            require!(unit >= due, repeated_records("records", unit));
            require!(unit == due, early_records("records", unit, due));
            records.push(envelope.record);
            bytes = rest;
        }
        Ok(records)
    }
}
