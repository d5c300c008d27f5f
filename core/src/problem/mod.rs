//! What a search may ask of any problem, and the further abilities that some searches need.

mod check;
mod clauses;
mod constrained;
mod fingerprint;
mod genome;
mod scale;
pub mod stretch;
pub mod sweep;
mod ties;
mod tour;

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use serde::Serialize;

pub use check::check;
pub use clauses::Clauses;
pub use constrained::{Conflicts, Constrained};
pub(crate) use fingerprint::Fingerprint;
pub use genome::Genome;
pub(crate) use scale::Scale;
pub use ties::{Ties, best_of};
pub(crate) use ties::{best_where, nth_set_bit};
pub use tour::{Candidates, Edge, Tour};

use crate::deadline::LONG_SCAN;
use crate::random::{Draw, Stream};
use crate::{Deadline, Label};
use stretch::Stretch;

/// A cost, or a change of cost. Searches lower it, so for a value that is to be
/// [maximised](Problem::maximises) it is the negative.
pub type Cost = i64;

/// The least default budget of a search that could go on for ever.
pub(crate) const MIN_DEFAULT_EVALS: u64 = 2_000_000;

/// A problem together with its current state, which is a list of numbers.
///
/// Nine methods are required. Of the rest, those from [`apply_to`](Self::apply_to) to
/// [`stretch`](Self::stretch) are places for a faster way to the same answer, and the others describe
/// the problem. One with no known best overrides [`target`](Self::target).
///
/// A move is valid only in the state that it came from.
pub trait Problem: Clone + Send + Sync {
    /// A change that leads to a neighbour.
    type Move: Copy + Hash + Serialize;

    /// The name in records, such as `queens-8`.
    fn name(&self) -> String;

    /// The current state.
    fn state(&self) -> &[u32];

    /// Takes on `state`, or says why it is not one of this problem's.
    fn set_state(&mut self, state: &[u32]) -> Result<(), String>;

    /// Takes on a uniformly random solvable state, whatever the current one is.
    fn randomize(&mut self, rng: &mut Stream);

    /// The cost of the current state. It is asked for at each start, and for each child of the genetic
    /// algorithm, so it may count from scratch.
    fn cost(&self) -> Cost;

    /// The number of neighbours. A state that was reached by a move has at least one.
    fn neighbours(&self) -> u64;

    /// The move to neighbour `n`, counted from 0.
    fn nth_move(&self, n: u64) -> Self::Move;

    /// The change of cost that `mv` would make.
    fn delta(&self, mv: Self::Move) -> Cost;

    /// Makes the move, and returns the move that undoes it.
    fn apply(&mut self, mv: Self::Move) -> Self::Move;

    /// Makes a move on a bare copy of the state, if that can be done, and says whether it was. It lets
    /// a run on a large state get back to its best one cheaply.
    fn apply_to(_state: &mut [u32], _mv: Self::Move) -> bool {
        false
    }

    /// Every move, in order, with its change of cost.
    #[inline]
    fn scan(&self) -> impl Iterator<Item = (Self::Move, Cost)> + Clone {
        (0..self.neighbours()).map(|n| self.nth_move(n)).map(|mv| (mv, self.delta(mv)))
    }

    /// A move with the least change of cost. `choose` is told how many tie, and says which of them
    /// to take, counted in order from 0. A long scan should watch the [`Deadline`].
    #[inline]
    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Self::Move, Cost)> {
        if self.neighbours() > LONG_SCAN {
            return best_of(Deadline.watch(self.scan()), choose);
        }
        best_of(self.scan(), choose)
    }

    /// The move to a random neighbour, which is uniform unless the problem says otherwise.
    #[inline]
    fn random_move(&self, draw: &mut Draw) -> Self::Move {
        self.nth_move(draw.below(self.neighbours()))
    }

    /// The same, or `None` if a quick look shows that it would add more to the cost than `most` allows
    /// for what is left of the draw.
    #[inline(always)]
    fn random_move_within(
        &self,
        draw: &mut Draw,
        _most: impl Fn(Draw) -> Cost,
    ) -> Option<Self::Move> {
        Some(self.random_move(draw))
    }

    /// Runs `stretch` on a [packed](crate::stretch::Packed) form of the board, and takes on the state
    /// that it ends in. A problem that has no such form does nothing.
    #[inline]
    fn stretch(&mut self, _stretch: Stretch) {}

    /// Appends the moves of one kick of an iterated search, which are then made in turn.
    fn kick(&self, rng: &mut Stream, moves: &mut Vec<Self::Move>) {
        moves.push(any_move(self, rng));
    }

    /// Takes on the state that a run on an instance starts from.
    fn start(&mut self, rng: &mut Stream) {
        self.randomize(rng);
    }

    /// Takes on the state from which annealing's temperatures are fitted. Override it if a large
    /// random state is very unlike a good one.
    fn typical_state(&mut self, rng: &mut Stream) {
        self.randomize(rng);
    }

    /// The cost at or below which a run is solved, and stops. A problem with no known best has none.
    fn target(&self) -> Option<Cost> {
        (!self.maximises()).then_some(0)
    }

    /// Whether each cost is the negative of a value that is to be made as high as it can. Records then
    /// show the values, and there is no target unless you give one.
    fn maximises(&self) -> bool {
        false
    }

    /// What kind of list a state is, if the genetic algorithm may cross two.
    fn genome(&self) -> Option<Genome<Self>> {
        None
    }

    /// The least cost that anyone is known to have reached.
    fn best_known(&self) -> Option<Cost> {
        None
    }

    /// The decimal places that costs are counted in: with 2, a cost of 1250 is written as 12.5.
    /// Temperatures are in the written unit.
    fn decimals(&self) -> u8 {
        0
    }

    /// Tells this instance from others in records, and selects its runs' random numbers.
    fn fingerprint(&self) -> u64 {
        Fingerprint::of_behaviour(self)
    }

    /// Identifies what `mv` would put where. Tabu search forbids repeating that of an undoing move.
    fn placement(&self, mv: Self::Move) -> u64 {
        foldhash::quality::FixedState::default().hash_one(mv)
    }

    /// The one solved state, if the task is to find a way there rather than to find the state.
    fn goal(&self) -> Option<&[u32]> {
        None
    }

    /// Whether the current state can reach a solved one. If not, it is not searched.
    fn solvable(&self) -> bool {
        true
    }

    /// The numbers in a state.
    fn size(&self) -> usize {
        self.state().len()
    }

    /// The fewest moves from the current state to a solved one, if that is known.
    fn optimal(&self) -> Option<u32> {
        None
    }

    /// The evals after which a search that could go on for ever gives up, unless told otherwise.
    fn default_max_evals(&self) -> u64 {
        let size = self.size() as u64;
        let sweeps = self.neighbours().saturating_mul(size).saturating_mul(1000);
        let floor = self.neighbours().saturating_mul(10).max(MIN_DEFAULT_EVALS);
        sweeps.min(10_000_000_000).max(floor)
    }

    /// Whether costs are only in the order of the user's numbers, and not in proportion to them.
    #[doc(hidden)]
    const COSTS_ARE_RANKS: bool = false;

    /// Has `make` put the board in each of `count` states in turn, and appends their costs. It may stop
    /// early once the [`Deadline`] has passed.
    #[doc(hidden)]
    #[inline]
    fn costs(&mut self, count: usize, mut make: impl FnMut(&mut Self), costs: &mut Vec<Cost>) {
        for _ in 0..count {
            make(self);
            costs.push(self.cost());
        }
    }

    /// Tells it the cost of a state that it has been put back in, so that it need not work that out.
    #[doc(hidden)]
    fn remind(&mut self, _cost: Cost) {}

    /// Does what a run on an instance needs, but should not be timed for.
    #[doc(hidden)]
    fn get_ready(&self) -> Result<(), String> {
        Ok(())
    }

    /// A state as records give it.
    #[doc(hidden)]
    #[inline]
    fn shown<'a>(&self, state: &'a [u32]) -> Cow<'a, [u32]> {
        state.into()
    }

    /// Its own way to make the proposals of a sweep, if it has one.
    #[doc(hidden)]
    fn sweeper(&mut self) -> Option<&mut dyn sweep::Sweeper> {
        None
    }

    /// What only the built-in problems have to say.
    #[doc(hidden)]
    fn about(&self) -> About {
        About::default()
    }

    /// Appends `path` as JSON.
    #[doc(hidden)]
    fn write_path(path: &[Self::Move], json: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(json, path)
    }
}

/// What a built-in problem adds to its records, and the defaults that it does not leave to be fitted.
#[doc(hidden)]
#[derive(Default)]
pub struct About {
    /// The name of its cost function, if it has several.
    pub heuristic: Option<String>,
    /// The options that it was set up with, for `algorithm`.
    pub options: Label,
    /// The options that its file was read with.
    pub reading: Label,
    /// The options that were chosen for it, for `settings`.
    pub settings: Label,
    /// Tabu search's tenure.
    pub tenure: Option<u64>,
    /// Annealing's first and last temperatures, in the user's unit.
    pub temperatures: Option<(f64, f64)>,
    /// Whether annealing proposes in sweeps.
    pub sweeps: bool,
}

/// The move to a random neighbour, drawn with a word of its own.
#[inline]
pub(crate) fn any_move<P: Problem>(board: &P, rng: &mut Stream) -> P::Move {
    board.random_move(&mut Draw::new(rng, board.neighbours()))
}

/// How many of a problem's whole costs make 1 of the user's.
#[inline]
pub(crate) fn unit(decimals: u8) -> f64 {
    (0..decimals).fold(1.0, |unit, _| 10.0 * unit)
}
