//! The memory that a learner declares covers what it allocates, since the limit rests on that.

use super::problem::Question;
use crate::data::{Column, Table};
use crate::learn::{Seed, complete};
use crate::models::Model;
use crate::resample::random::Seeding;
use crate::resample::{Needs, Rng, Sample, Scheme};
use crate::schema::parse_request;
use serde_json::json;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(block, layout) }
    }
}

fn peak_bytes(work: impl FnOnce()) -> f64 {
    let before = HELD.get();
    PEAK.set(before);
    work();
    (PEAK.get() - before) as f64
}

/// The first row is far out, so that a sample without it takes each model's costlier route.
fn table(rows: usize, features: &[String]) -> Table {
    let noise = |seed: usize| (0..rows).map(move |row| libm::sin((row * row + seed) as f64 * (seed + 1) as f64));
    let feature =
        |seed: usize| noise(seed).enumerate().map(|(row, x)| if row == 0 { 1e4 } else { x }).collect::<Vec<_>>();
    let classes = Column::categories(noise(98).map(|x| Some(["a", "b", "c", "d"][(2.0 * x + 1.999) as usize])));
    let columns = features.iter().enumerate().map(|(seed, name)| (name.as_str(), feature(seed).into()));
    Table::from_columns(columns.chain([("y", noise(99).collect::<Vec<_>>().into()), ("class", classes)])).unwrap()
}

#[test]
fn declared_memory_is_enough_and_not_wildly_more() {
    let lambdas = json!([1e-9, 1e-6, 1e-3, 0.01, 0.1, 1, 10, 100, 1000]);
    let tuned = json!({ "type": "tuned", "models": [{ "type": "linear" }], "scheme": { "method": "kfold", "k": 2 } });
    let mut faults = Vec::new();
    let registered = parse_request::<Model>(&json!({ "type": "?" })).unwrap_err().values["choices"].clone();
    let mut untested = registered.as_array().unwrap().clone();
    untested.retain(|kind| kind != "custom");
    for (target, rows, width, model) in [
        ("y", 3000, 1, json!({ "type": "baseline" })),
        ("y", 3000, 1, json!({ "type": "lastValue" })),
        ("y", 3000, 1, json!({ "type": "persistence" })),
        ("y", 3000, 40, json!({ "type": "linear" })),
        ("y", 60, 900, json!({ "type": "penalized", "lambda": [1, 10] })),
        ("class", 60, 900, json!({ "type": "penalized", "lambda": [1, 10] })),
        ("class", 2000, 30, json!({ "type": "penalized", "lambda": [1, 10] })),
        ("y", 3000, 1, json!({ "type": "linear", "degree": [1, 20] })),
        ("y", 50, 12, json!({ "type": "linear", "degree": 2 })),
        ("y", 3000, 8, json!({ "type": "ridge", "lambda": lambdas, "degree": 2, "scale": "all" })),
        ("y", 50, 90, json!({ "type": "ridge", "lambda": lambdas, "scale": "all" })),
        ("y", 200, 3, json!({ "type": "kernelRidge", "lambda": lambdas, "gamma": 1 })),
        ("y", 3000, 1, json!({ "type": "spline", "lambda": [1, 2] })),
        ("y", 1000, 1, json!({ "type": "knn", "k": 5 })),
        ("class", 1000, 30, json!({ "type": "knn", "k": [1, 5] })),
        ("y", 3000, 30, json!({ "type": "tree", "maxDepth": 3 })),
        ("class", 3000, 2, json!({ "type": "tree" })),
        ("y", 3000, 30, json!({ "type": "lasso", "lambda": lambdas })),
        ("y", 50, 90, json!({ "type": "lasso", "lambda": lambdas, "mix": 0.5 })),
        ("y", 1000, 5, json!({ "type": "forest", "trees": [5, 30] })),
        ("class", 1000, 5, json!({ "type": "forest", "trees": 30 })),
        ("y", 3000, 30, json!({ "type": "boost", "trees": 20 })),
        ("class", 1000, 3, json!({ "type": "boost", "trees": [10, 50], "maxDepth": 5 })),
        ("class", 2000, 30, json!({ "type": "logistic", "lambda": [0, 1] })),
        ("class", 3000, 30, json!({ "type": "lda" })),
        ("class", 3000, 30, json!({ "type": "qda" })),
        ("y", 3000, 30, json!({ "type": "screened", "keep": 20, "model": { "type": "linear" } })),
        ("y", 3000, 20, tuned),
    ] {
        untested.retain(|kind| *kind != model["type"]);
        let features: Vec<String> = (0..width).map(|feature| format!("x{feature}")).collect();
        let table = table(rows, &features);
        let models = [parse_request::<Model>(&model).unwrap()];
        let seeding = Seeding::new(Some(1), Rng::Default);
        let scheme = Scheme::rolling_origin(2);
        let question = Question::new(target, &features, &models, seeding).under(&scheme);
        let candidates = question.prepare(&table, Needs::default()).unwrap().candidates;
        let used = peak_bytes(|| {
            complete(candidates.predict(&Sample::without(rows, &[0]), Seed(seeding), &Sample::all(rows).rows()))
                .unwrap();
            candidates.smoothers();
        });
        let smoothed = candidates.smoothers().iter().flatten().count();
        let ratio = 8.0 * (candidates.memory().total() + (3 * smoothed * rows) as f64) / used;
        if !(1.0..4.0).contains(&ratio) {
            faults.push(format!("{model} on {rows} × {width} declares {ratio:.2} times what it uses"));
        }
    }
    assert_eq!(faults, [""; 0]);
    assert_eq!(untested, [""; 0], "these models need a case above");
}
