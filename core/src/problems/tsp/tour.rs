//! What Lin-Kernighan asks of a tour.

use super::sites::Sites;
use super::{Move, Tsp};
use crate::Cost;
use crate::problem::{Candidates, Edge, Tour};

impl Tour for Tsp {
    #[inline(always)]
    fn distance(&self, a: u32, b: u32) -> Cost {
        self.map.distance(a, b)
    }

    #[inline(always)]
    fn place(&self, city: u32) -> u32 {
        self.order.place(city) as u32
    }

    #[inline(always)]
    fn edges(&self, city: u32) -> &[Edge; 2] {
        &self.edges[city as usize]
    }

    #[inline]
    fn candidates(&self) -> &[Candidates] {
        &self.ways()[0]
    }

    fn exchange(&self, cities @ [a, b, c, d]: [u32; 4]) -> Move {
        self.two_opt(cities, self.distance(a, b) + self.distance(c, d))
    }

    fn changes(mv: Move) -> [impl Iterator<Item = [u32; 2]>; 2] {
        [mv.undo().added(), mv.added()]
    }

    #[inline]
    fn arrivals(&self) -> Option<&[Candidates]> {
        self.map.is_directed().then(|| &*self.ways()[1])
    }

    fn shift(&self, cities @ [a, b, c, d, e, f]: [u32; 6]) -> Option<Move> {
        Some(self.swap(if self.order.follows(b, a) { cities } else { [e, f, d, c, a, b] }))
    }

    #[inline]
    fn is_crowded(&self) -> bool {
        !self.scales().is_empty()
    }

    /// Where the tour enters and leaves the city's own site, and the near ones.
    fn far_candidates(&self, city: u32, within: Cost) -> impl Iterator<Item = u32> {
        let is_gate = move |sites: &&Sites| {
            self.edges(city).iter().any(|edge| !sites.holds_both(city, edge.to))
        };
        let sites = self
            .scales()
            .iter()
            .filter(is_gate)
            .filter_map(move |sites| Some((sites, sites.site(city)?)));
        sites.flat_map(move |(sites, site)| {
            let own = (site.size > 1)
                .then_some(city)
                .into_iter()
                .chain(sites.other_visit(&self.order, city));
            let near = site
                .near
                .iter()
                .zip(site.near.distances)
                .filter(move |&(_, length)| length < within);
            own.chain(near.map(|(other, _)| other)).flat_map(move |other| {
                let [entry, exit] =
                    [false, true].map(|forward| sites.gate(&self.order, other, forward));
                [entry, exit].into_iter().take(1 + usize::from(entry != exit))
            })
        })
    }
}
