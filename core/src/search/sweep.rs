//! Annealing's proposals in sweeps: each neighbour in turn, round and round.

use super::metropolis::Metropolis;
use crate::problem::unit;
use crate::random::Draw;
use crate::{Flow, Problem, Run};

/// How far a run's sweep has got.
#[derive(Default)]
pub(super) struct Sweep {
    next: u64,
}

impl Sweep {
    /// Makes `count` proposals at a temperature, which is in the user's unit.
    pub fn propose<P: Problem>(&mut self, run: &mut Run<P>, temperature: f64, count: u64) -> Flow {
        let rule = Metropolis::at(temperature * unit(run.board().decimals()));
        for _ in 0..count {
            run.spend(1)?;
            let nth = if self.next < run.board().neighbours() { self.next } else { 0 };
            let mv = run.board().nth_move(nth);
            let delta = run.board().delta(mv);
            self.next = nth + 1;
            if rule.from(run).accepts(delta, Draw::new(run.board_and_rng().1, 1)) {
                run.step(mv, delta)?;
            }
        }
        Ok(())
    }
}
