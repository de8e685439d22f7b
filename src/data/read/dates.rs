//! Reads a column as dates.

use super::column_reader::{ColumnReader, Earlier};
use super::date_order::{self, Ambiguity, Dates};
use super::parsed::Parsed;
use super::{century, date};
use crate::data::column::Column;
use crate::data::notation::DateOrder;
use crate::diagnostic::warn;
use crate::math::moments::extent;

impl ColumnReader<'_> {
    pub fn recalled_dates(&self, like: Earlier) -> Option<Dates> {
        date_order::recall(self.raw, self.marks, like.notation.and_then(|notation| notation.date_order))
    }

    /// If most cells are dates, in an order that they show.
    pub fn guessed_dates(&mut self) -> Option<Dates> {
        let choice = date_order::choose(self.raw, self.marks);
        if let Some((row, doubt)) = choice.doubt {
            self.warn(row, |column, cell, line| match doubt {
                Ambiguity::DayOrMonth => warn::day_or_month_first(column, cell, line),
                Ambiguity::DayOrYear => warn::day_or_year_first(column, cell, line),
                Ambiguity::YearLast => warn::year_taken_last(column, cell, line),
                Ambiguity::MonthOfYear => warn::month_of_year(column, cell, line),
            });
        }
        choice.dates
    }

    pub fn forced_dates(&self, order: DateOrder) -> Dates {
        Dates { parsed: Parsed::forced(self.raw, self.marks, &|cell| cell.date(order)), order: Some(order) }
    }

    pub fn dates(&mut self, Dates { mut parsed, order }: Dates) -> Column {
        self.warn_of_strays(&parsed, "dates");
        self.notation.date_order = order;
        let known = self.like.filter(|like| like.column.date).map(|like| extent(&like.column.values));
        if let Some(row) = century::settle(self.raw, &mut parsed.values, known.as_slice().as_flattened()) {
            let read = date::format(parsed.values[row]);
            self.warn(row, |column, cell, line| warn::century_guessed(column, cell, line, &read));
        }
        Column::dates(parsed.values)
    }
}
