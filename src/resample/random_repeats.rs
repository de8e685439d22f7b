//! The random repeats of a scheme, from any of the three streams. A repeat is one shuffle into folds,
//! one hold-out or one resample.

use super::random::{Draw, Generator, Purpose, RStream, RandomState, Rng, Seeding};
use super::sample::Sample;
use super::units::Units;
use std::cell::RefCell;
use thread_local::ThreadLocal;

#[derive(Debug, Clone, Copy)]
pub(super) enum Method {
    Folds { k: usize, shuffle: bool },
    Holdout { test: usize },
    Resample,
}

/// The R and Python streams are sequential, so a repeat is reached by making those before it.
enum Sequence {
    R(RStream),
    Shuffles(RandomState),
    Resamples(Generator),
}

/// How many counts of R's interleaved resamples are held at once.
const R_BATCH: usize = 1 << 23;

pub(super) struct RandomRepeats {
    pub units: Units,
    pub method: Method,
    pub count: usize,
    seeding: Seeding,
    /// Each thread has its own, so that none has to go back to the stream's start for another.
    places: ThreadLocal<RefCell<Place>>,
}

/// How far the drawing has come.
#[derive(Default)]
struct Place {
    /// The stream, and the repeat that it would make next.
    sequence: Option<(Sequence, usize)>,
    /// The first of the repeats made last, and those repeats.
    recent: (usize, Vec<Vec<u32>>),
}

impl RandomRepeats {
    pub fn new(units: Units, method: Method, count: usize, seeding: Seeding) -> Self {
        Self { units, method, count, seeding, places: ThreadLocal::new() }
    }

    /// Roughly the operations needed to make every repeat.
    pub fn cost(&self) -> f64 {
        let draws = self.units.rows as f64 * self.count as f64;
        match (self.seeding.rng, self.method) {
            (Rng::R, Method::Resample) => 20.0 * draws * (draws / R_BATCH as f64).ceil(),
            (_, Method::Folds { k, .. }) if self.units.groups.is_some() => 10.0 * draws * k as f64,
            _ => 10.0 * draws,
        }
    }

    /// The training set of a repeat's `fold`, which is 0 unless the method is folds.
    pub fn train(&self, repeat: usize, fold: u32) -> Sample {
        let is_fold = matches!(self.method, Method::Folds { .. });
        if !is_fold && self.seeding.rng == Rng::Default {
            return Sample::new(self.independent(repeat));
        }
        let Place { sequence, recent } = &mut *self.places.get_or_default().borrow_mut();
        if !(recent.0..recent.0 + recent.1.len()).contains(&repeat) {
            *recent = match (self.seeding.rng, self.method) {
                (Rng::Default, _) | (_, Method::Folds { shuffle: false, .. }) => {
                    (repeat, vec![self.independent(repeat)])
                }
                (Rng::R, Method::Resample) => (repeat, self.interleaved(repeat)),
                _ => (repeat, vec![self.in_sequence(repeat, sequence)]),
            };
        }
        let drawn = &recent.1[repeat - recent.0];
        let mut counts = drawn.clone();
        if is_fold {
            counts.iter_mut().for_each(|label| *label = u32::from(*label != fold));
        }
        Sample::new(counts)
    }

    /// Fold labels, or else training counts.
    fn independent(&self, repeat: usize) -> Vec<u32> {
        self.draw_repeat(&mut self.seeding.stream(Purpose::Split, repeat))
    }

    fn draw_repeat(&self, draw: &mut impl Draw) -> Vec<u32> {
        match self.method {
            Method::Folds { k, shuffle } => self.units.folds(k, shuffle.then_some(draw)),
            Method::Holdout { test } => self.units.holdout(test, draw).into_counts(),
            Method::Resample => self.units.resample(draw).into_counts(),
        }
    }

    fn in_sequence(&self, repeat: usize, kept: &mut Option<(Sequence, usize)>) -> Vec<u32> {
        let seed = self.seeding.seed;
        let rows = self.units.rows;
        let resumed = kept.take().filter(|(_, next)| *next <= repeat);
        let (mut sequence, next) = resumed.unwrap_or_else(|| match (self.seeding.rng, self.method) {
            (Rng::R, _) => (Sequence::R(RStream::new(seed)), 0),
            (_, Method::Resample) => (Sequence::Resamples(Generator::new(seed)), 0),
            _ => (Sequence::Shuffles(RandomState::new(seed)), 0),
        });
        let mut drawn = Vec::new();
        for _ in next..=repeat {
            drawn = match (&mut sequence, self.method) {
                (Sequence::R(r), Method::Folds { k, .. }) => {
                    r.sample((0..k as u32).cycle().take(rows.div_ceil(k) * k).collect(), rows)
                }
                (Sequence::R(r), Method::Holdout { test }) => {
                    Sample::of(rows, &r.sample((0..rows as u32).collect(), rows - test)).into_counts()
                }
                (Sequence::R(r), Method::Resample) => r.resample(rows),
                (Sequence::Shuffles(draw), _) => self.draw_repeat(draw),
                (Sequence::Resamples(draw), _) => self.draw_repeat(draw),
            };
        }
        *kept = Some((sequence, repeat + 1));
        drawn
    }

    /// `boot` gives draw t to resample t mod B, so each batch of resamples takes a pass over all draws.
    fn interleaved(&self, first: usize) -> Vec<Vec<u32>> {
        let rows = self.units.rows;
        let mut batch = vec![vec![0; rows]; (R_BATCH / rows).clamp(1, self.count - first)];
        let mut stream = RStream::new(self.seeding.seed);
        for _ in 0..rows {
            for repeat in 0..self.count {
                let row = stream.below(rows as u32);
                if let Some(counts) = batch.get_mut(repeat.wrapping_sub(first)) {
                    counts[row as usize] += 1;
                }
            }
        }
        batch
    }
}
