//! The moves of an instance that has open ends, one-way distances or crowded sites. They are kept out
//! of the way of the plain ones, which most instances need alone.

use super::moves::{DISTINCT_KINDS, FIXED, KINDS, NEAR};
use super::{Move, Neighbourhood, Tsp};
use crate::Problem;
use crate::problem::{Edge, Tour};
use crate::random::Draw;

/// Two cities that moves join, beyond each city's near ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    cities: [u32; 2],
    /// The scale at which each stands for its site, if it does.
    scale: Option<u8>,
}

impl Tsp {
    pub(super) fn pairs(&self) -> &[Pair] {
        self.derived.pairs.get_or_init(|| {
            let ends =
                self.map.gap().filter(|_| self.map.ends()[1].is_none() && !self.map.is_directed());
            let ends = ends.into_iter().flat_map(|gap| self.listed().map(move |stop| [gap, stop]));
            let mut pairs: Vec<_> = ends.map(|cities| Pair { cities, scale: None }).collect();
            for (scale, sites) in (0..).zip(self.scales()) {
                pairs.extend(sites.pairs(NEAR).map(|cities| Pair { cities, scale: Some(scale) }));
            }
            pairs
        })
    }

    /// The cities that are paired with their near ones. Only a directed tour's gap has any.
    #[inline]
    fn paired_cities(&self) -> usize {
        if self.map.is_directed() { self.size } else { self.map.size }
    }

    #[inline(never)]
    pub(super) fn count_neighbours(&self) -> u64 {
        let (size, directions) = (self.size, 1 + usize::from(self.map.is_directed()));
        let fixed = self.map.ends().iter().flatten().count();
        match self.neighbourhood {
            _ if self.map.size < fixed + 2 || size + directions < 5 => 0,
            Neighbourhood::Near => {
                (self.paired_cities() * self.near_count + self.pairs().len()) as u64
                    * DISTINCT_KINDS as u64
            }
            Neighbourhood::TwoOpt => {
                (size as u64 * (size as u64 - 3) * directions as u64 / 2).max(1)
            }
        }
    }

    #[inline(never)]
    pub(super) fn wide_move(&self, n: u64) -> Move {
        let (size, kinds) = (self.size as u64, DISTINCT_KINDS as u64);
        if self.neighbourhood == Neighbourhood::Near {
            let (nth, kind) = ((n / kinds) as usize, (n % kinds) as usize);
            return match nth.checked_sub(self.paired_cities() * self.near_count) {
                Some(nth) => self.pair_move(self.pairs()[nth], kind),
                None => self.legal_near_move(
                    (nth / self.near_count) as u32 + 1,
                    nth % self.near_count,
                    kind,
                ),
            };
        }
        let (place, skipped) = ((n % size) as usize, (n / size) as usize);
        let mv = (size > 3).then(|| match self.two_opt_move(place, skipped) {
            Move { cities: [a, b, c, d, ..], .. } if self.map.is_directed() => {
                self.reversal([a, b, c, d])
            }
            mv => mv,
        });
        self.legal(mv, place)
    }

    /// It hands back the draw, so that a caller's own can stay in a register.
    #[inline(never)]
    pub(super) fn wide_random_move(&self, mut draw: Draw) -> (Move, Draw) {
        let count = self.neighbours();
        if self.neighbourhood == Neighbourhood::TwoOpt {
            return (self.wide_move(draw.below(count)), draw);
        }
        let kinds = if self.map.is_directed() { DISTINCT_KINDS } else { KINDS.len() };
        let (nth, kind) =
            (draw.below(count / DISTINCT_KINDS as u64) as usize, draw.below(kinds as u64) as usize);
        let mv = match nth.checked_sub(self.paired_cities() * self.near_count) {
            Some(nth) => self.pair_move(self.pairs()[nth], kind),
            None => self.legal_near_move(
                (nth / self.near_count) as u32 + 1,
                nth % self.near_count,
                kind,
            ),
        };
        (mv, draw)
    }

    pub(super) fn legal_near_move(&self, a: u32, nth: usize, kind: usize) -> Move {
        let mv = match self.map.is_directed() {
            true => self.directed_move(a, nth, kind),
            false => Some(self.near_move(a, nth, kind)),
        };
        self.legal(mv, a as usize + nth + kind)
    }

    /// A pair within one visit to a site has nothing to join. The first near one of this city stands in.
    pub(super) fn idle_city(&self, Pair { cities: [a, c], scale }: Pair) -> Option<u32> {
        let (sites, order) = (&self.scales()[usize::from(scale?)], &self.order);
        (sites.holds_both(a, c) && sites.gate(order, a, true) == sites.gate(order, c, true))
            .then_some(a)
    }

    pub(super) fn pair_move(&self, pair: Pair, kind: usize) -> Move {
        match self.idle_city(pair) {
            Some(a) => self.legal_near_move(a, 0, kind),
            None => self.legal(self.far_move(pair, kind), pair.cities[1] as usize + kind),
        }
    }

    /// Joins the cities, or the ends of the tour's visits to their sites, and then moves whole visits.
    fn far_move(&self, Pair { cities: [mut a, mut c], scale }: Pair, kind: usize) -> Option<Move> {
        let (order, (count, forward, after)) = (&self.order, KINDS[kind]);
        let mut count = usize::from(count);
        if let Some(sites) = scale.map(|scale| &self.scales()[usize::from(scale)]) {
            if self.map.is_directed() {
                return self.directed_site_move(sites, [a, c], kind);
            }
            (a, c) = (sites.gate(order, a, !forward), sites.gate(order, c, after));
            count = sites.span(order, order.place(a), count, forward);
        }
        let is_new = (2..self.size - 1).contains(&order.gap(order.place(a), order.place(c)));
        is_new.then(|| {
            self.join(a, Edge { to: c, length: self.distance(a, c) }, count, forward, after)
        })
    }

    /// Where there is no move, or it would break an end of the route, two stops near a place swap instead.
    #[inline(always)]
    fn legal(&self, mv: Option<Move>, place: usize) -> Move {
        let cuts_end = |mv: &Move| {
            self.map.ends()[0].is_some() && mv.undo().added().any(|edge| self.map.is_fixed(edge))
        };
        match mv {
            Some(mv) if mv.delta < -FIXED / 2 && !(self.map.is_directed() && cuts_end(&mv)) => mv,
            _ => self.free_swap(place),
        }
    }

    #[inline(never)]
    fn free_swap(&self, place: usize) -> Move {
        let around =
            |place| [0, 1, 2, 3].map(|steps| self.order.cities[(place + steps) % self.size]);
        let is_free = |&[b, a, c, d]: &[u32; 4]| {
            ![[b, a], [a, c], [c, d]].into_iter().any(|edge| self.map.is_fixed(edge))
        };
        let [b, a, c, d] = (place..place + self.size).map(around).find(is_free).unwrap_or_default();
        self.swap([a, b, c, d, a, c])
    }
}
