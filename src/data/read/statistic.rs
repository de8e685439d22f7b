//! The statistics that a row may hold in place of data. A label suggests one, and only its numbers prove it.

use super::cell::{Cell, RawColumn};
use super::missing::Marks;
use crate::data::Table;
use crate::data::notation::Decimal;
use crate::math::moments::extent;
use crate::math::sorted;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Statistic {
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
        "total totals subtotal subtotals zwischensumme ergebnis subtotaal subtotale 小計 小计 sum all overall summe gesamt insgesamt gesamtergebnis somme totale totaal totalt suma soma summa razem celkem итого Итого ИТОГО всего Всего ВСЕГО 合計 合计 总计 総計 합계",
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

/// Each word's place in `LABELS`. Every label of a long table is looked up.
static PLACES: LazyLock<BTreeMap<&str, usize>> = LazyLock::new(|| {
    LABELS.iter().enumerate().flat_map(|(place, (_, words))| words.split(' ').map(move |word| (word, place))).collect()
});

impl Statistic {
    pub fn named(cell: Cell) -> Option<Self> {
        let label = cell.written().filter(|text| text.len() <= 40 && text.contains(char::is_alphabetic))?;
        let label = label.to_ascii_lowercase();
        let first = label.split(|mark: char| !mark.is_alphabetic()).filter_map(|word| PLACES.get(word)).min()?;
        Some(LABELS[*first].0)
    }

    /// "Max" is also a name and "N" a level, and ordinary rows often hold an extreme, a median or a count.
    pub fn is_ambiguous_alone(self) -> bool {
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
pub(super) enum Agreement {
    None,
    /// Only once rounded to a small whole number, as could well happen by chance.
    Rough,
    Close,
}

pub(super) struct Rows<'a> {
    pub columns: &'a [RawColumn],
    pub marks: &'a Marks<'a>,
    /// The table that this one is read like, whose levels are data whatever they are called.
    pub like: Option<&'a Table>,
}

impl Rows<'_> {
    pub fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.columns.iter().map(move |column| column.cells.get(row))
    }

    pub fn label(&self, row: usize) -> Option<(usize, Statistic)> {
        let is_level = |column: usize, cell: Cell| {
            let levels = self.like.and_then(|like| like.find(&self.columns[column].name)?.levels());
            levels.is_some_and(|levels| levels.iter().any(|level| Some(level.as_str()) == cell.written()))
        };
        let named = |(column, cell)| Some((column, Statistic::named(cell).filter(|_| !is_level(column, cell))?));
        self.cells(row).enumerate().find_map(named)
    }

    /// The columns where a row holds a number.
    pub fn figures(&self, row: usize) -> impl Iterator<Item = &RawColumn> {
        self.columns.iter().filter(move |column| column.cells.get(row).is_number())
    }

    /// Whether a row's numbers are that statistic of the `data` rows.
    pub fn match_statistic(&self, row: usize, statistic: Statistic, data: &[usize]) -> bool {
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

    pub fn agreement(&self, column: &RawColumn, row: usize, statistic: Statistic, data: &[usize]) -> Agreement {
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
