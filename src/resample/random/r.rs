//! R's `set.seed`, `sample`, `runif` and `rnorm`.

use super::{Draw, Variates};
use crate::math::distribution::normal_quantile;
use rand_mt::Mt;

pub(crate) struct RStream(Box<Mt>);

impl RStream {
    pub fn new(seed: u32) -> Self {
        let step = |state: &u32| Some(state.wrapping_mul(69069).wrapping_add(1));
        let mut words = std::iter::successors(Some(seed), step).skip(52);
        // rand_mt takes a state only as the outputs that it would have given.
        let outputs: [u32; 624] = std::array::from_fn(|_| temper(words.next().unwrap_or(0)));
        Self(Box::new(Mt::from(outputs)))
    }

    /// `sample(items, size)`.
    pub fn sample(&mut self, mut items: Vec<u32>, size: usize) -> Vec<u32> {
        let mut take = |_| items.swap_remove(self.below(items.len() as u32) as usize);
        (0..size).map(&mut take).collect()
    }
}

fn temper(mut word: u32) -> u32 {
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c_5680;
    word ^= word << 15 & 0xefc6_0000;
    word ^ word >> 18
}

impl Draw for RStream {
    fn below(&mut self, n: u32) -> u32 {
        let bits = n.next_power_of_two().trailing_zeros();
        loop {
            let joined = (0..=bits / 16).fold(0u64, |joined, _| joined << 16 | u64::from(self.0.next_u32() >> 16));
            let draw = (joined & ((1 << bits) - 1)) as u32;
            if draw < n {
                return draw;
            }
        }
    }
}

impl Variates for RStream {
    fn uniform(&mut self) -> f64 {
        // R never gives 0.
        f64::from(self.0.next_u32()).max(0.5) / 4_294_967_296.0
    }

    /// By inversion, of two uniform numbers joined for their digits.
    fn normal(&mut self) -> f64 {
        const STEPS: f64 = 134_217_728.0;
        let coarse = (STEPS * self.uniform()).floor();
        normal_quantile((coarse + self.uniform()) / STEPS)
    }
}
