//! Quadratic discriminant analysis.

use super::Model;
use super::registry::declare::model;
use super::registry::family::{Family, Predicts, Setting};
use super::registry::suggestion::{Suggestion, TableShape};
use crate::data::Data;
use crate::diagnostic::Result;
use crate::fitting::design::check_size;
use crate::fitting::discriminant::{Covariance, Discriminant};
use crate::learn::Prepared;

model! {
    /// Quadratic discriminant analysis.
    Qda "qda" {}
}

impl Model {
    pub fn qda() -> Self {
        Self::Qda { features: None }
    }
}

impl Family for Qda {
    const PREDICTS: Predicts = Predicts::Classes;

    fn prepare(_: &[Self], data: &Data, _: &Setting) -> Result<Box<dyn Prepared>> {
        check_size("qda", data, 1, 1)?;
        Ok(Box::new(Discriminant { data: data.clone(), covariance: Covariance::ByClass }))
    }

    fn suggest(_: &TableShape) -> Option<Suggestion> {
        Some(Suggestion::new("QDA", Model::qda()))
    }
}
