//! The cost at which a user wants runs to stop.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::problem::Scale;
use crate::setting::real;
use crate::{Cost, Error, Problem, Result};

real! {
    /// A cost or a value, in the user's unit.
    Level, |level| level.is_finite(), "a number, or a share such as 1%"
}
real! {
    /// A share in hundredths.
    Percent, |percent| (0.0..=1e6).contains(&percent), "a share from 0% to 1000000%"
}

/// Where runs stop, as solved. Reads as `7542` or as `1%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// At this cost or value.
    At(Level),
    /// Within so much of the problem's [best known](Problem::best_known).
    Within(Percent),
}

impl Target {
    /// At this cost or value. Fails if it is not finite.
    pub fn new(level: f64) -> Result<Self> {
        Level::new(level).map(Self::At)
    }

    /// The greatest cost that meets it.
    pub(crate) fn cost(self, problem: &impl Problem) -> Result<Cost> {
        let scale = Scale::of(problem);
        match (self, problem.best_known()) {
            (Self::At(level), _) => Ok(scale.cost(level.0)),
            (Self::Within(percent), Some(best)) => {
                Ok(scale.cost(scale.worse_by(best, percent.0 / 100.0)).max(best))
            }
            (Self::Within(_), None) => Err(Error::usage(format!(
                "--target {self} needs a best known cost, and there is none; give a number"
            ))),
        }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.strip_suffix('%') {
            Some(percent) => percent.trim_end().parse().map(Self::Within),
            None => text.parse().map(Self::At),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(level) => level.fmt(f),
            Self::Within(percent) => write!(f, "{percent}%"),
        }
    }
}
