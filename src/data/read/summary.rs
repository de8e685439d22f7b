//! Finds the totals and other summaries under a table.

use super::cell::Cell;
use super::statistic::{Agreement, Rows, Statistic};
use crate::data::reading::SkipReason;

/// How many of the last rows can be summaries.
const MOST_ROWS: usize = 12;

#[derive(Default)]
pub(super) struct Footer {
    /// The rows to leave out, in order.
    pub dropped: Vec<(usize, SkipReason)>,
    /// The row and column of a label that suggests a summary, in a row that is kept.
    pub doubt: Option<(usize, usize)>,
}

pub(super) fn find(rows: &Rows, count: usize) -> Footer {
    let could_be_footer = |&row: &usize| rows.label(row).is_some() || rows.is_note(row);
    let start = (1..count).rev().take(MOST_ROWS).take_while(could_be_footer).last().unwrap_or(count);
    let mut footer = Footer::default();
    if start == count && rows.is_unlabelled_total(count - 1) {
        footer.dropped.push((count - 1, SkipReason::Summary));
    }
    let mut statistics = Vec::new();
    for row in start..count {
        let data_end = footer.dropped.first().map_or(row, |&(first, _)| first);
        let Some((column, statistic)) = rows.label(row).filter(|_| !rows.is_note(row)) else {
            footer.dropped.extend((data_end < row).then_some((row, SkipReason::Note)));
            continue;
        };
        let labels = &rows.columns[column].cells;
        let data: Vec<usize> = (0..data_end).collect();
        let is_level = data.iter().any(|&above| labels.get(above) == labels.get(row));
        if !is_level && rows.match_statistic(row, statistic, &data) {
            footer.dropped.push((row, SkipReason::Summary));
            statistics.push(statistic);
        } else if statistic == Statistic::Sum {
            // A grand total does not count the subtotals above it.
            let (subtotals, data): (Vec<usize>, Vec<usize>) =
                data.iter().partition(|&&above| Statistic::named(labels.get(above)) == Some(Statistic::Sum));
            if !subtotals.is_empty() && rows.match_statistic(row, statistic, &data) {
                footer.dropped.push((row, SkipReason::Summary));
                statistics.push(statistic);
            } else if !is_level {
                footer.doubt.get_or_insert((row, column));
            }
        } else if !is_level && (data_end < row || matches!(statistic, Statistic::Mean | Statistic::Median)) {
            footer.doubt.get_or_insert((row, column));
        }
    }
    if matches!(statistics[..], [only] if only.is_ambiguous_alone()) {
        let row = footer.dropped[0].0;
        return Footer { dropped: Vec::new(), doubt: rows.label(row).map(|(column, _)| (row, column)) };
    }
    footer
}

impl Rows<'_> {
    /// Words in the first cell, and nothing else.
    fn is_note(&self, row: usize) -> bool {
        self.columns.len() > 1 && self.cells(row).skip(1).all(Cell::is_empty) && !self.cells(row).any(Cell::is_value)
    }

    /// Whether a row has sums, and a blank where every other row has a label.
    fn is_unlabelled_total(&self, row: usize) -> bool {
        let is_sum = |column| {
            let data: Vec<usize> = (0..row).collect();
            self.agreement(column, row, Statistic::Sum, &data) == Agreement::Close
        };
        let first = &self.columns[0].cells;
        let lacks_label = first.get(row).is_empty() && first.filled().count() == row && !first.get(0).is_value();
        row >= 3 && lacks_label && self.figures(row).next().is_some() && self.figures(row).all(is_sum)
    }
}
