//! Hill climbing: move to a better neighbour for as long as there is one.

use super::shuffle::Shuffle;
use super::{Climber, Search, Ties, evals_for_scans};
use crate::problem::Scale;
use crate::random::{below, weighted};
use crate::{Cost, Count, Flow, Label, Outcome, Problem, Run, keywords};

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
    fn climb<P: Problem>(&self, run: &mut Run<P>, order: &mut Shuffle) -> Flow<Outcome> {
        let mut sideways = 0;
        while let Some((mv, delta)) = self.next_move(run, order, sideways < self.sideways.get())? {
            sideways = if delta == 0 { sideways + 1 } else { 0 };
            run.step(mv, delta)?;
        }
        Ok(Outcome::Stuck)
    }

    #[inline]
    fn next_move<P: Problem>(
        &self,
        run: &mut Run<P>,
        order: &mut Shuffle,
        may_go_sideways: bool,
    ) -> Flow<Option<(P::Move, Cost)>> {
        let better = match self.variant {
            Variant::Steepest => run.spend_scan().map(|()| None)?,
            Variant::FirstChoice => first_better(run, order)?,
            Variant::Stochastic => weighted_better(run)?,
        };
        if better.is_some() || !(self.variant == Variant::Steepest || may_go_sideways) {
            return Ok(better);
        }
        // To find none better, the other two have paid for every neighbour already.
        let (mv, delta) = self.ties.best_move(run)?;
        Ok((delta < 0 || delta == 0 && may_go_sideways).then_some((mv, delta)))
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
    let (cost, scale) = (run.cost(), Scale::of(run.board()));
    let chosen = run.scan(|board, rng, deadline| {
        let fall = |delta: Cost| -scale.rise(cost, delta.min(0));
        let greatest =
            P::COSTS_ARE_RANKS.then(|| board.scan().map(|mv| fall(mv.1)).fold(0.0, f64::max));
        let gains = board.scan().map(|(_, delta)| match greatest.filter(|_| P::COSTS_ARE_RANKS) {
            Some(greatest) => (fall(delta) / greatest * f64::from(u32::MAX)).ceil() as u64,
            None => delta.min(0).unsigned_abs(),
        });
        let ticket = |sum| (sum > 0).then(|| below(rng, sum));
        match deadline {
            None => weighted(gains, ticket),
            Some(deadline) => weighted(deadline.watch(gains), ticket),
        }
    })?;
    Ok(chosen.map(|nth| run.board().nth_move(nth as u64)).map(|mv| (mv, run.board().delta(mv))))
}

impl<P: Problem> Search<P> for Climb {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.climb(run, &mut Shuffle::default())
    }

    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        let mut order = Shuffle::default();
        Box::new(move |run| self.climb(run, &mut order))
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        match self.variant {
            Variant::FirstChoice => problem.default_max_evals(),
            Variant::Steepest | Variant::Stochastic => evals_for_scans(problem),
        }
    }
}

impl From<&Climb> for Label {
    fn from(climb: &Climb) -> Self {
        Self::new("hill")
            .unless("variant", climb.variant, Variant::default())
            .unless("sideways", climb.sideways, Count::MIN)
            .unless("ties", climb.ties, Ties::default())
    }
}
