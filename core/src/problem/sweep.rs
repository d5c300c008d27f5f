//! What annealing in sweeps shares with a problem that has its own way to sweep many states at once.

use std::ops::Range;

use rand::Rng;

use super::Cost;
use crate::Stream;

/// The most members of a population that take a turn together.
pub const TEAM: usize = 32;
/// The most proposals of a turn. A narrow lane can count them, and a time limit need not wait long.
pub(crate) const MAX_TURN: usize = i16::MAX as usize;
/// The places at which a team's allowances can begin.
pub(crate) const PLACES: usize = 2048;
/// The allowances in a table.
pub(crate) const TABLE: usize = PLACES + TEAM;
/// One entry is drawn afresh for so many proposals of a turn.
const RENEWAL: usize = 64;

/// A problem that can keep a population in a form of its own.
pub trait Sweeper {
    /// So many copies of the current state, unless plain boards would be quicker.
    fn copies(&self, count: usize) -> Option<Box<dyn Members>>;
}

/// The states of a population. Each proposes its neighbours in order, and goes on where it left off.
pub trait Members {
    /// The cost of each.
    fn costs(&self) -> &[Cost];

    /// Gives one the state of another.
    fn copy(&mut self, from: usize, to: usize);

    /// Has each of a `team` make the proposals of a turn, which are no more than a state has numbers, and
    /// returns the steps made. A team begins at a multiple of [`TEAM`].
    ///
    /// No member begins below the cost of `best`. If any go below it, `best` becomes the first state with the
    /// least cost, in order of the members.
    fn sweep(&mut self, team: Range<usize>, turn: &Allowances, best: &mut Lowest) -> u64;
}

/// A cost to beat, and the state that beat it.
pub struct Lowest {
    /// The cost.
    pub cost: Cost,
    /// The state.
    pub state: Vec<u32>,
}

/// The largest rise in cost that each proposal of a turn may make.
///
/// "u < exp(−d/T)" is "d < T × −ln u", and the right side does not depend on the state. So it is read from
/// a table, which each turn walks from a random place with a random stride, and renews a little.
pub struct Allowances {
    /// Draws of −ln u.
    logs: Box<[f64; TABLE]>,
    /// The same times the temperature, rounded down.
    pub(crate) table: Box<[Cost; TABLE]>,
    temperature: f64,
    oldest: usize,
    first: usize,
    stride: usize,
    /// The proposals of the turn.
    pub(crate) proposals: usize,
}

impl Allowances {
    pub(crate) fn new(rng: &mut Stream) -> Self {
        let (logs, table) = (Box::new(std::array::from_fn(|_| log(rng))), Box::new([0; TABLE]));
        Self { logs, table, temperature: 0.0, oldest: 0, first: 0, stride: 1, proposals: 0 }
    }

    /// Begins a turn, at a temperature in the unit of costs.
    pub(crate) fn deal(&mut self, temperature: f64, proposals: usize, rng: &mut Stream) {
        if std::mem::replace(&mut self.temperature, temperature) != temperature {
            for (allowance, log) in self.table.iter_mut().zip(&*self.logs) {
                *allowance = (temperature * log) as Cost;
            }
        }
        for _ in 0..proposals.div_ceil(RENEWAL).min(TABLE) {
            self.logs[self.oldest] = log(rng);
            self.table[self.oldest] = (temperature * self.logs[self.oldest]) as Cost;
            self.oldest = (self.oldest + 1) % TABLE;
        }
        let word = rng.next_u32() as usize;
        // An odd stride comes to every place before it comes to any again.
        (self.first, self.stride) = (word % PLACES, (word / PLACES % PLACES) | 1);
        self.proposals = proposals;
    }

    /// Where in the table the allowances for a proposal begin. The members of a team have them in order.
    #[inline(always)]
    pub(crate) fn place(&self, proposal: usize) -> usize {
        self.first.wrapping_add(proposal.wrapping_mul(self.stride)) % PLACES
    }

    /// Whether a proposal is declined if it leaves the cost as it is. Were all such moves made, the faults
    /// in a ring of spins would march in step with the sweep, and never meet.
    #[inline(always)]
    pub(crate) fn declines_tie(&self, proposal: usize) -> bool {
        self.place(proposal).is_multiple_of(32)
    }

    /// The allowance at a place, not rounded.
    pub(crate) fn exact(&self, place: usize) -> f64 {
        self.temperature * self.logs[place]
    }
}

fn log(rng: &mut Stream) -> f64 {
    // `libm` gives the same bits on every platform, which `f64::ln` does not.
    -libm::log((f64::from(rng.next_u32()) + 0.5) / (1_u64 << 32) as f64)
}
