//! The rules of formulas in their plainest form.

use std::sync::Arc;

use super::formula::Formula;
use crate::problems::referee::{Referee, check_numbers, replay_moves};

pub(super) struct Plain(pub Arc<Formula>);

impl Referee for Plain {
    fn size(&self) -> usize {
        self.0.variables
    }

    fn check_state(&self, state: &[u32]) -> Result<(), String> {
        check_numbers(state, self.size(), 0..=1)
    }

    fn cost(&self, values: &[u32]) -> f64 {
        self.0.all().filter(|clause| !clause.iter().any(|literal| literal.is_true(values))).count()
            as f64
    }

    fn is_solvable(&self, _: &[u32]) -> bool {
        !self.0.has_empty_clause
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
