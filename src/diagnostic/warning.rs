//! Warnings: hazards that leave a result usable.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// One cause for care in reading a result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Warning {
    pub code: &'static str,
    pub message: String,
}

impl Warning {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
    }
}

/// What happened during fits, as a set, so that a cause is reported once and not once per fold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes(u8);

impl Notes {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const RANK_DEFICIENT: Self = Self(1);
    pub(crate) const UNSEEN_LEVEL: Self = Self(2);
    pub(crate) const SEPARATION: Self = Self(4);
    pub(crate) const MISSING_CLASS: Self = Self(8);
    pub(crate) const FEW_NEIGHBOURS: Self = Self(16);
    pub(crate) const FAILED: Self = Self(32);

    pub(crate) fn when(self, happened: bool) -> Self {
        if happened { self } else { Self::NONE }
    }
}

impl std::ops::BitOr for Notes {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Notes {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

const WORDING: [(Notes, &str, &str); 6] = [
    (
        Notes::RANK_DEFICIENT,
        "rank-deficient",
        "a term was constant or a combination of others in a training set, and was left out of that fit",
    ),
    (
        Notes::UNSEEN_LEVEL,
        "unseen-level",
        "a test row had a category level that its training set lacked, and was treated as an average row",
    ),
    (
        Notes::SEPARATION,
        "separation",
        "the classes of a training set could be separated, so some probabilities are near 0 or 1; a lambda above 0 tempers them",
    ),
    (
        Notes::MISSING_CLASS,
        "missing-class",
        "a training set lacked a class, which that fit could never predict; stratify by the target",
    ),
    (Notes::FEW_NEIGHBOURS, "few-neighbours", "k was larger than a training set, so all its rows were used"),
    (Notes::FAILED, "failed-fit", "a fit failed, so there is no estimate; use fewer features or a simpler model"),
];

/// One warning for each cause in `notes`, naming the kinds of model that it touched.
pub(crate) fn fit_warnings(kinds: &[&str], notes: &[Notes]) -> Vec<Warning> {
    let warning = |(cause, code, text): (Notes, &'static str, &str)| {
        let mut touched: Vec<&str> = Vec::new();
        for (kind, notes) in kinds.iter().zip(notes) {
            if notes.0 & cause.0 != 0 && !touched.contains(kind) {
                touched.push(kind);
            }
        }
        (!touched.is_empty()).then(|| Warning::new(code, format!("In {}, {text}.", touched.join(", "))))
    };
    WORDING.into_iter().filter_map(warning).collect()
}
