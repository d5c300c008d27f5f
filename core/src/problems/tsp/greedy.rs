//! The greedy tour: take the shortest edges that leave it possible to finish.

use super::forest::Forest;
use super::map::Map;
use super::{directed, near};

pub(super) fn route(map: &Map) -> Vec<u32> {
    let mut stops = if map.is_directed() { directed::nearest_first(map) } else { path(map) };
    map.fix_ends(&mut stops);
    stops
}

/// Only edges between near cities are tried, first among all and then among the ends that are left.
fn path(map: &Map) -> Vec<u32> {
    let (mut beside, mut paths) = (vec![[0_u32; 2]; map.size + 1], Forest::new(map.size));
    let mut ends: Vec<_> = (1..=map.size as u32).collect();
    let mut missing = map.size - 1;
    while missing > 0 {
        let mut edges = Vec::new();
        near::find(map, &ends, |a, near| {
            edges.extend(near.iter().map(|b| (map.distance(a, b), a, b)))
        });
        edges.sort_unstable();
        for (_, a, b) in edges {
            if beside[a as usize][1] == 0 && beside[b as usize][1] == 0 && paths.join(a, b, 0.0) {
                beside[a as usize] = [b, beside[a as usize][0]];
                beside[b as usize] = [a, beside[b as usize][0]];
                missing -= 1;
            }
        }
        ends.retain(|&city| beside[city as usize][1] == 0);
    }
    let onward = |&(from, city): &(u32, u32)| {
        beside[city as usize]
            .into_iter()
            .find(|&next| next != from && next != 0)
            .map(|next| (city, next))
    };
    std::iter::successors(Some((0, ends[0])), onward).map(|(_, city)| city).collect()
}
