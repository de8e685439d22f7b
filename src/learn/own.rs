//! The caller's own code, inside a request.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

/// A learner, step, metric or statistic of your own. A result shows it by its name.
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

thread_local! {
    /// JSON holds no code, so a request from JavaScript gives a position in this list, which has an `Own` at each.
    static CALLBACKS: RefCell<Vec<Box<dyn Any>>> = RefCell::default();
}

/// Lets the requests that `read` parses refer to this `code`.
#[cfg(target_arch = "wasm32")]
pub(crate) fn with_callbacks<T>(code: Vec<Box<dyn Any>>, read: impl FnOnce() -> T) -> T {
    let outer = CALLBACKS.replace(code);
    let result = read();
    CALLBACKS.set(outer);
    result
}

impl<'de, T: ?Sized + 'static> Deserialize<'de> for Own<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let position = Value::deserialize(input)?.get("callback").and_then(Value::as_u64);
        let own = CALLBACKS.with_borrow(|callbacks| callbacks.get(position? as usize)?.downcast_ref::<Self>().cloned());
        own.ok_or_else(|| Error::invalid_type(Unexpected::Other("value"), &"a function"))
    }
}
