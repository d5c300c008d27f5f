//! The cities, and the distances between them.

use super::Route;
use super::matrix::Matrix;
use crate::Cost;
use crate::problem::{Fingerprint, unit};

/// The most cities.
pub const MAX_CITIES: usize = 1_000_000;
/// No tour may be longer than this, so that any JSON reader keeps its length exactly.
const MAX_LENGTH: f64 = crate::MAX_EXACT as f64;
/// The Earth's mean radius, in kilometres.
const RADIUS: f64 = 6371.0088;

pub(super) type Point = [f64; 2];

/// How a distance follows from two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Metric {
    /// TSPLIB's `EUC_2D`.
    Rounded,
    /// TSPLIB's `CEIL_2D`.
    Ceiling,
    /// TSPLIB's `ATT`.
    Att,
    /// TSPLIB's `GEO`, of latitudes and longitudes in degrees and minutes.
    Geo,
    /// True Euclidean distance.
    Plane,
    /// Great-circle kilometres, of latitudes and longitudes in degrees.
    Sphere,
    /// None: a matrix gives the distances, and any points are only for drawing.
    Matrix,
}

/// Cities count from 1, as in records, so every list by city has an unused first entry.
#[derive(Debug)]
pub(super) struct Map {
    /// The stops, which the [gap](Self::gap) is not one of.
    pub size: usize,
    pub route: Route,
    pub metric: Metric,
    pub decimals: u8,
    pub fingerprint: u64,
    /// On a sphere, in radians. On the plane, in the unit of the costs.
    points: Vec<Point>,
    matrix: Matrix,
    radius: f64,
}

impl Map {
    /// Fails if a tour's length could not be counted exactly.
    pub fn of_points(metric: Metric, mut points: Vec<Point>) -> Result<Self, String> {
        let size = points.len();
        let name = match metric {
            Metric::Rounded => "EUC_2D",
            Metric::Ceiling => "CEIL_2D",
            Metric::Att => "ATT",
            Metric::Geo => "GEO",
            Metric::Sphere => "sphere",
            Metric::Plane | Metric::Matrix => "plane",
        };
        // Adding zero turns -0 into 0.
        let bits = points.as_flattened().iter().map(|x| (x + 0.0).to_bits());
        let fingerprint = Fingerprint::new(name).with(bits).finish();

        let Bounds { low, high } = Bounds::of(points.iter().copied());
        let span = match metric {
            Metric::Sphere => {
                let radians = |point: &Point| point.map(f64::to_radians);
                let angles = points.iter().map(|point| angle(radians(point), radians(&points[0])));
                angles.fold(0.0, f64::max) * RADIUS
            }
            _ => libm::hypot(high[0] - low[0], high[1] - low[1]),
        };
        if span * size as f64 > MAX_LENGTH {
            return Err("the cities lie so far apart that a tour's length would overflow".into());
        }
        // Rounding each edge then leaves a tour's length right to six digits.
        let is_fine =
            |places: &u8| span * unit(*places) >= 2e6 * size.min(200_000_000 / size) as f64;
        let is_true = matches!(metric, Metric::Plane | Metric::Sphere) && span > 0.0;
        let decimals = if is_true { (0..u8::MAX).find(is_fine).unwrap_or(u8::MAX) } else { 0 };
        for point in &mut points {
            *point = match metric {
                Metric::Plane => [0, 1].map(|axis| (point[axis] - low[axis]) * unit(decimals)),
                Metric::Sphere => point.map(f64::to_radians),
                Metric::Geo => point.map(geo_radians),
                _ => *point,
            };
        }
        points.insert(0, [0.0; 2]);
        let radius = RADIUS * unit(decimals);
        let (route, matrix) = Default::default();
        Ok(Self { size, route, metric, decimals, fingerprint, points, matrix, radius })
    }

    /// `drawn` has a point for each city, or none.
    pub fn of_matrix(matrix: Matrix, mut drawn: Vec<Point>) -> Self {
        drawn.insert(0, [0.0; 2]);
        Self {
            size: matrix.size,
            route: Route::Round,
            metric: Metric::Matrix,
            decimals: matrix.decimals,
            fingerprint: matrix.fingerprint(),
            points: drawn,
            matrix,
            radius: 0.0,
        }
    }

    /// Another route through the same stops is another instance.
    pub fn with_route(mut self, route: Route) -> Self {
        if route != Route::Round {
            self.route = route;
            self.fingerprint =
                Fingerprint::new(&route.to_string()).with([self.fingerprint]).finish();
            // Every formula then gives NaN for the gap, which is 0 as a cost, so none needs a test.
            self.points.extend((self.metric != Metric::Matrix).then_some([f64::NAN; 2]));
        }
        self
    }

    /// The city that closes an open route into a tour. It lies at no distance from any stop.
    #[inline]
    pub fn gap(&self) -> Option<u32> {
        (self.route != Route::Round).then_some(self.size as u32 + 1)
    }

    /// The stops and any gap.
    pub fn cities(&self) -> usize {
        self.gap().map_or(self.size, |gap| gap as usize)
    }

    /// The stops that a route must start and end at.
    #[inline]
    pub fn ends(&self) -> [Option<u32>; 2] {
        match self.route {
            Route::Round | Route::Open => [None, None],
            Route::FromFirst => [Some(1), None],
            Route::FirstToLast => [Some(1), Some(self.size as u32)],
        }
    }

    /// Whether an edge joins the gap to such a stop, so that every tour has it.
    #[inline]
    pub fn is_fixed(&self, [a, b]: [u32; 2]) -> bool {
        a.max(b) as usize > self.size && self.ends().contains(&Some(a.min(b)))
    }

    /// Whether some way is longer in one direction than in the other.
    #[inline]
    pub fn is_directed(&self) -> bool {
        self.matrix.is_directed
    }

    #[inline(always)]
    pub fn distance(&self, a: u32, b: u32) -> Cost {
        if matches!(self.metric, Metric::Rounded | Metric::Plane) {
            (self.square(a, b).sqrt() + 0.5) as Cost
        } else {
            self.other_distance(a, b)
        }
    }

    /// The distance between two cities, whichever way.
    #[inline]
    pub fn apart(&self, a: u32, b: u32) -> Cost {
        let there = self.distance(a, b);
        if self.is_directed() { there.midpoint(self.distance(b, a)) } else { there }
    }

    /// Whether two cities are surely more than `distance` apart, if that can be told without a root.
    #[inline(always)]
    pub fn is_further(&self, a: u32, b: u32, distance: Cost) -> bool {
        let margin = distance as f64 + 2.0;
        matches!(self.metric, Metric::Rounded | Metric::Plane | Metric::Ceiling)
            && self.square(a, b) > margin * margin
    }

    /// Kept apart, so that the commonest case is small enough to be inlined everywhere.
    #[inline(never)]
    fn other_distance(&self, a: u32, b: u32) -> Cost {
        match self.metric {
            Metric::Matrix => self.matrix.distance(a, b),
            Metric::Ceiling => ceiling(self.square(a, b).sqrt()),
            Metric::Att => ceiling((self.square(a, b) / 10.0).sqrt()),
            _ => self.arc(a, b),
        }
    }

    #[inline(always)]
    fn square(&self, a: u32, b: u32) -> f64 {
        let ([ax, ay], [bx, by]) = (self.points[a as usize], self.points[b as usize]);
        (ax - bx) * (ax - bx) + (ay - by) * (ay - by)
    }

    fn arc(&self, a: u32, b: u32) -> Cost {
        use libm::{acos, cos};
        let (a @ [north_a, east_a], b @ [north_b, east_b]) =
            (self.points[a as usize], self.points[b as usize]);
        if self.metric == Metric::Sphere {
            return (self.radius * angle(a, b) + 0.5) as Cost;
        }
        let east = cos(east_a - east_b);
        let cosine =
            0.5 * ((1.0 + east) * cos(north_a - north_b) - (1.0 - east) * cos(north_a + north_b));
        (6378.388 * acos(cosine.clamp(-1.0, 1.0)) + 1.0) as Cost
    }

    /// A place on the plane at which a city's near neighbours are its true ones. A sphere is projected
    /// stereographically, which keeps circles round and has no seam.
    pub fn projected(&self, city: u32) -> Point {
        let point @ [north, east] = self.points[city as usize];
        if !matches!(self.metric, Metric::Geo | Metric::Sphere) {
            return point;
        }
        let radius = libm::tan(std::f64::consts::FRAC_PI_4 - north / 2.0);
        [radius * libm::cos(east), radius * libm::sin(east)]
    }

    /// Where a city is drawn, if anywhere.
    pub fn drawn(&self, city: u32) -> Option<Point> {
        let [x, y] = *self.points.get(city as usize)?;
        Some(if matches!(self.metric, Metric::Geo | Metric::Sphere) { [y, x] } else { [x, y] })
    }
}

/// The angle between two places on a sphere, by the haversine formula, which is exact for near ones too.
fn angle([north_a, east_a]: Point, [north_b, east_b]: Point) -> f64 {
    let [north, east] = [north_a - north_b, east_a - east_b].map(|angle| libm::sin(angle / 2.0));
    let haversine = north * north + libm::cos(north_a) * libm::cos(north_b) * east * east;
    2.0 * libm::asin(haversine.clamp(0.0, 1.0).sqrt())
}

/// `f64::ceil` is a library call on the oldest processors that a default build must suit.
#[inline(always)]
fn ceiling(length: f64) -> Cost {
    length as Cost + Cost::from((length as Cost as f64) < length)
}

/// TSPLIB writes 38°24′ as 38.24, and fixes this value of π.
fn geo_radians(angle: f64) -> f64 {
    #[allow(clippy::approx_constant)]
    const PI: f64 = 3.141_592;
    PI * (angle.trunc() + 5.0 * (angle - angle.trunc()) / 3.0) / 180.0
}

/// The smallest box around some points.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn of(points: impl Iterator<Item = Point>) -> Self {
        let none = Self { low: [f64::MAX; 2], high: [f64::MIN; 2] };
        points.fold(none, |Self { low, high }, [x, y]| Self {
            low: [low[0].min(x), low[1].min(y)],
            high: [high[0].max(x), high[1].max(y)],
        })
    }
}
