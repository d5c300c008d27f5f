//! Chooses annealing's first and last temperatures, from the ways up out of a local optimum.

use std::time::{Duration, Instant};

use super::schedule::{HOTTEST, two_digits};
use crate::problem::{Scale, any_move};
use crate::{Deadline, Problem, Seconds, Seed, Stream, case_stream};

/// What the annealing is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim<'a> {
    /// To reach the target soon.
    Solve,
    /// To reach the least cost that the budget allows.
    Optimise,
    /// The same from this state, whose large structure is to be kept.
    Improve(&'a [u32]),
}

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}

/// A start and an end, in the user's unit, for a run of so many evals. They depend on no seed.
pub(super) fn temperatures(
    problem: &impl Problem,
    aim: Aim,
    evals: u64,
    time_limit: Option<Seconds>,
) -> (f64, f64) {
    let own = problem.about().temperatures;
    let (hot, cold) = own.filter(|_| !matches!(aim, Aim::Improve(_))).unwrap_or_else(|| {
        let mut probe = Probe::new(problem.clone(), evals, time_limit);
        probe.rises(aim).range(aim, problem.size() as f64, probe.board.neighbours() as f64)
    });
    (two_digits(hot).min(HOTTEST), two_digits(cold).min(HOTTEST))
}

/// A board to try moves on, for a small share of a run's budget.
struct Probe<P> {
    board: P,
    rng: Stream,
    evals: u64,
    time_up: Option<Instant>,
}

impl<P: Problem> Probe<P> {
    fn new(board: P, evals: u64, time_limit: Option<Seconds>) -> Self {
        let time = |limit: Seconds| Duration::from_secs_f64(limit.get().max(1.0) / 10.0);
        // The floor is for evals that take nanoseconds.
        let least = if P::COSTS_ARE_RANKS { (evals / 25).clamp(8, 5_000) } else { 5_000 };
        Self {
            board,
            rng: case_stream(Seed::MIN, 0),
            evals: (evals / 50).clamp(least, 2_000_000),
            time_up: time_limit.map(|limit| Instant::now() + time(limit)),
        }
    }

    /// Proposes random moves, makes those that are no worse if it `descends`, and returns the rises.
    fn propose(&mut self, count: u64, descends: bool) -> Vec<f64> {
        let (scale, mut cost, mut rises) = (Scale::of(&self.board), self.board.cost(), Vec::new());
        let is_late =
            || Deadline.has_passed() || self.time_up.is_some_and(|at| Instant::now() > at);
        for nth in 1..=count {
            if self.board.neighbours() == 0 || ((P::COSTS_ARE_RANKS || nth % 16 == 0) && is_late())
            {
                break;
            }
            let mv = any_move(&self.board, &mut self.rng);
            match self.board.delta(mv) {
                fall @ ..=0 if descends => (_, cost) = (self.board.apply(mv), cost + fall),
                ..=0 => {}
                rise => rises.push(scale.rise(cost, rise)),
            }
        }
        rises
    }

    fn descend(&mut self) -> Vec<f64> {
        self.propose(self.board.neighbours().saturating_mul(20).min(self.evals), true)
    }

    fn rises(&mut self, aim: Aim) -> Rises {
        self.board.typical_state(&mut self.rng);
        if let Aim::Improve(state) = aim {
            // A run refuses a start that is no state.
            let _ = self.board.set_state(state);
        }
        let mut rises = self.descend();
        let sample =
            self.board.neighbours().saturating_mul(5).clamp(2_000, 50_000).min(self.evals / 2);
        rises.extend(self.propose(sample, false));
        let mut rises = rises.split_off(rises.len().saturating_sub(sample as usize));
        rises.sort_by(f64::total_cmp);
        let all = rises.len() as f64;
        // Penalties show as a gap. If descents do not end that far apart, no search need pay one.
        let gap =
            (rises.len() / 100 + 1..rises.len()).find(|&nth| rises[nth] > 10.0 * rises[nth - 1]);
        if let Some(gap) = gap.filter(|&gap| aim != Aim::Solve && self.spread() < rises[gap] / 2.0)
        {
            rises.truncate(gap);
        }
        Rises { share_each: 1.0 / all, sorted: rises }
    }

    /// How far the costs differ that this descent and two from random states end at.
    fn spread(&mut self) -> f64 {
        let (scale, first) = (Scale::of(&self.board), self.board.cost());
        let gaps = [(); 2].map(|()| {
            self.board.randomize(&mut self.rng);
            self.descend();
            scale.rise(first, self.board.cost() - first).abs()
        });
        gaps[0].max(gaps[1])
    }
}

/// A sample of the rises in cost.
struct Rises {
    sorted: Vec<f64>,
    /// The share of all rises that each stands for.
    share_each: f64,
}

impl Rises {
    fn quantile(&self, share: f64) -> f64 {
        self.sorted.get((share * self.sorted.len() as f64) as usize).copied().unwrap_or(1.0)
    }

    /// The temperature at which this share of the rises is accepted.
    fn accepting(&self, share: f64) -> f64 {
        let is_too_hot = |temperature: f64| {
            let likely = self.sorted.iter().take_while(|&&rise| rise < 30.0 * temperature);
            let mut accepted = 0.0;
            likely.into_iter().any(|rise| {
                accepted += self.share_each * libm::exp(-rise / temperature);
                accepted > share
            })
        };
        let (mut cold, mut hot) = (self.quantile(0.0) / 30.0, self.quantile(0.95));
        for _ in 0..12 {
            let middle = cold.sqrt() * hot.sqrt();
            *(if is_too_hot(middle) { &mut hot } else { &mut cold }) = middle;
        }
        cold
    }

    fn range(&self, aim: Aim, size: f64, neighbours: f64) -> (f64, f64) {
        // The temperature at which so many rises are accepted if each neighbour is proposed once.
        let in_a_sweep = |count: f64| self.accepting(count / neighbours);
        let (hot, cold) = if aim == Aim::Solve {
            (
                in_a_sweep(knob("SH", 0.04) * size),
                in_a_sweep((knob("SC", 0.002) * size).min(knob("SM", 0.2))),
            )
        } else {
            let wanted = 0.001 * (100.0 * size / neighbours).min(1.0);
            // In a small instance a single tiny rise can be one in a thousand.
            let cold = self.accepting(wanted).max(0.04 * self.quantile(50.0 * wanted));
            match aim {
                Aim::Improve(_) => {
                    (self.accepting(knob("IH", 10.0) * wanted), cold * knob("IC", 1.0))
                }
                // The large rises are those between clusters, or rows of cities.
                _ => (knob("OH", 0.2) * self.quantile(0.95), cold),
            }
        };
        (hot, cold.min(hot / 1.5))
    }
}
