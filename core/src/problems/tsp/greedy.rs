//! The greedy tour: take the shortest edges that leave it possible to finish.

use super::forest::Forest;
use super::map::Map;
use super::sites::Sites;
use super::{directed, near};
use crate::Cost;

pub(super) fn route(map: &Map, scales: &[Sites]) -> Vec<u32> {
    let mut stops =
        if map.is_directed() { directed::nearest_first(map) } else { path(map, scales) };
    map.fix_ends(&mut stops);
    stops
}

/// Only edges between near cities are tried, first among all and then among the ends that are left.
/// Each site is finished first, since its inner cities hide the ends of others.
fn path(map: &Map, scales: &[Sites]) -> Vec<u32> {
    let (mut beside, mut paths) = (vec![[0_u32; 2]; map.size + 1], Forest::new(map.size));
    let mut ends: Vec<_> = (1..=map.size as u32).collect();
    let mut missing = map.size - 1;
    let mut reaches: Vec<_> = scales.iter().map(|sites| sites.reach).collect();
    while missing > 0 {
        let (reach, missed) = (reaches.last().copied().unwrap_or(Cost::MAX), missing);
        let mut edges = Vec::new();
        near::find(map, &ends, |a, near| {
            edges.extend(near.iter().map(|b| (map.distance(a, b), a, b)))
        });
        edges.retain(|edge| edge.0 <= reach);
        edges.sort_unstable();
        for (_, a, b) in edges {
            if beside[a as usize][1] == 0 && beside[b as usize][1] == 0 && paths.join(a, b, 0.0) {
                beside[a as usize] = [b, beside[a as usize][0]];
                beside[b as usize] = [a, beside[b as usize][0]];
                missing -= 1;
            }
        }
        reaches.pop_if(|_| missing == missed);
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
