//! For how long tabu search forbids undoing a move.

use std::fmt::{self, Display};
use std::str::FromStr;

use rand::Rng;

use crate::{Bounded, Error, Problem, Result, Stream};

type Steps = Bounded<0, 1_000_000>;

/// A number of steps, or a range from which tabu search draws a new one now and then. Reads as `10` or as `5..15`.
/// The default is fitted to the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tenure(Option<[Steps; 2]>);

impl Tenure {
    /// Always so many steps. Fails above a million.
    pub fn new(steps: u64) -> Result<Self> {
        Self::between(steps, steps)
    }

    /// The same, or else a million.
    pub const fn clamped(steps: u64) -> Self {
        Self(Some([Steps::clamped(steps); 2]))
    }

    /// A random number from `least` to `most`, with each doubling equally likely. Fails if that is empty or goes above a million.
    pub fn between(least: u64, most: u64) -> Result<Self> {
        let range = [Steps::new(least)?, Steps::new(most)?];
        (least <= most)
            .then_some(Self(Some(range)))
            .ok_or_else(|| Error::usage("expected the smaller number first"))
    }

    /// Itself, or the one that suits `problem` if it is left open.
    pub(super) fn on(self, problem: &impl Problem) -> Self {
        let fitted = || {
            let (size, neighbours) = (problem.size().max(1) as u64, problem.neighbours().max(1));
            let least = (neighbours.isqrt() / 2).min(size / 3).max(1);
            // The more moves change each number, the more ways there are back to where a search has been.
            // But with very many, as on a tour, a run makes too few steps to need a long memory.
            let most = match neighbours as f64 / size as f64 {
                40.0.. => 2 * size,
                each => ((6.0 * each * (neighbours as f64).sqrt()) as u64).min(3 * neighbours),
            };
            [least, most.max(least)]
        };
        let own = || problem.about().tenure.map_or_else(fitted, |steps| [steps; 2]);
        Self(self.0.or_else(|| Some(own().map(Steps::clamped))))
    }

    pub(super) fn most(self) -> u64 {
        self.0.map_or(0, |[_, most]| most.get())
    }

    #[inline]
    pub(super) fn draw(self, rng: &mut Stream) -> u64 {
        match self.0.unwrap_or_default().map(Steps::get) {
            [least, most] if least < most => {
                let (low, high) = (least as f64 + 0.5, most as f64 + 1.5);
                let share = f64::from(rng.next_u32()) / (1_u64 << 32) as f64;
                (low * libm::pow(high / low, share) - 0.5) as u64
            }
            [steps, _] => steps,
        }
    }
}

impl FromStr for Tenure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        Self::between(least.parse::<Steps>()?.get(), most.parse::<Steps>()?.get())
    }
}

impl Display for Tenure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            None => f.write_str("fitted"),
            Some([least, most]) if least < most => write!(f, "{least}..{most}"),
            Some([steps, _]) => steps.fmt(f),
        }
    }
}
