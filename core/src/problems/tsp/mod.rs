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
mod problem;
mod reading;
mod route;
mod scan;
mod sites;
mod table;
mod tour;
mod tree;
mod tsplib;
mod wide;

use std::io::Read;
use std::sync::{Arc, OnceLock};

use rand::seq::SliceRandom;

pub use crate::problems::Start;
pub(super) use builtin::FACTS;
pub use generate::{Size, Spread};
pub use map::MAX_CITIES;
pub use moves::{Move, Neighbourhood};
pub use reading::{Columns, Distance, Reading, Route};

use crate::problem::{Candidates, Edge};
use crate::problems::{Family, Options, read_all};
use crate::random::Stream;
use crate::{Result, Target};
use listing::Listing;
use map::Map;
use moves::{FIXED, NEAR};
use near::Near;
use order::Order;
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
    /// Each city's two edges. Unless the tour is directed their order does not matter, so a reversal
    /// changes only four.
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

    fn near(&self) -> &Arc<[Near]> {
        self.derived.near.get_or_init(|| {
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
            Start::Greedy => {
                self.derived.greedy.get_or_init(|| greedy::route(&self.map, self.scales())).clone()
            }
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
        let has_sites = self.neighbourhood == Neighbourhood::Near && !self.scales().is_empty();
        let is_wide = has_sites || self.map.gap().is_some() || self.map.is_directed();
        self.plain = (!is_wide).then_some(self.neighbourhood);
        self.neighbours = Some(self.count_neighbours());
        self.near = self.near().clone();
        self.order.cities = tour;
        self.order.index();
        self.edges.resize(self.size + 1, Default::default());
        for place in 0..self.size {
            // The members of a population share most of their edges.
            let (a, b) = (self.order.at(place), self.order.at(place + 1));
            if self.edges[a as usize][0].to != b || self.edges[b as usize][1].to != a {
                self.link(place);
            }
        }
    }

    /// Notes the edge from the city at a place to the next.
    #[inline]
    fn link(&mut self, place: usize) {
        let (a, b) = (self.order.at(place), self.order.at(place + 1));
        let length = if self.map.is_fixed([a, b]) {
            FIXED
        } else {
            self.map.distance(a, b) * i64::from(a != b)
        };
        self.edges[a as usize][0] = Edge { to: b, length };
        self.edges[b as usize][1] = Edge { to: a, length };
    }
}
