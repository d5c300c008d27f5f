//! The fast lane of annealing.
//!
//! Whether a proposal is accepted cannot be predicted, and a wrong guess costs the processor more
//! than the proposal does. So a problem may offer a [`Packed`] form of its board, which moves without
//! a branch, for the stretches of a run in which nothing has to be noted. The result is exactly
//! that of making the proposals one by one.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use crate::Cost;
use crate::random::{BUFFER, Stream};

/// The most that a move of a packed board may add to the cost.
pub const MAX_DELTA: usize = 8;

/// For each change of cost from 1 up, the 32-bit words below which it is accepted.
pub(crate) type Odds = [u32; MAX_DELTA];

/// A board cut down to what random moves need. No move adds more than [`MAX_DELTA`] to its cost.
pub trait Packed {
    /// A move.
    type Move: Copy;

    /// How many equally likely choices make a random move, the same in every state. At most 256.
    fn choices(&self) -> u32;

    /// The move that [`Problem::random_move`](crate::Problem::random_move) makes of a draw that
    /// falls on this choice, and its change of cost.
    fn propose(&self, choice: u8) -> (Self::Move, Cost);

    /// Makes the move if `take` is set.
    fn apply_if(&mut self, mv: Self::Move, take: bool);
}

/// What a kernel has done in a run's place.
#[derive(Clone, Copy)]
pub(crate) struct Spent {
    pub evals_left: u64,
    pub steps: u64,
    /// The cost above the best so far. Below 0 there is a new best to note, which ends the stretch.
    pub above_best: Cost,
}

/// Proposals in a row, waiting for a board to make them on.
pub struct Stretch<'a> {
    pub(crate) rng: &'a mut Stream,
    pub(crate) counts: &'a mut Spent,
    pub(crate) odds: &'a Odds,
    /// Whether nearly all of the latest proposals went the same way. It changes only the speed.
    pub(crate) is_lopsided: &'a mut bool,
}

impl Stretch<'_> {
    /// Makes the proposals, and hands the board back.
    #[inline]
    pub fn on<B: Packed>(self, board: B) -> B {
        dispatch!(Level::new(), _simd => self.propose(board))
    }

    #[inline(always)]
    fn propose<B: Packed>(self, mut board: B) -> B {
        let (mut counts, mut is_lopsided) = (*self.counts, *self.is_lopsided);
        while counts.evals_left > 0 && counts.above_best >= 0 {
            let (words, first) = self.rng.peek();
            let (choices, allowances) = decode(words, board.choices(), self.odds);
            let end = BUFFER.min(first + counts.evals_left.min(BUFFER as u64) as usize);
            let (mut next, steps_before) = (first, counts.steps);
            while next < end && counts.above_best >= 0 {
                let (mv, delta) = board.propose(choices[next] as u8);
                let take = delta <= allowances[next].into();
                next += 1;
                // Where nearly all go one way a branch wins after all, as none waits for the last.
                if is_lopsided && !take {
                    continue;
                }
                board.apply_if(mv, take);
                counts.steps += u64::from(take);
                counts.above_best += select_unpredictable(take, delta, 0);
            }
            let (made, taken) = ((next - first) as u64, counts.steps - steps_before);
            if made >= 32 {
                is_lopsided = taken.min(made - taken) * 6 < made;
            }
            counts.evals_left -= made;
            self.rng.skip(next - first);
        }
        (*self.counts, *self.is_lopsided) = (counts, is_lopsided);
        board
    }
}

/// Each word's choice of move, and the largest change of cost that it accepts. Neither depends on
/// the state, so the compiler does a whole buffer in a few vector instructions.
#[inline(always)]
fn decode(words: &[u32; BUFFER], count: u32, odds: &Odds) -> ([u32; BUFFER], [u32; BUFFER]) {
    let (mut choices, mut allowances) = ([0; BUFFER], [0; BUFFER]);
    for n in 0..BUFFER {
        choices[n] = ((u64::from(words[n]) * u64::from(count)) >> 32) as u32;
        let rest = words[n].wrapping_mul(count);
        for below in odds {
            allowances[n] += u32::from(rest < *below);
        }
    }
    (choices, allowances)
}
