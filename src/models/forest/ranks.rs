//! Each feature's values as ranks among the training rows. Trees are grown on these, and cut midway between ranks.

use crate::data::Data;
use crate::fitting::cart::{Cut, midpoint};
use crate::resample::Sample;

/// Equal values have one rank. A held-out row has that of the nearest training value, and a level is its own rank.
pub(super) struct Ranks {
    width: usize,
    /// Row by row, so that a small node's rows stay in the cache whichever features it tries.
    of_rows: Vec<u32>,
    /// For each numeric feature, the threshold between each rank and the next.
    thresholds: Vec<Vec<f64>>,
}

impl Ranks {
    /// `orders` has all rows in the order of each feature.
    pub fn new(data: &Data, orders: &[Vec<u32>], train: &Sample) -> Self {
        let width = data.feature_count();
        let mut of_rows = vec![0; width * data.rows()];
        let rank_feature = |(feature, order): (usize, &Vec<u32>)| {
            let x = data.feature(feature);
            if data.levels(feature) > 0 {
                x.iter().enumerate().for_each(|(row, &level)| of_rows[row * width + feature] = level as u32);
                return Vec::new();
            }
            let trained = order.iter().filter(|&&row| train.counts()[row as usize] > 0);
            let mut values: Vec<f64> = trained.map(|&row| x[row as usize]).collect();
            values.dedup();
            let thresholds: Vec<f64> = values.windows(2).map(|pair| midpoint(pair[0], pair[1])).collect();
            let mut rank = 0;
            for row in order.iter().map(|&row| row as usize) {
                rank += thresholds[rank..].iter().take_while(|&&threshold| threshold < x[row]).count();
                of_rows[row * width + feature] = rank as u32;
            }
            thresholds
        };
        let thresholds = orders.iter().enumerate().map(rank_feature).collect();
        Self { width, of_rows, thresholds }
    }

    /// Gives a row's rank in one feature.
    #[inline]
    pub fn of(&self, feature: usize) -> impl Fn(u32) -> u32 {
        let ranks = &self.of_rows[feature..];
        let width = self.width;
        move |row| ranks[row as usize * width]
    }

    /// Turns a cut of ranks into the same cut of values.
    pub fn to_own_units(&self, cut: &mut Cut) {
        if let Cut::AtMost { feature, threshold } = cut {
            *threshold = self.thresholds[*feature][*threshold as usize];
        }
    }
}
