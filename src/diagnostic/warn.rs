//! The wording of every warning, under its code and the field that would mend it. Each entry is a function of the
//! values named.

// A native build uses only some of these.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

use super::Warning;
use super::facts::Fact;
use super::template::Template;

macro_rules! warnings {
    ($($code:literal at $path:literal { $($reason:ident($($name:ident),*): $text:literal;)* })*) => {
        $($(pub(crate) fn $reason($($name: impl Fact),*) -> Warning {
            Warning::new($code, $path, &warnings!(@template $reason($($name),*) $text), &[$(&$name),*])
        })*)*

        #[cfg(test)]
        pub(super) const TEMPLATES: &[Template] = &[$($(warnings!(@template $reason($($name),*) $text),)*)*];
    };
    (@template $reason:ident($($name:ident),*) $text:literal) => {
        Template { reason: stringify!($reason), names: &[$(stringify!($name)),*], text: $text }
    };
}

pub(super) use warnings;

warnings! {
    // The lines of a file.
    "skipped-lines" at "skipTop" {
        skipped_lines(lines): "Skipped as titles, units, notes or summaries: {lines:cited}.";
        many_skipped_lines(lines, others): "Skipped as titles, units, notes or summaries: {lines:cited} and {others} more.";
    }
    "short-rows" at "" {
        short_rows(rows, line): "{rows} row(s) end early, the first on line {line}; their last cells were read as missing.";
    }
    "possible-summary" at "skipLines" {
        possible_summary(line, label): "Line {line} is labelled {label:quoted}, but its numbers do not show it to be a summary of the table, so it was kept. If it is not data, skip it.";
    }
    "row-numbers" at "" {
        row_numbers(value, line): "The first column has no name and holds whole numbers ({value} on line {line}), so it was left out as row numbers. To keep it, name it in the file.";
    }
    "duplicate-name" at "" {
        duplicate_name(name, renamed): "Two columns are named {name:quoted}; the later one is now {renamed:quoted}.";
    }
    "numeric-names" at "header" {
        numeric_names(line): "Line {line} holds numbers unlike those below it, so it was read as the columns' names. If it is data, say that there is no header.";
    }
    "no-header" at "header" {
        no_header(line): "Line {line} holds numbers, so it was read as data and the columns were numbered. If it holds their names, say so.";
    }
    "merged-cells" at "" {
        merged_number(cell): "The number in {cell} is merged over several cells, and was read in each. If it counts once, unmerge them.";
    }

    // The cells of a column.
    "mixed-column" at "types" {
        levels_among_values(column, cell, line, among): "Column {column:quoted} holds {cell:quoted} on line {line}, among {among}. The column was read as a category; correct the cell or the column's type.";
        strays_among_values(column, cell, line, among, cells): "Column {column:quoted} holds {cell:quoted} on line {line}, among {among}. {cells} such cell(s) were read as missing; correct the cell or the column's type.";
    }
    "flagged-numbers" at "types" {
        flagged_numbers(column, cell, line, cells): "Column {column:quoted} holds {cell:quoted} on line {line}, a number with a flag or a note after it. {cells} such cell(s) were read as their numbers; if they are labels, set the column's type to category.";
    }
    "code-column" at "types" {
        code_column(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, which looks like a code. The column was read as a category; if it holds amounts, set its type to number.";
    }
    "ambiguous-number" at "decimal" {
        decimal_guessed(column, cell, line, value): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as {value}. If that is wrong, set the decimal mark or the column's type.";
        decimal_or_list(column, cell, line, value): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as {value}, though it could be a list. If that is wrong, set the decimal mark or the column's type.";
        decimal_unlike_other(column, cell, line, value, other): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as {value}, though column {other:quoted} has decimal commas. If that is wrong, set the decimal mark or the column's type.";
        decimal_like_other(column, cell, line, value, other): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as {value}, following the decimal mark of column {other:quoted}. If that is wrong, set the decimal mark or the column's type.";
        bare_among_percentages(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, among percentages, which were divided by 100. If it is one too, add its % sign.";
        mixed_signs(column, cell, line, sign): "Column {column:quoted} holds {cell:quoted} on line {line}, among amounts in {sign}. They were read as if in one unit; if they are not, convert them.";
        percent_in_one_file(column, cell, line, value): "Column {column:quoted} has % signs in only one of the two tables. {cell:quoted} on line {line} was read as {value}, which is nearer to the first table's values. If that is wrong, write the column as that table does.";
    }
    "ambiguous-date" at "types" {
        day_or_month_first(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, which could be day first or month first. The column was read as a category; set its type to a date.";
        day_or_year_first(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, which could start or end with its year. The column was read as a category; set its type to a date.";
        year_taken_last(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as ending with its year. If it starts with it, set the column's type.";
        month_of_year(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as a month and its year. If it is a day, write its year too.";
        century_guessed(column, cell, line, date): "Column {column:quoted} holds {cell:quoted} on line {line}, which was read as {date}. If that is the wrong century, write the years in full.";
    }
    "ambiguous-missing" at "notMissing" {
        na_among_codes(column, cell, line): "Column {column:quoted} holds {cell:quoted} on line {line}, among similar codes. It was read as missing; if it is a level, say so.";
    }
    "similar-levels" at "" {
        similar_levels(column, cell, line, usual): "Column {column:quoted} holds {cell:quoted} on line {line}, and {usual:quoted} elsewhere. They were kept apart; if they are one level, spell them alike.";
    }

    // Rows and splits.
    "missing-values" at "" {
        incomplete_rows(dropped, rows, columns): "{dropped} of {rows} rows lack a value in {columns:quoted} and were left out.";
        unpredicted_rows(dropped, rows, columns): "{dropped} of {rows} new rows lack a value in {columns:quoted}, so they have no prediction. To fill such gaps, fit with missing: \"impute\".";
    }
    "balanced" at "balance" {
        undersampled(kept, rows, column): "Undersampling kept {kept} of {rows} rows. Errors describe a world where the classes of {column:quoted} are equally common.";
    }
    "rare-class" at "" {
        small_stratum(class, column, count, parts): "Class {class:quoted} of {column:quoted} has only {count} row(s), too few to reach all {parts} parts of a split.";
        rare_target_class(class, count, rows): "Class {class:quoted} has only {count} of {rows} rows. A model can ignore it and still look accurate; compare with the baseline, or use the Brier loss.";
    }
    "r-changes-k" at "scheme.k" {
        r_changes_k(rows, k): "With {rows} rows, R's cv.glm would replace k = {k} by a nearby value, so its folds would differ.";
    }
    "identical-repeats" at "" {
        all_repeats_alike(repeats): "All {repeats} repeats gave the same split; standard errors and tests count a split once.";
        some_repeats_alike(repeats, distinct): "The {repeats} repeats gave only {distinct} different splits; standard errors and tests count a split once.";
    }
    "uneven-split" at "" {
        uneven_split(held, asked): "Keeping groups whole held out {held} row(s) in one split, where {asked} were asked for.";
    }

    // Models.
    "inner-ignores-groups" at "models" {
        inner_ignores_groups(column): "A tuned model's folds split the groups of {column:quoted}, so it may choose a model that only recognizes them; leave groups out of its scheme.";
    }
    "inner-ignores-time" at "models" {
        inner_ignores_time(): "A tuned model's folds ignore the order in time, so it may choose a model that needs the future; leave time out of its scheme.";
    }
    "rank-deficient" at "" {
        term_left_out(models): "In {models}, a term was constant or a combination of others in a training set, and was left out of that fit.";
        no_coefficient(): "A feature is constant or a combination of earlier ones, so it has no coefficient.";
    }
    "unseen-level" at "" {
        unseen_level(models): "In {models}, a test row had a category level that its training set lacked, and was treated as an average row.";
        new_level(column, levels, rows): "Column {column:quoted} holds {levels:quoted}, which the model was not fitted on. {rows} row(s) with such a level were predicted as if it were a typical one.";
        new_level_handed_on(column, levels, rows): "Column {column:quoted} holds {levels:quoted}, which the model was not fitted on. {rows} row(s) with such a level were handed to it as they are.";
    }
    "separation" at "models" {
        separation(models): "In {models}, the classes of a training set could be separated, so some probabilities are near 0 or 1; a lambda above 0 tempers them.";
        infinite_coefficient(): "The features tell the classes apart without error in some rows, so a coefficient would be infinite. It is left undefined.";
    }
    "missing-class" at "" {
        missing_class(models): "In {models}, a training set lacked a class, which that fit could never predict; stratify by the target.";
    }
    "few-neighbours" at "models" {
        few_neighbours(models): "In {models}, k was larger than a training set, so all its rows were used.";
    }
    "failed-fit" at "models" {
        failed_fit(models): "In {models}, a fit failed, so there is no estimate; use fewer features, a simpler model or, if it is tuned, fewer inner folds.";
    }
    "out-of-range" at "" {
        out_of_range(column, rows, low, high): "{rows} new row(s) have {column:quoted} outside {low} to {high}, the range that the model was fitted on.";
    }
    "unlike-reading" at "like" {
        unlike_decimal(column): "The numbers of {column:quoted} could have either decimal mark, and were read with another than the model's table had, so no row has a prediction. Read the file like the model, or set its decimal mark.";
        unlike_percent(column): "Column {column:quoted} has % signs in only one of the two tables, and its values differ about a hundredfold, so no row has a prediction. Read the file like the model.";
        unlike_units(column, unit, known): "Column {column:quoted} is in {unit}, but the model was fitted on {known}. If the two differ, these predictions are wrong.";
        level_as_gap(column, level): "Column {column:quoted} holds {level:quoted}, which was read as missing, but is a level of the model's table, so rows with a gap there have no prediction. Read the file like the model.";
        gap_as_value(column, mark): "Column {column:quoted} holds {mark:quoted}, which was missing in the model's table, so those rows have no prediction. Read the file like the model.";
    }
    "date-mismatch" at "" {
        dates_and_numbers(column): "Column {column:quoted} holds dates in only one of the two tables. A date counts as days since 1970-01-01; if the numbers are anything else, these predictions are wrong.";
    }
    "out-of-bag-leaks" at "" {
        out_of_bag_leaks(): "The out-of-bag error treats rows as independent, and the scheme does not; report error instead.";
    }
    "never-shuffled" at "scheme" {
        never_shuffled(column): "{column:quoted} is the same throughout each test set, so shuffling cannot show its importance; use fewer, larger folds.";
    }
    "partial-metric" at "scheme" {
        metric_in_few_splits(metric, defined, splits): "{metric} is defined in only {defined} of {splits} splits, and its mean leaves the others out; stratify by the target, or use fewer folds.";
        metric_of_single_rows(metric): "Each split tests one row, so the mean of {metric} over splits is not that of the model; report pooled.";
    }
    "tests-the-loss" at "loss" {
        tests_the_loss(): "selectBy picks best, but the differences and the tests are of the loss.";
    }
    "no-interval" at "level" {
        too_few_for_level(rows, level): "{rows} rows are too few for an interval of level {level}; lower the level.";
    }
    "selection-bias" at "" {
        selection_bias(): "These errors chose the features, so they flatter them; judge the result on other rows.";
    }
    "undefined-formula" at "formulas" {
        undefined_formula(column, rows, place): "{column:quoted} is undefined in {rows} of the rows, first {place:place}, as for a logarithm of 0 or a division by 0. They have a gap there.";
    }
    "id-like" at "features" {
        id_like(column): "{column:quoted} looks like a name or a row number. It says nothing of new rows; leave it out, or use it for groups or time.";
    }
    "copies-target" at "features" {
        tied_to_target(column): "A formula ties {column:quoted} to the target. Leave it out unless you will know it when you predict.";
        gaps_copy_target(column): "Whether {column:quoted} has a value depends on the target alone. Leave it out unless you will know that when you predict.";
        copies_target(column): "{column:quoted} is all but a function of the target. Leave it out unless you will know it when you predict.";
    }

    "time-order" at "scheme" {
        series_by_column(column, correlation): "In order of {column:quoted}, the target is much like that of the row before (a correlation of {correlation}). Such rows are not independent; to judge a forecast use rollingOrigin, and to bootstrap use blocks.";
        series_by_season(column): "In order of {column:quoted}, the target repeats with the seasons. To judge a forecast use rollingOrigin, and to bootstrap use blocks.";
        series_in_row_order(correlation): "In the order of the rows, the target is much like that of the row before (a correlation of {correlation}). If that is the order in time, the rows are not independent; to judge a forecast use rollingOrigin, and to bootstrap use blocks.";
    }
    "repeated-measures" at "scheme.groups" {
        repeated_measures(column, groups, rows): "{column:quoted} marks {groups} groups of about {rows} alike rows each. For a result that holds for new groups, keep each whole with groups.";
    }

    "copied-rows" at "" {
        copied_rows(copies, rows): "{copies} of {rows} rows are copies of other rows, far more than chance would make. A copy is no new evidence, and is predicted too well from its original; remove them, or use assess.";
    }

    // The bootstrap.
    "never-out-of-bag" at "repeats" {
        never_out_of_bag(rows): "{rows} row(s) were in every resample, so the leave-one-out bootstrap omits them; raise repeats.";
    }
    "failed-replicates" at "" {
        failed_replicates(failed, drawn): "{failed} of {drawn} replicates were undefined and were dropped; the intervals describe the rest.";
        infinite_replicates(infinite, drawn): "{infinite} of {drawn} replicates were infinite. The SE leaves them out, so it is too small, and an interval that reaches them is not given.";
        failed_arrangements(failed, drawn): "The statistic was undefined in {failed} of {drawn} arrangements; p describes the rest.";
    }
    "autocorrelated" at "block" {
        alike_neighbours(correlation): "Neighbouring rows are alike (a correlation of {correlation}). If they are a series or come in clusters, these intervals are too narrow; add block: { type: \"stationary\" }, or groups.";
    }
    "thin-evidence" at "" {
        few_rows_in_group(column, level, rows, terms): "Only {rows} row(s) have {level:quoted} in {column:quoted}. Resamples can only repeat those, so do not trust the interval of {terms:quoted}.";
        few_rows_differ(column, value, rows, terms): "{column:quoted} is {value} in all but {rows} row(s). Resamples can only repeat those, so do not trust the interval of {terms:quoted}.";
        few_events_in_group(column, level, events, rows, terms): "The {rows} row(s) with {level:quoted} in {column:quoted} have {events} event(s). With so few of one outcome, do not trust the interval of {terms:quoted}.";
        few_events(column, count, rows, terms): "Only {count} of {rows} rows have the rarer outcome of {column:quoted}. Resamples can only repeat those, so do not trust the intervals.";
        few_blocks(rows, length): "{rows} rows make fewer than five blocks of {length}, so the intervals are too narrow.";
    }
    "few-replicates" at "repeats" {
        thin_tail(): "An interval's tail rests on fewer than five replicates; raise repeats.";
    }
    "degenerate" at "" {
        no_bca(): "The replicates do not vary enough on both sides of the estimate for a BCa interval.";
        flat_jackknife(): "Leaving out a row never changes the estimate, so BCa's acceleration was taken as 0.";
        undefined_statistic(): "The statistic is undefined on this data, as when a column is constant, a ratio divides by 0 or your function gives NaN.";
        infinite_ratio(): "The second group's value is 0, so the ratio is infinite and there is no estimate; p still holds.";
        one_arrangement(): "The rows can be arranged in one way only, so p is 1 whatever they hold; use other strata.";
    }
}
