//! The symmetric travelling salesman problem: find the shortest closed tour of all the cities.

mod builtin;
mod candidates;
mod forest;
mod generate;
mod greedy;
mod kick;
mod map;
mod moves;
mod near;
mod optima;
mod order;
mod plain;
mod points;
mod reading;
mod scan;
mod tree;
mod tsplib;

use std::io::Read;
use std::sync::{Arc, OnceLock};

use rand::seq::SliceRandom;

pub use crate::problems::Start;
pub(super) use builtin::FACTS;
pub use generate::{Size, Spread};
pub use map::MAX_CITIES;
pub use moves::{Move, Neighbourhood};
pub use reading::{Columns, Distance, Reading, Route};

use crate::problem::{Candidates, Edge, Tour, any_move};
use crate::problems::{Family, Options, read_all};
use crate::random::{Draw, Stream};
use crate::{About, Cost, Genome, Label, Problem, Result, Target};
use map::Map;
use moves::{DISTINCT_KINDS, KINDS, NEAR};
use near::Near;
use order::Order;
use scan::Scan;

/// What is worked out from the map when it is first needed, once for every copy of a problem.
#[derive(Debug, Default)]
struct Derived {
    near: OnceLock<Arc<[Near]>>,
    candidates: OnceLock<Vec<Candidates>>,
    greedy: OnceLock<Vec<u32>>,
}

/// An instance with a tour. Its state is the cities in order, counted from 1.
///
/// ```
/// use foothill_core::search::FittedAnneal;
/// use foothill_core::{Run, Seed, search_stream, tsp::Tsp};
///
/// let square = Tsp::read("0 0\n1 1\n0 1\n1 0\n".as_bytes(), "square")?.remove(0);
/// let mut run = Run::new(square);
/// let found = run.solve(&FittedAnneal::default(), &[1, 2, 3, 4], search_stream(Seed::MIN, 1, 1))?;
/// assert_eq!(found.cost, 40_000_000); // in seven decimal places
/// # Ok::<(), foothill_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tsp {
    size: usize,
    /// The near cities that moves use, which a tiny instance has fewer of.
    near_count: usize,
    order: Order,
    /// Each city's two edges. Their order does not matter, so a reversal changes only four.
    edges: Vec<[Edge; 2]>,
    map: Arc<Map>,
    /// Empty until a tour is set.
    near: Arc<[Near]>,
    derived: Arc<Derived>,
    neighbourhood: Neighbourhood,
    start: Option<Start>,
    target: Option<Target>,
}

impl Tsp {
    fn new(map: Map) -> Self {
        Self {
            size: map.size,
            near_count: map.size.saturating_sub(3).min(NEAR),
            order: Order::default(),
            edges: Vec::new(),
            map: map.into(),
            near: Arc::default(),
            derived: Arc::default(),
            neighbourhood: Neighbourhood::default(),
            start: None,
            target: None,
        }
    }

    /// Every instance of a TSPLIB file, or the one of a file of points. `name` is what errors call it.
    pub fn read(reader: impl Read + Send, name: &str) -> Result<Vec<Self>> {
        read_all(reader, name, Family::Tsp, &Options::default())
    }

    /// Chooses the moves.
    pub fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        Self { neighbourhood, ..self }
    }

    /// Chooses where a batch's runs start.
    pub fn with_start(self, start: Start) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Stops each run at this length, instead of at the known optimum or never. Fails if it is not finite.
    pub fn with_target(self, length: f64) -> Result<Self> {
        Ok(Self { target: Some(Target::new(length)?), ..self })
    }

    fn near(&self) -> &Arc<[Near]> {
        self.derived.near.get_or_init(|| {
            let (mut all, cities) =
                (vec![Near::default(); self.size + 1], self.listed().collect::<Vec<_>>());
            near::find(&self.map, &cities, |city, near| all[city as usize] = near);
            all.into()
        })
    }

    fn listed(&self) -> std::ops::Range<u32> {
        1..self.size as u32 + 1
    }

    /// From a random tour of many cities, a search would spend any budget on undoing the disorder.
    fn default_start(&self) -> Start {
        if self.size > 5_000 { Start::Greedy } else { Start::Random }
    }

    /// The tour that `start` gives before any shuffle.
    fn tour_for(&self, start: Start) -> Vec<u32> {
        match start {
            Start::Greedy => self.derived.greedy.get_or_init(|| greedy::tour(&self.map)).clone(),
            Start::Random | Start::Ordered => self.listed().collect(),
        }
    }

    fn start_as(&mut self, start: Start, rng: &mut Stream) {
        self.order.cities = self.tour_for(start);
        if start == Start::Random {
            self.order.cities.shuffle(rng);
        }
        self.index();
    }

    /// Works out everything that follows from the order of the cities.
    fn index(&mut self) {
        self.near = self.near().clone();
        self.order.index();
        self.edges.resize(self.size + 1, Default::default());
        for place in 0..self.size {
            let (a, b) = (self.order.at(place), self.order.at(place + 1));
            let length = if a == b { 0 } else { self.distance(a, b) };
            self.edges[a as usize][0] = Edge { to: b, length };
            self.edges[b as usize][1] = Edge { to: a, length };
        }
    }
}

/// Whether `tour` has each of the cities 1 to `size` once.
fn is_tour(tour: &[u32], size: usize) -> bool {
    let mut unseen = vec![true; size];
    let mut is_new =
        |city: u32| unseen.get_mut((city as usize).wrapping_sub(1)).is_some_and(std::mem::take);
    tour.len() == size && tour.iter().all(|&city| is_new(city))
}

impl Problem for Tsp {
    type Move = Move;

    fn name(&self) -> String {
        "tsp".into()
    }

    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.order.cities
    }

    fn set_state(&mut self, tour: &[u32]) -> Result<(), String> {
        if !is_tour(tour, self.size) {
            return Err(format!("expected each of the cities 1 to {} once", self.size));
        }
        tour.clone_into(&mut self.order.cities);
        self.index();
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
        self.edges.as_flattened().iter().map(|edge| edge.length).sum::<Cost>() / 2
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        match self.neighbourhood {
            Neighbourhood::Near => (self.size * self.near_count * DISTINCT_KINDS) as u64,
            Neighbourhood::TwoOpt => self.size as u64 * (self.size as u64).saturating_sub(3) / 2,
        }
    }

    fn nth_move(&self, n: u64) -> Move {
        let [cities, near, kinds] =
            [self.size, self.near_count, DISTINCT_KINDS].map(|count| count as u64);
        match self.neighbourhood {
            Neighbourhood::Near => self.near_move(
                (n / kinds / near) as u32 + 1,
                (n / kinds % near) as usize,
                (n % kinds) as usize,
            ),
            Neighbourhood::TwoOpt => {
                self.two_opt_move((n % cities) as usize, (n / cities) as usize)
            }
        }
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
        match self.neighbourhood {
            Neighbourhood::Near => self.near_move(
                below(self.size) as u32 + 1,
                below(self.near_count),
                below(KINDS.len()),
            ),
            Neighbourhood::TwoOpt => {
                let (place, skipped) = self.random_edge_pair(draw);
                self.two_opt_move(place, skipped)
            }
        }
    }

    #[inline(always)]
    fn random_move_within(&self, draw: &mut Draw, most: impl Fn(Draw) -> Cost) -> Option<Move> {
        let mut ahead = *draw;
        let is_hopeless = self.neighbourhood == Neighbourhood::TwoOpt && {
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
            .maybe("start", self.start)
            .maybe("target", self.target);
        let settings = Label::default().unless("start", self.default_start(), Start::Random);
        About { options, settings, ..About::default() }
    }

    fn default_max_evals(&self) -> u64 {
        10_000 * self.size as u64
    }
}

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
        self.derived.candidates.get_or_init(|| candidates::choose(&self.map, self.near()))
    }

    fn exchange(&self, cities @ [a, b, c, d]: [u32; 4]) -> Move {
        self.two_opt(cities, self.distance(a, b) + self.distance(c, d))
    }

    fn changes(mv: Move) -> [impl Iterator<Item = [u32; 2]>; 2] {
        [mv.undo().added(), mv.added()]
    }
}
