//! `summarize`: moments and histograms of lists of numbers, on shared bins.

use crate::diagnostic::{Result, Warning, require};
use crate::math::moments::{extent, mean, quantile, variance};
use crate::math::{finite, sorted, spaced};
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct SummarizeRequest {
        /// Missing values are skipped.
        #[tsify(type = "(number | null)[][]")]
        pub series: Vec<Vec<Option<f64>>>,
        /// 30 unless given.
        #[tsify(optional)]
        pub bins: Option<u32>,
        /// The span of the bins; the values' extent unless given.
        #[tsify(optional)]
        pub range: Option<[f64; 2]>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// One more than the bins. A bin holds its lower edge, and the last its upper edge too.
    pub edges: Vec<f64>,
    pub series: Vec<SeriesSummary>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[tsify(missing_as_null)]
#[non_exhaustive]
pub struct SeriesSummary {
    pub counts: Vec<u32>,
    /// How many values fall outside the bins.
    pub outside: usize,
    pub size: usize,
    pub mean: Option<f64>,
    pub median: Option<f64>,
    pub sd: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

pub fn summarize(request: &SummarizeRequest) -> Result<Summary> {
    let bins = request.bins.unwrap_or(30) as usize;
    require!((1..=1000).contains(&bins), out_of_range("bins", bins, 1.0, 1000.0));
    let defined = |values: &Vec<Option<f64>>| values.iter().filter_map(|value| finite((*value)?)).collect();
    let series: Vec<Vec<f64>> = request.series.iter().map(defined).collect();
    let [low, high] = request.range.unwrap_or_else(|| match extent(&series.concat()) {
        [low, high] if low < high => [low, high],
        [only, _] if only.is_finite() => [only - 0.5 * only.abs().max(1.0), only + 0.5 * only.abs().max(1.0)],
        _ => [0.0, 1.0],
    });
    require!(low < high && (high - low).is_finite(), bad_span("range", low, high));
    let describe = |values: &Vec<f64>| {
        let mut counts = vec![0; bins];
        for value in values.iter().filter(|value| (low..=high).contains(value)) {
            // The nudge keeps a value on an edge, such as 0.3, in the bin that it opens.
            counts[(((value - low) / (high - low) * bins as f64 + 1e-9) as usize).min(bins - 1)] += 1;
        }
        let [min, max] = extent(values).map(finite);
        let outside = values.len() - counts.iter().sum::<u32>() as usize;
        SeriesSummary {
            counts,
            outside,
            size: values.len(),
            mean: finite(mean(values)),
            median: finite(quantile(&sorted(values), 0.5)),
            sd: finite(variance(values).sqrt()),
            min,
            max,
        }
    };
    Ok(Summary {
        edges: spaced([low, high], bins + 1),
        series: series.iter().map(describe).collect(),
        warnings: Vec::new(),
    })
}
