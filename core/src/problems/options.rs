//! The solvers' options that belong to one problem or another.

use super::puzzle::Heuristic;
use super::tsp::{Neighbourhood, Reading};
use crate::{Label, keywords};

keywords! {
    /// The state that a run on an instance starts from.
    #[derive(Default)]
    pub enum Start {
        /// A uniformly random one.
        #[default]
        Random = "random",
        /// The cities as they are listed, or every variable 0.
        Ordered = "ordered",
        /// The shortest edges that make a tour, taken one by one.
        Greedy = "greedy",
    }
}

/// Those that were given.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The cost of a puzzle.
    pub heuristic: Option<Heuristic>,
    /// The moves of a tour.
    pub moves: Option<Neighbourhood>,
    /// How to read stops.
    pub reading: Reading,
    /// Whether to keep what [`Referee::answer`](super::Referee::answer) needs of a file's text.
    pub is_for_answers: bool,
}

impl From<&Options> for Label {
    fn from(options: &Options) -> Self {
        Self::default()
            .maybe("heuristic", options.heuristic)
            .maybe("moves", options.moves)
            .and(&options.reading)
    }
}
