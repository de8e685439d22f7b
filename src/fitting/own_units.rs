//! Rewrites a fit on scaled or orthogonal terms as a polynomial in the features themselves.

use super::coding::{Coding, coded_names};
use super::monomials::higher_monomials;
use crate::data::Data;
use crate::learn::Coefficient;
use crate::math::finite;
use std::collections::BTreeMap;

/// A product of coded features, as their positions in ascending order.
type Monomial = Vec<u32>;

/// Gives what stands for a power of a coded feature in a term, as a polynomial in that feature, from degree 0.
pub(crate) type Factor<'a> = &'a dyn Fn(usize, usize) -> Vec<f64>;

/// `weights` are those of the intercept, the coded features and the higher monomials. NaN marks a term left out.
pub(crate) fn in_own_units(coding: &Coding, degree: u32, weights: &[f64], factor: Factor) -> Vec<Coefficient> {
    let first_degree = (0..coding.width() as u32).filter(|_| degree > 0).map(|feature| vec![feature]);
    let mut sums: BTreeMap<Monomial, f64> = BTreeMap::new();
    let terms = [Vec::new()].into_iter().chain(first_degree).chain(higher_monomials(coding.numeric_count(), degree));
    for (term, &weight) in terms.zip(weights).filter(|(_, weight)| !weight.is_nan()) {
        for (monomial, value) in expand(&term, factor) {
            *sums.entry(monomial).or_default() += weight * value;
        }
    }

    let named = named_monomials(coding.data(), degree);
    let value = |monomial: &Monomial| sums.get(monomial).copied().and_then(finite);
    named.into_iter().map(|(name, monomial)| Coefficient { name, value: value(&monomial) }).collect()
}

pub(crate) fn term_names(data: &Data, degree: u32) -> Vec<String> {
    named_monomials(data, degree).into_iter().map(|(name, _)| name).collect()
}

/// In the order that coefficients are reported in.
fn named_monomials(data: &Data, degree: u32) -> Vec<(String, Monomial)> {
    let features = coded_names(data);
    let higher = higher_monomials(data.numeric_features().len(), degree);
    let mut named = vec![("intercept".to_string(), Vec::new())];
    named.extend(features.iter().filter(|_| degree > 0).map(|(name, place)| (name.clone(), vec![*place as u32])));
    named.extend(higher.map(|monomial| (name_of(&monomial, &features), monomial)));
    named
}

fn expand(term: &[u32], factor: Factor) -> Vec<(Monomial, f64)> {
    let mut products = vec![(Vec::new(), 1.0)];
    for repeats in term.chunk_by(|a, b| a == b) {
        let polynomial = factor(repeats[0] as usize, repeats.len());
        let mut longer = Vec::new();
        for (monomial, value) in &products {
            for (power, coefficient) in polynomial.iter().enumerate() {
                longer.push(([monomial, &repeats[..power]].concat(), value * coefficient));
            }
        }
        products = longer;
    }
    products
}

fn name_of(monomial: &[u32], features: &[(String, usize)]) -> String {
    let power = |repeats: &[u32]| {
        let name = features.iter().find(|(_, place)| *place == repeats[0] as usize).map_or("", |(name, _)| name);
        if repeats.len() == 1 { name.to_string() } else { format!("{name}^{}", repeats.len()) }
    };
    monomial.chunk_by(|a, b| a == b).map(power).collect::<Vec<_>>().join(" × ")
}
