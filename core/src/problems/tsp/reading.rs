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
pub struct Columns([String; 2]);

impl Columns {
    pub(super) fn has_names(&self) -> bool {
        self.0.iter().any(|column| column.parse::<usize>().is_err())
    }

    /// Their positions from 0, unless a name is not that of exactly one heading.
    pub(super) fn find(&self, headings: &[String]) -> Option<[usize; 2]> {
        let find = |name: &String| match name.parse::<usize>() {
            Ok(position) => position.checked_sub(1),
            Err(_) => {
                let is_named = |&nth: &usize| headings[nth].to_lowercase() == name.to_lowercase();
                let mut named = (0..headings.len()).filter(is_named);
                named.next().filter(|_| named.next().is_none())
            }
        };
        find(&self.0[0]).zip(find(&self.0[1])).filter(|(a, b)| a != b).map(Into::into)
    }
}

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
