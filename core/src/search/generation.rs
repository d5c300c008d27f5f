//! The states that beam search and the genetic algorithm keep, and what they cost.

use super::Population;
use crate::{Cost, Flow, Outcome, Problem, Run, Stream};

#[derive(Clone, Default)]
pub(super) struct Member {
    pub state: Vec<u32>,
    pub cost: Cost,
}

/// A board on which members are made and weighed, since the run's own stays at the start.
pub(super) struct Nursery<P> {
    pub board: P,
    costs: Vec<Cost>,
}

impl<P: Problem> Nursery<P> {
    pub fn new(run: &Run<P>) -> Self {
        Self { board: run.board().clone(), costs: Vec::new() }
    }

    /// The run's current state, and random ones at an eval each.
    pub fn first_generation(&mut self, run: &mut Run<P>, size: Population) -> Flow<Vec<Member>> {
        let mut members = vec![Member::default(); size.get() as usize];
        members[0] = Member { state: run.board().state().into(), cost: run.cost() };
        self.fill(run, &mut members[1..], |board, rng, state| {
            board.randomize(rng);
            board.state().clone_into(state);
        })?;
        Ok(members)
    }

    /// Has `make` put both the board and each of `members` in a new state, which costs an eval.
    #[inline]
    pub fn fill(
        &mut self,
        run: &mut Run<P>,
        mut members: &mut [Member],
        mut make: impl FnMut(&mut P, &mut Stream, &mut Vec<u32>),
    ) -> Flow {
        // Many at once suit a problem in another process, but too many would hold up a deadline.
        let most = (1 << 18) / run.board().size().max(1) as u64 + 1;
        while !members.is_empty() {
            run.evals_at_hand(1)?;
            let count = most.min(members.len() as u64).min(run.evals_left()) as usize;
            let (litter, rest) = members.split_at_mut(count);
            let (mut unborn, rng) = (litter.iter_mut(), run.board_and_rng().1);
            let next = |board: &mut P| {
                unborn.next().into_iter().for_each(|it| make(board, rng, &mut it.state))
            };
            self.costs.clear();
            self.board.costs(count, next, &mut self.costs);
            for (member, &cost) in litter.iter_mut().zip(&self.costs) {
                run.count_eval();
                run.offer(cost, || &member.state)?;
                member.cost = cost;
            }
            (self.costs.len() == count).ok_or(Outcome::Budget)?;
            members = rest;
        }
        Ok(())
    }
}
