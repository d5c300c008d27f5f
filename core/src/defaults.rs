//! Settings that suit each built-in problem at each size. `docs/algorithms.md` gives the
//! measurements behind them.

use crate::search::{Origin, Schedule, Walk, two_digits};
use crate::{Builtin, Result};

/// The default annealing schedule.
pub fn schedule(problem: &Builtin) -> Result<Schedule> {
    let size = problem.numbers() as f64;
    let (start, end, hold) = match problem {
        Builtin::Queens(_) => (0.3, 0.15, 3.0 * size * size),
        Builtin::Puzzle(_) => (1.1, 0.7, 1000.0),
    };
    Schedule::geometric(two_digits(start), two_digits(end), two_digits(hold) as u64, 0.99)
}

/// The default number of random moves before a restart `--from here`.
pub fn walk(_problem: &Builtin) -> Walk {
    Walk::clamped(6)
}

/// The default number of random moves from the goal to a fresh start.
pub fn walk_from_goal(_problem: &Builtin) -> Walk {
    Walk::clamped(6)
}

/// Where restarts begin by default: at random for queens, and nearby for a puzzle, so that its path
/// stays legal.
pub fn origin(problem: &Builtin) -> Origin {
    match problem {
        Builtin::Queens(_) => Origin::Random,
        Builtin::Puzzle(_) => Origin::Here(walk(problem)),
    }
}
