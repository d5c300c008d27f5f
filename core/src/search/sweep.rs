//! Annealing's proposals in sweeps: each neighbour in turn, round and round.

use std::ops::Range;

use crate::problem::{Scale, stretch::Spent, unit};
use crate::sweep::{Allowances, Lowest, MAX_TURN, Members, PLACES, TEAM};
use crate::{Cost, Deadline, Flow, Problem, Run};

/// How far the sweeps of a run's own board have got.
#[derive(Default)]
pub(super) struct Sweep {
    next: u64,
    allowances: Option<Allowances>,
}

impl Sweep {
    /// Makes `count` proposals at a temperature, which is in the user's unit.
    pub fn propose<P: Problem>(&mut self, run: &mut Run<P>, temperature: f64, count: u64) -> Flow {
        let temperature = temperature * unit(run.board().decimals());
        let turn = self.allowances.get_or_insert_with(|| Allowances::new(run.board_and_rng().1));
        for begun in (0..count).step_by(PLACES) {
            let proposals = (count - begun).min(PLACES as u64) as usize;
            turn.deal(temperature, proposals, run.board_and_rng().1);
            let mut made = 0;
            while made < proposals {
                made += run.delegate((proposals - made) as u64, |board, _, spent| {
                    until_best(board, spent, &mut self.next, turn, made)
                })? as usize;
                if made == proposals {
                    break;
                }
                let left = made..made + run.evals_at_hand((proposals - made) as u64)? as usize;
                let (more, accepted) =
                    first_accepted(run.board(), run.cost(), &mut self.next, turn, 0, left);
                run.spend(more as u64)?;
                made += more;
                if let Some((mv, delta)) = accepted {
                    run.step(mv, delta)?;
                }
            }
        }
        Ok(())
    }
}

/// Goes on with a turn out of the run's sight, until there is a new best state to note.
#[inline(never)]
fn until_best<P: Problem>(
    board: &mut P,
    spent: &mut Spent,
    next: &mut u64,
    turn: &Allowances,
    made: usize,
) {
    let (Spent { evals_left, mut steps, mut above_best }, mut nth) = (*spent, *next);
    let mut left = made..made + evals_left as usize;
    while !P::COSTS_ARE_RANKS && !left.is_empty() && above_best >= 0 {
        let (more, accepted) = first_accepted(board, 0, &mut nth, turn, 0, left.clone());
        left.start += more;
        if let Some((mv, delta)) = accepted {
            board.apply(mv);
            (steps, above_best) = (steps + 1, above_best + delta);
        }
    }
    (*spent, *next) = (Spent { evals_left: left.len() as u64, steps, above_best }, nth);
}

/// Makes some `proposals` of a turn, for the member in a `seat` of its team and from neighbour `next` on,
/// until one is accepted or the sweep is over. Says how many that took.
#[inline(always)]
fn first_accepted<P: Problem>(
    board: &P,
    cost: Cost,
    next: &mut u64,
    turn: &Allowances,
    seat: usize,
    proposals: Range<usize>,
) -> (usize, Option<(P::Move, Cost)>) {
    let first = if *next < board.neighbours() { *next } else { 0 };
    let most = (board.neighbours() - first).min(proposals.len() as u64) as usize;
    for made in 0..most {
        let mv = board.nth_move(first + made as u64);
        let (delta, place) = (board.delta(mv), turn.place(proposals.start + made) + seat % TEAM);
        let is_allowed = match P::COSTS_ARE_RANKS {
            true => Scale::of(board).rise(cost, delta) <= turn.exact(place),
            false => delta <= turn.table[place],
        };
        if is_allowed && !(turn.declines_tie(proposals.start + made) & (delta == 0)) {
            *next = first + made as u64 + 1;
            return (made + 1, Some((mv, delta)));
        }
    }
    *next = first + most as u64;
    (most, None)
}

/// So many copies of a board, or fewer if the run's time is up, since a large population is slow to make.
pub(super) fn clones<P: Clone>(board: &P, count: usize) -> impl Iterator<Item = P> {
    (0..count).take_while(|&nth| nth == 0 || !Deadline.has_passed()).map(|_| board.clone())
}

/// The plain way to sweep a population, which a problem's own way must agree with.
pub(super) struct Boards<P> {
    boards: Vec<P>,
    costs: Vec<Cost>,
    next: Vec<u64>,
}

impl<P: Problem> Boards<P> {
    pub fn new(board: &P, cost: Cost, count: usize) -> Self {
        let boards: Vec<_> = clones(board, count).collect();
        Self { costs: vec![cost; boards.len()], next: vec![0; boards.len()], boards }
    }
}

impl<P: Problem> Members for Boards<P> {
    fn costs(&self) -> &[Cost] {
        &self.costs
    }

    fn copy(&mut self, from: usize, to: usize) {
        (self.boards[to], self.costs[to]) = (self.boards[from].clone(), self.costs[from]);
    }

    fn sweep(&mut self, team: Range<usize>, turn: &Allowances, best: &mut Lowest) -> u64 {
        let (mut steps, mut way_back) = (0, Vec::new());
        for (seat, member) in team.enumerate() {
            let (board, cost) = (&mut self.boards[member], &mut self.costs[member]);
            let (mut made, to_beat) = (0, best.cost);
            while made < turn.proposals {
                let (next, left) = (&mut self.next[member], made..turn.proposals);
                let (more, accepted) = first_accepted(board, *cost, next, turn, seat, left);
                made += more;
                let Some((mv, delta)) = accepted else { continue };
                let undo = board.apply(mv);
                (steps, *cost) = (steps + 1, *cost + delta);
                if *cost < best.cost {
                    best.cost = *cost;
                    way_back.clear();
                } else if best.cost < to_beat {
                    way_back.push(undo);
                }
            }
            if best.cost < to_beat {
                let mut earlier = board.clone();
                way_back.drain(..).rev().for_each(|undo| _ = earlier.apply(undo));
                earlier.state().clone_into(&mut best.state);
            }
        }
        steps
    }
}

/// Has each member make `count` proposals at a temperature, which is in the user's unit.
///
/// The members of a team take their turns at once, so a turn is counted whole, as a scan is.
pub(super) fn sweep_all<P: Problem>(
    run: &mut Run<P>,
    (members, turn): (&mut dyn Members, &mut Allowances),
    temperature: f64,
    mut count: u64,
) -> Flow {
    let (all, temperature) = (members.costs().len(), temperature * unit(run.board().decimals()));
    // Where an eval is a call to another program, no more than a few may be made past the target.
    let longest = if P::COSTS_ARE_RANKS { 1 } else { run.board().size().clamp(1, MAX_TURN) as u64 };
    while count > 0 {
        let room = |run: &Run<P>| run.evals_left().min(run.steps_left());
        let proposals = count.min(longest).min(room(run) / all as u64).max(1);
        for first in (0..all).step_by(TEAM) {
            // The last of the budget goes to the first members.
            let seats = room(run).clamp(1, TEAM.min(all - first) as u64);
            run.spend(seats * proposals)?;
            turn.deal(temperature, proposals as usize, run.board_and_rng().1);
            let mut best = Lowest { cost: run.best_cost(), state: Vec::new() };
            let steps = members.sweep(first..first + seats as usize, turn, &mut best);
            let counted = run.count_steps(steps);
            run.offer(best.cost, || best.state).and(counted)?;
        }
        count -= proposals;
    }
    Ok(())
}
