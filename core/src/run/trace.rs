//! How a run's best cost fell.

use std::time::{Duration, Instant};

use crate::Cost;

/// A new best cost, and what had been spent to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Improvement {
    /// The evals so far.
    pub evals: u64,
    /// The cost.
    pub cost: Cost,
    /// The time so far, if the run is timed.
    pub time: Option<Duration>,
}

/// The start, and then the last improvement in each span of evals. A span is a seventh longer than
/// all before it, which makes at most twenty points for each tenfold.
pub(super) struct Trace {
    pub points: Vec<Improvement>,
    span_end: u64,
    started: Option<Instant>,
}

impl Trace {
    pub fn new(timed: bool) -> Self {
        Self { points: Vec::new(), span_end: 0, started: timed.then(Instant::now) }
    }

    pub fn start(&mut self, cost: Cost) {
        (self.span_end, self.started) = (0, self.started.map(|_| Instant::now()));
        self.points.clear();
        self.points.push(Improvement {
            evals: 0,
            cost,
            time: self.started.map(|_| Duration::ZERO),
        });
    }

    pub fn note(&mut self, evals: u64, cost: Cost) {
        if evals < self.span_end {
            self.points.pop();
        }
        while evals >= self.span_end {
            self.span_end += self.span_end / 7 + 1;
        }
        let time = self.started.map(|started| started.elapsed());
        self.points.push(Improvement { evals, cost, time });
    }
}
