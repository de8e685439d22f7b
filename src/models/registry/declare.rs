//! Declares a model's options once, for its requests, its candidates and its TypeScript.

use crate::diagnostic::{Result, limits, refuse, require};
use crate::models::Model;
use crate::schema::Values;

/// An option that a request must give. TypeScript is told only the alias's name, and so requires it.
pub(crate) mod required {
    pub type Values<T> = Option<crate::schema::Values<T>>;
}

/// What `model!` derives for the struct that holds one candidate's options.
pub(crate) trait Options: Sized {
    /// Its `type` in a request.
    const TYPE: &'static str;

    /// One model for each combination of options, with the defaults filled in.
    fn expand(model: &Model) -> Result<Vec<Model>>;

    /// Reads one of those.
    fn read(candidate: &Model) -> Result<Self>;
}

/// Declares a variant of [`Model`], and a struct of the same name with one value for each option.
///
/// `required`, `optional` and `defaults` take one value or a list, and the first varies slowest. `fixed` fields are
/// taken as they are. Types are looked up from `models/mod.rs`.
macro_rules! model {
    (
        $(#[$doc:meta])* $name:ident $type_name:literal {
            $(required { $($required:ident: $required_type:ty),* $(,)? })?
            $(optional { $($optional:ident: $optional_type:ty),* $(,)? })?
            $(defaults { $($defaulted:ident: $defaulted_type:ty = $default:expr),* $(,)? })?
            $(fixed { $($(#[$attribute:meta])* $fixed:ident: $fixed_type:ty),* $(,)? })?
        }
    ) => {
        #[derive(Clone)]
        pub(super) struct $name {
            $($($required: $required_type,)*)?
            $($($optional: Option<$optional_type>,)*)?
            $($($defaulted: $defaulted_type,)*)?
            $($($fixed: $fixed_type,)*)?
        }

        impl $crate::models::registry::declare::Options for $name {
            const TYPE: &'static str = $type_name;

            fn expand(model: &Model) -> Result<Vec<Model>> {
                let candidates = vec![model.clone()];
                $($(let candidates = model!(@vary candidates $name $required None);)*)?
                $($(let candidates = model!(@vary candidates $name $optional None);)*)?
                $($(let candidates = model!(@vary candidates $name $defaulted Some($default));)*)?
                Ok(candidates)
            }

            fn read(candidate: &Model) -> Result<Self> {
                let Model::$name { $($($required,)*)? $($($optional,)*)? $($($defaulted,)*)? $($($fixed,)*)? .. } = candidate else {
                    unreachable!("a model is read by its own family")
                };
                Ok(Self {
                    $($($required: $crate::models::registry::declare::given(stringify!($required), $required)?,)*)?
                    $($($optional: $crate::models::registry::declare::single($optional),)*)?
                    $($($defaulted: $crate::models::registry::declare::single($defaulted).unwrap_or($default),)*)?
                    $($($fixed: Clone::clone($fixed),)*)?
                })
            }
        }

        $crate::schema::declare! {
            $(#[$doc])* $name {
                $($($required: registry::declare::required::Values<$required_type>,)*)?
                $($(#[serde(skip_serializing_if = "Option::is_none")] $optional: Option<crate::schema::Values<$optional_type>>,)*)?
                $($(#[serde(skip_serializing_if = "Option::is_none")] $defaulted: Option<crate::schema::Values<$defaulted_type>>,)*)?
                $($($(#[$attribute])* $fixed: $fixed_type,)*)?
            }
        }
    };
    (@vary $candidates:ident $name:ident $option:ident $default:expr) => {
        $crate::models::registry::declare::vary($candidates, stringify!($option), $default, |model| match model {
            Model::$name { $option, .. } => $option,
            _ => unreachable!("a model is expanded by its own family"),
        })?
    };
}

/// Declares [`Model`] from the modules that each call `model!`.
macro_rules! models {
    ($($module:ident),* $(,)?) => {
        $crate::schema::gather_variants! { models [] [$($module)*] [] }
    };
    (@finish [] $($module:ident { $(#[$doc:meta])* $variant:ident { $($fields:tt)* } })*) => {
        $crate::schema::tagged! {
            /// A model. An option that is a list makes one candidate for each value; of several lists, the first
            /// here varies slowest. `features` replaces the request's.
            pub enum Model by "type" {
                $($(#[$doc])* #[serde(rename_all = "camelCase")] #[non_exhaustive] $variant {
                    $($fields)*
                    #[serde(skip_serializing_if = "Option::is_none")]
                    features: Option<Vec<String>>,
                },)*
            }
        }

        pub(crate) fn suggestions(shape: &TableShape) -> Vec<Suggestion> {
            [$(registry::family::suggestion::<$module::$variant>(shape)),*].into_iter().flatten().collect()
        }

        impl Model {
            fn family(&self) -> &'static dyn registry::family::AnyFamily {
                match self {
                    $(Self::$variant { .. } => &std::marker::PhantomData::<$module::$variant>,)*
                }
            }

            pub(crate) fn features(&self) -> Option<&[String]> {
                let ($(Self::$variant { features, .. })|*) = self;
                features.as_deref()
            }

            fn features_mut(&mut self) -> &mut Option<Vec<String>> {
                let ($(Self::$variant { features, .. })|*) = self;
                features
            }
        }
    };
}

pub(crate) use {model, models};

pub(crate) fn single<T: Copy>(option: &Option<Values<T>>) -> Option<T> {
    option.as_ref()?.as_slice().first().copied()
}

pub(crate) fn given<T: Copy>(name: &str, option: &Option<Values<T>>) -> Result<T> {
    single(option).ok_or_else(|| refuse::missing_option("", camel_case(name)))
}

/// Repeats each of `models`, which agree on an option, for each value of it.
pub(crate) fn vary<T: Copy>(
    mut models: Vec<Model>,
    name: &str,
    default: Option<T>,
    option: fn(&mut Model) -> &mut Option<Values<T>>,
) -> Result<Vec<Model>> {
    let values: Vec<Option<T>> = match option(&mut models[0]) {
        Some(values) => values.as_slice().iter().copied().map(Some).collect(),
        None => vec![default],
    };
    require!(!values.is_empty(), empty_option(&camel_case(name)));
    limits::CANDIDATES.check("A model", models.len() as f64 * values.len() as f64)?;
    let mut varied = Vec::new();
    for model in &mut models {
        for value in &values {
            *option(model) = value.map(Values::One);
            varied.push(model.clone());
        }
    }
    Ok(varied)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_string();
    words.fold(first, |so_far, word| so_far + &word[..1].to_ascii_uppercase() + &word[1..])
}
