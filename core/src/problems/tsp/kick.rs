//! The kick of an iterated search.

use super::{Move, Tsp};
use crate::problem::Tour;
use crate::random::{Stream, index};

impl Tsp {
    /// A double bridge, which turns parts B C D of the tour into D C B. No chain of exchanges can undo
    /// it in one go. The parts are of any scale up to a thousand cities, and often end at long edges,
    /// which are few but matter most.
    pub(super) fn double_bridge(&self, rng: &mut Stream, moves: &mut Vec<Move>) {
        let (start, most) = (index(rng, self.size), (self.size / 4).min(1000));
        let window = (most >> index(rng, 5)).max(most.min(20));
        let tries = 1 << index(rng, 5);
        // Within a site, a cut changes little that matters.
        let scale = self
            .is_crowded()
            .then(|| self.scales().get(index(rng, 2 * self.scales().len() + 1) / 2))
            .flatten();
        let cuts @ [[a, b], [c, d], [e, f], [g, h]] = [0, 1, 2, 3].map(|part| {
            let places = (0..tries)
                .map(|_| self.order.step(start, part * window + index(rng, window), true));
            let edges = places.map(|place| [self.order.at(place), self.order.at(place + 1)]);
            let [from, _] =
                edges.max_by_key(|&[from, to]| self.length(from, to)).unwrap_or_default();
            let place = self.order.place(from);
            let room = window - 1 - self.order.gap(start, place) % window;
            let steps =
                scale.map_or(0, |sites| sites.steps_within(&self.order, place, true).min(room));
            let place = self.order.step(place, steps, true);
            [self.order.at(place), self.order.at(place + 1)]
        });
        if cuts.into_iter().any(|edge| self.map.is_fixed(edge)) {
            return;
        } else if self.map.is_directed() {
            return moves
                .extend([[b, a, g, h, c, d], [d, a, g, b, e, f]].map(|cities| self.swap(cities)));
        }
        // Reverse the three together, and then each again. A part of one city needs no reversing.
        let reversals = [[a, b, g, h], [a, g, f, e], [g, e, d, c], [e, c, b, h]];
        let changes = reversals.into_iter().filter(|&[w, x, y, z]| x != y && w != z);
        moves.extend(changes.map(|cities| self.exchange(cities)));
    }
}
