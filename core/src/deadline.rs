//! The moment at which a run's time is up.

use std::time::Instant;

/// When a long scan must stop.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(pub(crate) Instant);

impl Deadline {
    /// Reads the clock.
    pub fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }

    /// `items`, until it has passed. The clock is read now and then.
    pub fn watch<I: Iterator + Clone>(self, items: I) -> impl Iterator<Item = I::Item> + Clone {
        let in_time = move |(nth, _): &(usize, _)| nth % 4096 != 0 || !self.has_passed();
        items.enumerate().take_while(in_time).map(|(_, item)| item)
    }
}
