//! Local beam search: keep several states, and go on from the best of all their neighbours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use rand::Rng;

use super::generation::{Member, Nursery};
use super::{Fitted, Population, Search, check_population, evals_for_scans};
use crate::{Budget, Cost, Count, Deadline, Flow, Label, Outcome, Problem, Result, Run};

/// Local beam search. With a population of 1 it is steepest ascent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beam {
    /// The number of states to keep, if not 10.
    pub population: Option<Population>,
    /// How many generations in a row may hold nothing better than the best so far.
    pub sideways: Count,
}

impl Beam {
    fn population(&self) -> Population {
        self.population.unwrap_or(Population::clamped(10))
    }
}

impl<P: Problem> Search<P> for Beam {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let (nursery, width) = (&mut Nursery::new(run), self.population());
        // The way to a goal has to begin at the given state.
        let starts = if run.board().goal().is_some() { Population::MIN } else { width };
        let mut beam = nursery.first_generation(run, starts)?;
        let mut best = beam.iter().map(|member| member.cost).fold(Cost::MAX, Cost::min);
        let mut sideways = 0;
        loop {
            beam = best_neighbours(run, &mut nursery.board, &beam, width.get() as usize)?;
            let leader = beam.first().ok_or(Outcome::Stuck)?;
            sideways = if leader.cost < best { 0 } else { sideways + 1 };
            if sideways > self.sideways.get() {
                return Ok(Outcome::Stuck);
            }
            best = best.min(leader.cost);
            let has_steps_left = run.count_steps(1);
            run.offer(leader.cost, || &leader.state).and(has_steps_left)?;
        }
    }

    fn label(&self) -> Label {
        self.into()
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        let for_one = evals_for_scans(problem);
        for_one.saturating_mul(self.population().get()).min(for_one.max(2_000_000_000))
    }

    fn fit<'a>(&self, _: &P, _: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        Ok(Some(Box::new(Self { population: Some(self.population()), ..*self })))
    }

    fn check(&self, problem: &P) -> Result {
        check_population(self.population(), problem)
    }
}

/// The `width` best distinct neighbours of the members, from the best, with ties in a random order.
fn best_neighbours<P: Problem>(
    run: &mut Run<P>,
    board: &mut P,
    beam: &[Member],
    width: usize,
) -> Flow<Vec<Member>> {
    // Several members may lead to one state, so many more moves than states are kept.
    let enough = 2 * width * width.min(32);
    let (mut moves, mut worst) = (Vec::new(), Cost::MAX);
    for member in beam {
        load(board, &member.state)?;
        board.remind(member.cost);
        run.spend(board.neighbours())?;
        run.scan_of(board.neighbours(), |_, rng, deadline| {
            let consider = |(mv, delta): (P::Move, Cost)| {
                if member.cost + delta <= worst {
                    moves.push(((member.cost + delta, rng.next_u32()), member, mv));
                    if moves.len() > 2 * enough {
                        worst = moves.select_nth_unstable_by_key(enough, |found| found.0).1.0.0;
                        moves.truncate(enough);
                    }
                }
            };
            match deadline {
                None => board.scan().for_each(consider),
                Some(deadline) => deadline.watch(board.scan()).for_each(consider),
            }
        })?;
    }
    // Only the first few are wanted, so a heap is quicker than sorting them all.
    let mut best_first: BinaryHeap<_> =
        moves.iter().enumerate().map(|(nth, found)| Reverse((found.0, nth))).collect();
    let (mut next, mut seen) = (Vec::new(), HashSet::default());
    while let Some(Reverse((_, nth))) = best_first.pop() {
        let ((cost, _), member, mv) = moves[nth];
        let mut state = member.state.clone();
        if !P::apply_to(&mut state, mv) {
            load(board, &state)?;
            board.remind(member.cost);
            board.apply(mv);
            board.state().clone_into(&mut state);
        }
        if seen.insert(state.clone()) {
            next.push(Member { state, cost });
        }
        if next.len() == width {
            break;
        }
    }
    Ok(next)
}

/// A member's state is one that the board was in, so this fails only for a faulty problem.
fn load(board: &mut impl Problem, state: &[u32]) -> Flow {
    board.set_state(state).map_err(|cause| Deadline.fail(cause)).map_err(|()| Outcome::Stuck)
}

impl From<&Beam> for Label {
    fn from(beam: &Beam) -> Self {
        Self::hill("beam").maybe("population", beam.population).unless(
            "sideways",
            beam.sideways,
            Count::MIN,
        )
    }
}
