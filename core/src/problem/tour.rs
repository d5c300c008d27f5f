//! What Lin-Kernighan asks of a problem.

use super::{Cost, Problem};

/// The way from one city to another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    /// The other city.
    pub to: u32,
    /// The distance to it.
    pub length: Cost,
}

/// A problem whose state is the cities 1 to N in some order, and whose cost is the length of that
/// closed tour.
pub trait Tour: Problem {
    /// The distance between two cities, the same both ways.
    fn distance(&self, a: u32, b: u32) -> Cost;

    /// Where a city is in the state, from 0.
    fn place(&self, city: u32) -> u32;

    /// A city's two edges in the tour, in either order.
    fn edges(&self, city: u32) -> &[Edge; 2];

    /// The few edges of a city that a short tour is likeliest to use, shortest first.
    fn candidates(&self, city: u32) -> &[Edge];

    /// The 2-opt move that replaces the edges a–b and c–d, which the tour passes in the same direction,
    /// by a–c and b–d.
    fn exchange(&self, cities: [u32; 4]) -> Self::Move;

    /// The edges that a move removes, and those that it adds.
    fn changes(mv: Self::Move) -> [impl Iterator<Item = [u32; 2]>; 2];
}
