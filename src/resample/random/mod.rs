//! Named random streams. Shared links depend on every draw here: `tests/golden.rs` pins them.

mod numpy;
mod r;
mod ziggurat;

pub(crate) use numpy::{Generator, RandomState};
pub(crate) use r::RStream;

use crate::math::mix;
use rand::Rng as _;
use rand_pcg::Pcg32;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Whose random numbers a seed stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Rng {
    #[default]
    Default,
    /// `set.seed` in R 3.6 and later.
    R,
    /// `random_state` in scikit-learn, and `default_rng` for the bootstrap.
    Python,
}

/// What a stream is for, so that two uses of one seed are independent. Never renumber these.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    Split = 1,
    Balance = 2,
    Simulate = 3,
    Inner = 4,
    Study = 5,
    Forest = 6,
    Importance = 7,
    Subsample = 8,
    Permutation = 9,
    Pilot = 10,
    Band = 11,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Seeding {
    pub seed: u32,
    pub rng: Rng,
}

impl Seeding {
    pub fn new(seed: Option<u32>, rng: Rng) -> Self {
        // Without a source of entropy any seed will do, as the result echoes it. R takes 31 bits at most.
        let seed = seed.unwrap_or_else(|| getrandom::u32().unwrap_or(0) >> 1);
        Self { seed, rng }
    }

    pub fn stream(self, purpose: Purpose, index: usize) -> Stream {
        let state = mix(u64::from(self.seed) << 32 | index as u64);
        Stream(Pcg32::new(state, mix(state ^ purpose as u64)))
    }

    pub fn variates(self) -> Box<dyn Variates> {
        match self.rng {
            Rng::Default => Box::new(self.stream(Purpose::Simulate, 0)),
            Rng::R => Box::new(RStream::new(self.seed)),
            Rng::Python => Box::new(Generator::new(self.seed)),
        }
    }

    /// The seeding of a nested draw. R and Python scripts reuse their seed there, so those streams do.
    pub fn nested(self, purpose: Purpose, index: usize) -> Self {
        match self.rng {
            Rng::Default => Self { seed: self.stream(purpose, index).0.next_u32(), ..self },
            _ => self,
        }
    }
}

/// A source of uniform whole numbers.
pub(crate) trait Draw {
    /// A number from 0 to `n` − 1.
    fn below(&mut self, n: u32) -> u32;

    fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// How often each of `n` items comes up in `n` draws with replacement.
    fn resample(&mut self, n: usize) -> Vec<u32> {
        let mut counts = vec![0; n];
        for _ in 0..n {
            counts[self.below(n as u32) as usize] += 1;
        }
        counts
    }
}

/// A source of real numbers.
pub(crate) trait Variates {
    /// Between 0 and 1.
    fn uniform(&mut self) -> f64;

    /// With mean 0 and SD 1.
    fn normal(&mut self) -> f64;
}

impl Variates for Stream {
    fn uniform(&mut self) -> f64 {
        Stream::uniform(self)
    }

    fn normal(&mut self) -> f64 {
        Stream::normal(self)
    }
}

/// Lemire's unbiased multiply-and-reject.
fn lemire(n: u32, mut next: impl FnMut() -> u32) -> u32 {
    loop {
        let product = u64::from(next()) * u64::from(n);
        if product as u32 >= n || product as u32 >= n.wrapping_neg() % n {
            return (product >> 32) as u32;
        }
    }
}

/// Up to this many rows, one output gives three draws.
const FEW_ROWS: usize = 1024;

/// The default stream.
pub(crate) struct Stream(Pcg32);

impl Stream {
    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    /// Takes `DIGITS` (2 or 3) draws from each output, as the base-n digits of one draw below n^DIGITS.
    /// Returns how many of the n draws are left to make.
    #[inline(never)]
    fn tally_batches<const DIGITS: usize>(&mut self, n: u32, mut add: impl FnMut(usize, u32)) -> usize {
        let range = n.pow(DIGITS as u32);
        let rejected = range.wrapping_neg() % range;
        let mut generator = self.0.clone();
        let mut left = n as usize;
        while left >= DIGITS {
            let mut fraction = generator.next_u32();
            // A rejected output counts for 0, which is cheaper than a branch that cannot be foreseen.
            let accepted = u32::from(fraction.wrapping_mul(range) >= rejected);
            let mut tally_digit = || {
                let product = u64::from(fraction) * u64::from(n);
                add((product >> 32) as usize, accepted);
                fraction = product as u32;
            };
            tally_digit();
            tally_digit();
            if DIGITS == 3 {
                tally_digit();
            }
            left -= DIGITS * accepted as usize;
        }
        self.0 = generator;
        left
    }
}

impl Draw for Stream {
    fn below(&mut self, n: u32) -> u32 {
        lemire(n, || self.0.next_u32())
    }

    fn resample(&mut self, n: usize) -> Vec<u32> {
        let mut counts = vec![0; n.max(FEW_ROWS)];
        let left = match (n, counts.first_chunk_mut::<FEW_ROWS>()) {
            // The remainder changes no row, but spares a bounds check.
            (1..=FEW_ROWS, Some(few)) => {
                self.tally_batches::<3>(n as u32, move |row, count| few[row % FEW_ROWS] += count)
            }
            (1..=32768, _) => {
                let counts = &mut counts[..];
                self.tally_batches::<2>(n as u32, move |row, count| counts[row] += count)
            }
            _ => n,
        };
        counts.truncate(n);
        for _ in 0..left {
            counts[self.below(n as u32) as usize] += 1;
        }
        counts
    }
}
