//! Simulated annealing: take a worse neighbour with a chance that falls as the temperature does.

use std::fmt::{self, Display};

use super::metropolis::Metropolis;
use super::{Schedule, Search, Ties, label, random_neighbour};
use crate::random::Draw;
use crate::{Flow, Outcome, Problem, Run};

/// Which neighbour annealing considers next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Propose {
    /// A uniformly random one.
    #[default]
    Random,
    /// The best one, at the price of a whole scan.
    Best(Ties),
    /// Each in order, up to the first that is accepted. If none is, the run is stuck.
    Ordered,
}

/// Simulated annealing. A change of cost d ≤ 0 is always accepted, any other with chance exp(−d/T).
#[derive(Clone, Copy, Debug)]
pub struct Anneal {
    /// The temperatures, and the number of proposals at each.
    pub schedule: Schedule,
    /// Which neighbours are proposed.
    pub propose: Propose,
}

impl<P: Problem> Search<P> for Anneal {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        for temperature in self.schedule.temperatures() {
            let rule = Metropolis::at(temperature);
            let mut proposals = 0..self.schedule.hold().get();
            match self.propose {
                Propose::Random => proposals.try_for_each(|_| propose_random(run, rule))?,
                Propose::Best(ties) => proposals.try_for_each(|_| propose_best(run, rule, ties))?,
                Propose::Ordered => proposals.try_for_each(|_| propose_in_order(run, rule))?,
            }
        }
        Ok(Outcome::Cooled)
    }

    fn ends(&self) -> bool {
        self.schedule.proposals().is_some()
    }
}

#[inline]
fn propose_random<P: Problem>(run: &mut Run<P>, rule: Metropolis) -> Flow {
    let (mv, delta, draw) = random_neighbour(run)?;
    run.step_if(rule.accepts(delta, draw), mv, delta).map(drop)
}

fn propose_best<P: Problem>(run: &mut Run<P>, rule: Metropolis, ties: Ties) -> Flow {
    run.spend_scan()?;
    let (mv, delta) = ties.best_move(run)?;
    let draw = Draw::new(run.board_and_rng().1, 1);
    run.step_if(rule.accepts(delta, draw), mv, delta).map(drop)
}

fn propose_in_order<P: Problem>(run: &mut Run<P>, rule: Metropolis) -> Flow {
    for n in 0..run.board().neighbours() {
        run.spend(1)?;
        let (board, rng) = run.board_and_rng();
        let mv = board.nth_move(n);
        let delta = board.delta(mv);
        if rule.accepts(delta, Draw::new(rng, 1)) {
            return run.step(mv, delta).map(drop);
        }
    }
    Err(Outcome::Stuck)
}

impl Display for Anneal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "anneal {}", self.schedule)?;
        match self.propose {
            Propose::Random => Ok(()),
            Propose::Ordered => f.write_str(" --propose ordered"),
            Propose::Best(ties) => {
                f.write_str(" --propose best")?;
                label(f, "ties", ties, Ties::default())
            }
        }
    }
}
