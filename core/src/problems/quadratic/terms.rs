//! Collects terms as they are written, and makes their weights whole numbers.

use super::Form;
use super::model::{Model, Term};
use crate::Cost;
use crate::problem::unit;

/// The most variables of a model.
pub const MAX_VARIABLES: u64 = 10_000_000;
/// The most terms of a model, or entries of a matrix.
pub const MAX_TERMS: u64 = 50_000_000;
/// The most that the sizes of the whole weights may add up to. No sum in a search is over 6 times that.
const MAX_TOTAL: f64 = 1e18;
const MAX_DECIMALS: u8 = 100;

pub(super) struct Terms {
    form: Form,
    variables: usize,
    terms: Vec<Term<f64>>,
    /// The sum of the weights' sizes.
    total: f64,
    /// The decimal places that the weights so far need, and 10 to that power.
    decimals: u8,
    unit: f64,
}

impl Terms {
    /// It has at least so many variables, and more if a term names them.
    pub fn new(form: Form, variables: usize) -> Result<Self, String> {
        if variables as u64 > MAX_VARIABLES {
            return Err(format!("that is {variables} variables, but the limit is {MAX_VARIABLES}"));
        }
        Ok(Self { form, variables, terms: Vec::new(), total: 0.0, decimals: 0, unit: 1.0 })
    }

    #[inline]
    pub fn add(&mut self, i: usize, j: usize, weight: f64) -> Result<(), String> {
        self.total += weight.abs();
        if i == j && self.form == Form::MaxCut {
            return Err("an edge joins a vertex to itself; if these are the terms of a QUBO, \
                 the manual's page on quadratic models shows how to convert them"
                .into());
        } else if !weight.is_finite() || self.total > MAX_TOTAL {
            return Err(format!("the sizes of the weights must add up to {MAX_TOTAL:e} at most"));
        } else if self.terms.len() as u64 == MAX_TERMS {
            return Err(format!("the model has over {MAX_TERMS} terms"));
        }
        self.variables = self.variables.max(i.max(j) + 1);
        if weight != 0.0 {
            self.terms.push(Term { low: i.min(j) as u32, high: i.max(j) as u32, weight });
        }
        while self.decimals < MAX_DECIMALS && !is_whole(weight, self.unit) {
            self.decimals += 1;
            self.unit = unit(self.decimals);
        }
        Ok(())
    }

    /// Rounds the weights only if their sum would not fit otherwise.
    pub fn into_model(self) -> Result<Model, String> {
        let fits = |decimals: &u8| self.total * unit(*decimals) <= MAX_TOTAL;
        let decimals = (0..=self.decimals).rev().find(fits).unwrap_or(0);
        let unit = unit(decimals);
        if self.variables == 0 {
            return Err("the model has no variables".into());
        } else if self.total > 0.0 && self.total < 1e-80 {
            return Err("the weights are all below 1e-80; scale them up".into());
        }
        let whole = |Term { low, high, weight }: Term<f64>| Term {
            low,
            high,
            weight: (weight * unit).round() as Cost,
        };
        let mut terms: Vec<_> = self.terms.into_iter().map(whole).collect();
        terms.sort_unstable_by_key(Term::pair);
        terms.dedup_by(|next, kept| {
            let is_repeat = next.pair() == kept.pair();
            kept.weight += if is_repeat { next.weight } else { 0 };
            is_repeat
        });
        terms.retain(|term| term.weight != 0);
        Ok(Model::new(self.form, self.variables, decimals, terms))
    }
}

/// Whether `weight` is a whole number of parts, of which `unit` make 1, as far as its digits tell.
#[inline]
fn is_whole(weight: f64, unit: f64) -> bool {
    let parts = weight.abs() * unit;
    (parts - (parts + 0.5) as u64 as f64).abs() <= parts * f64::EPSILON || parts > MAX_TOTAL
}
