//! WalkSAT and probSAT: pick a false clause, and flip one of its variables.

use std::sync::OnceLock;

use rand::Rng;

use super::{Clauses, Search};
use crate::random::{Draw, weighted};
use crate::setting::real;
use crate::{Flow, Label, Outcome, Run};

/// Flips what `choose` takes from a uniformly random false clause, again and again.
#[inline]
fn walk<P: Clauses>(
    run: &mut Run<P>,
    mut choose: impl FnMut(&P, &[P::Move], Draw) -> Option<P::Move>,
) -> Flow<Outcome> {
    run.board_mut().focus();
    loop {
        let mut draw = Draw::from(run.board_and_rng().1.next_u64());
        let nth = draw.below(run.cost() as u64) as usize;
        run.spend(run.board().false_clause(nth).len() as u64)?;
        let board = run.board();
        let flip = choose(board, board.false_clause(nth), draw).ok_or(Outcome::Stuck)?;
        run.step_and_count(flip)?;
    }
}

real! {
    /// The chance that WalkSAT flips any variable of a clause, when each would break another.
    Noise, |chance| (0.0..=1.0).contains(&chance), "a chance from 0 to 1"
}

/// Selman, Kautz and Cohen's WalkSAT.
#[derive(Clone, Copy, Debug)]
pub struct WalkSat {
    /// The chance of a random flip.
    pub noise: Noise,
}

impl Default for WalkSat {
    fn default() -> Self {
        Self { noise: Noise(0.5) }
    }
}

impl<P: Clauses> Search<P> for WalkSat {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        const CHANCES: u64 = 1 << 20;
        let noise = (self.noise.0 * CHANCES as f64).round() as u64;
        walk(run, |board, clause, mut draw| {
            let breaks = clause.iter().map(|&flip| board.breaks(flip));
            let least = breaks.clone().min()?;
            let is_noisy = (least > 0) & (draw.below(CHANCES) < noise);
            let most = std::hint::select_unpredictable(is_noisy, u32::MAX, least);
            let weights = breaks.map(|breaks| u64::from(breaks <= most));
            clause.get(weighted(weights, |sum| Some(draw.below(sum)))?).copied()
        })
    }
}

impl From<&WalkSat> for Label {
    fn from(search: &WalkSat) -> Self {
        Self::hill("walksat").unless("noise", search.noise, WalkSat::default().noise)
    }
}

/// Balint and Schöning's probSAT: the more clauses a flip would break, the less likely it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProbSat;

/// How likely a flip is beside one that breaks `least`, by the authors' rule for clauses of `width`.
fn odds(width: usize, breaks: u32, least: u32) -> f64 {
    let (breaks, least) = (f64::from(breaks), f64::from(least));
    let base = match width {
        ..=3 => return libm::pow((0.9 + breaks) / (0.9 + least), -2.06),
        4 => 2.85,
        5 => 3.7,
        6 => 5.1,
        _ => 5.4,
    };
    libm::pow(base, least - breaks)
}

/// The odds as a whole number, so that sums are exact. It leaves room for the longest clause.
#[cold]
fn weight(width: usize, breaks: u32, least: u32) -> u64 {
    (odds(width, breaks, least) * (1_u64 << 39) as f64) as u64
}

impl<P: Clauses> Search<P> for ProbSat {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        static TABLES: [OnceLock<[u64; 1024]>; 8] = [const { OnceLock::new() }; 8];
        let width = run.board().width().min(7);
        let table =
            TABLES[width].get_or_init(|| std::array::from_fn(|n| weight(width, n as u32, 0)));
        let listed = |breaks: u32| {
            table.get(breaks as usize).copied().unwrap_or_else(|| weight(width, breaks, 0))
        };
        walk(run, |board, clause, mut draw| {
            let breaks = clause.iter().map(|&flip| board.breaks(flip));
            let ticket = |sum| (sum >= 1 << 20).then(|| draw.below(sum));
            let chosen = weighted(breaks.clone().map(listed), ticket).or_else(|| {
                // The table is too coarse where every flip breaks many clauses.
                let least = breaks.clone().min()?;
                weighted(breaks.map(|breaks| weight(width, breaks, least)), |sum| {
                    Some(draw.below(sum))
                })
            });
            clause.get(chosen?).copied()
        })
    }
}

impl From<&ProbSat> for Label {
    fn from(_: &ProbSat) -> Self {
        Self::hill("probsat")
    }
}
