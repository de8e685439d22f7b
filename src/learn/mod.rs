//! What a learner, a step and a metric are. Implement these to resample your own.
//!
//! A [`Learner`] is prepared once on the [`Data`], fitted to each training [`Sample`], and then predicts [`Rows`].
//! [`Model::custom`](crate::Model::custom), [`Model::pipeline`](crate::Model::pipeline) and
//! [`NamedMetric::custom`](crate::NamedMetric::custom) put your own into a request; `examples/own_learner.rs` shows
//! all three.

mod candidates;
mod chooser;
mod complexity;
mod description;
mod guard;
mod learner;
mod loss;
mod metric;
mod metric_tally;
pub(crate) mod own;
mod pipeline;
mod predictions;
mod smoother;
mod split_errors;
mod staged;
mod standings;
mod statistic;
mod step;
mod threads;
mod tuner;

pub use crate::data::{Data, Probabilities, Rows, Task, Trace};
pub use crate::resample::Sample;
pub use description::{Coefficient, FitDescription};
pub use learner::{Fitted, Learner, Memory, Prepared, Seed};
pub use loss::Loss;
pub use metric::{Metric, Target};
pub use own::Own;
pub use predictions::{Choice, Predictions};
pub use smoother::Smoother;
pub use staged::{Staged, complete, next_stage, pause};
pub use standings::Rule;
pub use statistic::RowStatistic;
pub use step::{Step, Transform};
pub use threads::Control;

pub(crate) use candidates::{CandidateSet, FittedCandidate, Path, PreparedPath, PreparedSet};
pub(crate) use chooser::Chooser;
pub(crate) use complexity::Complexity;
pub(crate) use metric::check_suits;
pub(crate) use metric_tally::MetricTally;
pub(crate) use pipeline::Pipeline;
pub(crate) use predictions::Constant;
pub(crate) use split_errors::{SplitErrors, where_counted};
pub(crate) use standings::Standings;
pub(crate) use threads::{each, threads};
pub(crate) use tuner::Tuner;
