//! Builds one enum from variants that are each declared in their own file.
//!
//! A file calls `declare!` with its variant, which leaves a macro `declaration!` there. `gather_variants!` asks each
//! listed module for its declaration in turn, and then hands them all to the macro that writes the enum.

macro_rules! declare {
    ($($variant:tt)*) => {
        macro_rules! declaration {
            ($state:tt) => { $crate::schema::gather_variants! { @add $state $($variant)* } };
        }
        pub(super) use declaration;
    };
}

/// Takes the finishing macro, tokens to pass on to it, the modules still to ask, and the variants so far.
macro_rules! gather_variants {
    ($finish:ident $header:tt [] [$($done:tt)*]) => {
        $finish! { @finish $header $($done)* }
    };
    ($finish:ident $header:tt [$module:ident $($rest:ident)*] $done:tt) => {
        $module::declaration! { [$finish $header $module [$($rest)*] $done] }
    };
    (@add [$finish:ident $header:tt $module:ident $rest:tt [$($done:tt)*]] $($variant:tt)*) => {
        $crate::schema::gather_variants! { $finish $header $rest [$($done)* $module { $($variant)* }] }
    };
}

/// Declares a variant for `registry!`, and a struct of the same name and fields to hold its behaviour.
macro_rules! variant {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* $(,)? }) => {
        pub(super) struct $name { $($field: $type),* }

        impl $name {
            pub(super) fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }
        }

        $crate::schema::declare! { $(#[$doc])* $name { $($(#[$attribute])* $field: $type),* } }
    };
}

/// Declares the enum of the modules' variants, and `definition`, which gives a variant's struct as a trait object.
macro_rules! registry {
    ($(#[$doc:meta])* pub enum $name:ident: $trait:ident { $($module:ident),* $(,)? }) => {
        $crate::schema::gather_variants! { registry [$(#[$doc])* $name $trait] [$($module)*] [] }
    };
    (
        @finish [$(#[$doc:meta])* $name:ident $trait:ident]
        $($module:ident { $(#[$own:meta])* $variant:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* } })*
    ) => {
        $crate::schema::tagged! {
            $(#[$doc])*
            pub enum $name by "type" { $($(#[$own])* $variant { $($(#[$attribute])* $field: $type),* },)* }
        }

        impl $name {
            /// Sets a further option, by the name that it has in JSON.
            pub fn with_option(&self, name: &str, value: impl serde::Serialize) -> $crate::diagnostic::Result<Self> {
                $crate::schema::amended(self, name, value)
            }

            pub(crate) fn definition(&self) -> Box<dyn $trait> {
                match self.clone() {
                    $(Self::$variant { $($field),* } => Box::new($module::$variant::new($($field),*)),)*
                }
            }
        }
    };
}

pub(crate) use {declare, gather_variants, registry, variant};
