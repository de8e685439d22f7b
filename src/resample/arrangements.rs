//! The rearrangements of a permutation test: all of them by number where they are few, and otherwise random ones.

use super::random::{Draw, Purpose, Seeding};
use crate::data::Table;
use crate::diagnostic::Result;
use crate::math::gather;

/// What the null hypothesis says could as well have been otherwise. An arrangement is a code for each row.
pub(crate) enum Exchangeable {
    /// These codes change places among the rows. Equal ones cannot be told apart.
    Codes(Vec<u32>),
    /// Each row's sign is kept, by a code of 0, or flipped, by a 1.
    Signs,
}

pub(crate) struct Arrangements {
    /// The data's own.
    pub observed: Vec<u32>,
    /// None if it is signs that change.
    strata: Option<Vec<Stratum>>,
    pub count: usize,
    /// Whether they are all that there are.
    pub is_exact: bool,
    seeding: Seeding,
}

struct Stratum {
    rows: Vec<u32>,
    codes: Vec<u32>,
    /// Each distinct code, and how many rows have it.
    tally: Vec<(u32, u64)>,
    /// How many orders its codes have; infinite if that is past counting.
    orders: f64,
}

impl Stratum {
    fn new(rows: Vec<u32>, observed: &[u32]) -> Self {
        let mut codes = gather(observed, &rows);
        codes.sort_unstable();
        let tally: Vec<(u32, u64)> = codes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64)).collect();
        // The multinomial coefficient, by steps that each leave a whole number.
        let mut orders = 1.0;
        for (placed, copy) in (1u32..).zip(tally.iter().flat_map(|&(_, count)| 1..=count)) {
            orders = orders * f64::from(placed) / copy as f64;
        }
        Self { rows, codes, tally, orders }
    }

    /// The order of its codes that comes at `rank` in lexical order.
    fn nth(&self, mut rank: u64) -> Vec<u32> {
        let mut tally = self.tally.clone();
        let mut orders = self.orders as u64;
        let mut codes = Vec::with_capacity(self.rows.len());
        for left in (1..=self.rows.len() as u64).rev() {
            for (code, count) in &mut tally {
                let starting_so = orders * *count / left;
                if rank < starting_so {
                    codes.push(*code);
                    *count -= 1;
                    orders = starting_so;
                    break;
                }
                rank -= starting_so;
            }
        }
        codes
    }
}

impl Arrangements {
    /// Codes change places only among rows that have one value of the column `strata`. Binning numbers, as a
    /// split does, would mix up subjects.
    pub fn new(
        exchangeable: Exchangeable,
        table: &Table,
        strata: Option<&str>,
        repeats: usize,
        seeding: Seeding,
    ) -> Result<Self> {
        let (observed, strata, distinct) = match exchangeable {
            Exchangeable::Signs => (vec![0; table.rows()], None, libm::exp2(table.rows() as f64)),
            Exchangeable::Codes(observed) => {
                let by_stratum = match strata {
                    Some(name) => table.column(name)?.rows_by_value(),
                    None => vec![(0..table.rows() as u32).collect()],
                };
                let strata: Vec<Stratum> = by_stratum.into_iter().map(|rows| Stratum::new(rows, &observed)).collect();
                let distinct = strata.iter().map(|stratum| stratum.orders).product();
                (observed, Some(strata), distinct)
            }
        };
        let is_exact = distinct <= repeats as f64;
        Ok(Self { observed, strata, count: if is_exact { distinct as usize } else { repeats }, is_exact, seeding })
    }

    pub fn get(&self, index: usize) -> Vec<u32> {
        let mut stream = self.seeding.stream(Purpose::Permutation, index);
        let rows = 0..self.observed.len();
        let Some(strata) = &self.strata else {
            return rows.map(|row| if self.is_exact { (index >> row & 1) as u32 } else { stream.below(2) }).collect();
        };
        let mut arrangement = vec![0; rows.len()];
        let mut rank = index as u64;
        for stratum in strata {
            let mut codes;
            if self.is_exact {
                codes = stratum.nth(rank % stratum.orders as u64);
                rank /= stratum.orders as u64;
            } else {
                codes = stratum.codes.clone();
                stream.shuffle(&mut codes);
            }
            stratum.rows.iter().zip(codes).for_each(|(&row, code)| arrangement[row as usize] = code);
        }
        arrangement
    }
}
