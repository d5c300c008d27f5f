//! Settings that suit each built-in problem at each size. The manual's page on algorithms gives the
//! measurements behind them.

use crate::puzzle::{Heuristic, Shape};
use crate::search::{Anneal, Propose, Schedule, Variant, Walk, two_digits};
use crate::{Builtin, Result};

/// The default annealing schedule. It starts a little above the constant temperature that solves
/// the problem most cheaply, and lasts some twenty times as long as a solution takes there.
pub fn schedule(problem: &Builtin, heuristic: Heuristic, propose: Propose) -> Result<Schedule> {
    let (start, end, hold) = match problem {
        Builtin::Queens(size) => {
            let size = size.get() as f64;
            let start = 0.5 / libm::log(size / 2.0);
            // Only a blind proposal needs N² tries to find a good move.
            let tries = if propose == Propose::Random { 2.0 * size * size } else { 0.0 };
            (start, start / 3.0, tries.max(150.0))
        }
        Builtin::Puzzle(rules) => puzzle_schedule(rules.shape(), heuristic),
    };
    Schedule::geometric(two_digits(start), two_digits(end), two_digits(hold) as u64, 0.99)
}

fn puzzle_schedule(shape: Shape, heuristic: Heuristic) -> (f64, f64, f64) {
    let cells = shape.cells() as f64;
    let (short, long) = (shape.rows().min(shape.columns()), shape.rows().max(shape.columns()));
    // Tiles can pass each other in a strip only by getting worse first.
    let narrowness = if short == 2 { 1.25 } else { 1.0 };
    let (scale, slowness) = match heuristic {
        Heuristic::Manhattan => (1.0, 1.0),
        Heuristic::Misplaced => (0.65, 10.0),
        Heuristic::Blend => (3.2, 10.0),
    };
    let cheapest = (0.53 + 4.2 / cells) * narrowness * scale;
    let hold = (cells * cells) * (cells * cells) / 5.0 * (long as f64 / short as f64) * slowness;
    (1.15 * cheapest, 0.7 * cheapest, hold.clamp(500.0, 2e7))
}

/// The default number of random moves in a restart's walk.
pub fn walk(problem: &Builtin) -> Walk {
    Walk::clamped(match problem {
        Builtin::Queens(_) => 3,
        Builtin::Puzzle(_) => 6,
    })
}

/// The most queens on which a climb, or tabu search by `Steepest`, ends within a minute or so.
pub fn most_queens(variant: Variant) -> usize {
    match variant {
        Variant::Stochastic => 2_000,
        Variant::Steepest => 5_000,
        Variant::FirstChoice => 20_000,
    }
}

/// The same for annealing, which any board can bear if its schedule is short.
pub fn most_queens_to_anneal(anneal: &Anneal) -> usize {
    const BEARABLE_EVALS: u64 = 1_000_000_000;
    let evals_each = BEARABLE_EVALS / anneal.schedule.proposals().unwrap_or(u64::MAX);
    match anneal.propose {
        Propose::Random if evals_each > 0 => usize::MAX,
        Propose::Random => most_queens(Variant::FirstChoice),
        _ => most_queens(Variant::Steepest).max(evals_each.isqrt() as usize),
    }
}
