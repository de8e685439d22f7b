//! Experiments over many simulated data sets. Data set i is the same in all of them, and in `simulate`.

use crate::data::Table;
use crate::diagnostic::{Result, limits, require};
use crate::populations::{Distribution, Population};
use crate::resample::Rng;
use crate::resample::random::{Purpose, Seeding, Stream};

/// A population, and how many tables of what size to draw from it.
pub(super) struct Draws {
    pub population: Box<dyn Distribution>,
    pub rows: usize,
    pub datasets: usize,
    pub seeding: Seeding,
}

impl Draws {
    pub fn new(population: &Population, rows: u32, datasets: u32, seeding: Seeding) -> Result<Self> {
        require!(seeding.rng == Rng::Default, simulated_rng("rng"));
        require!(datasets >= 1, too_small("datasets", datasets, 1.0));
        limits::SPLITS.check("datasets", f64::from(datasets))?;
        let population = population.definition();
        population.check_size(rows)?;
        Ok(Self { population, rows: rows as usize, datasets: datasets as usize, seeding })
    }

    /// A table, and its stream for any further draws.
    pub fn table(&self, dataset: usize) -> Result<(Table, Stream)> {
        let mut stream = self.seeding.stream(Purpose::Simulate, dataset);
        Ok((self.population.draw(self.rows, &mut stream)?, stream))
    }

    /// How a data set is resampled. The first takes the study's own seed, so that a plain call repeats it.
    pub fn seeding_of(&self, dataset: usize) -> Seeding {
        if dataset == 0 { self.seeding } else { self.seeding.nested(Purpose::Study, dataset) }
    }

    pub fn check_work(&self, per_dataset: f64) -> Result<()> {
        let drawing = 100.0 * (self.rows * self.population.features().len()) as f64;
        limits::WORK.check("The study", self.datasets as f64 * (per_dataset + drawing))
    }
}
