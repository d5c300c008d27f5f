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
    /// The distance from one city to another. It is the same both ways, unless there are
    /// [`arrivals`](Self::arrivals).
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

    /// If distances depend on the direction, the candidates for the way into each city. The others are
    /// then for the way out, and of a city's [`edges`](Self::edges) the way out comes first.
    fn arrivals(&self) -> Option<&[Candidates]> {
        None
    }

    /// For a tour with arrivals, the move that takes the cities from a to e out from between b and f,
    /// and puts them between c and d. The tour passes b a…e f and c d in the same direction.
    fn shift(&self, _cities: [u32; 6]) -> Option<Self::Move> {
        None
    }

    /// Whether cities crowd together so that [`far_candidates`](Self::far_candidates) are needed.
    fn is_crowded(&self) -> bool {
        false
    }

    /// Further cities to join a city to, which depend on the state, up to about a distance.
    fn far_candidates(&self, _city: u32, _within: Cost) -> impl Iterator<Item = u32> {
        std::iter::empty()
    }
}
