//! Cities that crowd together, such as the stops at one address.
//!
//! Their near lists hold little but each other, and the long edges that matter end at whichever of them
//! the tour happens to enter and leave by. So a crowd counts as one site as well, with near sites of
//! its own, and a move between sites looks along the tour for those ends.

use super::forest::Forest;
use super::map::{Map, Metric};
use super::near::{self, CLOSE, Near};
use super::order::Order;
use crate::Cost;

/// Fewer cities than this all have each other as near ones.
const MIN_CITIES: usize = 8;

/// The cities grouped into sites at one scale.
#[derive(Debug)]
pub(super) struct Sites {
    /// Cities that are no further apart than this are of one site.
    pub reach: Cost,
    /// Each city's site, or none for 0 and the gap.
    of: Vec<u32>,
    /// The next city of the same site, round and round.
    next: Vec<u32>,
    pub all: Vec<Site>,
}

#[derive(Debug)]
pub(super) struct Site {
    pub first: u32,
    pub size: u32,
    /// The first cities of the near sites.
    pub near: Near,
}

/// The scales at which cities crowd, the widest first. Most instances have none.
///
/// A site is what short edges of a spanning tree join. At the widest scale those are a fifth of the
/// tree's long ones, and a scale counts only if it has many cities in tight groups.
pub(super) fn find(map: &Map, near: &[Near]) -> Vec<Sites> {
    let mut tree = spanning_tree(map, near);
    // A matrix may add the same to every way, such as the time of a call.
    let base = tree.first().filter(|_| map.metric == Metric::Matrix).map_or(0, |edge| edge.0);
    tree.iter_mut().for_each(|edge| edge.0 -= base);
    let joined = |reach: Cost| {
        let short = &tree[..tree.partition_point(|edge| edge.0 <= reach)];
        let mut forest = Forest::new(map.size);
        short.iter().for_each(|&(_, a, b)| _ = forest.join(a, b, 0.0));
        (forest, map.size - short.len())
    };
    // The long edges make up a tenth of the tree.
    let mut left = tree.iter().map(|edge| edge.0).sum::<Cost>() / 10;
    let long = tree.iter().rev().map(|edge| edge.0).find(|&length| {
        left -= length;
        left < 0
    });
    let widest = long.filter(|_| map.size >= MIN_CITIES).map(|long| long / 5);
    let mut scales: Vec<Sites> = Vec::new();
    for reach in std::iter::successors(widest, |&reach| (reach > 0).then_some(reach / 8)) {
        let (tight, _) = joined(reach / 3);
        let crowded = (1..=map.size as u32).filter(|&city| tight.size(city) >= 3).count();
        if 7 * crowded < map.size {
            break;
        }
        let (forest, count) = joined(reach);
        if scales.last().is_none_or(|wider| count >= 2 * wider.all.len()) {
            scales.push(Sites::new(map, forest, base + reach));
        }
    }
    scales
}

/// The shortest forest of near edges, shortest first.
fn spanning_tree(map: &Map, near: &[Near]) -> Vec<(Cost, u32, u32)> {
    let mut edges = Vec::new();
    for (a, listed) in (0..).zip(near) {
        let is_new = |b: u32| a < b || !near[b as usize].cities[..CLOSE].contains(&a);
        let listed = listed.iter().zip(listed.distances).filter(|&(b, _)| is_new(b));
        edges.extend(listed.map(|(b, length)| (length, a, b)));
    }
    edges.sort_unstable();
    let mut forest = Forest::new(map.size);
    edges.retain(|&(_, a, b)| forest.join(a, b, 0.0));
    edges
}

impl Sites {
    fn new(map: &Map, mut forest: Forest, reach: Cost) -> Self {
        let mut all = Vec::new();
        // Near lists may have left one crowd in several parts, which meet once each has only one city.
        loop {
            let firsts: Vec<_> =
                (1..=map.size as u32).filter(|&city| forest.root(city) == city).collect();
            all.clear();
            near::find(map, &firsts, |first, near| {
                all.push(Site { first, size: forest.size(first), near })
            });
            let mut is_settled = true;
            for Site { first, near, .. } in &all {
                for (other, _) in
                    near.iter().zip(near.distances).filter(|&(_, length)| length <= reach)
                {
                    is_settled &= !forest.join(*first, other, 0.0);
                }
            }
            if is_settled {
                break;
            }
        }
        let (mut of, mut next) =
            (vec![u32::MAX; map.cities() + 1], (0..=map.size as u32).collect::<Vec<_>>());
        (0..).zip(&all).for_each(|(nth, site)| of[site.first as usize] = nth);
        for city in 1..=map.size {
            let first = forest.root(city as u32) as usize;
            of[city] = of[first];
            next.swap(city, first);
        }
        Self { reach, of, next, all }
    }

    #[inline]
    pub fn site(&self, city: u32) -> Option<&Site> {
        self.all.get(self.of[city as usize] as usize)
    }

    #[inline]
    pub fn holds_both(&self, a: u32, b: u32) -> bool {
        self.of[a as usize] == self.of[b as usize]
    }

    /// How many steps from a place the tour leaves its site. If the tour comes back soon, that may be
    /// the end of a later visit.
    #[inline]
    pub fn steps_within(&self, order: &Order, place: usize, forward: bool) -> usize {
        let site_at = |steps| self.of[order.cities[order.step(place, steps, forward)] as usize];
        let (site, size) = (site_at(0), order.cities.len());
        let (mut inside, mut outside) = (0, 1);
        while outside < size && site_at(outside) == site {
            (inside, outside) = (outside, size.min(2 * outside));
        }
        while outside - inside > 1 {
            let middle = inside.midpoint(outside);
            *(if site_at(middle) == site { &mut inside } else { &mut outside }) = middle;
        }
        inside
    }

    /// The cities in so many visits to sites, from a place on.
    #[inline]
    pub fn span(&self, order: &Order, place: usize, visits: usize, forward: bool) -> usize {
        (0..visits).fold(0, |count, _| {
            let next = order.step(place, count, forward);
            order.cities.len().min(count + 1 + self.steps_within(order, next, forward))
        })
    }

    /// The city by which the tour leaves the site of `city`.
    #[inline]
    pub fn gate(&self, order: &Order, city: u32, forward: bool) -> u32 {
        let place = order.place(city);
        order.cities[order.step(place, self.steps_within(order, place, forward), forward)]
    }

    /// A city of the same site that the tour comes to in another visit, if one is soon found.
    pub fn other_visit(&self, order: &Order, city: u32) -> Option<u32> {
        let [first, last] =
            [false, true].map(|forward| order.place(self.gate(order, city, forward)));
        let (length, size) = (order.gap(first, last) + 1, self.site(city)?.size as usize);
        let mut others = self.round_from(city).take(if length == size { 0 } else { size.min(64) });
        others.find(|&other| order.gap(first, order.place(other)) >= length)
    }

    fn round_from(&self, city: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(city), |&city| Some(self.next[city as usize]))
    }

    /// The pairs of cities that moves join: each site with near ones, and with itself, since the tour
    /// may come to it twice.
    pub fn pairs(&self, near_sites: usize) -> impl Iterator<Item = [u32; 2]> {
        let outward = self.all.iter().flat_map(move |site| {
            self.round_from(site.first).zip(site.near.iter().take(near_sites)).map(Into::into)
        });
        let inward = (0..).zip(&self.next).filter(|&(city, &next)| city != next);
        outward.chain(inward.map(|(city, &next)| [city, next]))
    }
}
