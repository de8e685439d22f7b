//! Finds the totals and other summaries under a table. A label suggests one, and only its numbers prove it.

use super::cell::{Cell, RawColumn};
use super::missing::Marks;
use crate::data::reading::{Decimal, SkipReason};
use crate::math::moments::extent;
use crate::math::sorted;

/// How many of the last rows can be summaries.
const MOST_ROWS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
    Median,
    Variance,
    StandardDeviation,
    StandardError,
    Min,
    Max,
    Count,
}

/// Only ASCII letters match in either case, since the table of all cases is large.
const LABELS: [(Statistic, &str); 9] = [
    (
        Statistic::Sum,
        "total totals subtotal sum all overall summe gesamt insgesamt gesamtergebnis somme totale totaal totalt suma soma summa razem celkem итого Итого ИТОГО всего Всего ВСЕГО 合計 合计 总计 総計 합계",
    ),
    (
        Statistic::Mean,
        "mean means average averages avg mittelwert durchschnitt moyenne media média promedio gemiddelde średnia Średnia среднее Среднее 平均 평균",
    ),
    (Statistic::Median, "median médiane mediana"),
    (Statistic::Variance, "variance var"),
    (Statistic::StandardError, "se sem error"),
    (Statistic::StandardDeviation, "sd std stdev stddev deviation"),
    (Statistic::Min, "min minimum"),
    (Statistic::Max, "max maximum"),
    (Statistic::Count, "count n"),
];

impl Statistic {
    fn named(cell: Cell) -> Option<Self> {
        let label = cell.written().filter(|text| text.len() <= 40)?.to_ascii_lowercase();
        let is_among = |names: &str| {
            label.split(|mark: char| !mark.is_alphabetic()).any(|word| names.split(' ').any(|name| name == word))
        };
        LABELS.iter().find(|(_, names)| is_among(names)).map(|&(statistic, _)| statistic)
    }

    /// "Max" is also a name and "N" a level, and ordinary rows often hold an extreme, a median or a count.
    fn is_ambiguous_alone(self) -> bool {
        matches!(self, Self::Min | Self::Max | Self::Count)
    }

    fn of(self, values: &[f64]) -> f64 {
        let count = values.len() as f64;
        let sum: f64 = values.iter().sum();
        let variance = || values.iter().map(|value| (value - sum / count).powi(2)).sum::<f64>() / (count - 1.0);
        match self {
            Self::Sum => sum,
            Self::Mean => sum / count,
            Self::Median => {
                let sorted = sorted(values);
                (sorted[(values.len() - 1) / 2] + sorted[values.len() / 2]) / 2.0
            }
            Self::Variance => variance(),
            Self::StandardDeviation => variance().sqrt(),
            Self::StandardError => (variance() / count).sqrt(),
            Self::Min => extent(values)[0],
            Self::Max => extent(values)[1],
            Self::Count => count,
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Agreement {
    None,
    /// Only once rounded to a small whole number, as could well happen by chance.
    Rough,
    Close,
}

#[derive(Default)]
pub(super) struct Footer {
    /// The rows to leave out, in order.
    pub dropped: Vec<(usize, SkipReason)>,
    /// The row and column of a label that suggests a summary, in a row that is kept.
    pub doubt: Option<(usize, usize)>,
}

struct Rows<'a> {
    columns: &'a [RawColumn],
    marks: &'a Marks<'a>,
}

pub(super) fn find(columns: &[RawColumn], count: usize, marks: &Marks) -> Footer {
    let rows = Rows { columns, marks };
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
        let labels = &columns[column].cells;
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
                footer.doubt = Some((subtotals[0], column));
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
    fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.columns.iter().map(move |column| column.cells.get(row))
    }

    fn label(&self, row: usize) -> Option<(usize, Statistic)> {
        self.cells(row).enumerate().find_map(|(column, cell)| Some((column, Statistic::named(cell)?)))
    }

    /// Words in the first cell, and nothing else.
    fn is_note(&self, row: usize) -> bool {
        self.columns.len() > 1 && self.cells(row).skip(1).all(Cell::is_empty) && !self.cells(row).any(Cell::is_value)
    }

    /// The columns where a row holds a number.
    fn figures(&self, row: usize) -> impl Iterator<Item = &RawColumn> {
        self.columns.iter().filter(move |column| column.cells.get(row).is_number())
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

    /// Whether a row's numbers are that statistic of the `data` rows.
    fn match_statistic(&self, row: usize, statistic: Statistic, data: &[usize]) -> bool {
        let agreements: Vec<Agreement> =
            self.figures(row).map(|column| self.agreement(column, row, statistic, data)).collect();
        let close = agreements.iter().filter(|&&agreement| agreement == Agreement::Close).count();
        let rough = agreements.iter().filter(|&&agreement| agreement >= Agreement::Rough).count();
        match statistic {
            // A row of totals also holds means and rates, and an ordinary row hardly ever equals a sum.
            Statistic::Sum => close > 0 && (close * 3 >= agreements.len() || close > 1),
            _ => rough * 2 > agreements.len() && (close > 0 || rough > 1),
        }
    }

    fn agreement(&self, column: &RawColumn, row: usize, statistic: Statistic, data: &[usize]) -> Agreement {
        let cell = column.cells.get(row);
        let agreement = |decimal| {
            let stated = cell.number(decimal)?;
            let cells = data.iter().map(|&row| column.cells.get(row));
            let present = cells.filter(|&cell| !self.marks.is_code(cell, decimal));
            let values: Vec<f64> = present.filter_map(|cell| cell.number(decimal)).collect();
            // Zeros sum to zero in any row.
            values.iter().find(|&&value| value != 0.0)?;
            let miss = (statistic.of(&values) - stated).abs();
            let step = last_digit(cell, decimal);
            // The terms of a sum may have been rounded after it was taken.
            let slack = if statistic == Statistic::Sum { 1e-3 } else { 1e-9 };
            if miss <= slack * stated.abs() {
                Some(Agreement::Close)
            } else if miss <= 0.500_001 * step {
                Some(if step < 1.0 || stated.abs() >= 100.0 { Agreement::Close } else { Agreement::Rough })
            } else {
                None
            }
        };
        agreement(Decimal::Point).or_else(|| agreement(Decimal::Comma)).unwrap_or(Agreement::None)
    }
}

/// What the last digit of a number is worth: 0.01 for 5.25 or for 5%.
fn last_digit(cell: Cell, decimal: Decimal) -> f64 {
    let text = cell.shown();
    let mark = if decimal == Decimal::Comma && cell.written().is_some() { ',' } else { '.' };
    let fraction = text.split_once(mark).map_or("", |(_, fraction)| fraction);
    let places = fraction.bytes().take_while(u8::is_ascii_digit).count() + if text.contains('%') { 2 } else { 0 };
    libm::pow(0.1, places as f64)
}
