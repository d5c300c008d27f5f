//! Chooses annealing's first and last temperatures, from the ways up out of a local optimum.

use super::probe::Probe;
use super::schedule::{HOTTEST, two_digits};
use crate::{Budget, Problem};

/// What the annealing is for.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the programs choose a start"))]
pub(crate) enum Aim<'a> {
    /// To reach the target soon.
    Solve,
    /// To reach the least cost that the budget allows.
    Optimise,
    /// The same from a greedy start, which may not be worth melting.
    Refine,
    /// The same from this state, whose large structure is to be kept.
    Improve(&'a [u32]),
}

/// A start and an end, in the user's unit, for a run within `budget`, or else of so many `evals`.
pub(super) fn temperatures(
    problem: &impl Problem,
    aim: Aim,
    evals: u64,
    budget: Budget,
) -> (f64, f64) {
    let own = problem.about().temperatures;
    let (hot, cold) = own.filter(|_| !matches!(aim, Aim::Improve(_))).unwrap_or_else(|| {
        let (mut probe, size) =
            (Probe::new(problem.clone(), evals, budget.time_limit), problem.size() as f64);
        let (hot, cold) =
            Rises::of(&mut probe, aim).range(aim, size, probe.board.neighbours() as f64);
        // The shorter the run, the less of a greedy start it could build again.
        let kept = libm::log10(5_000.0 * size / probe.evals_in(budget, evals)) / 4.0;
        (
            if aim == Aim::Refine {
                hot * libm::pow(cold / hot, kept.clamp(0.0, 0.5))
            } else {
                hot
            },
            cold,
        )
    });
    (two_digits(hot).min(HOTTEST), two_digits(cold).min(HOTTEST))
}

/// A sample of the rises in cost.
struct Rises {
    sorted: Vec<f64>,
    /// Each that differs, with its share of them all.
    shares: Vec<(f64, f64)>,
    /// Whether far larger ones were left out.
    has_penalties: bool,
}

impl Rises {
    fn of(probe: &mut Probe<impl Problem>, aim: Aim) -> Self {
        let mut sorted =
            probe.rises(if let Aim::Improve(state) = aim { Some(state) } else { None });
        let all = sorted.len() as f64;
        // Penalties show as a gap. If descents do not end that far apart, no search need pay one.
        let gap =
            (sorted.len() / 30 + 1..sorted.len()).find(|&nth| sorted[nth] > 30.0 * sorted[nth - 1]);
        let gap = gap.filter(|&gap| aim != Aim::Solve && probe.spread() < sorted[gap] / 2.0);
        sorted.truncate(gap.unwrap_or(usize::MAX));
        let shares =
            sorted.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64 / all)).collect();
        Self { sorted, shares, has_penalties: gap.is_some() }
    }

    fn quantile(&self, share: f64) -> f64 {
        self.sorted.get((share * self.sorted.len() as f64) as usize).copied().unwrap_or(1.0)
    }

    /// Whether more than this share of the rises is accepted at a temperature.
    fn accepts_over(&self, share: f64, temperature: f64) -> bool {
        let mut accepted = 0.0;
        self.shares.iter().take_while(|(rise, _)| *rise < 20.0 * temperature).any(
            |(rise, its_share)| {
                accepted += its_share * libm::exp(-rise / temperature);
                accepted > share
            },
        )
    }

    /// The temperature, from `cold` up, at which this share of the rises is accepted.
    fn accepting(&self, share: f64, mut cold: f64) -> f64 {
        let mut hot = self.quantile(0.95);
        if self.accepts_over(share, cold) {
            return cold;
        }
        while hot > 1.02 * cold {
            let middle = cold.sqrt() * hot.sqrt();
            *(if self.accepts_over(share, middle) { &mut hot } else { &mut cold }) = middle;
        }
        cold
    }

    fn range(&self, aim: Aim, size: f64, neighbours: f64) -> (f64, f64) {
        let least = (self.quantile(0.0) / 20.0).max(1e-300);
        // The temperature at which so many rises are accepted if each neighbour is proposed once.
        let in_a_sweep = |count: f64| self.accepting(count / neighbours, least);
        let frozen = 0.001 * (100.0 * size / neighbours).min(1.0);
        let hot = match aim {
            Aim::Solve => in_a_sweep(0.04 * size),
            Aim::Improve(_) => self.accepting(8.0 * frozen, least),
            _ if self.has_penalties => 0.5 * self.quantile(0.95),
            // The large rises are those between clusters, or rows of cities.
            _ => self.accepting(0.05, least.max(0.2 * self.quantile(0.95))),
        };
        let cold = match aim {
            Aim::Solve => in_a_sweep((0.002 * size).min(0.1)),
            // In a small instance a single tiny rise can be one in a thousand.
            _ => self.accepting(frozen, least.max(0.04 * self.quantile(50.0 * frozen))),
        };
        (hot, cold.min(hot / 1.5))
    }
}
