//! Simulated annealing: take a worse neighbour with a chance that falls as the temperature does.

use super::metropolis::Metropolis;
use super::sweep::Sweep;
use super::{Schedule, Search, Ties};
use crate::problem::{stretch::Stretch, unit};
use crate::random::Draw;
use crate::{Cost, Flow, Label, Outcome, Problem, Run, Stream};

/// Which neighbour annealing considers next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Propose {
    /// A random one.
    #[default]
    Random,
    /// The best one, at the price of a whole scan.
    Best(Ties),
    /// Each in order, up to the first that is accepted. If none is, the run is stuck.
    Ordered,
    /// Each in turn, round and round.
    Sweep,
}

/// Simulated annealing. A change of cost d ≤ 0 is always accepted, any other with chance exp(−d/T).
#[derive(Clone, Copy, Debug)]
pub struct Anneal {
    /// The temperatures, and the number of proposals at each.
    pub schedule: Schedule,
    /// Which neighbours are proposed.
    pub propose: Propose,
}

impl<P: Problem> Search<P> for Anneal {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let mut chain = Chain::new(self.propose);
        self.schedule.follow(run, |run, temperature, hold| chain.hold(run, temperature, hold))
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        self.schedule.proposals().is_none().then(|| problem.default_max_evals())
    }
}

/// The proposals that are made to one state, from one temperature to the next.
pub(super) struct Chain {
    propose: Propose,
    is_lopsided: bool,
    sweep: Sweep,
}

impl Chain {
    pub fn new(propose: Propose) -> Self {
        Self { propose, is_lopsided: false, sweep: Sweep::default() }
    }

    /// Makes so many at a temperature.
    #[inline(always)]
    pub fn hold<P: Problem>(&mut self, run: &mut Run<P>, temperature: f64, count: u64) -> Flow {
        let rule = Metropolis::at(temperature * unit(run.board().decimals()));
        match self.propose {
            Propose::Random => propose_at_random(run, rule, count, &mut self.is_lopsided),
            Propose::Sweep => self.sweep.propose(run, temperature, count),
            Propose::Best(ties) => (0..count).try_for_each(|_| propose_best(run, rule, ties)),
            Propose::Ordered => (0..count).try_for_each(|_| propose_in_order(run, rule)),
        }
    }
}

#[inline]
fn propose_at_random<P: Problem>(
    run: &mut Run<P>,
    rule: Metropolis,
    count: u64,
    is_lopsided: &mut bool,
) -> Flow {
    let mut left = count - in_stretches(run, rule, count, is_lopsided)?;
    while left > 0 {
        let most = run.evals_at_hand(left)?;
        let rule = rule.from(run);
        let (board, rng) = run.board_and_rng();
        let (made, accepted) = first_accepted(board, rng, rule, most);
        run.spend(made)?;
        left -= made;
        if let Some((mv, delta)) = accepted {
            run.step(mv, delta)?;
        }
    }
    Ok(())
}

/// Proposes until one is accepted, or `most` are not, and says how many that took. The board does not
/// change meanwhile, which lets the compiler keep it at hand.
#[inline(always)]
fn first_accepted<P: Problem>(
    board: &P,
    rng: &mut Stream,
    rule: Metropolis,
    most: u64,
) -> (u64, Option<(P::Move, Cost)>) {
    let neighbours = board.neighbours();
    for made in 1..most + 1 {
        let mut draw = Draw::new(rng, neighbours);
        if let Some(mv) = board.random_move_within(&mut draw, |rest| rule.at_most(rest))
            && let delta = board.delta(mv)
            && rule.accepts(delta, draw)
        {
            return (made, Some((mv, delta)));
        }
    }
    (most, None)
}

/// Makes as many of the proposals as it can on the problem's packed board, and says how many.
fn in_stretches<P: Problem>(
    run: &mut Run<P>,
    rule: Metropolis,
    count: u64,
    is_lopsided: &mut bool,
) -> Flow<u64> {
    const WORTH_PACKING: u64 = 32;
    let mut made = 0;
    if count >= WORTH_PACKING {
        let odds = &rule.odds();
        while made < count
            && let more @ 1.. = run.delegate(count - made, |board, rng, counts| {
                board.stretch(Stretch { rng, counts, odds, is_lopsided })
            })?
        {
            made += more;
        }
    }
    Ok(made)
}

fn propose_best<P: Problem>(run: &mut Run<P>, rule: Metropolis, ties: Ties) -> Flow {
    run.spend_scan()?;
    let (mv, delta) = ties.best_move(run)?;
    if rule.from(run).accepts(delta, Draw::new(run.board_and_rng().1, 1)) {
        run.step(mv, delta)?;
    }
    Ok(())
}

fn propose_in_order<P: Problem>(run: &mut Run<P>, rule: Metropolis) -> Flow {
    let rule = rule.from(run);
    for n in 0..run.board().neighbours() {
        run.spend(1)?;
        let (board, rng) = run.board_and_rng();
        let mv = board.nth_move(n);
        let delta = board.delta(mv);
        if rule.accepts(delta, Draw::new(rng, 1)) {
            return run.step(mv, delta).map(drop);
        }
    }
    Err(Outcome::Stuck)
}

impl From<&Anneal> for Label {
    fn from(anneal: &Anneal) -> Self {
        Self::new("anneal").and(&anneal.schedule).and(anneal.propose)
    }
}

impl From<Propose> for Label {
    fn from(propose: Propose) -> Self {
        let by = |rule| Self::default().with("propose", rule);
        match propose {
            Propose::Random => Self::default(),
            Propose::Ordered => by("ordered"),
            Propose::Sweep => by("sweep"),
            Propose::Best(ties) => by("best").unless("ties", ties, Ties::default()),
        }
    }
}
