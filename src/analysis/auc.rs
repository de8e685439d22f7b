//! The AUC of held-out predictions, with each row's part in it (DeLong, DeLong and Clarke-Pearson 1988).

use crate::learn::Predictions;
use crate::math::moments::mean;
use crate::math::{defined, order};

/// Rows that one fit predicted, so that their probabilities can be ranked together.
pub(crate) struct Batch {
    pub rows: Vec<u32>,
    pub predictions: Predictions,
}

pub(crate) struct Auc {
    /// The mean over batches, and beyond two classes over each class against the rest. NaN if no batch has two classes.
    pub value: f64,
    pub by_batch: Vec<f64>,
    /// For each of the table's rows. Their sum of squares estimates the value's variance.
    pub influences: Vec<f64>,
}

/// For each row of a batch, the share of the other side that it is rightly ranked against, ties counting half.
struct Placements {
    shares: Vec<f64>,
    is_member: Vec<bool>,
    members: f64,
    area: f64,
}

impl Placements {
    /// `None` unless the batch has both the class and another.
    fn new(batch: &Batch, targets: &[f64], class: usize) -> Option<Self> {
        let is_member: Vec<bool> = batch.rows.iter().map(|&row| targets[row as usize] == class as f64).collect();
        let members = is_member.iter().filter(|&&own| own).count() as f64;
        let others = is_member.len() as f64 - members;
        if members == 0.0 || others == 0.0 {
            return None;
        }
        let scores = batch.predictions.of_class(class);
        let mut shares = vec![0.0; scores.len()];
        let (mut members_below, mut others_below, mut area) = (0.0, 0.0, 0.0);
        for tie in order(&scores).chunk_by(|&a, &b| scores[a as usize] == scores[b as usize]) {
            let tied_members = tie.iter().filter(|&&i| is_member[i as usize]).count() as f64;
            let tied_others = tie.len() as f64 - tied_members;
            let of_member = (others_below + tied_others / 2.0) / others;
            let of_other = 1.0 - (members_below + tied_members / 2.0) / members;
            tie.iter().for_each(|&i| shares[i as usize] = if is_member[i as usize] { of_member } else { of_other });
            area += tied_members * (others_below + tied_others / 2.0);
            (members_below, others_below) = (members_below + tied_members, others_below + tied_others);
        }
        Some(Self { shares, is_member, members, area: area / (members * others) })
    }
}

impl Auc {
    /// `classes` are those to set against the rest.
    pub fn new(batches: &[Batch], targets: &[f64], classes: &[usize]) -> Self {
        let mut areas = Vec::new();
        let mut by_batch = vec![Vec::new(); batches.len()];
        let mut influences = vec![0.0; targets.len()];
        for &class in classes {
            let placed =
                batches.iter().enumerate().filter_map(|(i, batch)| Some((i, Placements::new(batch, targets, class)?)));
            let placed: Vec<(usize, Placements)> = placed.collect();
            // About the mean of all batches, since one with a single member has no spread of its own.
            let area = mean(&placed.iter().map(|(_, own)| own.area).collect::<Vec<_>>());
            for (i, own) in &placed {
                by_batch[*i].push(own.area);
                for ((&row, share), &is_member) in batches[*i].rows.iter().zip(&own.shares).zip(&own.is_member) {
                    let side = if is_member { own.members } else { own.shares.len() as f64 - own.members };
                    influences[row as usize] += (share - area) / side / placed.len() as f64;
                }
            }
            areas.push(area);
        }
        let areas = defined(&areas);
        influences.iter_mut().for_each(|influence| *influence /= areas.len() as f64);
        Self { value: mean(&areas), by_batch: by_batch.iter().map(|own| mean(own)).collect(), influences }
    }
}
