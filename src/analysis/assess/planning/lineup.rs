//! The kinds of model that suit a table, and those of them that it can afford.

use super::cases::Cases;
use super::effort::{Price, Workload, too_slow};
use super::history::History;
use crate::analysis::assess::{AssessRequest, Effort};
use crate::analysis::notice::Notices;
use crate::api::list_models::{ListModelsRequest, list_models};
use crate::api::problem::Question;
use crate::data::Data;
use crate::diagnostic::{Error, ErrorCode, Result, explain, listed, require};
use crate::math::kernels::all_finite;
use crate::models::{Axis, Model, Suggestion};
use crate::resample::{Needs, Scheme};
use crate::schema::Values;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use tsify::Tsify;

/// These are tried only if the request names them.
const UNUSUAL: [&str; 2] = ["qda", "kernelRidge"];
/// With no penalty, or one that is worked out term by term, these need more rows than terms.
const NARROW: [&str; 4] = ["linear", "logistic", "lda", "ridge"];

/// A kind of model, with a grid of options for the table.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct Kind {
    pub name: String,
    pub label: String,
    pub models: Vec<Model>,
    pub axis: Option<Axis>,
}

pub(super) struct Lineup {
    pub offered: Vec<Kind>,
    pub models: Vec<Model>,
    pub workload: Workload,
}

/// The name of the kind that a model or one of its candidates belongs to.
pub(crate) fn kind_of(model: &Model) -> &str {
    match model {
        Model::Boost { max_depth: Some(Values::One(4..)), .. } => "deepBoost",
        _ => model.name(),
    }
}

pub(crate) fn is_baseline(model: &Model) -> bool {
    matches!(model, Model::Baseline { .. } | Model::LastValue { .. } | Model::Persistence { .. })
}

pub(super) fn baselines(history: Option<&History>) -> Vec<Model> {
    let repeating = history.into_iter().flat_map(History::baseline_columns).map(Model::persistence);
    [Model::baseline()].into_iter().chain(repeating).collect()
}

impl Kind {
    fn new(label: &str, models: Vec<Model>, axis: Option<Axis>) -> Self {
        Self { name: kind_of(&models[0]).into(), label: label.into(), models, axis }
    }

    /// The suggestion, adjusted, and its variants.
    fn from_suggestion(Suggestion { label, model, axis, .. }: Suggestion, data: &Data) -> Result<Vec<Self>> {
        let kind = |label, model| Self::new(label, vec![model], axis.clone());
        let has_gaps = || data.features().columns().any(|(_, column)| !all_finite(&column.values));
        Ok(match model {
            Model::Tree { .. } => vec![kind(label, model.with_option("minSplit", 10)?)],
            // Leaves of one row give probabilities of 0, which the log loss punishes.
            Model::Forest { .. } => {
                let least = if data.task().is_regression() { 1 } else { 5 };
                vec![kind(label, Model::forest([100]).with_option("minLeaf", least)?)]
            }
            Model::Boost { .. } => {
                // On few rows, deep trees have learnt all that they can long before the last.
                let deep = if data.rows() < 2000 { Model::boost([10, 30, 100]) } else { model.clone() };
                let deep = deep.with_option("maxDepth", 5)?.with_option("minLeaf", 5)?;
                vec![kind(label, model), kind("Deep boosting", deep)]
            }
            // Filling gaps in adds a feature that marks them, and a spline takes only one.
            Model::Spline { .. } if has_gaps() => Vec::new(),
            _ => vec![kind(label, model)],
        })
    }

    /// Among very many features the signal may lie in a few, which a penalty on all of them would drown.
    fn screened(data: &Data) -> Option<Self> {
        let are_numbers = data.features().columns().all(|(_, column)| column.levels.is_none());
        let suits = data.feature_count() > data.rows().max(100) && are_numbers && data.task().classes() <= 2;
        let keeping = |keep: u32| Model::screened(keep, Model::penalized([f64::from(keep) / 3.0]));
        let axis = Axis { option: "keep", label: "features kept", trend: "more flexible" };
        suits.then(|| Self::new("Screened features", [3, 12, 48].map(keeping).into(), Some(axis)))
    }

    /// As it reads inside a sentence.
    fn in_words(&self) -> String {
        let is_acronym = self.label.chars().nth(1).is_some_and(char::is_uppercase);
        if is_acronym { self.label.clone() } else { self.label.to_lowercase() }
    }
}

fn offered(cases: &Cases, question: &Question, data: &Data) -> Result<Vec<Kind>> {
    let request =
        ListModelsRequest { target: question.target.into(), features: question.features.into(), ..Default::default() };
    let mut kinds = Vec::new();
    for suggestion in list_models(&cases.table, &request)?.models {
        kinds.extend(Kind::from_suggestion(suggestion, data)?);
    }
    kinds.extend(Kind::screened(data));
    Ok(kinds)
}

impl Lineup {
    /// `question` has no models yet.
    pub fn new(cases: &Cases, request: &AssessRequest, question: Question, notices: &mut Notices) -> Result<Self> {
        let data = Data::new(&cases.table, question.target, question.features)?;
        let offered = offered(cases, &question, &data)?;
        let mut kinds: Vec<Kind> = match &request.models {
            Some(models) => {
                require!(!models.is_empty(), no_models("models"));
                let label = |model| {
                    offered.iter().find(|kind| kind.name == kind_of(model)).map_or(kind_of(model), |kind| &kind.label)
                };
                models.iter().map(|model| Kind::new(label(model), vec![model.clone()], None)).collect()
            }
            None => offered.iter().filter(|kind| !UNUSUAL.contains(&&kind.name[..])).cloned().collect(),
        };
        let mut left_out = LeftOut::default();
        if request.models.is_none() && data.coded_width() > data.rows() {
            left_out.too_wide = kinds.extract_if(.., |kind| NARROW.contains(&&kind.name[..])).collect();
        }

        // A last value needs some order in time to be prepared at all.
        let in_time = cases.history.as_ref().map(|_| Scheme::rolling_origin(1));
        let mut priced = Vec::new();
        let mut refusal = None;
        for (position, kind) in kinds.into_iter().enumerate() {
            match (Question { models: &kind.models, ..question })
                .under(in_time.as_ref())
                .prepare(&cases.table, Needs::default())
            {
                Ok(problem) => priced.push((Price::of(&kind.name, &problem), kind)),
                Err(error) if error.code == ErrorCode::Limit && !error.path.starts_with("features") => {
                    refusal = Some(at_position(error, position));
                    left_out.too_large.push(kind);
                }
                Err(error) => return Err(at_position(error, position)),
            }
        }
        if let Some(error) = refusal.filter(|_| priced.is_empty()) {
            return Err(error);
        }
        if request.models.is_none() && request.effort == Effort::Quick {
            let slow = too_slow(
                &priced.iter().map(|(price, kind)| (&kind.name[..], price.of_five_folds())).collect::<Vec<_>>(),
                data.rows(),
            );
            left_out.too_slow =
                priced.extract_if(.., |(_, kind)| slow.contains(&kind.name)).map(|(_, kind)| kind).collect();
        }
        left_out.explain(&data, notices);
        let (prices, kinds): (Vec<Price>, Vec<Kind>) = priced.into_iter().unzip();
        Ok(Self {
            offered,
            models: kinds.into_iter().flat_map(|kind| kind.models).collect(),
            workload: Workload::new(&prices, &data),
        })
    }
}

/// Each kind is prepared alone, so its error calls it the first model.
fn at_position(error: Error, position: usize) -> Error {
    let path = error.path.replacen("models[0]", &format!("models[{position}]"), 1);
    error.at(path)
}

#[derive(Default)]
struct LeftOut {
    too_wide: Vec<Kind>,
    too_large: Vec<Kind>,
    too_slow: Vec<Kind>,
}

impl LeftOut {
    fn explain(&self, data: &Data, notices: &mut Notices) {
        let named = |kinds: &[Kind]| {
            let names: Vec<String> = kinds.iter().map(|kind| kind.name.clone()).collect();
            (!kinds.is_empty()).then(|| (names, listed(kinds.iter().map(Kind::in_words).collect(), 12)))
        };
        if let Some((names, words)) = named(&self.too_wide) {
            notices.decide(explain::model_too_wide(&names[..], words, data.coded_width(), data.rows()), json!({}));
        }
        if let Some((names, words)) = named(&self.too_large) {
            notices.decide(explain::model_too_large(&names[..], words), json!({}));
        }
        if let Some((names, words)) = named(&self.too_slow) {
            notices.decide(explain::model_too_slow(&names[..], words), json!({ "effort": "full" }));
        }
    }
}
