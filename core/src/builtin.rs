//! The two problems that the programs know, as options and records name them.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::puzzle::{Goal, Rules, Shape};
use crate::{Error, Result, keywords, queens};

keywords! {
    /// One of the built-in problems, at any size.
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

/// A built-in problem at one size. Reads and displays as its name in records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// `queens-8`.
    Queens(queens::Size),
    /// `puzzle-3x3 goal=blank-last`.
    Puzzle(Rules),
}

impl Builtin {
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

impl FromStr for Builtin {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(size) = name.strip_prefix("queens-") {
            return size.parse().map(Self::Queens);
        }
        let puzzle =
            name.strip_prefix("puzzle-").ok_or_else(|| Error::usage("not a built-in problem"))?;
        let (shape, goal) = match puzzle.split_once("goal=") {
            Some((shape, goal)) => (shape.trim(), goal.trim().parse()?),
            None => (puzzle, Goal::default()),
        };
        Rules::new(shape.parse()?, &goal).map(Self::Puzzle)
    }
}

impl Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Queens(size) => write!(f, "queens-{size}"),
            Self::Puzzle(rules) => rules.fmt(f),
        }
    }
}
