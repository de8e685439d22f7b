//! A file as rows of cells, whether it is text or a sheet.

use super::cell::Cells;
use super::options::ReadOptions;
use crate::diagnostic::{Result, require};
use crate::math::sorted;
use std::borrow::Cow;
use std::ops::ControlFlow;

/// How many records the layout is judged from.
const SAMPLE: usize = 200;

/// A row with content, and the line of the file where it starts.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: u32,
    pub cells: Cells,
}

impl Record {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The text of a cell; none if it stores a value.
    pub fn text(&self, at: usize) -> &str {
        self.cells.get(at).written().unwrap_or("")
    }

    /// Its first cell with content.
    pub fn first_content(&self) -> Cow<'_, str> {
        self.cells.filled().next().map(|cell| cell.shown()).unwrap_or_default()
    }

    /// Whether it is drawn with dashes, as a line under the names is. `-` and `--` could be answers.
    pub fn is_underline(&self) -> bool {
        let is_drawn = |text: &str| text.bytes().all(|byte| b"-=_:+|".contains(&byte));
        let is_long = |text: &str| text.contains(['-', '=', '_']) && (text.len() >= 3 || text.contains(':'));
        self.cells.iter().all(|cell| cell.written().is_some_and(is_drawn)) && self.cells.texts().any(is_long)
    }
}

pub(super) type Visitor<'v> = dyn FnMut(&Record) -> Result<ControlFlow<()>> + 'v;

pub(super) trait Source {
    fn each(&self, visit: &mut Visitor) -> Result<()>;

    /// A sheet has none.
    fn delimiter(&self) -> Option<u8>;

    /// The first records.
    fn sample(&self) -> Vec<Record> {
        let mut records = Vec::new();
        // A broken quote is reported by the full pass.
        let _ = self.each(&mut |record| {
            records.push(record.clone());
            Ok(if records.len() < SAMPLE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        });
        records
    }
}

/// A source without the lines that the options leave out.
pub(super) struct Chosen<'a> {
    source: &'a dyn Source,
    skip_top: u32,
    /// Sorted.
    skip_lines: Vec<f64>,
    last_line: u32,
}

impl<'a> Chosen<'a> {
    pub fn new(source: &'a dyn Source, options: &ReadOptions) -> Result<Self> {
        require!(!options.skip_lines.contains(&0), line_zero("skipLines"));
        let skip_lines = sorted(&options.skip_lines.iter().map(|&line| f64::from(line)).collect::<Vec<_>>());
        let mut chosen = Self { source, skip_top: options.skip_top.unwrap_or(0), skip_lines, last_line: u32::MAX };
        if let Some(skipped @ 1..) = options.skip_bottom {
            let mut lines = Vec::new();
            source.each(&mut |record| {
                lines.push(record.line);
                Ok(ControlFlow::Continue(()))
            })?;
            chosen.last_line = lines.iter().rev().nth(skipped as usize).copied().unwrap_or(0);
        }
        Ok(chosen)
    }

    pub fn skips_any(&self) -> bool {
        self.skip_top > 0 || !self.skip_lines.is_empty() || self.last_line < u32::MAX
    }
}

impl Source for Chosen<'_> {
    fn each(&self, visit: &mut Visitor) -> Result<()> {
        let is_listed = |line: u32| self.skip_lines.binary_search_by(|other| other.total_cmp(&line.into())).is_ok();
        self.source.each(&mut |record| match record.line {
            line if line > self.last_line => Ok(ControlFlow::Break(())),
            line if line <= self.skip_top || is_listed(line) => Ok(ControlFlow::Continue(())),
            _ => visit(record),
        })
    }

    fn delimiter(&self) -> Option<u8> {
        self.source.delimiter()
    }
}

/// The most common number of cells, and how many records have it. Later records win a tie.
pub(super) fn usual_width(records: &[Record]) -> (usize, usize) {
    let count = |width: usize| records.iter().filter(|record| record.width() == width).count();
    let counted = records.iter().map(|record| (record.width(), count(record.width())));
    counted.max_by_key(|&(_, count)| count).unwrap_or((0, 0))
}

/// Whether these rows start with their own numbers, as R and pandas write them.
pub(super) fn counts_up(rows: &[Record]) -> bool {
    let from = |first: usize| rows.iter().enumerate().all(|(i, row)| row.cells.get(0).shown().parse() == Ok(first + i));
    rows.len() >= 2 && (from(0) || from(1))
}
