//! Every split of every scheme is disjoint, covering and balanced.

use crate::support::*;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

struct Split {
    train: Vec<usize>,
    test: Vec<usize>,
}

/// The splits of a scheme, each checked to be ascending and disjoint.
fn splits(columns: &Value, scheme: &Value, seed: u32, rng: &str) -> Vec<Split> {
    let result = call("split", &table(columns), &json!({ "scheme": scheme, "seed": seed, "rng": rng }));
    let check = |split: &Value| {
        let (train, test) = (rows(&split["train"]), rows(&split["test"]));
        assert!(train.is_sorted() && test.is_sorted_by(|a, b| a < b), "{split}");
        assert!(!train.is_empty() && test.iter().all(|row| !train.contains(row)), "{split}");
        assert!(scheme["method"] == "bootstrap" || train.is_sorted_by(|a, b| a < b), "{split}");
        Split { train, test }
    };
    list(&result["splits"]).iter().map(check).collect()
}

fn assert_each_covers(splits: &[Split], n: usize) {
    for Split { train, test } in splits {
        assert_eq!(train.iter().chain(test).copied().collect::<BTreeSet<_>>(), (0..n).collect());
    }
}

fn assert_partition(folds: &[Split], n: usize) {
    let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.test.clone()).collect();
    tested.sort_unstable();
    assert_eq!(tested, (0..n).collect::<Vec<_>>());
    assert_each_covers(folds, n);
}

/// The largest gap between two folds in how many of their test rows pass.
fn spread(folds: &[Split], passes: impl Fn(usize) -> bool) -> usize {
    let counts: Vec<usize> = folds.iter().map(|fold| count(&fold.test, &passes)).collect();
    counts.iter().max().unwrap() - counts.iter().min().unwrap()
}

fn count(rows: &[usize], passes: impl Fn(usize) -> bool) -> usize {
    rows.iter().filter(|&&row| passes(row)).count()
}

fn plain(n: usize) -> Value {
    json!({ "x": vec![0; n] })
}

fn named(labels: &[u8]) -> Vec<String> {
    labels.iter().map(|label| format!("level {label}")).collect()
}

fn any_rng() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["default", "r", "python"][..])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn folds_partition_the_rows(n in 2..60usize, k in 0..60usize, seed: u32, rng in any_rng()) {
        let k = 2 + k % (n - 1);
        let all = splits(&plain(n), &json!({ "method": "kfold", "k": k, "repeats": 3 }), seed, rng);
        assert_eq!(all.len(), 3 * k);
        for folds in all.chunks(k) {
            assert_partition(folds, n);
            // cv.glm's folds are only bounded above.
            assert!(rng == "r" || spread(folds, |_| true) <= 1);
            assert!(folds.iter().all(|fold| fold.test.len() <= n.div_ceil(k)));
        }
    }

    #[test]
    fn unshuffled_folds_are_blocks_with_the_larger_first(n in 2..60usize, k in 0..60usize, rng in any_rng()) {
        let k = 2 + k % (n - 1);
        let folds = splits(&plain(n), &json!({ "method": "kfold", "k": k, "shuffle": false }), 0, rng);
        assert_eq!(folds.iter().flat_map(|fold| fold.test.clone()).collect::<Vec<_>>(), (0..n).collect::<Vec<_>>());
        assert!(folds.is_sorted_by(|a, b| a.test.len() >= b.test.len()) && spread(&folds, |_| true) <= 1);
    }

    #[test]
    fn holdouts_have_the_asked_size(n in 2..60usize, test in 0..60usize, seed: u32, rng in any_rng()) {
        let test = 1 + test % (n - 1);
        let all = splits(&plain(n), &json!({ "method": "monteCarlo", "test": test, "repeats": 4 }), seed, rng);
        assert_eq!(all.iter().map(|split| split.test.len()).collect::<Vec<_>>(), [test; 4]);
        assert_each_covers(&all, n);
        let share = json!({ "method": "holdout", "test": test as f64 / n as f64 });
        assert_eq!(splits(&plain(n), &share, seed, rng)[0].test, all[0].test);
    }

    #[test]
    fn resamples_draw_n_rows_and_test_the_rest(n in 2..60usize, seed: u32, rng in any_rng()) {
        let all = splits(&plain(n), &json!({ "method": "bootstrap", "repeats": 5 }), seed, rng);
        assert_eq!(all.iter().map(|split| split.train.len()).collect::<Vec<_>>(), [n; 5]);
        assert_each_covers(&all, n);
    }

    #[test]
    fn stratified_folds_balance_each_class(labels in vec(0..5u8, 8..70), k in 2..9usize, seed: u32, python: bool) {
        let scheme = json!({ "method": "kfold", "k": k, "strata": "s", "repeats": 2 });
        let rng = if python { "python" } else { "default" };
        for folds in splits(&json!({ "s": named(&labels) }), &scheme, seed, rng).chunks(k) {
            assert_partition(folds, labels.len());
            assert!(spread(folds, |_| true) <= 1);
            assert!((0..5).all(|class| spread(folds, |row| labels[row] == class) <= 1));
        }
    }

    #[test]
    fn numeric_strata_balance_each_decile(
        values in Just((0..100).collect::<Vec<i32>>()).prop_shuffle(), k in 2..11usize, seed: u32,
    ) {
        let skewed: Vec<i32> = values.iter().map(|value| value.pow(4)).collect();
        let scheme = json!({ "method": "kfold", "k": k, "strata": "s" });
        let folds = splits(&json!({ "s": skewed }), &scheme, seed, "default");
        assert_partition(&folds, 100);
        assert!((0..10).all(|decile| spread(&folds, |row| values[row] / 10 == decile) <= 1));
    }

    #[test]
    fn tied_numeric_strata_keep_folds_even(values in vec(-30..30i32, 8..70), k in 2..9usize, seed: u32) {
        let mostly_zero: Vec<i32> = values.iter().map(|&value| value.max(0)).collect();
        let scheme = json!({ "method": "kfold", "k": k, "strata": "s" });
        let folds = splits(&json!({ "s": mostly_zero }), &scheme, seed, "default");
        assert_partition(&folds, values.len());
        assert!(spread(&folds, |_| true) <= 1);
    }

    #[test]
    fn stratified_holdouts_and_resamples_keep_each_share(labels in vec(0..4u8, 8..70), test in 1..8usize, seed: u32) {
        let (columns, n) = (json!({ "s": named(&labels) }), labels.len());
        let holdout = &splits(&columns, &json!({ "method": "holdout", "test": test, "strata": "s" }), seed, "default");
        let bag = &splits(&columns, &json!({ "method": "bootstrap", "repeats": 1, "strata": "s" }), seed, "default");
        assert_each_covers(holdout, n);
        assert_eq!(holdout[0].test.len(), test);
        for class in 0..4 {
            let size = labels.iter().filter(|&&label| label == class).count();
            let held = count(&holdout[0].test, |row| labels[row] == class);
            assert!((held * n).abs_diff(size * test) < n, "{held} of {size}");
            assert_eq!(count(&bag[0].train, |row| labels[row] == class), size);
        }
    }

    #[test]
    fn a_group_is_never_divided(extra in vec(0..9u8, 0..60), k in 2..6usize, seed: u32, stratified: bool) {
        let groups = [&[0, 1, 2, 3, 4], &extra[..]].concat();
        let n = groups.len();
        let columns = json!({ "g": named(&groups), "s": (0..n).map(|row| row % 3 / 2).collect::<Vec<_>>() });
        let grouping = json!({ "groups": "g", "strata": stratified.then_some("s") });
        for scheme in [
            with(&grouping, json!({ "method": "kfold", "k": k })),
            with(&grouping, json!({ "method": "monteCarlo", "test": 0.3, "repeats": 3 })),
            with(&grouping, json!({ "method": "bootstrap", "repeats": 3 })),
            json!({ "method": "loo", "groups": "g" }),
            json!({ "method": "custom", "column": "g" }),
        ] {
            let all = splits(&columns, &scheme, seed, "default");
            assert_each_covers(&all, n);
            for Split { train, test } in &all {
                let copies = |row: usize| count(train, |other| other == row);
                let first_of_group = |row: usize| groups.iter().position(|&group| group == groups[row]).unwrap();
                assert!((0..n).all(|row| copies(row) == copies(first_of_group(row))), "{scheme}");
                assert!(!test.is_empty() || scheme["method"] == "bootstrap", "{scheme}");
            }
            if scheme.get("repeats").is_none() {
                assert_partition(&all, n);
            }
            if scheme["method"] == "kfold" && !stratified {
                let largest = (0..9).map(|group| groups.iter().filter(|&&own| own == group).count()).max().unwrap();
                assert!(spread(&all, |_| true) <= largest);
            }
        }
    }

    #[test]
    fn rolling_origin_tests_the_last_blocks(n in 20..70usize, k in 1..5usize, gap in 0..3usize) {
        let all = splits(&plain(n), &json!({ "method": "rollingOrigin", "k": k, "gap": gap }), 0, "default");
        assert_eq!(all.len(), k);
        for (block, split) in all.iter().enumerate() {
            let start = n - (k - block) * (n / (k + 1));
            assert_eq!(split.test, (start..start + n / (k + 1)).collect::<Vec<_>>());
            assert_eq!(split.train, (0..start - gap).collect::<Vec<_>>());
        }
    }

    #[test]
    fn rolling_origin_trains_strictly_on_the_past(times in vec(0..40i32, 40..70), k in 1..4usize, gap in 0..3usize) {
        let scheme = json!({ "method": "rollingOrigin", "k": k, "gap": gap, "time": "t" });
        let all = splits(&json!({ "t": times }), &scheme, 0, "default");
        let between = |low: i32, high: i32| (0..times.len()).filter(|&row| (low..=high).contains(&times[row])).collect();
        for Split { train, test } in &all {
            let when = |rows: &[usize]| rows.iter().map(|&row| times[row]).collect::<BTreeSet<_>>();
            let (now, next) = (*when(train).last().unwrap(), when(test));
            let (start, end) = (*next.first().unwrap(), *next.last().unwrap());
            let skipped: Vec<usize> = between(now + 1, start - 1);
            assert!(now < start && skipped.len() >= gap && (gap > 0 || skipped.is_empty()));
            assert_eq!((train, test), (&between(0, now), &between(start, end)));
        }
    }

    #[test]
    fn inner_folds_keep_the_copies_of_a_row_together(n in 20..60usize, split in 0..3usize, seed: u32) {
        let outer = json!({ "method": "bootstrap", "repeats": 3 });
        let bag = &splits(&plain(n), &outer, seed, "default")[split].train;
        let inner = json!({ "split": split, "scheme": { "method": "kfold", "k": 4 } });
        let result = call("describeSplits", &table(&plain(n)), &json!({ "scheme": outer, "inner": inner, "seed": seed }));
        for row in 0..n {
            let mut roles: Vec<f64> = list(&result["splits"]).iter().map(|fold| number(&fold["roles"][row])).collect();
            roles.sort_by(f64::total_cmp);
            let copies = count(bag, |other| other == row) as f64;
            assert_eq!(roles, if copies == 0.0 { [-1.0; 4] } else { [0.0, copies, copies, copies] });
        }
    }

    #[test]
    fn splits_number_rows_as_read(present in vec(any::<bool>(), 0..30), seed: u32) {
        let cells: Vec<Option<u8>> = present.iter().chain(&[true; 3]).map(|kept| kept.then_some(1)).collect();
        let request = json!({ "scheme": { "method": "kfold", "k": 3 }, "columns": ["x"], "seed": seed });
        let result = call("split", &table(&json!({ "x": cells })), &request);
        let tested: BTreeSet<usize> = list(&result["splits"]).iter().flat_map(|split| rows(&split["test"])).collect();
        let (kept, dropped): (Vec<usize>, Vec<usize>) = (0..cells.len()).partition(|&row| cells[row].is_some());
        assert_eq!((Vec::from_iter(tested), rows(&result["droppedRows"])), (kept, dropped));
    }
}

#[test]
fn undersampling_keeps_equal_classes() {
    let labels: Vec<u8> = (0..40).map(|row| u8::from(row % 5 == 0)).collect();
    let request = json!({ "scheme": { "method": "loo" }, "balance": "s", "seed": 1 });
    let result = call("split", &table(&json!({ "s": named(&labels) })), &request);
    let kept: Vec<usize> = list(&result["splits"]).iter().flat_map(|split| rows(&split["test"])).collect();
    assert_eq!([0, 1].map(|class| count(&kept, |row| labels[row] == class)), [8, 8]);
    assert_warns(&result, "balanced");
}
