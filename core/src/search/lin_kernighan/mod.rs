//! Lin-Kernighan: shorten a tour by chains of exchanges, any one of which may make it longer.

mod chain;
mod trial_tour;

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Climber, Fitted, Search, Tour};
use crate::{Budget, Flow, Label, Outcome, Result, Run};
use chain::Chain;

/// Lin-Kernighan, with links of a sequential 3-opt exchange. Under [`Restart`](super::Restart) with
/// kicks it is the iterated form, and looks only around the edges that have changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinKernighan;

impl<P: Tour> Search<P> for LinKernighan {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.climber()(run)
    }

    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        let (mut agenda, mut chain) = (Agenda::default(), Chain::default());
        Box::new(move |run| {
            agenda.begin(run);
            while let Some([t1, t2]) = agenda.queue.pop_front() {
                if chain.find(run, [t1, t2])? {
                    for nth in 0.. {
                        let Some(mv) = chain.nth_move(run.board(), nth) else { break };
                        let [removed, added] = P::changes(mv);
                        agenda.note(removed, added);
                        run.spend(1)?;
                        run.step(mv, run.board().delta(mv))?;
                    }
                }
            }
            Ok(Outcome::Stuck)
        })
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        (3_000 * problem.size() as u64).clamp(1_000_000, 1_000_000_000)
    }

    /// What it fits are the problem's candidates.
    fn fit<'a>(&self, problem: &P, _: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        problem.candidates();
        Ok(None)
    }
}

/// The edges to start chains from, each from both of its ends. After a kick they are only the edges
/// that the kept tour does not have, since no chain was found from the others.
#[derive(Default)]
struct Agenda {
    /// The first of an edge is t1.
    queue: VecDeque<[u32; 2]>,
    /// For each edge that has changed since the kick began, whether the kept tour has it.
    is_kept: HashMap<[u32; 2], bool>,
    after_kick: bool,
}

impl Agenda {
    fn begin<P: Tour>(&mut self, run: &Run<P>) {
        self.queue.clear();
        self.is_kept.clear();
        self.after_kick = run.trail().is_some();
        match run.trail() {
            Some(trail) => trail
                .iter()
                .map(|&undo| P::changes(undo))
                .for_each(|[added, removed]| self.note(removed, added)),
            None => {
                let tour = run.board();
                let edges = |&city: &u32| tour.edges(city).map(|edge| [edge.to, city]);
                self.queue.extend(tour.state().iter().flat_map(edges));
            }
        }
    }

    fn note(
        &mut self,
        removed: impl Iterator<Item = [u32; 2]>,
        added: impl Iterator<Item = [u32; 2]>,
    ) {
        let key = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        if self.after_kick {
            removed.for_each(|edge| _ = self.is_kept.entry(key(edge)).or_insert(true));
        }
        for edge @ [a, b] in added {
            if !(self.after_kick && *self.is_kept.entry(key(edge)).or_insert(false)) {
                self.queue.extend([[a, b], [b, a]]);
            }
        }
    }
}

impl From<&LinKernighan> for Label {
    fn from(_: &LinKernighan) -> Self {
        Self::hill("lin-kernighan")
    }
}
