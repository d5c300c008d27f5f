//! The rules of tours in their plainest form.

use super::{Tsp, is_tour};
use crate::Problem;
use crate::problem::unit;
use crate::problems::referee::{Drawing, Referee, check_numbers, replay_moves};

pub(super) struct Plain(pub Tsp);

fn edges(tour: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    tour.iter().copied().zip(tour.iter().copied().cycle().skip(1))
}

/// Turns the tour so that it starts with `a` and ends with `b`, if they are beside each other.
fn open_at(tour: &mut [u32], a: u32, b: u32) -> Option<()> {
    let start = tour.iter().position(|&city| city == a)?;
    tour.rotate_left(start);
    if tour.last() != Some(&b) {
        tour[1..].reverse();
    }
    (tour.last() == Some(&b)).then_some(())
}

fn make(tour: &mut Vec<u32>, cities: &[u32]) -> Option<()> {
    let (&[a, b, c, d], rest) = cities.split_first_chunk()?;
    open_at(tour, a, b)?;
    let place = |tour: &[u32], wanted| tour.iter().position(|&city| city == wanted);
    match *rest {
        [] => {
            let end = place(tour, c).filter(|&end| end > 1 && c != b && tour[end - 1] == d)?;
            tour[..end].reverse();
        }
        [e, f] => {
            let end = place(tour, e).filter(|&end| tour.get(end + 1) == Some(&f))?;
            let moved: Vec<_> = tour.drain(..=end).collect();
            open_at(tour, d, c)?;
            tour.extend(moved);
        }
        _ => return None,
    }
    Some(())
}

impl Referee for Plain {
    fn size(&self) -> usize {
        self.0.size
    }

    fn check_state(&self, state: &[u32]) -> Result<(), String> {
        check_numbers(state, self.size(), 1..=self.size() as u32)?;
        if is_tour(state, self.size()) { Ok(()) } else { Err("it repeats a city".into()) }
    }

    fn cost(&self, tour: &[u32]) -> f64 {
        let lengths = edges(tour).filter(|(a, b)| a != b).map(|(a, b)| self.0.map.distance(a, b));
        lengths.sum::<i64>() as f64 / unit(self.0.decimals())
    }

    fn best_known(&self) -> Option<f64> {
        self.0.best_known().map(|length| length as f64)
    }

    /// A move replaces at most three edges.
    fn least_moves(&self, from: &[u32], to: &[u32]) -> u64 {
        let mut next = vec![0; from.len() + 1];
        edges(from).for_each(|(a, b)| next[a as usize] = b);
        edges(to)
            .filter(|&(a, b)| next[a as usize] != b && next[b as usize] != a)
            .count()
            .div_ceil(3) as u64
    }

    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String> {
        replay_moves(start, serde_json::from_str(path), visit, |tour, cities: Vec<u32>| {
            make(tour, &cities)
        })
    }

    fn draw(&self, tour: &[u32]) -> Option<Drawing> {
        tour.iter().map(|&city| self.0.map.drawn(city)).collect::<Option<_>>().map(Drawing::Tour)
    }
}
