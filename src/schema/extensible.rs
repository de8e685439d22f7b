//! Structs that callers write out, and that may gain fields.

/// Declares one. `#[non_exhaustive]` would forbid `..Default::default()`, so a hidden field requires it instead.
macro_rules! extensible {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$attribute])*
        #[allow(clippy::exhaustive_structs, reason = "the hidden field keeps it open")]
        pub struct $name {
            $($fields)*
            #[doc(hidden)]
            #[serde(skip)]
            pub __non_exhaustive: (),
        }
    };
}

pub(crate) use extensible;
