//! Tours whose ways are not the same in both directions. Their moves exchange two parts that follow
//! each other, which reverses nothing, or else pay for what they reverse.

use super::map::Map;
use super::sites::Sites;
use super::{Move, Tsp};
use crate::Cost;
use crate::problem::{Candidates, Edge};

/// The candidates for the way out of each city, and for the way into it.
type Ways = [Vec<Candidates>; 2];

/// A near move reverses no more cities than this, since each adds to the time of an eval.
const MAX_REVERSED: usize = 30;

/// The candidates for the way out of each city, and those for the way into it.
pub(super) fn candidates(map: &Map) -> Ways {
    let cities = map.cities();
    let [first, last] = map.ends();
    let is_possible = |from: u32, to: u32| {
        from != to
            && first.is_none_or(|first| (Some(from) == map.gap()) == (to == first))
            && last.is_none_or(|last| (from == last) == (Some(to) == map.gap()))
    };
    // Shows `visit` each way as its side's city, the other city and its penalised length.
    let each_way = |all: &mut Ways, visit: &mut dyn FnMut(&mut Ways, u32, &[Cost])| {
        let mut row = Vec::new();
        for from in 1..=cities as u32 {
            let penalty = all[0][from as usize].penalty;
            row.clear();
            row.extend((0..).zip(&all[1]).map(|(to, into)| {
                match to > 0 && is_possible(from, to) {
                    true => map.distance(from, to) + penalty + into.penalty,
                    false => Cost::MAX,
                }
            }));
            visit(all, from, &row);
        }
    };
    let none = Candidates { penalty: 0, edges: [Edge { to: 0, length: Cost::MAX }; _] };
    let mut all = [(); 2].map(|()| vec![none; cities + 1]);
    // A city that is far from all is as much on the way as any other. So penalties bring 0 between the
    // two shortest ways out of each city, and between those into it.
    for _ in 0..(50_000_000 / (cities * cities)).clamp(2, 20) {
        let mut columns = vec![Shortest::NONE; cities + 1];
        each_way(&mut all, &mut |all, from, row| {
            let middle = row.iter().fold(Shortest::NONE, |two, &length| two.with(length)).middle();
            all[0][from as usize].penalty -= middle;
            for (two, &length) in
                columns.iter_mut().zip(row).filter(|(_, length)| **length < Cost::MAX)
            {
                *two = two.with(length - middle);
            }
        });
        all[1].iter_mut().zip(columns).for_each(|(into, two)| into.penalty -= two.middle());
    }
    each_way(&mut all, &mut |all, from, row| {
        for (to, &length) in (0..).zip(row) {
            offer(&mut all[0][from as usize], from, Edge { to, length });
            offer(&mut all[1][to as usize], to, Edge { to: from, length });
        }
    });
    all
}

/// The two shortest lengths so far.
#[derive(Clone, Copy)]
struct Shortest(Cost, Cost);

impl Shortest {
    const NONE: Self = Self(Cost::MAX, Cost::MAX);

    fn with(self, length: Cost) -> Self {
        Self(self.0.min(length), self.1.min(self.0.max(length)))
    }

    fn middle(self) -> Cost {
        match self {
            Self(Cost::MAX, _) => 0,
            Self(only, Cost::MAX) => only,
            Self(least, next) => least.midpoint(next),
        }
    }
}

/// Ties go to the nearest number, so that not all cities choose the same few.
#[inline]
fn offer(own: &mut Candidates, city: u32, edge: Edge) {
    let rank = |edge: &Edge| (edge.length, edge.to.abs_diff(city));
    if let [.., last] = &mut own.edges
        && edge.length < Cost::MAX
        && rank(&edge) < rank(last)
    {
        *last = edge;
        own.edges.sort_by_key(rank);
    }
}

/// The tour that always goes on to the nearest stop that is left.
pub(super) fn nearest_first(map: &Map) -> Vec<u32> {
    let mut tour: Vec<_> = (1..=map.size as u32).collect();
    for place in 1..map.size {
        let nearest =
            (place..map.size).min_by_key(|&other| map.distance(tour[place - 1], tour[other]));
        tour.swap(place, nearest.unwrap_or(place));
    }
    tour
}

impl Tsp {
    /// The move of a kind that has `a` followed by near one `nth`, if there is one.
    pub(super) fn directed_move(&self, a: u32, nth: usize, kind: usize) -> Option<Move> {
        let (order, [out, into]) = (&self.order, self.ways());
        let [b, before] = self.edges[a as usize].map(|edge| edge.to);
        let near = &out[a as usize].edges;
        let c = Some(near[if near[nth].to == b { self.near_count } else { nth }].to)
            .filter(|&c| c != 0)?;
        let (d, start) = (self.edges[c as usize][1].to, order.place(c));
        // The cities from c on to before a, of which the first so many come to follow a.
        let most = order.gap(start, order.place(a));
        let ending_at = |edges: &[Edge], rank: usize, is_last: bool| {
            let cities = edges.iter().map(|edge| edge.to).take_while(|&city| city != 0);
            self.count_to(cities, [a, c], is_last, rank)
        };
        let reverses = (2..=MAX_REVERSED).contains(&(self.size - most)) && most > 1;
        let count = match kind {
            0 | 1 => Some(kind + 1),
            2 | 3 => most.checked_sub(kind - 2),
            4..7 => ending_at(&out[d as usize].edges, kind - 4, false),
            7..10 => ending_at(&into[b as usize].edges, kind - 7, true),
            10 if reverses => return Some(self.reversal([a, b, c, order.at(start + 1)])),
            11 if reverses => return Some(self.reversal([before, a, d, c])),
            _ => None,
        };
        Some(self.follow([a, c], count.unwrap_or(kind - kind.min(3))))
    }

    /// The same from where the tour leaves one site to where it enters another. It moves whole visits.
    pub(super) fn directed_site_move(
        &self,
        sites: &Sites,
        [a, c]: [u32; 2],
        kind: usize,
    ) -> Option<Move> {
        let order = &self.order;
        let (a, c) = (sites.gate(order, a, true), sites.gate(order, c, false));
        let (b, d) = (self.edges[a as usize][0].to, self.edges[c as usize][1].to);
        let ending_near = |city: u32, is_last: bool| {
            let gates =
                sites.site(city)?.near.iter().map(|other| sites.gate(order, other, is_last));
            self.count_to(gates, [a, c], is_last, kind % 3)
        };
        let visits = |city, forward| sites.span(order, order.place(city), kind % 3 + 1, forward);
        let count = match kind / 3 {
            0 => None,
            1 => (order.gap(order.place(c), order.place(a)) + 1).checked_sub(visits(a, false)),
            2 => ending_near(d, false),
            _ => ending_near(b, true),
        };
        (c != a && c != b).then(|| self.follow([a, c], count.unwrap_or_else(|| visits(c, true))))
    }

    /// How many cities lie from `c` up to one of `ends`, which `is_last` of them or else follows them.
    /// Of the ends that leave `a` out, it takes that of a `rank`.
    fn count_to(
        &self,
        ends: impl Iterator<Item = u32>,
        [a, c]: [u32; 2],
        is_last: bool,
        rank: usize,
    ) -> Option<usize> {
        let from_c = |city| self.order.gap(self.order.place(c), self.order.place(city));
        let counts = ends.map(|end| from_c(end) + usize::from(is_last));
        counts.filter(|count| (1..=from_c(a)).contains(count)).nth(rank)
    }

    /// The move that has `a` followed by so many cities from `c` on, as far as they leave `a` out.
    fn follow(&self, [a, c]: [u32; 2], count: usize) -> Move {
        let (order, start) = (&self.order, self.order.place(c));
        let end = start + count.clamp(1, order.gap(start, order.place(a)));
        let (b, d) = (self.edges[a as usize][0].to, self.edges[c as usize][1].to);
        self.swap([c, d, a, b, order.at(end - 1), order.at(end)])
    }

    /// The move from b a…e f and c d, in the tour's direction, to b f and c a…e d.
    pub(super) fn swap(&self, cities @ [a, b, c, d, e, f]: [u32; 6]) -> Move {
        let sum = |ways: [[u32; 2]; 3]| {
            ways.map(|[from, to]| self.map.distance(from, to)).iter().sum::<Cost>()
        };
        Move { cities, delta: sum([[b, f], [c, a], [e, d]]) - sum([[b, a], [e, f], [c, d]]) }
    }

    /// The move from a b…c d to a c…b d.
    pub(super) fn reversal(&self, [a, b, c, d]: [u32; 4]) -> Move {
        let (distance, start) = (|from, to| self.map.distance(from, to), self.order.place(b));
        let turned = (start..start + self.order.gap(start, self.order.place(c))).map(|place| {
            let city = self.order.at(place);
            let Edge { to, length } = self.edges[city as usize][0];
            // A fixed edge cannot be turned round, and makes the move look as bad as cutting it.
            distance(to, city) - length
        });
        let delta = turned.sum::<Cost>() + distance(a, c) + distance(b, d)
            - distance(a, b)
            - distance(c, d);
        Move { cities: [a, b, c, d, b, b], delta }
    }

    pub(super) fn make_directed(&mut self, mv: Move) {
        let [a, b, c, d, e, _] = mv.cities;
        if mv.is_two_opt() {
            let count = self.order.gap(self.order.place(a), self.order.place(d));
            self.order.reverse_places(self.order.place(b), count - 1);
            let start = self.order.place(a);
            (0..count).for_each(|steps| self.link(self.order.step(start, steps, true)));
        } else {
            self.order.shift(a, e, c, false);
            [b, c, e].into_iter().for_each(|city| self.link(self.order.place(city)));
        }
    }
}
