//! Random restart: climb, and when stuck, climb again from somewhere else.

use std::fmt::{self, Display};

use super::shuffle::Shuffle;
use super::{Climb, Search, Variant, evals_for_scans, random_neighbour};
use crate::random::{Draw, Stream};
use crate::{Bounded, Count, Error, Flow, Outcome, Problem, Result, Run};

/// The number of random moves between two climbs.
pub type Walk = Bounded<1, 1_000_000>;

/// Where the next climb starts.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// At a fresh, uniformly random state.
    Random,
    /// A random walk away from where the last climb got stuck, so the path stays legal.
    Here(Walk),
    /// At a fresh state, a random walk away from the problem's [goal](Problem::goal).
    Goal(Walk),
}

/// Hill climbing with restarts.
#[derive(Clone, Copy, Debug)]
pub struct Restart {
    /// How each climb goes.
    pub climb: Climb,
    /// The most climbs after the first; `None` leaves it to the budget.
    pub restarts: Option<Count>,
    /// Where they start.
    pub from: Origin,
}

impl<P: Problem> Search<P> for Restart {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let mut order = Shuffle::default();
        loop {
            self.climb.climb(run, &mut order)?;
            if self.restarts.is_some_and(|most| run.restarts() == most.get()) {
                return Ok(Outcome::Stuck);
            }
            run.count_restart();
            match self.from {
                Origin::Random => run.fresh_start(P::randomize)?,
                Origin::Goal(walk) => {
                    run.fresh_start(|board, rng| scramble(board, walk.get(), rng))?
                }
                Origin::Here(walk) => {
                    for _ in 0..walk.get() {
                        let (mv, delta, _) = random_neighbour(run)?;
                        run.step(mv, delta)?;
                    }
                }
            }
        }
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        self.restarts.is_none().then(|| match self.climb.variant {
            Variant::FirstChoice => problem.default_max_evals(),
            Variant::Steepest | Variant::Stochastic => evals_for_scans(problem),
        })
    }

    fn check(&self, problem: &P) -> Result {
        if matches!(self.from, Origin::Goal(_)) && problem.goal().is_none() {
            let name = problem.name();
            return Err(Error::usage(format!(
                "--from goal cannot apply: {name} has no single goal"
            )));
        }
        Ok(())
    }
}

/// Puts `board` at its goal, if it has one, and makes that many random moves, which may turn back.
pub fn scramble(board: &mut impl Problem, moves: u64, rng: &mut Stream) {
    if let Some(goal) = board.goal().map(<[u32]>::to_vec) {
        // A problem's own goal is one of its states.
        let _ = board.set_state(&goal);
    }
    for _ in 0..moves {
        board.apply(board.random_move(&mut Draw::new(rng, board.neighbours())));
    }
}

impl Display for Restart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("restart")?;
        self.climb.label_options(f)?;
        self.restarts.map_or(Ok(()), |most| write!(f, " --restarts {most}"))?;
        match self.from {
            Origin::Random => write!(f, " --from random"),
            Origin::Here(walk) => write!(f, " --from here --walk {walk}"),
            Origin::Goal(walk) => write!(f, " --from goal --walk {walk}"),
        }
    }
}
