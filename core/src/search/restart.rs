//! Random restart: climb, and when stuck, climb again from somewhere else.

use std::fmt::{self, Display};

use super::{Climb, Search, random_neighbour};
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

/// Restarts around any search, which is usually a [`Climb`].
#[derive(Clone, Copy, Debug)]
pub struct Restart<S = Climb> {
    /// How each climb goes.
    pub climb: S,
    /// The most climbs after the first; `None` leaves it to the budget.
    pub restarts: Option<Count>,
    /// Where they start.
    pub from: Origin,
}

impl<P: Problem, S: Search<P>> Search<P> for Restart<S> {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let mut climb = self.climb.climber();
        loop {
            let outcome = climb(run)?;
            if self.restarts.is_some_and(|most| run.restarts() == most.get()) {
                return Ok(outcome);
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
        match self.restarts {
            Some(_) => self.climb.default_max_evals(problem),
            None => Some(self.climb.default_max_evals_restarted(problem)),
        }
    }

    fn check(&self, problem: &P) -> Result {
        if matches!(self.from, Origin::Goal(_)) && problem.goal().is_none() {
            let name = problem.name();
            return Err(Error::usage(format!(
                "--from goal cannot apply: {name} has no single goal"
            )));
        }
        self.climb.check(problem)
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

impl<S: Display> Display for Restart<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let climb = self.climb.to_string();
        match climb.strip_prefix("hill") {
            Some(options) => write!(f, "restart{options}")?,
            None => write!(f, "restart {climb}")?,
        }
        self.restarts.map_or(Ok(()), |most| write!(f, " --restarts {most}"))?;
        match self.from {
            Origin::Random => write!(f, " --from random"),
            Origin::Here(walk) => write!(f, " --from here --walk {walk}"),
            Origin::Goal(walk) => write!(f, " --from goal --walk {walk}"),
        }
    }
}
