//! `resample_lab._engine`: conversion only. The modules in `resample_lab/` wrap it into the package, and `_engine.pyi`
//! has its types. Requests come as JSON, and results leave as MessagePack, which keeps NaN and whole numbers.

mod call;
mod failure;
mod model;
mod own;
mod script;
mod table;
mod waiting;

use pyo3::prelude::*;
use resample_lab::calls::Encoding;
use serde::Serialize;

/// The system's returns large blocks at once, and every fit then pays for their pages again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Packed;

impl Encoding for Packed {
    type Encoded = Vec<u8>;

    fn encode(result: &impl Serialize) -> Vec<u8> {
        rmp_serde::to_vec_named(result).expect("results are plain data")
    }
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{
        call::{Job, run},
        model::Model,
        script::Script,
        table::{Splits, Table},
    };
}
