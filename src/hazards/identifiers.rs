//! Recognizes a column of names or of row numbers.

use crate::data::Column;

/// No cell may be missing.
pub(crate) fn is_identifier(name: &str, column: &Column) -> bool {
    let values = &column.values;
    let rows = column.values.len();
    if column.levels.is_some() {
        return rows >= 10 && column.level_count() * 2 > rows;
    }
    let name = name.to_ascii_lowercase();
    let counts_rows = values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
        && values.first().is_some_and(|&first| first == 0.0 || first == 1.0);
    let is_named_so = name == "id" || [" id", "_id", ".id"].iter().any(|end| name.ends_with(end));
    rows >= 10 && (counts_rows || is_named_so && column.rows_by_value().len() * 2 > rows)
}
