//! The wording of every error. Each entry is a function of the field's path and the values named.

// A native build uses only some of these.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
#![allow(clippy::too_many_arguments, reason = "an error takes one argument for each of its values")]

use super::facts::Fact;
use super::template::Template;
use super::{Error, ErrorCode};

macro_rules! errors {
    ($($code:ident { $($reason:ident($($name:ident),*): $text:literal;)* })*) => {
        $($(pub(crate) fn $reason(path: &str, $($name: impl Fact),*) -> Error {
            Error::new(ErrorCode::$code, &errors!(@template $reason($($name),*) $text), path, &[$(&$name),*])
        })*)*

        #[cfg(test)]
        pub(super) const TEMPLATES: &[Template] = &[$($(errors!(@template $reason($($name),*) $text),)*)*];
    };
    (@template $reason:ident($($name:ident),*) $text:literal) => {
        Template { reason: stringify!($reason), names: &[$(stringify!($name)),*], text: $text }
    };
}

errors! {
    // The form of a request.
    InvalidRequest {
        wrong_type(value, expected): "{path} is {value:json}, but it must be {expected}.";
        unknown_choice(value, choices): "{path} is {value:json}, but it must be {choices:oneOf}.";
        unknown_field(value, choices): "{path} is {value:json}, but there is no such option; use {choices:oneOf}.";
        missing_field(value, field): "{path} is {value:json}, but it lacks `{field}`; add it.";
        malformed(value, cause): "{path} is {value:json}, which cannot be read: {cause}.";
        not_an_option(): "{path} is not an option; use another constructor.";
        not_json(): "The request is not plain data.";
        unknown_call(call): "There is no call {call:quoted}; use one such as \"crossValidate\".";
    }
    // Rules that any field may have.
    InvalidRequest {
        missing_option(option): "{path} lacks {option}; add it.";
        either_option(first, second): "{path} takes either {first} or {second}; give one of them.";
        empty_list(): "{path} is empty; give at least one.";
        empty_option(): "{path} is an empty list; give at least one value.";
        too_small(value, least): "{path} is {value}; use {least} or more.";
        out_of_range(value, least, most): "{path} is {value}; use from {least} to {most}.";
        negative(value): "{path} is {value}; use a number of 0 or more.";
        not_positive(value): "{path} is {value}; use a number above 0.";
        not_a_share(value, example): "{path} is {value}; use a share between 0 and 1, such as {example}.";
        not_finite(): "{path} is not a finite number; remove it.";
        bad_span(low, high): "{path} is [{low}, {high}]; give a finite span, lower end first.";
        not_numeric(column): "{path} is {column:quoted}, a category; use a column of numbers or dates.";
        no_such_row(row, last): "{path} holds row {row}, but the last row is {last}; count from 0.";
        no_such_split(value, splits): "{path} is {value}, but there are {splits} split(s); count from 0.";
        custom(message): "{message}";
    }
    // Tables.
    InvalidRequest {
        no_columns(): "The table has no columns; give at least one.";
        unequal_columns(column, rows, expected): "Column {column:quoted} has {rows} values, but the first has {expected}; make them equal.";
        repeated_column(column): "Two columns are named {column:quoted}; rename one.";
        infinite_cell(column, place): "Column {column:quoted} is infinite {place:place}; make that cell missing.";
        too_few_rows(rows): "The table has {rows} row(s); resampling needs at least 2.";
        too_few_complete_rows(complete, rows, columns): "Only {complete} of {rows} rows have a value in {columns:quoted}; leave out the columns with most gaps.";
        bad_delimiter(value): "{path} is {value:json}; use a mark such as a comma or a tab.";
        line_zero(): "{path} holds 0; count lines from 1.";
        no_content(): "The file has no columns with content; choose another.";
    }
    UnknownColumn {
        unknown_column(column, choices): "There is no column {column:quoted}; use one of {choices:quoted}.";
        unknown_column_of_many(column, choices): "There is no column {column:quoted}; use one of {choices:quoted}, ….";
        missing_feature(column): "The new table has no column {column:quoted}, which the model was fitted on; add it.";
        unknown_typed_column(column): "{path} names {column:quoted}, but the file has no such column; remove it.";
    }
    Unreadable {
        empty_file(): "The file is empty; choose one that holds a table.";
        all_lines_skipped(): "Nothing is left of the file once lines are skipped; skip fewer.";
        no_rows(): "The file has column names but no rows; choose one that holds data.";
        not_text(): "The file is not text; save it as CSV or xlsx.";
        other_format(): "The file looks like JSON, HTML, XML or PDF, not a table; save it as CSV or xlsx.";
        not_a_table(cause): "The file is not a table: {cause}.";
        long_row(line, cells, columns): "Line {line} has {cells} cells, but the table has {columns} columns; put quotes round any cell that holds the delimiter, and write NA for a missing one.";
        open_quote(line): "A quotation mark on line {line} is never closed; close it or remove it, or check that the file is complete.";
        cell_out_of_order(sheet, cell): "Sheet {sheet:quoted} has cell {cell} out of order; open it and save it again.";
    }
    // Schemes.
    InvalidRequest {
        too_few_to_split_again(rows): "A split leaves {rows} row(s) to split again; use more rows.";
        one_fold(value): "{path} is {value}, but folds take turns; use 2 or more.";
        more_folds_than_rows(value, rows): "{path} is {value}, but only {rows} rows are there to split; use {rows} or fewer.";
        repeats_without_shuffle(value): "{path} is {value}, but unshuffled folds never change; shuffle them.";
        too_few_groups(needed, groups): "The scheme needs {needed} groups, but there are only {groups}; lower k, or use another groups column.";
        one_value(column): "Column {column:quoted} has one value, so it makes no split; use another.";
        fractional_rows(value): "{path} is {value}; use a whole number of rows, or a share below 1.";
        bad_holdout(value, held, rows, most): "{path} is {value}, which is {held} of {rows} rows; hold out from 1 to {most}.";
        nothing_to_train_on(validation, test, rows): "validation and test take {validation} and {test} of {rows} rows; leave some to train on.";
        more_blocks_than_rows(value, rows, most): "{path} is {value}, but {rows} rows allow from 1 to {most} blocks; use one of those.";
        tied_times(value): "{path} is {value}, but too many rows share a time to cut that many blocks; lower it.";
        wide_gap(value, rows): "{path} is {value}, which leaves nothing of the {rows} rows before the first block; lower it.";
        bad_horizon(value, k, rows, most): "{path} is {value}, but {k} blocks must leave some of {rows} rows to train on; use from 1 to {most}, or lower k.";
        narrow_window(value, rows): "{path} is {value}, but {rows} rows share one time; use that many or more.";
        splits_or_column(): "A custom scheme takes either splits or column, and a nested one takes column; give one.";
        one_sided_split(): "{path} has no complete training row or no complete test row; give it both.";
        row_tested_twice(row): "{path} tests row {row} twice, or also trains on it; list a test row once only.";
        repeats_or_resamples(): "Give either repeats, or a list of resamples without strata or groups.";
        empty_resample(): "{path} holds no complete row; give it some.";
        no_counterpart(rng): "rng is {rng:quoted}, which has no counterpart for this scheme with these strata or groups; use \"default\".";
    }
    // Models, steps and metrics.
    InvalidRequest {
        no_models(): "{path} is empty; list at least one, such as { type: \"linear\" }.";
        no_features(model): "features is empty, so {model} has nothing to predict from; name at least one column.";
        target_among_features(column): "{path} holds the target, {column:quoted}; remove it.";
        repeated_feature(column): "{path} holds {column:quoted} twice; list it once.";
        model_needs_classes(model): "{model} predicts classes, but the target holds numbers; use linear, or read the target as a category.";
        model_needs_numbers(model): "{model} predicts numbers, but the target is a category; use logistic, lda, knn or tree.";
        metric_needs_classes(value, column): "{path} is {value}, but {column:quoted} holds numbers; use squared or absolute as a loss and rmse as a metric, or read it as a category.";
        metric_needs_numbers(value, column): "{path} is {value}, but {column:quoted} is a category; use misclassification, log or brier as a loss, and auc as a metric.";
        no_classes(column): "{path} is for a target with classes, but {column:quoted} holds numbers; leave it out, or read the target as a category.";
        unknown_class(value, column, classes): "{path} is {value:quoted}, which is no class of {column:quoted}; use one of {classes:quoted}.";
        needs_time_order(): "{path} is lastValue, which needs the rows in time order; use a rollingOrigin scheme.";
        needs_earlier_value(): "{path} is persistence, which repeats an earlier value; give it one feature of the target's own type.";
        repeated_metric(value): "{path} is {value:quoted}, as is an earlier one; list it once.";
        needs_one_numeric_feature(model): "A {model} takes exactly one numeric feature, without gaps to impute; give the model its own features.";
        too_few_distinct_values(value, distinct): "{path} is {value}, but the feature has {distinct} distinct values; use from 2 to {distinct}.";
        too_many_tries(value, features): "{path} is {value}, but there are {features} features; use from 1 to that many.";
        bad_rate(value): "{path} is {value}; use a share above 0 and up to 1, such as 0.1.";
        tuned_too_deep(most): "Tuned models are nested more than {most} deep; flatten them.";
        inner_model_has_lists(): "{path} holds a list of options; give each option one value.";
        inner_model_has_features(): "{path} names its own features, but it gets those that the step gives; remove them.";
        bad_keep(value, features): "{path} is {value}, but there are {features} features; keep from 1 to that many.";
        cannot_screen(): "Screening ranks by correlation; use numeric features, and a numeric or two-class target.";
        not_two_candidates(candidates): "{path} expands to {candidates} candidate(s), but a comparison takes 2; give exactly two.";
        not_one_candidate(candidates): "{path} expands to {candidates} candidates, but this call takes 1; give one, or wrap them in a tuned model.";
        nothing_to_shuffle(): "{path} tests too few rows at a time to shuffle them; use folds of 2 rows or more.";
        bad_training_size(value, rows): "{path} is {value}, but the smallest training set has {rows} rows; use a count up to that, or a share above 0 and up to 1.";
        interval_for_classes(): "{path} asks for an interval, but the target is a category; leave it out, and use the probabilities.";
        interval_needs_folds(): "{path} asks for an interval, which needs held-out residuals; fit with a kfold, loo or rollingOrigin scheme.";
        text_for_numbers(column, cell, place): "Column {column:quoted} holds the text {cell:quoted} {place:place}, but the model was fitted on numbers or dates there; correct it, or make it missing, or read the file like the model.";
        no_closed_form(): "{path} must be one candidate with a closed-form leave-one-out and no features of its own; use linear, or ridge with scale \"all\".";
        custom_needs_row_numbers(): "This custom model predicts the table's own rows by their numbers, so it cannot be given new or shuffled rows; make it with customModel, which is handed the features' values.";
        no_probabilities(): "{path} predicts classes alone, but this request scores or ranks by probabilities; have it give those too, or cross-validate it by misclassification.";
        changing_terms(terms, expected): "{path} gave {terms} number(s) for one sample, but {expected} for all rows; give the same terms each time, with NaN for one that is undefined.";
        nothing_to_permute(): "{path} does not say what to rearrange; give it the column as shuffle.";
        several_terms_permuted(terms): "{path} gives {terms} numbers, but a permutation test takes one; test each in turn.";
        nothing_to_score(): "Give either predictions or probabilities, and not both.";
        unscorable(value, needs): "{path} is {value:json}, which needs {needs}; give those, or use another metric.";
        unlike_predictions(column, cell, place, target): "Column {column:quoted} holds {cell:quoted} {place:place}, which is like no value of {target:quoted}; give predictions in the target's own terms, and a class's probability under probabilities.";
        unscored_classes(classes): "{path} has no column for {classes:listed}; give one for every class, or for one of two.";
        not_a_probability(column, value, place): "Column {column:quoted} holds {value} {place:place}, but a probability is from 0 to 1; correct it, or score it by the AUC.";
        probabilities_off(value, place): "The probabilities add up to {value} {place:place}, and not to 1; rescale them.";
        stopped(): "The job was stopped.";
        wrong_predictions(rows, candidates): "{path} was asked about {rows} row(s) for {candidates} candidate(s), but gave another shape; give one prediction for each, with probabilities if the target has classes.";
        not_probabilities(): "{path} gave a row probabilities that are negative or do not sum to 1; rescale them.";
        rows_changed(rows, expected): "The step of {path} gave {rows} rows for {expected}; give one for each.";
        gap_after_step(column): "The step of {path} left a gap or an infinite value in {column:quoted}, which the model cannot take; fill it.";
        features_changed(): "The step of {path} gave new rows other features or levels than it gave the table's rows; give both the same.";
        grid_lacks_feature(): "A model has a feature that the grid lacks; list it in features too.";
        grid_dimensions(features): "A grid spans one or two features, but there are {features}; use fewer.";
        grid_ranges(ranges, features): "{path} has {ranges} range(s) for {features} feature(s); give one each.";
        grid_too_wide(): "{path} goes beyond 1e100; narrow it.";
    }
    // Analyses.
    InvalidRequest {
        constant_target(column): "{column:quoted} never varies, so there is nothing to predict; choose another column.";
        nothing_to_predict_from(): "There is no feature to predict from; include a column, or say which one is the time.";
        role_is_target(column): "{path} is {column:quoted}, which is the target; use another column.";
        bad_count(column, value, place): "Column {column:quoted} holds {value} {place:place}, but a count of cases is a whole number from 0; correct it.";
        too_few_times(times): "The rows have {times} different time(s), but a forecast is tested on 3 or more; use another column as the time.";
        bad_season(value): "{path} holds {value}, but a period is 2 steps or more; remove it.";
        unlike_times(column): "Column {column:quoted} holds dates in only one of the two tables, or holds text; write its times as the first table does.";
        one_class_tested(class): "Every row that would be tested is {class:quoted}, so there is nothing to tell apart; use a scheme that holds out other rows.";
        no_model_fits(): "No model could be fitted to every split; use more rows, or other models.";
    }
    // Statistics and simulations.
    InvalidRequest {
        not_two_groups(column, groups): "{path} is {column:quoted}, which has {groups} values; use a column with 2, or name two in levels.";
        same_levels(value): "{path} names {value:quoted} twice; give two different levels.";
        empty_group(by, column): "{path} names a level of {by:quoted} whose rows all lack a value, in {column:quoted} or another column used; choose other levels.";
        value_without_proportion(): "{path} is only for of: \"proportion\"; add that, or leave it out.";
        not_a_feature(column): "{path} names {column:quoted}, which is not among the features; add it there, or remove it.";
        reference_of_numbers(column): "{path} names {column:quoted}, which holds numbers; only a category has a reference level.";
        unknown_level(value, column, levels): "{path} has {value:quoted}, which is no level of {column:quoted} in the rows used; use one such as {levels:listed}.";
        missing_value_of_feature(column): "{path} lacks a value for {column:quoted}; give one for each feature.";
        text_for_feature(column, value): "{path} has {value:quoted} for {column:quoted}, which holds numbers; give a number, and for a date its days since 1970.";
        unsuitable_method(value, choices): "{path} is {value:quoted}, which does not suit this statistic and these rows; leave it out, or use {choices:oneOf}.";
        cannot_weight(): "{path} is for means, proportions and regressions; leave it out, or use one of those.";
        negative_weight(column, value, place): "Column {column:quoted} holds {value} {place:place}, but a weight is 0 or more; correct it.";
        own_statistic_of_series(): "A statistic of your own has no interval here for a series; use bootstrap with block.";
        groups_are_arms(column): "{path} is {column:quoted}, whose values are being compared; use the column of subjects or clusters, or leave it out.";
        one_arm(column): "{path} is {column:quoted}, which has one value in the rows used, so there is nothing to compare; use another column.";
        arms_of_one_row(column): "{path} is {column:quoted}, which gives each row a value of its own; use a column of groups.";
        unknown_arm(value, column): "{path} names {value:quoted}, which {column:quoted} does not hold in the rows used; use one of its values.";
        not_adjusted_for(column): "{path} names {column:quoted}, which is not in adjust; add it there.";
        event_needed(column, example): "The request lacks {path}, which says whose share to compare, since {column:quoted} has more than two values; give one, such as {example:quoted}.";
        adjust_is_compared(): "{path} holds the outcome or the column of groups; remove it.";
        adjust_fixes_arms(column): "The columns of {path} settle which {column:quoted} a row has, so nothing is left to compare; remove one, or give clusters as groups.";
        adjusted_medians(): "{path} is for means and proportions; leave it out, or compare one of those.";
        negative_ratio(column): "{path} needs values of 0 or more, but {column:quoted} is below 0 in a group; compare by difference.";
        not_two_classes(column, classes): "{path} is {column:quoted}, a category of {classes} class(es); use numbers, or exactly 2 classes.";
        not_permutable(): "{path} compares nothing that could be rearranged; use a difference, ratio, correlation or paired.";
        fractional_block(value): "{path} is {value}, but circular blocks hold whole rows; round it.";
        costly_block_length(rows): "{path} lacks length, and choosing one would measure this statistic {rows} more times; give it, or take the blockLength of a mean.";
        blocks_with_roles(): "{path} cannot be combined with strata or groups; give one or the other.";
        time_without_block(): "{path} only puts the rows of blocks in order; add block: { type: \"stationary\" }, or leave it out.";
        only_default_rng(draws): "{path} is not \"default\", but {draws} are not drawn as R or Python draws them; leave it out.";
        value_never_held(value, column, example): "{path} is {value:quoted}, which {column:quoted} never holds; use a value such as {example:quoted}.";
        bad_noise(value): "{path} is {value}; use an SD above 0, up to a million.";
        simulated_rng(): "{path} is not \"default\", but R and Python have no counterpart of this simulation; leave it out.";
        no_true_function(): "This population has no function to draw; use curve, mixture, twins or rivals.";
        no_true_error(): "This population has no true prediction error; use curve, mixture, noise, twins, rivals, subjects or walk.";
        no_true_value(): "The true value of this statistic is not known; use the portfolio share or correlation of returns, or the mean, median, quantile or sd of a skewed y.";
    }
    // Formulas.
    InvalidRequest {
        unreadable_formula(formula, rest): "{formula:quoted} cannot be read from {rest:quoted} on. Check its brackets, write a product with *, and put a name that has spaces in double quotes.";
        unfinished_formula(formula): "{formula:quoted} ends too soon. Finish it, and close every bracket.";
        ambiguous_formula(formula): "{formula:quoted} can be read in two ways. After / or ^, write (2x) or 2*x in place of 2x.";
        ambiguous_e(formula): "In {formula:quoted}, e may be a constant or an error term; write exp(x) for the one, or noise for the other.";
        unknown_function(formula, function, choices): "{formula:quoted} uses {function:quoted}, which is no function; use {choices:oneOf}, or write a product with *.";
        wrong_arguments(formula, usage): "{formula:quoted} gives a function the wrong number of values; write it as {usage}.";
        category_in_formula(formula, column): "{formula:quoted} uses {column:quoted}, a category; use columns of numbers or dates.";
        formula_name_taken(formula, column): "{formula:quoted} would make a second column {column:quoted}; give it another name.";
        random_formula(formula): "{formula:quoted} draws random numbers, which only a simulated table may do; use the table's own columns.";
        used_too_early(formula, column): "{formula:quoted} uses {column:quoted} before it is defined; put its formula first.";
        undefined_draws(formula, rows): "{formula:quoted} is undefined in {rows} of the rows, as for a negative SD or the logarithm of a negative number; give its columns a range, as in x = uniform(1, 10).";
    }
    // The records of a job.
    InvalidRequest {
        damaged_records(): "The records are cut short or damaged; absorb the bytes just as compute gave them.";
        foreign_records(): "The records are another job's; give every copy the same call, table, request and seed.";
        repeated_records(unit): "The job has the records of unit {unit} already; absorb each once.";
        early_records(unit, next): "The records are of unit {unit}, but unit {next} is next; absorb them in order.";
    }
    Limit {
        over_limit(subject, amount, limit, most, unit, remedy): "{subject} comes to {amount:grouped} {unit}, but the limit is {most:grouped}; {remedy}.";
        column_over_limit(column, amount, limit, most, unit, remedy): "{path} names {column:quoted}, which comes to {amount:grouped} {unit}, but the limit is {most:grouped}; {remedy}.";
        sheet_over_limit(sheet, cell, amount, limit, most, unit, remedy): "Sheet {sheet:quoted}, up to {cell}, comes to {amount:grouped} {unit}, but the limit is {most:grouped}; {remedy}.";
        huge_cell(column, value, place): "Column {column:quoted} holds {value} {place:place}, but the limit is 1e100; rescale it.";
        memory_in_use(bytes): "The request needs {bytes:grouped} more bytes of memory, but fewer are free; free other tables and jobs, or use fewer rows, features or models.";
    }
}
