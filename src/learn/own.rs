//! The caller's own code, inside a request.

use serde::{Serialize, Serializer};
use std::fmt;
use std::sync::Arc;

/// A learner, step or metric of your own. A result shows it by its name.
pub struct Own<T: ?Sized> {
    name: String,
    code: Arc<T>,
}

impl<T: ?Sized> Own<T> {
    pub(crate) fn new(name: impl Into<String>, code: Arc<T>) -> Self {
        Self { name: name.into(), code }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn code(&self) -> &Arc<T> {
        &self.code
    }
}

impl<T: ?Sized> Clone for Own<T> {
    fn clone(&self) -> Self {
        Self::new(&self.name, self.code.clone())
    }
}

impl<T: ?Sized> PartialEq for Own<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Arc::ptr_eq(&self.code, &other.code)
    }
}

impl<T: ?Sized> fmt::Debug for Own<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<T: ?Sized> Serialize for Own<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}
