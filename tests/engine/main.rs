//! The engine's native tests, in one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod complexity;
mod contract;
mod details;
mod diagnostics;
mod far_values;
mod hazards;
mod jobs;
mod layers;
mod limits;
mod neighbours;
mod populations;
mod quick_routes;
mod refusals;
mod robustness;
mod seams;
mod selection;
mod shortcut;
mod splits;
mod statistical;
mod summaries;
mod support;
mod traps;
