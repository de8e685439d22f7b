//! The engine's native tests, in one binary so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod complexity;
mod contract;
mod details;
mod far_values;
mod hazards;
mod jobs;
mod limits;
mod neighbours;
mod populations;
mod quick_routes;
mod refusals;
mod robustness;
mod selection;
mod shortcut;
mod splits;
mod statistical;
mod support;
mod traps;
