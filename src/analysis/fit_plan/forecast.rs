//! Places new rows in a series' time, and gives each what is known of the past.

use crate::analysis::assess::planning::{History, Reach, Setup};
use crate::api::fit::remarks::Remark;
use crate::data::Table;
use crate::diagnostic::{Result, Warning, explain, refuse, require};

const BEYOND: &str = "further ahead than was tested";

/// For a plan that forecasts nothing, just the table.
pub(super) struct Forecast {
    /// With the columns that the plan adds.
    pub table: Table,
    /// For each row, how many times ahead it is.
    pub distances: Vec<f64>,
    pub remarks: Vec<Remark>,
    pub warning: Option<Warning>,
}

impl Forecast {
    pub fn new(setup: &Setup, new: &Table) -> Result<Self> {
        let Some(history) = &setup.cases.history else {
            return Ok(Self {
                table: new.clone(),
                distances: vec![1.0; new.rows()],
                remarks: Vec::new(),
                warning: None,
            });
        };
        let column = |name: &str| new.column(name).map_err(|_| refuse::missing_feature("table", name));
        let labels = setup.roles.groups.as_deref().map(column).transpose()?;
        let times = match setup.roles.time() {
            Some(name) => {
                let times = column(name)?;
                require!(times.levels.is_none() && times.date == history.is_dated, unlike_times("table", name));
                times.values.clone()
            }
            // With no time but the file's order, they are taken to follow straight on.
            None => (0..new.rows()).map(|row| (history.timeline.times.len() + row) as f64).collect(),
        };

        let mut remarks = Vec::new();
        let mut reaches = Vec::new();
        let ruler = Ruler {
            history,
            mean_gap: history.timeline.mean_gap(),
            longest: history.timeline.duration_of(history.horizon),
        };
        for (row, &time) in times.iter().enumerate() {
            let (reach, standing) = ruler.measure(time);
            let mut remark = |text, column: Option<&str>, is_untested| {
                remarks.push(Remark { row, column: column.unwrap_or_default().into(), text, is_untested });
            };
            match standing {
                Standing::Unknown => remark("missing", setup.roles.time(), true),
                Standing::Before => remark("before the record", None, true),
                Standing::Within => remark("within the record, so no forecast", None, true),
                Standing::Ahead => {}
                Standing::Beyond => remark(BEYOND, None, true),
            }
            if labels.is_some_and(|labels| !history.has_member(&labels.text(row))) {
                remark("no past", setup.roles.groups.as_deref(), true);
            }
            reaches.push(reach);
        }
        let mut names = new.names();
        names.retain(|name| history.added.iter().all(|(own, _)| own != name));
        let mut table = new.select_as_read(&names)?;
        for (name, derived) in &history.added {
            table.push(name.clone(), history.column(*derived, &reaches, labels))?;
        }
        let beyond = remarks.iter().filter(|remark| remark.text == BEYOND).count();
        let warning = (beyond > 0).then(|| explain::beyond_horizon(beyond, history.ahead_in_words()));
        Ok(Self { table, distances: reaches.iter().map(|reach| reach.distance).collect(), remarks, warning })
    }
}

/// Towards the record.
enum Standing {
    Unknown,
    Before,
    Within,
    Ahead,
    Beyond,
}

/// Measures a distance in the table's time, and not by counting rows.
struct Ruler<'a> {
    history: &'a History,
    mean_gap: f64,
    /// How long a tested block lasts.
    longest: f64,
}

impl Ruler<'_> {
    fn measure(&self, time: f64) -> (Reach, Standing) {
        let timeline = &self.history.timeline;
        let last = timeline.times.len() - 1;
        let slack = timeline.step / 2.0;
        let ahead = time - timeline.times[last];
        if ahead > 0.0 {
            let distance = (ahead / self.mean_gap).round().clamp(1.0, self.history.horizon as f64);
            let standing = if ahead > self.longest + slack { Standing::Beyond } else { Standing::Ahead };
            return (Reach { time, origin: last, distance }, standing);
        }
        let earlier = timeline.position(time).checked_sub(1);
        let standing = match earlier {
            _ if time.is_nan() => Standing::Unknown,
            None => Standing::Before,
            Some(_) => Standing::Within,
        };
        (Reach { time, origin: earlier.unwrap_or(0), distance: 1.0 }, standing)
    }
}
