//! The engine's native tests, in one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod blocks;
mod complexity;
mod constructors;
mod contract;
mod details;
mod diagnostics;
mod ensembles;
mod far_values;
mod formulas;
mod hazards;
mod importance;
mod imputing;
mod jobs;
mod layers;
mod limits;
mod metrics;
mod neighbours;
mod new_rows;
mod permutation;
mod populations;
mod quick_routes;
mod refusals;
mod robustness;
mod seams;
mod selection;
mod series;
mod shortcut;
mod splits;
mod statistical;
mod structure;
mod summaries;
mod support;
mod thin_evidence;
mod traps;
