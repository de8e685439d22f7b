//! `simulate` and `trueFunction`: a table from a population, and the truth behind it.

use super::draws::Draws;
use super::request::request;
use crate::data::{Grid, Table};
use crate::diagnostic::{Result, Warning, Within, refuse};
use crate::populations::Population;
use crate::schema::extensible;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

request! {
    struct SimulateRequest {
        pub population: Population,
        pub n: u32,
        /// Which of a study's data sets to draw.
        #[serde(default)]
        pub dataset: u32,
    }
}

pub fn simulate(request: &SimulateRequest) -> Result<Table> {
    Ok(Draws::new(&request.population, request.n, 1, request.seeding())?.table(request.dataset as usize)?.0)
}

extensible! {
    #[derive(Debug, Clone, Default, Deserialize, Tsify, JsonSchema)]
    #[serde(deny_unknown_fields)]
    pub struct TrueFunctionRequest {
        pub population: Population,
        pub grid: Grid,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify, JsonSchema)]
#[non_exhaustive]
pub struct TrueFunction {
    pub axes: Vec<Vec<f64>>,
    /// The regression function, or the probability of class b, whose level ½ is the Bayes boundary.
    #[serde(serialize_with = "crate::schema::numbers")]
    pub grid: Vec<f64>,
    pub warnings: Vec<Warning>,
}

pub fn true_function(request: &TrueFunctionRequest) -> Result<TrueFunction> {
    let population = request.population.definition();
    population.check().within("population")?;
    let function = population.function().ok_or_else(|| refuse::no_true_function("population"))?;
    let (axes, points) = request.grid.points_on(&population.features(), &[]).within("grid")?;
    Ok(TrueFunction { axes, grid: points.map_rows(&function), warnings: Vec::new() })
}
