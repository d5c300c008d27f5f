//! When a run must end, for code that cannot ask the run.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// A scan of more neighbours than this has to watch the deadline.
pub(crate) const LONG_SCAN: u64 = 1 << 16;

thread_local! {
    static ALARM: RefCell<Alarm> = const { RefCell::new(Alarm::new(None, None)) };
}

/// What ends a thread's work from outside.
#[derive(Debug)]
pub(crate) struct Alarm {
    at: Option<Instant>,
    pub stop: Option<Arc<AtomicBool>>,
    /// Whether anyone has been told that the deadline has passed.
    pub has_rung: bool,
    /// Why the problem could not go on, if it could not.
    pub fault: Option<String>,
}

impl Alarm {
    pub const fn new(at: Option<Instant>, stop: Option<Arc<AtomicBool>>) -> Self {
        Self { at, stop, has_rung: false, fault: None }
    }

    /// Makes this the [`Deadline`] of `work`, and hands it back afterwards.
    #[inline]
    pub fn during<T>(self, work: impl FnOnce() -> T) -> (T, Self) {
        let outer = ALARM.replace(self);
        (work(), ALARM.replace(outer))
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }
}

/// The deadline of the run on this thread, for work that is too long to wait for the run's next check.
#[derive(Clone, Copy, Debug)]
pub struct Deadline;

impl Deadline {
    /// Whether the run's time is up, or it was told to stop. The run then ends, so work that is cut
    /// short may give any answer that is no better than the truth.
    pub fn has_passed(self) -> bool {
        ALARM.with_borrow_mut(|alarm| {
            alarm.has_rung |= alarm.is_stopped() || alarm.at.is_some_and(|at| Instant::now() >= at);
            alarm.has_rung
        })
    }

    /// Ends the run with an error, for a problem that cannot work out a cost. The first cause stands.
    pub fn fail(self, cause: String) {
        ALARM.with_borrow_mut(|alarm| {
            alarm.has_rung = true;
            alarm.fault.get_or_insert(cause);
        });
    }

    /// `items`, until it has passed. The clock is read now and then.
    pub fn watch<I: Iterator + Clone>(self, items: I) -> impl Iterator<Item = I::Item> + Clone {
        let in_time = move |(nth, _): &(usize, _)| nth % 4096 != 4095 || !self.has_passed();
        items.enumerate().take_while(in_time).map(|(_, item)| item)
    }
}
