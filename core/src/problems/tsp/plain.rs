//! The rules of tours in their plainest form.

use super::Tsp;
use crate::Problem;
use crate::problem::unit;
use crate::problems::referee::{Drawing, Referee, replay_moves};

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
        self.0.map.size
    }

    fn check_state(&self, stops: &[u32]) -> Result<(), String> {
        self.0.map.check_route(stops)
    }

    fn cost(&self, stops: &[u32]) -> f64 {
        let ways = edges(stops).take(stops.len() - usize::from(!self.is_round()));
        let lengths = ways.filter(|(a, b)| a != b).map(|(a, b)| self.0.map.distance(a, b));
        lengths.sum::<i64>() as f64 / unit(self.0.decimals())
    }

    fn best_known(&self) -> Option<f64> {
        self.0.best_known().map(|length| length as f64)
    }

    /// A move replaces at most three edges.
    fn least_moves(&self, from: &[u32], to: &[u32]) -> u64 {
        let [from, to] = [from, to].map(|stops| self.0.map.closed(stops));
        let mut next = vec![0; from.len() + 1];
        edges(&from).for_each(|(a, b)| next[a as usize] = b);
        let new = edges(&to).filter(|&(a, b)| next[a as usize] != b && next[b as usize] != a);
        let is_turned = self.0.map.is_directed() && edges(&to).any(|(a, b)| next[a as usize] != b);
        (new.count().div_ceil(3) as u64).max(is_turned.into())
    }

    fn replay(
        &self,
        start: &[u32],
        path: &str,
        visit: &mut dyn FnMut(&[u32]),
    ) -> Result<Vec<u32>, String> {
        replay_moves(start, serde_json::from_str(path), visit, |stops, cities: Vec<u32>| {
            let (map, mut tour) = (&self.0.map, std::mem::take(stops));
            tour.extend(map.gap());
            make(&mut tour, &cities)?;
            *stops = map.open(&tour).into();
            (self.is_round() || map.check_route(stops).is_ok()).then_some(())
        })
    }

    fn answer(&self, stops: &[u32]) -> Option<Vec<u8>> {
        let mut stops = stops.to_vec();
        let first = stops.iter().position(|&stop| stop == 1).filter(|_| self.is_round());
        stops.rotate_left(first.unwrap_or(0));
        self.0.listing.answer(&stops)
    }

    fn names(&self, stops: &[u32]) -> Vec<String> {
        stops.iter().map_while(|&stop| self.0.listing.name(stop)).map(String::from).collect()
    }

    fn is_round(&self) -> bool {
        self.0.map.gap().is_none()
    }

    fn draw(&self, tour: &[u32]) -> Option<Drawing> {
        tour.iter().map(|&city| self.0.map.drawn(city)).collect::<Option<_>>().map(Drawing::Tour)
    }
}
