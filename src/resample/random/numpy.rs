//! NumPy's two generators: the legacy one that scikit-learn shuffles with, and `default_rng`.

use super::{Draw, Variates, lemire, ziggurat};
use rand::Rng as _;
use rand_mt::Mt;
use rand_pcg::Pcg64;

pub(crate) struct RandomState(Box<Mt>);

impl RandomState {
    pub fn new(seed: u32) -> Self {
        Self(Box::new(Mt::new(seed)))
    }
}

impl Draw for RandomState {
    fn below(&mut self, n: u32) -> u32 {
        let mask = n.next_power_of_two() - 1;
        loop {
            let draw = self.0.next_u32() & mask;
            if draw < n {
                return draw;
            }
        }
    }
}

pub(crate) struct Generator {
    source: Pcg64,
    high_half: Option<u32>,
}

impl Generator {
    pub fn new(seed: u32) -> Self {
        let words = seed_sequence(seed).map(u128::from);
        let join = |at: usize| words[at + 1] << 96 | words[at] << 64 | words[at + 3] << 32 | words[at + 2];
        Self { source: Pcg64::new(join(0), join(4)), high_half: None }
    }
}

impl Draw for Generator {
    fn below(&mut self, n: u32) -> u32 {
        lemire(n, || {
            self.high_half.take().unwrap_or_else(|| {
                let output = self.source.next_u64();
                self.high_half = Some((output >> 32) as u32);
                output as u32
            })
        })
    }
}

impl Variates for Generator {
    fn uniform(&mut self) -> f64 {
        ziggurat::fraction(self.source.next_u64())
    }

    fn normal(&mut self) -> f64 {
        ziggurat::normal(|| self.source.next_u64())
    }
}

/// `SeedSequence(seed).generate_state(8)`.
fn seed_sequence(seed: u32) -> [u32; 8] {
    let fold = |word: u32| word ^ word >> 16;
    let hasher = |mut key: u32, multiplier: u32| {
        move |word: u32| {
            let keyed = word ^ key;
            key = key.wrapping_mul(multiplier);
            fold(keyed.wrapping_mul(key))
        }
    };
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool = [seed, 0, 0, 0].map(&mut hash);
    for from in 0..4 {
        for to in (0..4).filter(|&to| to != from) {
            let stirred = hash(pool[from]).wrapping_mul(0x4973_f715);
            pool[to] = fold(pool[to].wrapping_mul(0xca01_f9dd).wrapping_sub(stirred));
        }
    }
    let mut hash = hasher(0x8b51_f9dd, 0x58f3_8ded);
    std::array::from_fn(|i| hash(pool[i % 4]))
}
