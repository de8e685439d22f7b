//! One file for each model, registered here, and the design matrices that they share.

mod baseline;
mod boost;
mod custom;
mod forest;
mod kernel_ridge;
mod knn;
mod lasso;
mod last_value;
mod lda;
mod linear;
mod logistic;
mod pipeline;
mod qda;
mod ridge;
mod screened;
mod spline;
mod tree;
mod tuned;

// What they share.
pub(crate) mod basis;
mod candidates;
mod cart;
mod centred;
pub(crate) mod coding;
mod declare;
mod design;
mod discriminant;
mod dual;
mod family;
mod imputing;
mod inputs;
mod own_units;
mod suggestion;
mod tree_counts;

pub use design::Scale;
pub use imputing::Missing;
pub use suggestion::{Axis, Suggestion};

pub(crate) use candidates::candidate_set;
pub(crate) use design::term_count;
pub(crate) use family::Setting;
pub(crate) use inputs::Inputs;
pub(crate) use suggestion::TableShape;

use crate::diagnostic::Result;
use crate::schema::amended;
use declare::models;
use serde::Serialize;

// In the order in which `listModels` offers them.
models! { baseline, linear, logistic, ridge, lasso, lda, qda, knn, tree, forest, boost, kernel_ridge, spline, last_value, tuned, screened, pipeline, custom }

impl Model {
    /// Sets a further option, by the name that it has in JSON, to one value or a list. A model that holds code of
    /// your own has no JSON, so set an inner model's options before you wrap it.
    ///
    /// ```
    /// use resample_lab::Model;
    /// assert!(Model::ridge([0.1, 1.0]).with_option("degree", [1, 2]).is_ok());
    /// assert_eq!(Model::lda().with_option("degree", 2).unwrap_err().reason, "unknown-field");
    /// ```
    pub fn with_option(&self, name: &str, values: impl Serialize) -> Result<Self> {
        amended(self, name, values)
    }

    /// Gives it features of its own, in place of the request's.
    pub fn with_features(mut self, features: impl IntoIterator<Item = impl Into<String>>) -> Self {
        *self.features_mut() = Some(features.into_iter().map(Into::into).collect());
        self
    }
}
