//! The edges that Lin-Kernighan tries, chosen by Helsgaun's alpha-nearness.
//!
//! An edge is promising if a shortest spanning tree would grow little by having to use it. That tells
//! most once the tree is nearly a tour, so Held and Karp's ascent first puts a penalty on the cities
//! with too many edges in it.

use super::forest::Forest;
use super::map::Map;
use super::near::Near;
use crate::Cost;
use crate::problem::{Candidates, Edge};

struct Link {
    ends: [u32; 2],
    length: f32,
    penalised: f32,
}

/// The candidates of each city.
pub(super) fn choose(map: &Map, near: &[Near]) -> Vec<Candidates> {
    let mut links = Vec::new();
    for (a, listed) in (0..).zip(near) {
        let is_new = |&b: &u32| a < b || !near[b as usize].cities.contains(&a);
        let link = |b| Link { ends: [a, b], length: map.distance(a, b) as f32, penalised: 0.0 };
        links.extend(listed.iter().filter(is_new).map(link));
    }
    let (tree, mut penalties, mean_edge) = ascend(map.size, &mut links);
    // From here on the penalised length is the edge's alpha.
    for link in &mut links {
        link.penalised -= tree.longest_between(link.ends[0], link.ends[1]);
    }
    links.sort_by(|a, b| a.penalised.total_cmp(&b.penalised));

    // The gap is near every stop. Its penalty keeps chains with little gain from trying it.
    penalties.extend(map.gap().map(|_| 2.0 * mean_edge));
    let edges = [Edge { to: 0, length: Cost::MAX }; _];
    let mut all: Vec<_> = penalties
        .iter()
        .map(|penalty| Candidates { penalty: penalty.round() as Cost, edges })
        .collect();
    for &Link { ends: [a, b], .. } in &links {
        let length = map.distance(a, b) + all[a as usize].penalty + all[b as usize].penalty;
        for (from, to) in [(a, b), (b, a)] {
            if let Some(free) = all[from as usize].edges.iter_mut().find(|edge| edge.to == 0) {
                *free = Edge { to, length };
            }
        }
    }
    if let Some(gap) = map.gap().filter(|_| map.ends()[1].is_none()) {
        let penalty = all[gap as usize].penalty;
        for Candidates { penalty: own, edges: [.., last] } in &mut all[1..gap as usize] {
            *last = Edge { to: gap, length: *own + penalty };
        }
    }
    all.iter_mut().for_each(|own| own.edges.sort_by_key(|edge| edge.length));
    all
}

/// The shortest spanning tree under penalties that bring it close to a tour, those penalties, and the
/// tree's mean edge without them.
fn ascend(cities: usize, links: &mut [Link]) -> (Forest, Vec<f32>, f32) {
    let rounds = (2_000_000 / cities).clamp(1, 50);
    let shrink = libm::powf(0.05, 1.0 / rounds as f32);
    let (mut penalties, mut drifts) = (vec![0.0; cities + 1], vec![0.0; cities + 1]);
    let (mut tree, mut surplus, mean_edge) = span(links, &penalties);
    let mut step = 0.1 * mean_edge;
    for _ in 0..rounds {
        for ((penalty, drift), &surplus) in penalties.iter_mut().zip(&mut drifts).zip(&surplus) {
            *drift = 0.5 * (*drift + surplus);
            *penalty += step * *drift;
        }
        (tree, surplus, _) = span(links, &penalties);
        step *= shrink;
    }
    (tree, penalties, mean_edge)
}

/// The shortest spanning tree, each city's edges in it above two, and its mean edge.
fn span(links: &mut [Link], penalties: &[f32]) -> (Forest, Vec<f32>, f32) {
    for Link { ends: [a, b], length, penalised } in links.iter_mut() {
        *penalised = *length + penalties[*a as usize] + penalties[*b as usize];
    }
    // Any stable sort gives the same order.
    links.sort_by(|a, b| a.penalised.total_cmp(&b.penalised));
    let cities = penalties.len() - 1;
    let (mut tree, mut surplus, mut total) = (Forest::new(cities), vec![-2.0; cities + 1], 0.0);
    for link in links.iter() {
        if tree.join(link.ends[0], link.ends[1], link.penalised) {
            link.ends.iter().for_each(|&end| surplus[end as usize] += 1.0);
            // Adding the same to every distance must change nothing.
            total += f64::from(link.penalised - links[0].penalised);
        }
    }
    (tree, surplus, (total / cities as f64) as f32)
}
