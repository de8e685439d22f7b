//! Every call by its name, with its request as JSON. The JavaScript and Python packages are thin layers over this.
//!
//! ```
//! use resample_lab::calls::{Answer, Call, Callbacks, Encoding};
//! use resample_lab::{Table, learn::Control};
//! use serde_json::{Value, json};
//!
//! struct Json;
//! impl Encoding for Json {
//!     type Encoded = Value;
//!     fn encode(result: &impl serde::Serialize) -> Value {
//!         json!(result)
//!     }
//! }
//!
//! let table = Table::from_columns([("x", vec![1.0, 2.0, 6.0].into())])?;
//! let request = json!({ "statistic": { "type": "mean", "column": "x" }, "repeats": 100 });
//! let mut call = Call::<Json>::open("bootstrap", &table, request, Callbacks::default())?;
//! call.run_all(&Control::default())?;
//! let Answer::Data(result) = call.answer() else { unreachable!() };
//! assert_eq!(result["terms"][0]["estimate"], 3.0);
//! # Ok::<(), resample_lab::Error>(())
//! ```

mod any_job;
mod call;
mod model;
mod records;
mod table;

pub use crate::learn::own::Callbacks;
pub use any_job::{Answer, Encoding, Record};
pub use call::Call;
pub use model::AnyModel;
pub use table::schema;
