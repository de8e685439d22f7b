//! One file for each model, and the design matrices that they share. None knows of splits.

pub(crate) mod baseline;
pub(crate) mod basis;
pub(crate) mod catalogue;
pub(crate) mod complexity;
mod design;
pub(crate) mod discriminant;
mod dual;
mod kd_tree;
pub(crate) mod kernel_ridge;
pub(crate) mod knn;
pub(crate) mod linear;
pub(crate) mod lineup;
pub(crate) mod logistic;
pub(crate) mod model;
mod neighbours;
mod newton;
pub(crate) mod ridge;
pub(crate) mod screened;
pub(crate) mod spline;
pub(crate) mod tree;

pub use design::Scale;
pub(crate) use design::term_count;
