//! Distances that are given one by one.

use crate::Cost;
use crate::problem::{Fingerprint, unit};

/// The most cities of a matrix, which takes eight bytes for each pair.
pub(super) const MAX_MATRIX: usize = 20_000;

#[derive(Debug, Default)]
pub(super) struct Matrix {
    pub size: usize,
    pub decimals: u8,
    /// Whether some way is longer in one direction than in the other.
    pub is_directed: bool,
    lengths: Vec<Cost>,
}

impl Matrix {
    /// `entries` go row by row, and their diagonal is ignored. Fails if a tour's length could not be
    /// counted exactly.
    pub fn new(size: usize, mut entries: Vec<f64>) -> Result<Self, String> {
        entries.iter_mut().step_by(size + 1).for_each(|entry| *entry = 0.0);
        if entries.iter().any(|&length| length < 0.0) {
            return Err("the matrix has a negative distance".into());
        }
        let decimals = decimals(size, &entries)
            .ok_or("the distances are so large that a tour's length would overflow")?;
        let unit = unit(decimals);
        let lengths = entries.into_iter().map(|length| (length * unit + 0.5) as Cost).collect();
        let matrix = Self { size, decimals, is_directed: false, lengths };
        Ok(Self { is_directed: matrix.first_one_way().is_some(), ..matrix })
    }

    /// The first two cities whose distance is not the same both ways.
    pub fn first_one_way(&self) -> Option<(u32, u32)> {
        let mut pairs = (1..=self.size as u32).flat_map(|b| (1..b).map(move |a| (a, b)));
        pairs.find(|&(a, b)| self.distance(a, b) != self.distance(b, a))
    }

    /// The distance from one city to another, which is 0 if either is past the last.
    #[inline]
    pub fn distance(&self, from: u32, to: u32) -> Cost {
        let (row, column) = (from as usize - 1, to as usize - 1);
        if row.max(column) < self.size { self.lengths[row * self.size + column] } else { 0 }
    }

    pub fn fingerprint(&self) -> u64 {
        let name = if self.is_directed { "ATSP" } else { "EXPLICIT" };
        let rows = self.lengths.chunks(self.size).enumerate();
        let distinct =
            rows.flat_map(|(nth, row)| &row[..if self.is_directed { self.size } else { nth }]);
        let decimals = (self.decimals > 0).then_some(self.decimals.into());
        Fingerprint::new(name).with(distinct.map(|&length| length as u64).chain(decimals)).finish()
    }
}

/// The fewest decimal places that keep every distance as it is, or a short one to seven digits.
/// Very long ones may leave room for fewer, but not for fewer than four.
fn decimals(size: usize, entries: &[f64]) -> Option<u8> {
    let shortest_of =
        |row: &[f64]| row.iter().copied().filter(|&length| length > 0.0).reduce(f64::min);
    let mut shortest: Vec<_> = entries.chunks(size).filter_map(shortest_of).collect();
    shortest.sort_by(f64::total_cmp);
    let Some(&short) = shortest.get(shortest.len() / 2) else { return Some(0) };
    let longest_tour = entries.iter().copied().fold(0.0, f64::max) * size as f64;
    let fits = |places: u8| longest_tour * unit(places) <= crate::MAX_EXACT as f64;
    (0..u8::MAX).take_while(|&places| fits(places)).find(|&places| {
        let unit = unit(places);
        let is_whole =
            |length: f64| ((length + 0.5) as Cost as f64 - length).abs() <= 1e-12 * length;
        short * unit >= if fits(places + 1) { 1e6 } else { 1e3 }
            || entries.iter().all(|length| is_whole(length * unit))
    })
}
