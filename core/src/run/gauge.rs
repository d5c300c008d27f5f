//! How a run is going, for another thread to show.

use std::sync::Mutex;

/// A run writes to it now and then.
pub(crate) type Gauge = Mutex<Option<Reading>>;

#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// The share of its budget that is spent.
    pub share: f64,
    /// Its best cost so far, in the user's unit.
    pub best: f64,
}
