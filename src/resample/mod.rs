//! Random streams, schemes, and the splits that they make. Nothing here knows of models.

mod arrangements;
mod blocks;
mod nesting;
mod plan;
pub(crate) mod random;
mod random_repeats;
mod repeats;
mod sample;
mod scheme;
mod selection;
mod time_order;
mod units;

pub(crate) use arrangements::{Arrangements, Exchangeable};
pub(crate) use blocks::Blocks;
pub use blocks::{Block, BlockType};
pub use nesting::TunerScheme;
pub(crate) use nesting::{Enclosing, inner_hazard};
pub(crate) use plan::{Assumption, Plan, held_rows, uneven_warning};
pub use random::Rng;
pub(crate) use repeats::Repeats;
pub use sample::Sample;
pub(crate) use sample::Split;
pub use scheme::{RowSplit, Scheme};
pub use selection::Usage;
pub(crate) use selection::{Needs, Selection, check_magnitude};
pub(crate) use time_order::Clock;
pub use time_order::HorizonUnit;
