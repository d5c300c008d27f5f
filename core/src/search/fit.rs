//! Annealing that fits its own schedule to the instance and the budget.

use std::time::{Duration, Instant};

use super::schedule::{HOTTEST, two_digits};
use super::{Anneal, Cooling, Factor, Fitted, PartialSchedule, Propose, Schedule, Search};
use crate::problem::{any_move, unit};
use crate::{
    Budget, Count, Flow, Label, Outcome, Positive, Problem, Result, Run, Seconds, Seed, case_stream,
};

/// The temperatures of a schedule, unless a given factor or hold decides their number.
const STAGES: u64 = 100;

/// Simulated annealing that needs no tuning. Whatever is left out of its schedule is fitted to the
/// problem, and the cooling is spread over the whole budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct FittedAnneal {
    /// The settings that are not to be fitted.
    pub given: PartialSchedule,
    /// Which neighbours are proposed.
    pub propose: Propose,
}

impl FittedAnneal {
    /// Plain annealing, with the schedule that suits `problem` and `budget`.
    pub fn fitted_to(&self, problem: &impl Problem, budget: Budget) -> Result<Anneal> {
        let Self { given, propose } = *self;
        let default = problem.default_max_evals().min(100_000 * problem.size() as u64);
        let evals = budget.max_evals.map_or(default, Count::get).max(1);
        let (hot, cold) = match given.start.zip(given.end) {
            Some((start, end)) => (start.get(), end.get()),
            None => temperatures(problem, evals, budget.time_limit),
        };
        let Schedule { start, end, .. } =
            given.complete(Schedule::geometric(hot, cold, 1, 0.99)?)?;

        let evals_each = if propose == Propose::Random { 1 } else { problem.neighbours().max(1) };
        let proposals = (evals / evals_each).max(1);
        let hold =
            |stages: u64| given.hold.unwrap_or(Positive::clamped(proposals.div_ceil(stages)));
        let stages = proposals.div_ceil(hold(STAGES).get());
        let cooling = given
            .cooling
            .map_or_else(|| factor(end.get() / start.get(), stages).map(Cooling::Geometric), Ok)?;
        let mut schedule = Schedule::new(start, end, hold(STAGES), cooling)?;
        if (given.hold.is_none() || given.cooling.is_none())
            && schedule.stages <= evals.max(1_000_000)
        {
            schedule.hold = hold(schedule.stages);
            // How many proposals fit in a time, or in so many steps, cannot be known beforehand.
            let is_known = budget.time_limit.is_none() && budget.max_steps.is_none();
            let fits = propose == Propose::Random
                && schedule.proposals().is_some_and(|all| all <= evals + evals / 50);
            schedule.is_paced = !(is_known && (fits || given.hold.is_some()));
            if schedule.is_paced {
                // The budget is looked at after so many proposals.
                schedule.hold = given.hold.unwrap_or(Positive::clamped(200 / evals_each));
            }
        }
        Ok(Anneal { schedule, propose })
    }
}

/// The factor, in few digits, with which so many stages fall to `ratio` of the first.
fn factor(ratio: f64, stages: u64) -> Result<Factor> {
    // An end of 0 is never reached, so aim at one that is as good as frozen.
    let ratio = if ratio > 0.0 { ratio } else { 1e-3 };
    let to_fall_in = |coolings: f64| libm::pow(ratio, 1.0 / coolings);
    let (least, exact, most) =
        [0.9, 0.5, 0.1].map(|short| to_fall_in(stages as f64 - short)).into();
    let mut rounded = (1..17).filter_map(|digits| format!("{exact:.digits$e}").parse().ok());
    Factor::new(rounded.find(|factor| (least..=most).contains(factor)).unwrap_or(exact).max(1e-300))
}

/// A start and an end, in the user's unit, from the ways up out of a local optimum.
///
/// The start follows from the large rises, such as those between clusters or rows of cities. At the end
/// so few rises are accepted that each part of a state hardly ever moves.
fn temperatures(problem: &impl Problem, evals: u64, time_limit: Option<Seconds>) -> (f64, f64) {
    let rises = rises(problem, evals, time_limit);
    let quantile =
        |share: f64| rises.get((share * rises.len() as f64) as usize).copied().unwrap_or(1.0);
    let hot = 0.2 * quantile(0.95);
    let wanted = 0.001 * (100.0 * problem.size() as f64 / problem.neighbours() as f64).min(1.0);
    let is_cold = |temperature: &f64| {
        let mut accepted = 0.0;
        rises.iter().take_while(|&&rise| rise < 15.0 * temperature).all(|rise| {
            accepted += libm::exp(-rise / temperature);
            accepted <= wanted * rises.len() as f64
        })
    };
    let cold =
        std::iter::successors(Some(hot / 2.0), |temperature| Some(0.9 * temperature)).find(is_cold);
    // In a small instance a single tiny rise can be one in a thousand.
    let coldest = 0.04 * quantile(50.0 * wanted);
    let in_users_unit = |heat: f64| two_digits(heat / unit(problem.decimals())).min(HOTTEST);
    (in_users_unit(hot), in_users_unit(cold.unwrap_or(0.0).max(coldest)))
}

/// The rises in cost of random moves, in order, after a short descent. They depend on no seed.
fn rises(problem: &impl Problem, evals: u64, time_limit: Option<Seconds>) -> Vec<f64> {
    let (mut board, rng) = (problem.clone(), &mut case_stream(Seed::MIN, 0));
    board.typical_state(rng);
    let descent = board.neighbours().saturating_mul(20).min((evals / 50).clamp(5_000, 2_000_000));
    let sample = (descent / 4).clamp(2_000, 50_000);
    // A problem with slow moves must not spend longer here than in its run.
    let time = |limit: Seconds| Duration::from_secs_f64(limit.get().max(1.0) / 10.0);
    let deadline = time_limit.map(|limit| Instant::now() + time(limit));
    let mut rises = Vec::new();
    for nth in 0..descent + sample {
        if board.neighbours() == 0
            || (nth % 16 == 0 && deadline.is_some_and(|at| Instant::now() > at))
        {
            break;
        }
        let mv = any_move(&board, rng);
        match board.delta(mv) {
            ..=0 if nth < descent => _ = board.apply(mv),
            ..=0 => {}
            rise => rises.push(rise as f64),
        }
    }
    let mut latest = rises.split_off(rises.len().saturating_sub(sample as usize));
    latest.sort_by(f64::total_cmp);
    latest
}

impl<P: Problem> Search<P> for FittedAnneal {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        // Only settings that `check` refuses cannot be fitted.
        self.fitted_to(run.board(), run.budget()).map_err(|_| Outcome::Stuck)?.search(run)
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        Ok(Some(Box::new(self.fitted_to(problem, budget)?)))
    }

    fn check(&self, _: &P) -> Result {
        self.given.check()
    }
}

impl From<&FittedAnneal> for Label {
    fn from(anneal: &FittedAnneal) -> Self {
        Self::new("anneal").and(anneal.given).and(anneal.propose)
    }
}
