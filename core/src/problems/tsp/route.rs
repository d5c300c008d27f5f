//! An open route as a closed tour, in which one more city, the gap, lies between its end and its start.

use std::borrow::Cow;

use super::map::Map;
use crate::problems::referee::check_numbers;

/// Says why `cities` is not each of 1 to `size` once, if it is not.
fn check_order(cities: &[u32], size: usize) -> Result<(), String> {
    check_numbers(cities, size, 1..=size as u32)?;
    let mut seen = vec![false; size + 1];
    let repeat = cities.iter().find(|&&city| std::mem::replace(&mut seen[city as usize], true));
    repeat.map_or(Ok(()), |city| Err(format!("it repeats city {city}")))
}

impl Map {
    /// Says why `stops` is not a route of this instance, if it is not.
    pub fn check_route(&self, stops: &[u32]) -> Result<(), String> {
        if stops.len() == self.size + 1 && stops.first() == stops.last() {
            return Err("it ends with its first city again; list each city once, since the way back is implied".into());
        }
        check_order(stops, self.size)?;
        let ends =
            self.ends().into_iter().zip([("starts", stops[0]), ("ends", stops[self.size - 1])]);
        for (wanted, (verb, found)) in ends {
            if let Some(wanted) = wanted.filter(|&wanted| wanted != found) {
                return Err(format!(
                    "it {verb} at stop {found}, but a {} route {verb} at {wanted}",
                    self.route
                ));
            }
        }
        Ok(())
    }

    /// The tour for a route, or for any order of the stops and the gap.
    pub fn tour_of(&self, state: &[u32]) -> Result<Vec<u32>, String> {
        if self.gap().is_none() || state.len() != self.cities() {
            return self.check_route(state).map(|()| self.closed(state));
        }
        check_order(state, self.cities())?;
        let mut stops = self.open(state).into_owned();
        if self.check_route(&stops).is_ok() {
            return Ok(state.into());
        }
        self.fix_ends(&mut stops);
        Ok(self.closed(&stops))
    }

    /// The route that a tour stands for.
    pub fn open<'a>(&self, tour: &'a [u32]) -> Cow<'a, [u32]> {
        let Some(gap) = self.gap().and_then(|gap| tour.iter().position(|&city| city == gap)) else {
            return tour.into();
        };
        let mut stops = [&tour[gap + 1..], &tour[..gap]].concat();
        if !self.is_directed() && self.ends()[0].is_some() && stops.last() == Some(&1) {
            stops.reverse();
        }
        stops.into()
    }

    /// The tour that stands for a route.
    pub fn closed(&self, stops: &[u32]) -> Vec<u32> {
        stops.iter().copied().chain(self.gap()).collect()
    }

    /// Turns any order of the stops round to the route's start, and moves its end to the back.
    pub fn fix_ends(&self, stops: &mut [u32]) {
        let place = |stops: &[u32], end| stops.iter().position(|&stop| Some(stop) == end);
        let [first, last] = self.ends();
        stops.rotate_left(place(stops, first).unwrap_or(0));
        if let Some(place) = place(stops, last) {
            stops[place..].rotate_left(1);
        }
    }
}
