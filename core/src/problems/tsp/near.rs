//! Each city's near ones: the nearest, and some in every direction, so that clusters are joined too.

use super::map::{Map, Metric};
use super::tree::Tree;
use crate::Cost;

/// The most near cities that are listed.
const LISTED: usize = 13;
/// The first so many are the nearest in each direction and the nearest of all.
pub(super) const CLOSE: usize = 8;

/// A city's near ones, the most useful first. Free places hold 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Near {
    pub cities: [u32; LISTED],
    pub distances: [Cost; CLOSE],
}

impl Near {
    fn new(map: &Map, city: u32, first: &[u32], nearest: &[u32], further: &[u32]) -> Self {
        let mut near = Self::default();
        let mut count = 0;
        for (cities, most) in [(first, CLOSE), (nearest, CLOSE), (further, LISTED)] {
            for &other in cities {
                if count < most && !near.cities.contains(&other) {
                    near.cities[count] = other;
                    count += 1;
                }
            }
        }
        (0..count.min(CLOSE)).for_each(|n| near.distances[n] = map.apart(city, near.cities[n]));
        near
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.cities.iter().copied().take_while(|&city| city != 0)
    }
}

/// Tells `found` each of `cities` with its near ones among them.
pub(super) fn find(map: &Map, cities: &[u32], mut found: impl FnMut(u32, Near)) {
    if map.metric == Metric::Matrix {
        return cities.iter().for_each(|&city| found(city, in_matrix(map, city, cities)));
    }
    let tree = Tree::new(cities.iter().map(|&city| (map.projected(city), city)).collect());
    for (nth, &(_, city)) in tree.points.iter().enumerate() {
        let around = tree.around(nth);
        let [first, second] =
            [0, 1].map(|rank| around.by_quadrant.map(|nearest| nearest.0[rank].1));
        found(city, Near::new(map, city, &first, &around.nearest.0.map(|near| near.1), &second));
    }
}

/// A matrix has no directions. A city counts as lying behind another if it is nearer to that one.
fn in_matrix(map: &Map, city: u32, cities: &[u32]) -> Near {
    let others = cities.iter().filter(|&&other| other != city);
    let mut others: Vec<_> =
        others.map(|&other| (map.apart(city, other), city.abs_diff(other), other)).collect();
    let nearest = CLOSE.min(others.len());
    if nearest < others.len() {
        others.select_nth_unstable(nearest);
    }
    others[..nearest].sort_unstable();
    let nearest: Vec<_> = others[..nearest].iter().map(|other| other.2).collect();
    let mut in_sight = Vec::new();
    while let Some(&(_, _, next)) = others.iter().min().filter(|_| in_sight.len() < CLOSE) {
        in_sight.push(next);
        others.retain(|&(far, _, other)| other != next && map.apart(next, other) >= far.max(1));
    }
    let (first, further) = in_sight.split_at(in_sight.len().min(4));
    Near::new(map, city, first, &nearest, further)
}
