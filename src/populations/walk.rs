//! A random walk.

use super::Distribution;
use super::truth::Truth;
use crate::data::Table;
use crate::diagnostic::Result;
use crate::resample::random::Stream;
use crate::schema::variant;

variant! {
    /// A random walk in `t`. Its true error is that of the next tenth.
    #[non_exhaustive]
    Walk {}
}

impl super::Population {
    pub fn walk() -> Self {
        Self::Walk {}
    }
}

impl Distribution for Walk {
    fn features(&self) -> Vec<String> {
        vec!["t".into()]
    }

    fn rows<'a>(&'a self, stream: &'a mut Stream) -> Box<dyn FnMut(usize) -> Vec<f64> + 'a> {
        let mut y = 0.0;
        Box::new(move |t| {
            y += stream.normal();
            vec![t as f64, y]
        })
    }

    fn truth(&self, sample: &Table, _: &mut Stream) -> Result<Truth> {
        let rows = sample.rows();
        let count = rows.div_ceil(10);
        let times: Vec<f64> = (rows..rows + count).map(|t| t as f64).collect();
        Ok(Truth {
            points: Table::from_columns([("t", times.into())])?,
            weights: vec![1.0; count],
            means: vec![sample.column("y")?.values[rows - 1]; count],
            spreads: (1..=count).map(|steps| (steps as f64).sqrt()).collect(),
        })
    }
}
