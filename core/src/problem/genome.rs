//! How two states of a problem make a third.

use crate::Stream;

/// What kind of list a state is, which tells the genetic algorithm how to cross two.
pub enum Genome<P> {
    /// Each number may be changed by itself, so any mix of two states is a state.
    Values,
    /// The same numbers in any order.
    Permutation,
    /// Neither. This function is given the problem and two parents, and fills in their child.
    Own(fn(&P, [&[u32]; 2], &mut Stream, &mut [u32])),
}
