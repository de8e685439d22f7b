//! The table that is resampled: one row for each case that is used, with the columns that the plan adds.

use super::history::{Derived, History};
use super::places::areas;
use super::roles::Roles;
use crate::analysis::assess::AssessRequest;
use crate::analysis::counts::repeated;
use crate::analysis::notice::Notices;
use crate::data::{Column, Data, Table};
use crate::diagnostic::{Result, require};
use crate::hazards::first_copies;
use crate::math::gather;
use crate::models::Missing;
use crate::resample::random::Seeding;
use crate::resample::{Needs, Selection, Usage};

pub(crate) struct Cases {
    pub table: Table,
    /// Each one's row in the table as read.
    pub rows: Vec<u32>,
    /// And its line, if that table was read from a file.
    pub lines: Option<Vec<u32>>,
    pub usage: Usage,
    /// The column whose values stay on one side of every split: subjects, areas, sets of copies or given folds.
    pub kept_whole: Option<String>,
    /// That column, if the plan added it.
    added_labels: Option<String>,
    /// If later rows are forecast.
    pub history: Option<History>,
    /// If the classes were balanced, the rows that each had before.
    pub true_sizes: Option<Vec<f64>>,
}

impl Cases {
    pub(super) fn new(
        source: &Table,
        request: &AssessRequest,
        roles: &Roles,
        features: &[String],
        missing: Missing,
        seeding: Seeding,
    ) -> Result<Self> {
        let target = request.target.as_str();
        let strata = request.splitting().strata.flatten();
        let needs = Needs::default()
            .complete("target", [target])
            .complete("groups", roles.groups.as_deref())
            .complete("time", roles.time())
            .complete("counts", request.counts())
            .complete("places", roles.places.iter().flatten().map(String::as_str))
            .complete("scheme", strata.iter().chain(&roles.folds).map(String::as_str))
            .complete("features", features.iter().map(String::as_str).filter(|_| missing == Missing::Drop));
        let Selection { row_numbers: mut rows, mut usage, .. } = Selection::new(source, &needs, seeding)?;
        if let Some(name) = request.counts() {
            rows = repeated(source, name, &rows)?;
        }
        let mut table = source.excerpt(&rows);
        let mut true_sizes = None;
        if request.balance {
            let data = Data::new(&table, target, &[""; 0])?;
            require!(!data.task().is_regression(), no_classes("balance", target));
            true_sizes = Some(data.class_weights(&vec![1.0; table.rows()]));
            let balanced = Selection::new(&table, &Needs::default().balanced_by(Some(target)), seeding)?;
            usage.warnings.extend(balanced.usage.warnings);
            rows = gather(&rows, &balanced.row_numbers);
            table = table.excerpt(&balanced.row_numbers);
        }
        usage.rows = rows.len();

        let labelled = |labels: Vec<u32>| Column::from(labels.into_iter().map(f64::from).collect::<Vec<_>>());
        let added_labels = match &roles.places {
            Some([first, second]) => {
                let labels = areas([&table.column(first)?.values, &table.column(second)?.values]);
                Some(table.push_as_new("area".into(), labelled(labels))?)
            }
            None if roles.has_copies => Some(table.push_as_new("copy of".into(), labelled(first_copies(&table)))?),
            None => None,
        };
        let own_labels = roles.folds.clone().or(roles.groups.clone()).filter(|_| roles.clock.is_none());
        let kept_whole = added_labels.clone().or(own_labels);
        let lines = source.reading.as_ref().map(|_| table.lines());
        Ok(Self { table, rows, lines, usage, kept_whole, added_labels, history: None, true_sizes })
    }

    /// Whether the plan added this column only to split by or to fit on. How far ahead a row is interests a reader too.
    pub fn is_bookkeeping(&self, name: &str) -> bool {
        let mut of_history = self.history.iter().flat_map(|history| &history.added);
        self.added_labels.as_deref() == Some(name)
            || of_history.any(|(own, derived)| own == name && *derived != Derived::Distance)
    }

    /// For a forecast, adds what is known of the series' past at each row. Returns those columns that are features.
    pub(super) fn add_history(
        &mut self,
        request: &AssessRequest,
        roles: &Roles,
        notices: &mut Notices,
    ) -> Result<Vec<String>> {
        let Some(clock) = &roles.clock else { return Ok(Vec::new()) };
        let history = History::new(&mut self.table, request, clock, roles.groups.as_deref(), notices)?;
        Ok(self.history.insert(history).features())
    }
}
