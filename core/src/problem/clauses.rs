//! What WalkSAT and probSAT ask of a problem.

use super::Problem;

/// A problem whose cost is the number of false clauses, and whose moves flip a variable.
pub trait Clauses: Problem {
    /// False clause `nth`, from 0 to below the cost, as a flip for each of its variables.
    fn false_clause(&self, nth: usize) -> &[Self::Move];

    /// The true clauses that a flip would make false.
    fn breaks(&self, flip: Self::Move) -> u32;

    /// The number of variables in the median clause.
    fn width(&self) -> usize;

    /// Says that few changes of cost will be asked for until the next state is set, so that the
    /// problem need not keep them at hand.
    fn focus(&mut self) {}
}
