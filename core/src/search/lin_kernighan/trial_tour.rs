//! A tour on which exchanges can be tried in constant time, whatever their length.

use std::hint::select_unpredictable;

use crate::problem::Tour;

/// The real tour, opened into a path from a free end to a fixed one, and a few reversals of parts of
/// that path. They are only noted, and applied to whichever place is asked about.
#[derive(Default)]
pub(super) struct TrialTour {
    size: u32,
    /// The free end's place in the real tour.
    origin: u32,
    /// Whether the path runs the way that the real tour does.
    pub forward: bool,
    /// Each one's first place on the path, and its number of cities.
    reversals: Vec<(u32, u32)>,
    /// The same as 2-opt moves of the closed tour.
    pub exchanges: Vec<[u32; 4]>,
    /// The same as moves that reverse nothing, if the tour has a direction.
    pub shifts: Vec<[u32; 6]>,
}

#[inline(always)]
fn reflect(place: u32, &(first, count): &(u32, u32)) -> u32 {
    let offset = place.wrapping_sub(first);
    select_unpredictable(offset < count, (first + count - 1).wrapping_sub(offset), place)
}

impl TrialTour {
    /// Removes the edge between two cities.
    pub fn open(&mut self, tour: &impl Tour, free: u32, fixed: u32) {
        (self.size, self.origin) = (tour.state().len() as u32, tour.place(free));
        self.forward = (tour.place(fixed) + 1) % self.size == self.origin;
        self.reversals.clear();
        self.exchanges.clear();
        self.shifts.clear();
    }

    /// The place of the fixed end.
    #[inline]
    pub fn last(&self) -> u32 {
        self.size - 1
    }

    /// A city's place on the path, with 0 for the free end.
    #[inline(always)]
    pub fn place(&self, tour: &impl Tour, city: u32) -> u32 {
        let ahead = tour.place(city).wrapping_sub(self.origin);
        let ahead = if self.forward { ahead } else { ahead.wrapping_neg() };
        self.reversals.iter().fold(ahead.min(ahead.wrapping_add(self.size)), reflect)
    }

    #[inline(always)]
    pub fn city(&self, tour: &impl Tour, place: u32) -> u32 {
        let ahead = self.reversals.iter().rfold(place, reflect);
        let place = self.origin + if self.forward { ahead } else { self.size - ahead };
        tour.state()[place.min(place.wrapping_sub(self.size)) as usize]
    }

    /// Reverses the cities from place `first` to before `end`.
    pub fn reverse(&mut self, tour: &impl Tour, first: u32, end: u32) {
        let count = end - first;
        if count > 1 {
            // Reversing all but one city leaves the same tour.
            if count < self.last() {
                let before = first.checked_sub(1).unwrap_or(self.last());
                self.exchanges
                    .push([before, first, end - 1, end].map(|place| self.city(tour, place)));
            }
            self.reversals.push((first, count));
        }
    }
}
