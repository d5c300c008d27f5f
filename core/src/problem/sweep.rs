//! Kernels for proposing each neighbour in turn.

/// A problem's own way to make the proposals of a sweep.
#[doc(hidden)]
pub trait Sweeper {}
