//! What a user may say of how to read a file of stops.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, Label, Result, keywords};

keywords! {
    /// What is to be made short.
    #[derive(Default)]
    pub enum Route {
        /// The round trip.
        #[default]
        Round = "round",
        /// A path that starts at the first stop, and ends anywhere.
        FromFirst = "from-first",
        /// A path from the first stop to the last.
        FirstToLast = "first-to-last",
        /// A path with any ends.
        Open = "open",
    }
}

keywords! {
    /// What the coordinates of stops are.
    pub enum Distance {
        /// Points on a plane.
        Plane = "plane",
        /// Latitudes and longitudes in degrees.
        Sphere = "sphere",
    }
}

/// The two columns of coordinates, each by its heading or by its position from 1. Reads as `A,B`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(pub(super) [String; 2]);

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [a, b] if a != b && !a.is_empty() && !b.is_empty() => Ok(Self([a.into(), b.into()])),
            _ => Err(Error::usage("expected two different columns, as in 2,3 or east,north")),
        }
    }
}

impl Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

/// Whichever of those were given.
#[allow(missing_docs)]
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub route: Option<Route>,
    pub distance: Option<Distance>,
    pub columns: Option<Columns>,
}

impl From<&Reading> for Label {
    fn from(Reading { route, distance, columns }: &Reading) -> Self {
        Self::default()
            .maybe("route", *route)
            .maybe("distance", *distance)
            .maybe("columns", columns.as_ref())
    }
}

impl TryFrom<&Label> for Reading {
    type Error = Error;

    fn try_from(label: &Label) -> Result<Self> {
        Ok(Self {
            route: label.get("route")?,
            distance: label.get("distance")?,
            columns: label.get("columns")?,
        })
    }
}
