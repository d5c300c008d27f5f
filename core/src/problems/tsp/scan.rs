//! Looking at every move of a tour.

use super::moves::{DISTINCT_KINDS, KINDS};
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

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        let (tsp, [city, nth, kind]) = (self.tsp, self.next);
        Some(match tsp.plain {
            None => {
                self.next[0] += 1;
                tsp.wide_move(city as u64)
            }
            Some(Neighbourhood::Near) => {
                self.next = match [city, nth + 1, kind + 1] {
                    [_, _, kind] if kind < DISTINCT_KINDS => [city, nth, kind],
                    [_, nth, _] if nth < tsp.near_count => [city, nth, 0],
                    _ => [city + 1, 0, 0],
                };
                tsp.near_move(city as u32 + 1, nth, kind)
            }
            Some(Neighbourhood::TwoOpt) => {
                self.next = if city + 1 < tsp.size { [city + 1, nth, 0] } else { [0, nth + 1, 0] };
                tsp.two_opt_move(city, nth)
            }
        })
    }

    /// Plain loops find each city's near ones once for all the kinds of move.
    #[inline]
    fn fold<B, F: FnMut(B, Move) -> B>(mut self, mut so_far: B, mut visit: F) -> B {
        let tsp = self.tsp;
        if tsp.plain == Some(Neighbourhood::Near) && self.next == [0; 3] {
            for a in tsp.listed() {
                for edge in (0..tsp.near_count).map(|nth| tsp.near_edge(a, nth)) {
                    for &(count, forward, after) in &KINDS[..DISTINCT_KINDS] {
                        so_far = visit(so_far, tsp.join(a, edge, count.into(), forward, after));
                    }
                }
            }
        } else {
            for mv in &mut self {
                so_far = visit(so_far, mv);
            }
        }
        so_far
    }
}

struct Best {
    moves: Vec<Move>,
    least: Cost,
}

impl Best {
    #[inline]
    fn offer(&mut self, mv: Move) {
        if mv.delta < self.least {
            self.least = mv.delta;
            self.moves.clear();
        }
        if mv.delta == self.least {
            self.moves.push(mv);
        }
    }
}

impl Tsp {
    /// The best moves, in order. It passes over those whose removed edges are too short to win, which
    /// is nearly all of them while the tour has long ones.
    pub(super) fn best_moves(&self) -> Vec<Move> {
        let mut best = Best { moves: Vec::new(), least: Cost::MAX };
        if self.map.is_directed() || self.neighbours() == 0 {
            Deadline.watch(Scan::new(self)).for_each(|mv| best.offer(mv));
            return best.moves;
        }
        // Near the gap, a move may have another in its stead, of which nothing is known.
        let gap = self.map.gap().map(|gap| self.order.place(gap));
        let is_near_gap = |place| {
            gap.is_some_and(|gap| {
                !(6..self.size.saturating_sub(5)).contains(&self.order.gap(gap, place))
            })
        };
        if self.neighbourhood == Neighbourhood::TwoOpt {
            let all = self.neighbours() as usize;
            for skipped in (0..all.div_ceil(self.size))
                .take_while(|nth| nth % 16 < 15 || !Deadline.has_passed())
            {
                for place in 0..self.size.min(all - skipped * self.size) {
                    if gap.is_some()
                        && (is_near_gap(place)
                            || is_near_gap(self.order.step(place, 2 + skipped, true)))
                    {
                        best.offer(self.wide_move((skipped * self.size + place) as u64));
                    } else if !self.two_opt_exceeds(place, skipped, best.least) {
                        best.offer(self.two_opt_move(place, skipped));
                    }
                }
            }
            return best.moves;
        }
        let at = |a: u32| {
            let around = [self.size - 3, self.size - 1, 1, 3]
                .map(|steps| self.order.at(self.order.place(a) + steps));
            self.longer_edge(a)
                + around.map(|city| self.longer_edge(city)).into_iter().fold(0, Cost::max)
        };
        let near_moves = |best: &mut Best, a: u32, nth: usize, at_a: Cost| {
            let edge @ Edge { to: c, length } = self.near_edge(a, nth);
            if gap.is_some() && [a, c].into_iter().any(|city| is_near_gap(self.order.place(city))) {
                (0..DISTINCT_KINDS).for_each(|kind| best.offer(self.legal_near_move(a, nth, kind)));
            } else if length - at_a - self.longer_edge(c) <= best.least {
                for &(count, forward, after) in &KINDS[..DISTINCT_KINDS] {
                    best.offer(self.join(a, edge, count.into(), forward, after));
                }
            }
        };
        for a in Deadline.watch(self.listed()).filter(|_| self.near_count > 0) {
            let at_a = at(a);
            (0..self.near_count).for_each(|nth| near_moves(&mut best, a, nth, at_a));
        }
        for &pair in Deadline.watch(self.pairs().iter()) {
            match self.idle_city(pair) {
                Some(a) => near_moves(&mut best, a, 0, at(a)),
                None => (0..DISTINCT_KINDS).for_each(|kind| best.offer(self.pair_move(pair, kind))),
            }
        }
        best.moves
    }
}
