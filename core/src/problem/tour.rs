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

/// The few edges of a city that a short tour is likeliest to use.
#[derive(Clone, Copy, Debug)]
pub struct Candidates {
    /// What counts on top of the length of each of the city's edges. It makes every tour longer by the
    /// same, and may be 0, but a good one steers the search.
    pub penalty: Cost,
    /// The edges, with the penalties of both ends in their lengths, shortest first. Any that are
    /// missing have the length `Cost::MAX`.
    pub edges: [Edge; 9],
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

    /// The candidates of each city, at its number. They are the same in every state.
    fn candidates(&self) -> &[Candidates];

    /// The 2-opt move that replaces the edges a–b and c–d, which the tour passes in the same direction,
    /// by a–c and b–d.
    fn exchange(&self, cities: [u32; 4]) -> Self::Move;

    /// The edges that a move removes, and those that it adds.
    fn changes(mv: Self::Move) -> [impl Iterator<Item = [u32; 2]>; 2];
}
