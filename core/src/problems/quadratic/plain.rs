//! The rules of quadratic models in their plainest form.

use std::sync::Arc;

use super::Form;
use super::model::{Model, Term};
use crate::Cost;
use crate::problem::unit;
use crate::problems::referee::{Referee, check_numbers, replay_moves};

pub(super) struct Plain(pub Arc<Model>);

impl Referee for Plain {
    fn size(&self) -> usize {
        self.0.linear.len()
    }

    fn check_state(&self, state: &[u32]) -> Result<(), String> {
        check_numbers(state, self.size(), 0..=1)
    }

    fn cost(&self, values: &[u32]) -> f64 {
        let term = |Term { low, high, weight }| {
            let [x, y] = [low, high].map(|variable| Cost::from(values[variable as usize]));
            match self.0.form {
                Form::MaxCut => weight * Cost::from(x != y),
                Form::Qubo => weight * x * y,
                Form::Ising if low == high => weight * (2 * x - 1),
                Form::Ising => weight * (2 * x - 1) * (2 * y - 1),
            }
        };
        self.0.terms().map(term).sum::<Cost>() as f64 / unit(self.0.decimals)
    }

    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String> {
        replay_moves(start, serde_json::from_str(path), visit, |values, variable: usize| {
            values.get_mut(variable.checked_sub(1)?).map(|value| *value = 1 - *value)
        })
    }
}
