//! What `estimate` and `compareGroups` share: which rows are independent, the resamples of those, and the words for both.

mod cases;
mod dependence;
mod findings;
mod inquiry;
mod sampling;
mod study;
mod subjects;
mod words;
mod written;

pub(super) use cases::{Cases, Subject, events};
pub use findings::Findings;
pub(super) use findings::{Account, Worded};
pub(super) use inquiry::Inquiry;
pub(super) use sampling::{Sampling, sampling_request};
pub(super) use study::{MOST_RESAMPLED, Study, choose_method};
pub(super) use written::{Form, date, p_equals, tie, with_interval};
