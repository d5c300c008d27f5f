//! Hill climbing: move to a better neighbour for as long as there is one.

use std::fmt::{self, Display};

use super::shuffle::Shuffle;
use super::{Search, Ties, label};
use crate::random::below;
use crate::{Cost, Count, Flow, Outcome, Problem, Run, keywords};

keywords! {
    /// Which better neighbour a climb takes.
    #[derive(Default)]
    pub enum Variant {
        /// The best one.
        #[default]
        Steepest = "steepest",
        /// The first in a random order.
        FirstChoice = "first-choice",
        /// Any, weighted by how much better it is.
        Stochastic = "stochastic",
    }
}

/// Hill climbing. The default is steepest ascent with random ties and no sideways moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Climb {
    /// Which better neighbour to take.
    pub variant: Variant,
    /// How many equal neighbours to take in a row where none is better.
    pub sideways: Count,
    /// Which best neighbour to take, in steepest ascent and in any sideways move.
    pub ties: Ties,
}

impl Climb {
    /// Climbs until it is stuck.
    #[inline]
    pub(super) fn climb<P: Problem>(&self, run: &mut Run<P>, order: &mut Shuffle) -> Flow {
        let mut sideways = 0;
        loop {
            let chosen = match self.variant {
                Variant::Steepest => run.spend_scan().map(|()| None)?,
                Variant::FirstChoice => first_better(run, order)?,
                Variant::Stochastic => weighted_better(run)?,
            };
            let may_go_sideways = sideways < self.sideways.get();
            let (mv, delta) = match chosen {
                Some(better) => better,
                // Every neighbour has been paid for by now.
                None if self.variant == Variant::Steepest || may_go_sideways => {
                    self.ties.best_move(run)?
                }
                None => return Ok(()),
            };
            match delta {
                ..0 => sideways = 0,
                0 if may_go_sideways => sideways += 1,
                _ => return Ok(()),
            }
            run.step(mv, delta)?;
        }
    }

    pub(super) fn label_options(&self, f: &mut fmt::Formatter) -> fmt::Result {
        label(f, "variant", self.variant, Variant::default())?;
        label(f, "sideways", self.sideways, Count::MIN)?;
        label(f, "ties", self.ties, Ties::default())
    }
}

#[inline]
fn first_better<P: Problem>(
    run: &mut Run<P>,
    order: &mut Shuffle,
) -> Flow<Option<(P::Move, Cost)>> {
    let (board, rng) = run.board_and_rng();
    let neighbours = board.neighbours();
    order.begin(neighbours, rng);
    for drawn in 0..neighbours {
        run.spend(1)?;
        let (board, rng) = run.board_and_rng();
        let mv = board.nth_move(order.draw(drawn, rng));
        let delta = board.delta(mv);
        if delta < 0 {
            return Ok(Some((mv, delta)));
        }
    }
    Ok(None)
}

fn weighted_better<P: Problem>(run: &mut Run<P>) -> Flow<Option<(P::Move, Cost)>> {
    run.spend_scan()?;
    let (board, rng) = run.board_and_rng();
    let gain = |delta: Cost| delta.min(0).unsigned_abs();
    let total = board.scan().map(|(_, delta)| gain(delta)).sum();
    if total == 0 {
        return Ok(None);
    }
    let (ticket, mut passed) = (below(rng, total), 0);
    Ok(board.scan().find(|&(_, delta)| {
        passed += gain(delta);
        passed > ticket
    }))
}

impl<P: Problem> Search<P> for Climb {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.climb(run, &mut Shuffle::default())?;
        Ok(Outcome::Stuck)
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }
}

impl Display for Climb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("hill")?;
        self.label_options(f)
    }
}
