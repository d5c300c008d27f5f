//! What every search asks of a tour.

use std::borrow::Cow;

use super::moves::KINDS;
use super::scan::Scan;
use super::{Move, Neighbourhood, Route, Start, Tsp, optima};
use crate::problem::{Tour, any_move};
use crate::random::{Draw, Stream};
use crate::{About, Cost, Genome, Label, Problem};

impl Problem for Tsp {
    type Move = Move;

    fn name(&self) -> String {
        "tsp".into()
    }

    #[inline]
    fn size(&self) -> usize {
        self.map.size
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.order.cities
    }

    fn shown<'a>(&self, tour: &'a [u32]) -> Cow<'a, [u32]> {
        self.map.open(tour)
    }

    /// It takes a route as records show it too. Any closed tour is taken, and made to fit the route's ends.
    fn set_state(&mut self, state: &[u32]) -> Result<(), String> {
        self.load(self.map.tour_of(state)?);
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.start_as(Start::Random, rng);
    }

    fn start(&mut self, rng: &mut Stream) {
        self.start_as(self.start.unwrap_or(self.default_start()), rng);
    }

    fn typical_state(&mut self, rng: &mut Stream) {
        // Most pairs of edges are far apart, and say nothing of the temperatures that matter.
        self.neighbourhood = Neighbourhood::Near;
        self.start_as(Start::Greedy, rng);
    }

    fn cost(&self) -> Cost {
        self.edges.as_flattened().iter().map(|edge| edge.length.max(0)).sum::<Cost>() / 2
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        self.neighbours.unwrap_or_else(|| self.count_neighbours())
    }

    fn nth_move(&self, n: u64) -> Move {
        self.wide_move(n)
    }

    #[inline]
    fn scan(&self) -> impl Iterator<Item = (Move, Cost)> + Clone {
        Scan::new(self).map(|mv| (mv, mv.delta))
    }

    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Move, Cost)> {
        let best = self.best_moves();
        best.get(choose(best.len() as u64) as usize).map(|&mv| (mv, mv.delta))
    }

    #[inline(always)]
    fn random_move(&self, draw: &mut Draw) -> Move {
        let mut below = |count: usize| draw.below(count as u64) as usize;
        match self.plain {
            Some(Neighbourhood::Near) => self.near_move(
                below(self.size) as u32 + 1,
                below(self.near_count),
                below(KINDS.len()),
            ),
            Some(Neighbourhood::TwoOpt) => {
                let (place, skipped) = self.random_edge_pair(draw);
                self.two_opt_move(place, skipped)
            }
            None => {
                let mv;
                (mv, *draw) = self.wide_random_move(*draw);
                mv
            }
        }
    }

    #[inline(always)]
    fn random_move_within(&self, draw: &mut Draw, most: impl Fn(Draw) -> Cost) -> Option<Move> {
        let mut ahead = *draw;
        let is_hopeless = self.plain == Some(Neighbourhood::TwoOpt) && {
            let (place, skipped) = self.random_edge_pair(&mut ahead);
            self.two_opt_exceeds(place, skipped, most(ahead))
        };
        (!is_hopeless).then(|| self.random_move(draw))
    }

    #[inline]
    fn delta(&self, mv: Move) -> Cost {
        mv.delta
    }

    #[inline]
    fn apply(&mut self, mv: Move) -> Move {
        self.make(mv);
        mv.undo()
    }

    fn kick(&self, rng: &mut Stream, moves: &mut Vec<Move>) {
        if self.size >= 8 {
            self.double_bridge(rng, moves);
        }
        if moves.is_empty() {
            moves.push(any_move(self, rng));
        }
    }

    /// The shortest edge that the move adds.
    fn placement(&self, mv: Move) -> u64 {
        let edges = mv.added().map(|[a, b]| (self.distance(a, b), a.min(b), a.max(b)));
        edges.min().map_or(0, |(_, a, b)| u64::from(a) << 32 | u64::from(b))
    }

    fn target(&self) -> Option<Cost> {
        self.target.and_then(|target| target.cost(self).ok()).or_else(|| self.best_known())
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(Genome::Permutation)
    }

    fn best_known(&self) -> Option<Cost> {
        optima::of(self.map.fingerprint)
    }

    fn decimals(&self) -> u8 {
        self.map.decimals
    }

    fn fingerprint(&self) -> u64 {
        self.map.fingerprint
    }

    fn about(&self) -> About {
        let options = Label::default()
            .unless("moves", self.neighbourhood, Neighbourhood::default())
            .unless("route", self.map.route, Route::Round)
            .maybe("start", self.start)
            .maybe("target", self.target);
        let settings = Label::default().unless("start", self.default_start(), Start::Random);
        About { options, settings, reading: (&self.reading).into(), ..About::default() }
    }

    fn default_max_evals(&self) -> u64 {
        10_000 * self.map.size as u64
    }
}
