//! Decides whether each column of text holds numbers, dates or a category.

use super::cells::{Cells, TextColumn};
use super::{Decimal, ReadAs, ReadOptions, date, number};
use crate::error::{Result, quoted};
use crate::math::sorted;
use crate::{Column, Table, Warning};

/// A mostly numeric column with at most this many values is a category, such as 1, 2, 3, "4+".
const FEW_VALUES: usize = 10;
/// Beyond this many levels, a column is free text.
const MOST_COMPARED_LEVELS: usize = 100;

struct Typist<'a> {
    options: &'a ReadOptions,
    lines: &'a [usize],
    /// What the file's unambiguous numbers show.
    file_decimal: Option<Decimal>,
    delimiter: u8,
}

pub(super) fn into_table(cells: Cells, delimiter: u8, options: &ReadOptions) -> Result<Table> {
    let shown: Vec<Option<Decimal>> = cells.columns.iter().map(shown_decimal).collect();
    let first = shown.iter().flatten().next().copied();
    let file_decimal = first.filter(|first| shown.iter().flatten().all(|other| other == first));
    let typist = Typist { options, lines: &cells.lines, file_decimal, delimiter };
    let mut table =
        Table { warnings: cells.warnings.into_iter().map(|warning| (None, warning)).collect(), ..Table::default() };
    for (text, shown) in cells.columns.into_iter().zip(shown) {
        let mut warnings = Vec::new();
        let column = typist.column(&text, shown, &mut warnings);
        table.warnings.extend(warnings.into_iter().map(|warning| (Some(text.name.clone()), warning)));
        table.push(text.name, column)?;
    }
    table.lines = Some(cells.lines.iter().map(|&line| line as u32).collect());
    crate::error::require!(!table.columns.is_empty(), "The file has no columns with content; choose another.");
    Ok(table)
}

/// The decimal mark that a column's own numbers show, by a vote of the first that allow only one reading.
fn shown_decimal(text: &TextColumn) -> Option<Decimal> {
    let vote = |cell| match (number::parse(cell, Decimal::Point), number::parse(cell, Decimal::Comma)) {
        (Some(_), None) => Some(1),
        (None, Some(_)) => Some(-1),
        _ => None,
    };
    match text.cells().filter(|cell| cell.contains(['.', ','])).filter_map(vote).take(500).sum::<i32>() {
        0 => None,
        1.. => Some(Decimal::Point),
        _ => Some(Decimal::Comma),
    }
}

impl Typist<'_> {
    fn is_missing(&self, cell: &str) -> bool {
        number::is_missing(cell) || self.options.missing.iter().any(|word| word == cell)
    }

    fn place(&self, text: &TextColumn, row: usize) -> String {
        format!(
            "Column {} holds {} in row {row} (line {} of the file)",
            quoted(&text.name),
            quoted(text.cell(row)),
            self.lines[row]
        )
    }

    /// The values, and the rows that hold something else; `None` once those are too many.
    fn parse_all(
        &self,
        text: &TextColumn,
        forced: bool,
        parse: &dyn Fn(&str) -> Option<f64>,
    ) -> Option<(Vec<f64>, Vec<usize>)> {
        let (mut values, mut strays, mut parsed) = (Vec::with_capacity(self.lines.len()), Vec::new(), 0);
        for (row, cell) in text.cells().enumerate() {
            let value = if self.is_missing(cell) { None } else { parse(cell) };
            if value.is_some() {
                parsed += 1;
            } else if !self.is_missing(cell) && !number::is_gap(cell) {
                strays.push(row);
                if !forced && strays.len() > parsed + 1000 {
                    return None;
                }
            }
            values.push(value.unwrap_or(f64::NAN));
        }
        (forced || parsed > strays.len() || text.cells().all(|cell| self.is_missing(cell))).then_some((values, strays))
    }

    fn column(&self, text: &TextColumn, shown: Option<Decimal>, warnings: &mut Vec<Warning>) -> Column {
        let wanted = self.options.types.get(&text.name).copied();
        let parsed = match wanted {
            Some(ReadAs::Category) => None,
            Some(ReadAs::Number) => self.numbers(text, shown, true, warnings),
            Some(order) => {
                self.parse_all(text, true, &|cell| date::parse(cell, order == ReadAs::DayFirstDate)).map(as_dates)
            }
            None if self.holds_codes(text, warnings) => None,
            None => self.numbers(text, shown, false, warnings).or_else(|| self.dates(text, warnings)),
        };
        let category = || Column::categories(text.cells().map(|cell| (!self.is_missing(cell)).then_some(cell)));
        let Some((column, strays)) = parsed else {
            let column = category();
            warnings.extend(self.similar_levels(text, &column));
            return column;
        };
        let Some(&first) = strays.first() else {
            return column;
        };

        let mut values = sorted(&column.values);
        values.retain(|value| !value.is_nan());
        let count = values.len();
        values.dedup();
        let as_category = wanted.is_none() && values.len() <= FEW_VALUES && count >= 2 * values.len();
        let outcome = match as_category {
            true => "The column was read as a category".into(),
            false => format!("{} such cell(s) were read as missing", strays.len()),
        };
        let kind = if column.date { "dates" } else { "numbers" };
        let message =
            format!("{}, among {kind}. {outcome}; correct the cell or the column's type.", self.place(text, first));
        warnings.push(Warning::new("mixed-column", message));
        if as_category { category() } else { column }
    }

    /// Whether the cells are digits that numbers would not keep: leading zeros, or more than a float holds.
    fn holds_codes(&self, text: &TextColumn, warnings: &mut Vec<Warning>) -> bool {
        let is_digits = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
        if !text.cells().all(|cell| is_digits(cell) || number::is_gap(cell) || self.is_missing(cell)) {
            return false;
        }
        let is_code = |cell: &str| {
            (cell.len() > 15 || cell.len() > 1 && cell.starts_with('0')) && is_digits(cell) && !self.is_missing(cell)
        };
        let Some(row) = text.cells().position(is_code) else {
            return false;
        };
        let message = format!(
            "{}, which looks like a code. The column was read as a category; if it holds amounts, set its type to number.",
            self.place(text, row)
        );
        warnings.push(Warning::new("code-column", message));
        true
    }

    /// Points at the rarer of two levels that differ only in case or by a full stop.
    fn similar_levels(&self, text: &TextColumn, column: &Column) -> Option<Warning> {
        let levels = column.levels.as_ref().filter(|levels| levels.len() <= MOST_COMPARED_LEVELS)?;
        let stem = |level: usize| levels[level].trim_end_matches('.');
        let mut pairs = (0..levels.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let (a, b) = pairs.find(|&(a, b)| stem(a).eq_ignore_ascii_case(stem(b)))?;
        let count = |level: usize| column.values.iter().filter(|&&code| code == level as f64).count();
        let (rare, usual) = if count(a) <= count(b) { (a, b) } else { (b, a) };
        let message = format!(
            "{}, and {} elsewhere. They were kept apart; if they are one level, spell them alike.",
            self.place(text, column.values.iter().position(|&code| code == rare as f64)?),
            quoted(&levels[usual])
        );
        Some(Warning::new("similar-levels", message))
    }

    fn numbers(
        &self,
        text: &TextColumn,
        shown: Option<Decimal>,
        forced: bool,
        warnings: &mut Vec<Warning>,
    ) -> Option<(Column, Vec<usize>)> {
        let known = self.options.decimal.or(shown).or(self.file_decimal);
        let has_commas = || text.cells().any(|cell| cell.contains(','));
        let decimal = known
            .unwrap_or_else(|| if self.delimiter == b';' && has_commas() { Decimal::Comma } else { Decimal::Point });
        let (values, strays) = self.parse_all(text, forced, &|cell| number::parse(cell, decimal))?;
        // 1,200 and 1.200 allow two readings, but a point is safe unless semicolons hint otherwise.
        let marks: &[char] = if self.delimiter == b';' { &[',', '.'] } else { &[','] };
        let is_open = |&row: &usize| text.cell(row).contains(marks) && !values[row].is_nan();
        if known.is_none()
            && let Some(row) = (0..values.len()).find(is_open)
        {
            let message = format!(
                "{}, which was read as {}. If that is wrong, set the decimal mark.",
                self.place(text, row),
                values[row]
            );
            warnings.push(Warning::new("ambiguous-number", message));
        }
        let is_bare = |&row: &usize| values[row].abs() > 0.0 && !text.cell(row).contains('%');
        if text.cells().any(|cell| cell.ends_with('%'))
            && let Some(row) = (0..values.len()).find(is_bare)
        {
            let message = format!(
                "{}, among percentages, which were divided by 100. If it is one too, add its % sign.",
                self.place(text, row)
            );
            warnings.push(Warning::new("ambiguous-number", message));
        }
        Some((values.into(), strays))
    }

    fn dates(&self, text: &TextColumn, warnings: &mut Vec<Warning>) -> Option<(Column, Vec<usize>)> {
        let read = |day_first| self.parse_all(text, false, &|cell| date::parse(cell, day_first));
        match (read(true), read(false)) {
            (Some(days), Some(months)) if days.1.len() == months.1.len() => {
                let differ = |(a, b): (&f64, &f64)| a.to_bits() != b.to_bits();
                let Some(row) = days.0.iter().zip(&months.0).position(differ) else {
                    return Some(as_dates(days));
                };
                let message = format!(
                    "{}, which could be day first or month first. The column was read as a category; set its type to a date.",
                    self.place(text, row)
                );
                warnings.push(Warning::new("ambiguous-date", message));
                None
            }
            (days, months) => days.into_iter().chain(months).min_by_key(|(_, strays)| strays.len()).map(as_dates),
        }
    }
}

fn as_dates((values, strays): (Vec<f64>, Vec<usize>)) -> (Column, Vec<usize>) {
    (Column { values, levels: None, date: true }, strays)
}
