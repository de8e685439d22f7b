//! One file for each model, registered here.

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
mod penalized;
mod persistence;
mod pipeline;
mod qda;
mod ridge;
mod screened;
mod spline;
mod tree;
mod tuned;

// The only module here that is not a model.
mod registry;

pub use registry::imputing::Missing;
pub use registry::suggestion::{Axis, Suggestion};

pub(crate) use registry::candidates::{Preparers, candidate_set};
pub(crate) use registry::family::Setting;
pub(crate) use registry::inputs::Inputs;
pub(crate) use registry::suggestion::TableShape;

use crate::diagnostic::Result;
use crate::fitting::design::Scale;
use crate::schema::amended;
use registry::declare::models;
use serde::Serialize;

// In the order in which `listModels` offers them.
models! { baseline, linear, logistic, ridge, penalized, lasso, lda, qda, knn, tree, forest, boost, kernel_ridge, spline, last_value, persistence, tuned, screened, pipeline, custom }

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
