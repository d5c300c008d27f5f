//! The moves of a tour: which there are, what each gains, and how it is made.

use std::hint::select_unpredictable;

use super::Tsp;
use super::near::CLOSE;
use crate::problem::{Edge, Tour};
use crate::random::Draw;
use crate::{Cost, keywords};

keywords! {
    /// Which tours are a tour's neighbours.
    #[derive(Default)]
    pub enum Neighbourhood {
        /// The 2-opt moves, and the moves of one to three cities, that join a city to a near one.
        #[default]
        Near = "near",
        /// The 2-opt moves of every pair of edges.
        TwoOpt = "2-opt",
    }
}

/// A 2-opt move, or the move of a few cities in a row to another place in the tour.
///
/// In a path, `[a, b, c, d]` replaces the edges a–b and c–d by a–c and b–d. `[a, b, c, d, e, f]` takes
/// the cities from a to e out from between b and f, and puts them between c and d, with a beside c.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// A 2-opt move has b for e and f, so that one formula fits both kinds.
    pub(super) cities: [u32; 6],
    pub(super) delta: Cost,
}

impl Move {
    pub(super) fn is_two_opt(self) -> bool {
        self.cities[4] == self.cities[1]
    }

    pub(super) fn undo(self) -> Self {
        let [a, b, c, d, e, f] = self.cities;
        let cities = if self.is_two_opt() { [a, c, b, d, c, c] } else { [a, c, b, f, e, d] };
        Self { cities, delta: -self.delta }
    }

    pub(super) fn added(self) -> impl Iterator<Item = [u32; 2]> {
        let [a, b, c, d, e, f] = self.cities;
        [[a, c], [e, d], [b, f]].into_iter().take(3 - usize::from(self.is_two_opt()))
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cities[..if self.is_two_opt() { 4 } else { 6 }].serialize(serializer)
    }
}

/// Stands for the length of an edge that holds an end of a route in place. No gain makes up for removing
/// it, and no cost counts it.
pub(super) const FIXED: Cost = -1 << 58;

/// The near cities that moves use. Two more stand in for any that are beside the city already.
pub(super) const NEAR: usize = 5;
pub(super) const DISTINCT_KINDS: usize = 12;

/// The ways to join a city to a near one: how many cities move, with 0 for a 2-opt move, whether they
/// run forward from the city, and whether they land after the near one.
#[rustfmt::skip]
pub(super) const KINDS: [(u8, bool, bool); 18] = [
    (0, true, false), (0, false, true), (1, true, false), (1, true, true),
    (2, true, false), (2, true, true), (2, false, false), (2, false, true),
    (3, true, false), (3, true, true), (3, false, false), (3, false, true),
    // Annealing does better if it draws the 2-opt moves more often.
    (0, true, false), (0, false, true), (0, true, false), (0, false, true), (0, true, false), (0, false, true),
];

impl Tsp {
    /// The edge from a city to near one `nth`, or to its stand-in if the tour has that edge.
    #[inline(always)]
    pub(super) fn near_edge(&self, a: u32, nth: usize) -> Edge {
        let (near, spare) = (&self.near[a as usize], self.near_count);
        let [Edge { to: one, .. }, Edge { to: other, .. }] = *self.edges(a);
        let is_beside =
            |nth: usize| (near.cities[nth % CLOSE] == one) | (near.cities[nth % CLOSE] == other);
        let stand_in = usize::from(near.cities[nth % CLOSE] == one.max(other));
        let stand_in = spare + (stand_in ^ usize::from(is_beside(spare + stand_in)));
        let nth = select_unpredictable(is_beside(nth), stand_in, nth) % CLOSE;
        Edge { to: near.cities[nth], length: near.distances[nth] }
    }

    /// The move of a kind that adds that edge.
    #[inline(always)]
    pub(super) fn near_move(&self, a: u32, nth: usize, kind: usize) -> Move {
        let (count, forward, after) = KINDS[kind];
        self.join(a, self.near_edge(a, nth), count.into(), forward, after)
    }

    /// The move that adds a new edge, in a way that [`KINDS`] describes. Nothing in it is a branch,
    /// since a random one could not be predicted.
    #[inline(always)]
    pub(super) fn join(
        &self,
        a: u32,
        edge: Edge,
        count: usize,
        forward: bool,
        after: bool,
    ) -> Move {
        let (order, Edge { to: c, length }) = (&self.order, edge);
        let (from, to) = (order.place(a), order.place(c));
        let ahead = order.gap(from, to);
        let room = select_unpredictable(forward, ahead, self.size - ahead) - 1;
        let count = select_unpredictable(room < count, room, count);
        let before = order.step(from, 1, !forward);
        let (b, d) = (order.cities[before], order.cities[order.step(to, 1, after)]);
        let e = order.cities[order.step(before, count, forward)];
        let f = order.cities[order.step(before, count + usize::from(count > 0), forward)];
        let closing = select_unpredictable(count > 0, self.distance(b, f) - self.length(e, f), 0);
        let delta = length + self.distance(e, d) + closing - self.length(a, b) - self.length(c, d);
        Move { cities: [a, b, c, d, e, f], delta }
    }

    /// A uniform pair of edges, as `two_opt_move` takes it. A pair can be named from either of its edges,
    /// so a draw past the middle is named from the other.
    #[inline(always)]
    pub(super) fn random_edge_pair(&self, draw: &mut Draw) -> (usize, usize) {
        let place = draw.below(self.size as u64) as usize;
        let skipped = draw.below(self.size as u64 - 3) as usize;
        let (other, back) = (self.order.step(place, 2 + skipped, true), self.size - 4 - skipped);
        let is_nearer = (back < skipped) | (back == skipped) & (other < place);
        (select_unpredictable(is_nearer, other, place), back.min(skipped))
    }

    /// Whether one new edge alone shows that such a move adds more than `most`, as it nearly always does.
    #[inline(always)]
    pub(super) fn two_opt_exceeds(&self, place: usize, skipped: usize, most: Cost) -> bool {
        let (a, c) = (self.order.at(place), self.order.at(place + 2 + skipped));
        self.map.is_further(a, c, most.saturating_add(self.longer_edge(a) + self.longer_edge(c)))
    }

    #[inline(always)]
    pub(super) fn longer_edge(&self, city: u32) -> Cost {
        self.edges(city)[0].length.max(self.edges(city)[1].length)
    }

    /// The 2-opt move of the edge that starts at a place and of the one `2 + skipped` further on.
    #[inline(always)]
    pub(super) fn two_opt_move(&self, place: usize, skipped: usize) -> Move {
        let other = self.order.step(place, 2 + skipped, true);
        let (a, b) = (self.order.at(place), self.order.at(place + 1));
        let (c, d) = (self.order.at(other), self.order.at(other + 1));
        self.two_opt([a, b, c, d], self.length(a, b) + self.length(c, d))
    }

    #[inline(always)]
    pub(super) fn two_opt(&self, [a, b, c, d]: [u32; 4], removed: Cost) -> Move {
        Move {
            cities: [a, b, c, d, b, b],
            delta: self.distance(a, c) + self.distance(b, d) - removed,
        }
    }

    /// The length of an edge of the tour.
    #[inline(always)]
    pub(super) fn length(&self, a: u32, b: u32) -> Cost {
        let edges = self.edges(a);
        edges[usize::from(edges[0].to != b)].length
    }

    pub(super) fn make(&mut self, mv: Move) {
        if self.map.is_directed() {
            return self.make_directed(mv);
        }
        let [a, b, c, d, e, f] = mv.cities;
        let forward = self.order.follows(b, a);
        if mv.is_two_opt() {
            if forward {
                self.order.reverse(a, d)
            } else {
                self.order.reverse(b, c)
            }
            self.relink([a, b], [c, d]);
            self.relink([b, a], [d, c]);
        } else {
            let (first, last) = if forward { (a, e) } else { (e, a) };
            let after = self.order.follows(c, d);
            self.order.shift(first, last, if after { c } else { d }, after != forward);
            self.relink([b, a], [f, e]);
            self.relink([a, b], [c, d]);
            self.relink([e, f], [d, c]);
        }
    }

    /// Joins two cities, each in place of its edge to the one that it is listed with.
    #[inline(always)]
    fn relink(&mut self, one: [u32; 2], other: [u32; 2]) {
        let length = self.distance(one[0], other[0]);
        for ([city, old], to) in [(one, other[0]), (other, one[0])] {
            let edges = &mut self.edges[city as usize];
            edges[usize::from(edges[0].to != old)] = Edge { to, length };
        }
    }
}
