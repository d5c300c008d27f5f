//! The travelling salesman problem: find the shortest route through all the cities.

mod builtin;
mod candidates;
mod directed;
mod forest;
mod generate;
mod greedy;
mod kick;
mod listing;
mod map;
mod matrix;
mod moves;
mod near;
mod optima;
mod order;
mod plain;
mod reading;
mod route;
mod scan;
mod sites;
mod table;
mod tour;
mod tree;
mod tsplib;
mod wide;

use std::borrow::Cow;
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
use listing::Listing;
use map::Map;
use moves::{FIXED, KINDS, NEAR};
use near::Near;
use order::Order;
use scan::Scan;
use sites::Sites;
use wide::Pair;

/// What is worked out from the map when it is first needed, once for every copy of a problem.
#[derive(Debug, Default)]
struct Derived {
    near: OnceLock<Arc<[Near]>>,
    scales: OnceLock<Vec<Sites>>,
    pairs: OnceLock<Vec<Pair>>,
    /// For the way out of each city, and for the way into it if that is another thing.
    candidates: OnceLock<[Vec<Candidates>; 2]>,
    greedy: OnceLock<Vec<u32>>,
}

/// An instance with a tour. Its state is the cities in order, counted from 1. That of an open route has
/// one more city, which stands between its end and its start.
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
    /// The cities of the closed tour.
    size: usize,
    /// The near cities that moves use, which a tiny instance has fewer of.
    near_count: usize,
    order: Order,
    /// Each city's two edges. Their order does not matter, so a reversal changes only four.
    edges: Vec<[Edge; 2]>,
    map: Arc<Map>,
    listing: Arc<Listing>,
    reading: Reading,
    /// Empty until a tour is set.
    near: Arc<[Near]>,
    derived: Arc<Derived>,
    neighbourhood: Neighbourhood,
    /// The same once a tour is set, unless the instance needs the [wide] moves.
    plain: Option<Neighbourhood>,
    /// Their number, once a tour is set.
    neighbours: Option<u64>,
    start: Option<Start>,
    target: Option<Target>,
}

impl Tsp {
    fn new(map: Map, listing: Listing, reading: &Reading) -> Self {
        let map = map.with_route(reading.route.unwrap_or_default());
        let (cities, others) = if map.is_directed() { (map.cities(), 2) } else { (map.size, 3) };
        Self {
            size: map.cities(),
            near_count: cities.saturating_sub(others).min(NEAR),
            order: Order::default(),
            edges: Vec::new(),
            map: map.into(),
            listing: listing.into(),
            reading: reading.clone(),
            near: Arc::default(),
            derived: Arc::default(),
            neighbourhood: Neighbourhood::default(),
            plain: None,
            neighbours: None,
            start: None,
            target: None,
        }
    }

    /// Every instance of a TSPLIB file, or the one of a table. `name` is what errors call it.
    pub fn read(reader: impl Read + Send, name: &str) -> Result<Vec<Self>> {
        Self::read_as(reader, name, Reading::default())
    }

    /// The same with a route, and with whatever else a table needs to be understood.
    pub fn read_as(reader: impl Read + Send, name: &str, reading: Reading) -> Result<Vec<Self>> {
        read_all(reader, name, Family::Tsp, &Options { reading, ..Options::default() })
    }

    /// Chooses the moves.
    pub fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        Self { neighbourhood, plain: None, neighbours: None, ..self }
    }

    /// Chooses where a batch's runs start.
    pub fn with_start(self, start: Start) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Stops each run at this length, instead of at the known optimum or never. Fails if it is not finite.
    pub fn with_target(self, length: f64) -> Result<Self> {
        Ok(Self { target: Some(Target::new(length)?), ..self })
    }

    /// Empty for a directed tour, whose moves use its candidates.
    fn near(&self) -> &Arc<[Near]> {
        self.derived.near.get_or_init(|| {
            if self.map.is_directed() {
                return Arc::default();
            }
            let (mut all, cities) =
                (vec![Near::default(); self.map.size + 1], self.listed().collect::<Vec<_>>());
            near::find(&self.map, &cities, |city, near| all[city as usize] = near);
            all.into()
        })
    }

    fn scales(&self) -> &[Sites] {
        self.derived.scales.get_or_init(|| sites::find(&self.map, self.near()))
    }

    fn ways(&self) -> &[Vec<Candidates>; 2] {
        self.derived.candidates.get_or_init(|| match self.map.is_directed() {
            true => directed::candidates(&self.map),
            false => [candidates::choose(&self.map, self.near()), Vec::new()],
        })
    }

    fn listed(&self) -> std::ops::Range<u32> {
        1..self.map.size as u32 + 1
    }

    /// From a random tour of many cities, a search would spend any budget on undoing the disorder.
    fn default_start(&self) -> Start {
        if self.map.size > 5_000 { Start::Greedy } else { Start::Random }
    }

    /// The route that `start` gives before any shuffle.
    fn route_for(&self, start: Start) -> Vec<u32> {
        match start {
            Start::Greedy => self.derived.greedy.get_or_init(|| greedy::route(&self.map)).clone(),
            Start::Random | Start::Ordered => self.listed().collect(),
        }
    }

    fn start_as(&mut self, start: Start, rng: &mut Stream) {
        let mut stops = self.route_for(start);
        if start == Start::Random {
            stops.shuffle(rng);
            self.map.fix_ends(&mut stops);
        }
        self.load(self.map.closed(&stops));
    }

    /// Takes on a tour, and works out everything that follows from it.
    fn load(&mut self, tour: Vec<u32>) {
        let is_plain = self.map.gap().is_none() && !self.map.is_directed();
        self.plain = (is_plain
            && (self.neighbourhood == Neighbourhood::TwoOpt || self.scales().is_empty()))
        .then_some(self.neighbourhood);
        self.neighbours = Some(self.count_neighbours());
        self.near = self.near().clone();
        self.order.cities = tour;
        self.order.index();
        self.edges.resize(self.size + 1, Default::default());
        (0..self.size).for_each(|place| self.link(place));
    }

    /// Notes the edge from the city at a place to the next.
    #[inline]
    fn link(&mut self, place: usize) {
        let (a, b) = (self.order.at(place), self.order.at(place + 1));
        let length = match () {
            () if a == b => 0,
            () if self.map.is_fixed([a, b]) => FIXED,
            () => self.distance(a, b),
        };
        self.edges[a as usize][0] = Edge { to: b, length };
        self.edges[b as usize][1] = Edge { to: a, length };
    }
}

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
