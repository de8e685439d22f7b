//! Finds two columns that may be coordinates.

use crate::analysis::assess::planning::Setup;
use crate::analysis::names::{LATITUDES, LONGITUDES, is_one_of, suggests};
use crate::data::Column;
use crate::hazards::{MOST_SEARCHED, correlation};
use crate::math::distinct;
use crate::math::kernels::all_finite;

const FEWEST_ROWS: usize = 40;
const FEWEST_VALUES: usize = 8;
/// An x and a y that go together more closely are two sizes of one thing.
const MOST_CORRELATION: f64 = 0.95;

pub(super) fn coordinates(setup: &Setup) -> Option<[String; 2]> {
    let table = &setup.cases.table;
    let named = |words: &str, whole_names: &str| {
        let is_coordinate = |&(name, column): &(&str, &Column)| {
            let is_named_so = name != setup.plan.target && (suggests(name, words) || is_one_of(name, whole_names));
            is_named_so
                && column.levels.is_none()
                && all_finite(&column.values)
                && distinct(&column.values).len() >= FEWEST_VALUES
        };
        table.columns().take(MOST_SEARCHED).find(is_coordinate)
    };
    let [(latitude, north), (longitude, east)] =
        [named(LATITUDES, "y y_coord y.coord")?, named(LONGITUDES, "x x_coord x.coord")?];
    let is_a_map = latitude != longitude && correlation(&north.values, &east.values).abs() < MOST_CORRELATION;
    (is_a_map && table.rows() >= FEWEST_ROWS).then(|| [latitude.into(), longitude.into()])
}
