//! The wording of an analysis's decisions, questions and warnings. The workbench shows these as they are, so they name no
//! field of a request.

use super::Warning;
use super::facts::Fact;
use super::template::Template;
use super::warn::warnings;

warnings! {
    // The target and the features.
    "two-values" at "classes" {
        two_classes(column, first, second): "{column:quoted} holds only {first} and {second}, which are taken as two classes.";
        two_amounts(column, first, second): "{column:quoted} holds only {first} and {second}, which are taken as amounts.";
    }
    "rare-class" at "loss" {
        rare_event(column, class, count, rows): "Only {count:grouped} of {rows:grouped} rows are {class:quoted}. A model that never said so would mostly be right, so models are judged by their probabilities and not by a count of mistakes.";
        rare_event_by_mistakes(column, class, count, rows): "Only {count:grouped} of {rows:grouped} rows are {class:quoted}. A model that never said so would mostly be right, so a count of mistakes says little.";
    }
    "id-like" at "include" {
        identifier_left_out(column): "{column:quoted} looks like a name or a row number, which says nothing of new rows, so it is not among the features.";
        identifier_used(column): "{column:quoted} looks like a name or a row number, which says nothing of new rows.";
    }
    "copies-target" at "include" {
        copy_left_out(column): "{column:quoted} is all but a function of the target, such as a copy, a logarithm, a rank or bands of it, so it is not among the features.";
        tied_left_out(column): "A formula ties {column:quoted} to the target, so it is not among the features.";
        tied_used(column): "A formula ties {column:quoted} to the target. Unless you will know it when you predict, this answer is too good.";
        gaps_left_out(column): "Whether {column:quoted} has a value at all gives the target away, so it is not among the features.";
        copy_used(column): "{column:quoted} is all but a function of the target. Unless you will know it when you predict, this answer is far too good.";
    }
    "mostly-missing" at "include" {
        mostly_missing(columns): "The features leave out {columns:listed}, for lack of a value in half the rows or more.";
    }
    "many-levels" at "include" {
        many_levels(columns, most): "The features leave out {columns:listed}, for having over {most} categories.";
    }
    "untried-reading" at "models" {
        untried_reading(reading): "Your model failed when it was tried on {reading}. If that is what it must predict, this answer may be far too good.";
    }
    "imputed" at "missing" {
        imputed(columns): "Gaps in {columns:listed} were filled in, each time from the training rows alone.";
        gaps_handed_on(columns): "Rows with gaps in {columns:listed} were kept, and handed to your own model as they are.";
        imputed_for_some(columns): "Gaps in {columns:listed} were filled in, each time from the training rows alone. Your own model was handed them as they are.";
    }

    // How the rows depend on each other.
    "time-order" at "time" {
        tested_on_later_times(column, ahead): "In order of {column:quoted}, the rows are a series, so models were trained on the past and tested on {ahead}.";
        tested_on_later_rows(ahead): "In the file's order, each row is much like the one before, so models were trained on the past and tested on {ahead}.";
        times_shuffled(column): "In order of {column:quoted}, the rows are a series. This answer does not hold for later rows, for which shuffling is usually too good to be true.";
        rows_shuffled(): "In the file's order, each row is much like the one before. This answer does not hold for later rows, for which shuffling is usually too good to be true.";
        times_in_blocks(column): "In order of {column:quoted}, the rows are a series. Neighbours are alike, so they count for less than separate rows would.";
        rows_in_blocks(): "In the file's order, each row is much like the one before, so they count for less than separate rows would.";
        times_taken_apart(column): "In order of {column:quoted}, the rows are a series. This takes them as independent, and is probably surer than it should be.";
        rows_taken_apart(): "In the file's order, each row is much like the one before. Unless the file was merely sorted, this is surer than it should be.";
    }
    "possibly-clustered" at "groups" {
        clusters_taken_whole(column, clusters): "Each {column:quoted} lies wholly in one group, so the evidence is these {clusters:grouped} and not their rows.";
        possibly_clustered(column): "Each {column:quoted} lies wholly in one group. If whole ones were put in the groups, this is surer than it should be.";
    }
    "repeated-measures" at "groups" {
        subjects_taken_whole(column): "Rows with the same {column:quoted} are alike, so each {column:quoted} counts as one piece of evidence.";
        subjects_taken_apart(column): "Rows with the same {column:quoted} are alike. This takes them as independent, and may mislead.";
        subjects_held_out(column): "Rows with the same {column:quoted} are alike, so each {column:quoted} was held out whole, as a new one would be.";
        subjects_parted(column): "Rows with the same {column:quoted} are alike, so training on some gives away the others. If you will predict for a new {column:quoted}, this answer is probably too good.";
    }
    "copied-rows" at "copies" {
        copies_kept_together(copies, rows): "{copies:grouped} of {rows:grouped} rows are copies of others, far more than chance would make. Copies were kept on one side of every split, and count once in the range.";
        copies_parted(copies, rows): "{copies:grouped} of {rows:grouped} rows are copies of others. A model can look a held-out row up among its training rows, so this answer is probably too good.";
        copies_count_once(copies, rows): "{copies:grouped} of {rows:grouped} rows are copies of others, far more than chance would make, so a copy adds no evidence.";
        copies_count_apart(copies, rows): "{copies:grouped} of {rows:grouped} rows are copies of others. If they are not separate cases, this is surer than it should be.";
    }
    "seasonal" at "seasons" {
        seasonal(period, every): "The series repeats every {every}, so the season is a feature, and repeating the last period's value is a baseline.";
    }
    "lags" at "lags" {
        lags_added(column): "Earlier values of {column:quoted} are features too, but only those that would be known when the forecast is made.";
    }
    "fewer-folds" at "scheme.k" {
        fewer_folds(possible, asked): "This table allows only {possible} of the {asked} folds asked for.";
    }
    "not-balanced" at "balance" {
        series_unbalanced(): "A series cannot do without some of its times, so the classes were not balanced.";
    }
    "shorter-horizon" at "horizon" {
        shorter_horizon(possible, asked, times): "A record of {times:grouped} times can test only {possible:grouped} ahead, not the {asked:grouped} asked for.";
    }

    // What is estimated or compared.
    "reference" at "reference" {
        control_as_reference(column, level): "{level:quoted} reads like a control, so it is the reference.";
    }
    "numbered-levels" at "categories" {
        codes_as_labels(columns): "The numbers in {columns:listed} are taken as labels, so each gets its own allowance and not a place on a slope.";
    }
    "typical-values" at "statistic.at" {
        typical_values(columns): "No value was given for {columns:listed}, so a median or the commonest level stands in.";
    }

    // The line-up.
    "model-left-out" at "effort" {
        model_too_slow(models, names): "To stay quick on this table, the line-up leaves out {names}.";
        model_too_large(models, names): "The line-up leaves out {names}, for being over a limit on this table.";
        model_too_wide(models, names, terms, rows): "{terms:grouped} terms are too many for {names} on {rows:grouped} rows, so a penalized model stands in.";
    }
    "kept-quick" at "effort" {
        figures_left_out(names): "To stay quick on this table, this leaves out {names}.";
    }

    // What the table cannot settle.
    "new-group" at "groups" {
        new_group(column, levels, known, other): "For one of these {levels} values of {column:quoted}, {known}. For a new {column:quoted}, {other}. Which do you need?";
        sample_of_subjects(column, levels, term, known, other): "If only these {levels} values of {column:quoted} matter, the interval for {term} is {known}. If they stand for others, as subjects do, it is {other}. Which do you need?";
    }
    "later-time" at "time" {
        later_time(column, groups, known, ahead, other): "For a new {groups:quoted} over the same span of {column:quoted}, {known}. For the same ones over {ahead}, {other}. Which do you need?";
    }
    "new-place" at "places" {
        new_place(column, columns, known, other): "Among the places in this table, {known}. For a new area, by {columns:listed}, {other}. Which do you need?";
    }
    "known-in-advance" at "exclude" {
        known_in_advance(column, columns, known, other): "Much of the skill rests on {columns:listed}. If known in advance, {known}; if not, {other}. What follows from the outcome, or comes with it, cannot help to predict it. Which is the case?";
    }

    // What limits the answer.
    "few-rows" at "" {
        few_rows(rows): "Only {rows} rows were tested, so even the range is rough.";
        few_groups(column, groups): "Only {groups} values of {column:quoted} were tested, so even the range is rough.";
        few_of_a_class(class, count): "The class {class:quoted} has only {count} of the rows, so the answer says little of it.";
        no_interval(terms, units): "There is no interval for {terms:listed}: too few {units} bear on it, or they do not vary. That does not make it certain, and more resamples would not help.";
        open_end(terms, units): "The {units} are too few to set one end of the interval for {terms:listed}. More resamples would not help.";
        leans_on_normal(terms, units): "The interval for {terms:listed} rests on very few {units}, so it holds its level only if the values are not strongly skewed.";
    }
    "few-replicates" at "repeats" {
        few_resamples(repeats): "{repeats:grouped} resamples are too few for an interval at this level. Draw more.";
    }
    "degenerate" at "" {
        undefined_number(): "This cannot be worked out on these rows, as when a column is constant or a ratio divides by 0.";
        no_event(column, value): "No row that is used has {value:quoted} in {column:quoted}.";
    }
    "heavy-tail" at "" {
        heavy_tail(): "One extreme value makes up most of the uncertainty. If it is no mistake, rarer and larger ones may not have turned up, and even this interval may be too narrow.";
    }
    "wandering-series" at "" {
        drifting_series(): "This series drifts or trends, or is short for how slowly it changes. If it has no settled level, no interval can hold beyond this record.";
    }
    "out-of-range" at "statistic.at" {
        beyond_the_rows(column): "That value of {column:quoted} lies beyond all the rows. The interval assumes that the fitted shape holds there too.";
    }
    "near-perfect" at "exclude" {
        near_perfect(): "That is all but perfect. Check that no feature gives the answer away, and expect some mistakes on new rows.";
    }
    "few-large-misses" at "loss" {
        few_large_misses(average): "A few large misses make up much of this error: the average miss is only {average}.";
    }
    "pooled-auc" at "scheme" {
        pooled_auc(): "No split held out two classes, so this AUC ranks the predictions of different fits, and may come out too low. Use larger splits.";
    }
    "same-time-features" at "exclude" {
        same_time_features(columns): "Each row's own {columns:listed} counted as known. A forecast without that may do worse.";
    }
    "possibly-weighted" at "counts" {
        taken_as_counts(column): "The table has one row for each combination of its other columns, so {column:quoted} is taken to say how many cases each stands for.";
        possibly_counts(column): "{column:quoted} may say how many cases each row stands for. This answer counts each row once.";
        possibly_weights(column): "{column:quoted} may hold survey weights. This answer is about the rows as they were sampled, and not the population.";
    }
    "possibly-censored" at "target" {
        possibly_censored(column, flag): "{column:quoted} looks like a follow-up time, and {flag:quoted} like its event. Where no event was seen the true time is longer, so this is not about survival.";
    }
    "sorted-rows" at "" {
        sorted_rows(column): "The file's later rows differ from its earlier ones, most of all in {column:quoted}. If new rows differ as much, this answer may not hold for them.";
    }

    // New rows.
    "shifted-rows" at "" {
        shifted_rows(column, columns): "As a whole, the new rows differ from the old in {columns:listed}. Their predictions may be worse than was estimated, and their intervals or sets may miss more often.";
    }
    "untested-rows" at "" {
        untested_rows(rows): "There is no interval or set for {rows:grouped} of the new rows, for being unlike any that were tested. The notes say how.";
    }
    "beyond-horizon" at "horizon" {
        beyond_horizon(rows, ahead): "Only forecasts for {ahead} were tested, which falls short of {rows:grouped} of the new rows.";
    }
}
