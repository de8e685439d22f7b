//! The three stages of a learner.

use super::{FitDescription, Predictions, Smoother, Staged};
use crate::data::{Data, Rows};
use crate::diagnostic::Result;
use crate::resample::random::Seeding;
use crate::resample::{Rng, Sample};

/// A way of fitting models.
pub trait Learner: Send + Sync {
    /// Checks the data, and does any work that all splits can share. Nothing learnt here may change a fit,
    /// since the data includes the rows that will be held out.
    fn prepare(&self, data: &Data) -> Result<Box<dyn Prepared>>;

    /// True if its fits can predict only the data's own rows, and not new or shuffled ones.
    fn needs_row_numbers(&self) -> bool {
        false
    }

    /// True if it prepares the features itself, as a pipeline of another library does. Their gaps are then left for
    /// it to fill, and a category may have any number of levels.
    fn prepares_features(&self) -> bool {
        false
    }
}

/// A learner that is ready to fit samples of its data.
pub trait Prepared: Send + Sync {
    /// A row that the sample holds twice should count as two rows.
    fn fit(&self, train: &Sample, seed: Seed) -> Result<Box<dyn Fitted>>;

    /// The same fit. One that may take seconds should [`pause`](super::pause) now and then, and have `fit`
    /// [`complete`](super::complete) this.
    fn fit_in_stages<'a>(&'a self, train: &'a Sample, seed: Seed) -> Staged<'a, Box<dyn Fitted>> {
        Box::pin(std::future::ready(self.fit(train, seed)))
    }

    /// Roughly the operations in one fit and its predictions, by which an endless request is refused.
    fn cost(&self, train_rows: f64, test_rows: f64) -> f64 {
        train_rows + test_rows
    }

    /// An upper bound on what it holds, beyond its data and its predictions.
    fn memory(&self) -> Memory {
        Memory::default()
    }

    /// Whether [`smooth`](Self::smooth) applies.
    fn has_shortcut(&self) -> bool {
        false
    }

    /// Each candidate's fit to all rows, from which leave-one-out follows without refitting.
    fn smooth(&self) -> Vec<Smoother> {
        Vec::new()
    }
}

/// A fit to one sample. It may serve a whole path of candidates, such as every degree or every k.
pub trait Fitted: Send + Sync {
    /// One entry for each candidate. A learner of your own has one.
    fn predict(&self, rows: Rows) -> Result<Vec<Predictions>>;

    /// What the call `fit` reports of one candidate.
    fn describe(&self, _candidate: usize) -> FitDescription {
        FitDescription::default()
    }
}

/// The request's seed, for a learner that draws random numbers.
#[derive(Debug, Clone, Copy)]
pub struct Seed(pub(crate) Seeding);

impl Seed {
    pub fn new(value: u32) -> Self {
        Self(Seeding::new(Some(value), Rng::Default))
    }

    /// The same for every fit of a request, on any worker.
    pub fn value(self) -> u32 {
        self.0.seed
    }
}

/// In numbers of 8 bytes.
#[derive(Debug, Clone, Copy, Default)]
#[expect(clippy::exhaustive_structs, reason = "a learner of your own writes it out")]
pub struct Memory {
    /// From the first fit on, for all samples to share.
    pub shared: f64,
    /// During one fit and its predictions.
    pub per_fit: f64,
}

impl Memory {
    /// Of two learners that fit in turn.
    pub(crate) fn beside(self, other: Self) -> Self {
        Self { shared: self.shared + other.shared, per_fit: self.per_fit.max(other.per_fit) }
    }

    pub(crate) fn total(self) -> f64 {
        self.shared + self.per_fit
    }
}
