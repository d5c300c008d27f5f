//! Looking at every move of a tour.

use super::moves::DISTINCT_KINDS;
use super::{Move, Neighbourhood, Tsp};
use crate::problem::Edge;
use crate::{Cost, Deadline, Problem};

/// Every move in order, counted off without the divisions of `nth_move`.
#[derive(Clone)]
pub(super) struct Scan<'a> {
    tsp: &'a Tsp,
    left: u64,
    next: [usize; 3],
}

impl<'a> Scan<'a> {
    pub fn new(tsp: &'a Tsp) -> Self {
        Self { tsp, left: tsp.neighbours(), next: [0; 3] }
    }
}

impl Iterator for Scan<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        let (tsp, [city, nth, kind]) = (self.tsp, self.next);
        Some(match tsp.neighbourhood {
            Neighbourhood::Near => {
                self.next = match [city, nth + 1, kind + 1] {
                    [_, _, kind] if kind < DISTINCT_KINDS => [city, nth, kind],
                    [_, nth, _] if nth < tsp.near_count => [city, nth, 0],
                    _ => [city + 1, 0, 0],
                };
                tsp.near_move(city as u32 + 1, nth, kind)
            }
            Neighbourhood::TwoOpt => {
                self.next = if city + 1 < tsp.size { [city + 1, nth, 0] } else { [0, nth + 1, 0] };
                tsp.two_opt_move(city, nth)
            }
        })
    }
}

impl Tsp {
    /// The best moves, in order. It passes over those whose removed edges are too short to win, which
    /// is nearly all of them while the tour has long ones.
    pub(super) fn best_moves(&self) -> Vec<Move> {
        let (mut best, mut least) = (Vec::new(), Cost::MAX);
        let mut offer = |mv: Move| {
            if mv.delta < best.first().map_or(Cost::MAX, |best: &Move| best.delta) {
                best.clear();
            }
            if best.first().is_none_or(|best| best.delta == mv.delta) {
                best.push(mv);
            }
            best[0].delta
        };
        if self.neighbourhood == Neighbourhood::TwoOpt {
            let pairs = (0..).flat_map(|skipped| (0..self.size).map(move |place| (place, skipped)));
            for (place, skipped) in Deadline.watch(pairs.take(self.neighbours() as usize)) {
                if !self.two_opt_exceeds(place, skipped, least) {
                    least = offer(self.two_opt_move(place, skipped));
                }
            }
            return best;
        }
        for a in Deadline.watch(self.listed()).filter(|_| self.near_count > 0) {
            let around = (self.size - 3..=self.size + 3)
                .step_by(2)
                .map(|steps| self.order.cities[(self.order.place(a) + steps) % self.size]);
            let at_a =
                self.longer_edge(a) + around.map(|city| self.longer_edge(city)).fold(0, Cost::max);
            for nth in 0..self.near_count {
                let Edge { to: c, length } = self.near_edge(a, nth);
                if length - at_a - self.longer_edge(c) <= least {
                    (0..DISTINCT_KINDS)
                        .for_each(|kind| least = offer(self.near_move(a, nth, kind)));
                }
            }
        }
        best
    }
}
