//! The problems that a testcase file can hold, as options and comments name them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::puzzle::{Goal, Rules, Shape};
use crate::{Error, Result, keywords, queens};

keywords! {
    /// A problem with boards, at any size.
    pub enum Kind {
        /// N-queens.
        Queens = "queens",
        /// The sliding puzzle.
        Puzzle = "puzzle",
    }
}

/// A `--size`, which may fit queens, a puzzle, or both.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    queens: Option<queens::Size>,
    shape: Option<Shape>,
}

impl Size {
    /// The only problem that it fits, if it does not fit both.
    pub fn kind(self) -> Option<Kind> {
        match (self.queens, self.shape) {
            (None, _) => Some(Kind::Puzzle),
            (_, None) => Some(Kind::Queens),
            _ => None,
        }
    }

    /// As a number of queens.
    pub fn queens(self) -> Result<queens::Size> {
        self.queens.ok_or_else(Self::refusal)
    }

    /// As the shape of a puzzle.
    pub fn shape(self) -> Result<Shape> {
        self.shape.ok_or_else(Self::refusal)
    }

    fn refusal() -> Error {
        Error::usage("--size is 4 to 10000000 for queens, and 2 to 32 or ROWSxCOLUMNS for a puzzle")
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match (text.parse().ok(), text.parse().ok()) {
            (None, None) => Err(Self::refusal()),
            (queens, shape) => Ok(Self { queens, shape }),
        }
    }
}

/// A solver's `--goal`: a goal, or none for `last-board`, which leaves it to the file.
#[derive(Clone, Debug)]
pub struct GoalOption(pub Option<Goal>);

impl FromStr for GoalOption {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        (text != "last-board").then(|| text.parse()).transpose().map(Self)
    }
}

/// Such a problem at one size. Reads and displays as its name in records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    /// `queens-8`.
    Queens(queens::Size),
    /// `puzzle-3x3 goal=blank-last`.
    Puzzle(Rules),
}

impl Name {
    /// Which problem it is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Queens(_) => Kind::Queens,
            Self::Puzzle(_) => Kind::Puzzle,
        }
    }

    /// How many numbers a state has.
    pub fn numbers(&self) -> usize {
        match self {
            Self::Queens(size) => size.get() as usize,
            Self::Puzzle(rules) => rules.shape().cells(),
        }
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.strip_prefix("queens-") {
            Some(size) => size.parse().map(Self::Queens),
            None => name.parse().map(Self::Puzzle),
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Queens(size) => write!(f, "queens-{size}"),
            Self::Puzzle(rules) => rules.fmt(f),
        }
    }
}
