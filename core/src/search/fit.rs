//! Annealing that fits its own schedule to the instance and the budget.

use super::schedule::Pace;
use super::temperatures::{Aim, temperatures};
use super::{
    Anneal, Cooling, Factor, Fitted, PartialSchedule, Population, PopulationAnneal, Propose,
    Schedule, Search, check_population,
};
use crate::{Budget, Count, Flow, Label, Outcome, Positive, Problem, Result, Run};

/// The temperatures of a schedule, unless a given factor or hold decides their number.
const STAGES: u64 = 100;
/// The proposals for each neighbour in the first round of a search for a solution.
const FIRST_SWEEPS: u64 = 25;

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
        self.fitted_for(problem, budget, Population::MIN, None)
    }

    /// The same for each member of a population that shares the budget, and with an `aim` if the start calls for one.
    pub(crate) fn fitted_for(
        &self,
        problem: &impl Problem,
        budget: Budget,
        population: Population,
        aim: Option<Aim>,
    ) -> Result<Anneal> {
        let (Self { given, propose }, members) = (*self, population.get());
        // A benchmark's optimum is a target too, but one that runs are not expected to reach.
        let seeks_solution = problem.target().is_some() && problem.best_known().is_none();
        let most = if seeks_solution { u64::MAX } else { 100_000 * problem.size() as u64 };
        let default = problem.default_max_evals().min(most).saturating_mul(members);
        let evals = (budget.max_evals.map_or(default, Count::get) / members).max(1);
        let aim = aim.unwrap_or(if seeks_solution { Aim::Solve } else { Aim::Optimise });
        let (hot, cold) = match given.start.zip(given.end) {
            Some((start, end)) => (start.get(), end.get()),
            None => temperatures(problem, aim, evals, budget.part(members)),
        };
        let Schedule { start, end, .. } =
            given.complete(Schedule::geometric(hot, cold, 1, 0.99)?)?;

        let scans = matches!(propose, Propose::Best(_) | Propose::Ordered);
        let evals_each = if scans { problem.neighbours().max(1) } else { 1 };
        let proposals = (evals / evals_each).max(1);
        let stages =
            given.hold.map_or(STAGES.min(proposals), |hold| proposals.div_ceil(hold.get()));
        let cooling = given
            .cooling
            .map_or_else(|| factor(end.get() / start.get(), stages).map(Cooling::Geometric), Ok)?;
        let mut schedule = Schedule::new(start, end, Positive::MIN, cooling)?;
        let hold_for = |proposals: u64| Positive::clamped(proposals / schedule.stages);
        // How many proposals fit in a time, or in so many steps, cannot be known beforehand.
        let is_known = budget.time_limit.is_none() && budget.max_steps.is_none();
        let fits = is_known && !scans && proposals / schedule.stages >= 50;
        let (sweep, budget) = (problem.neighbours(), budget.or_evals(default));
        (schedule.hold, schedule.pace) = match given.hold {
            Some(hold) if is_known || given.cooling.is_some() => (hold, Pace::Hold),
            Some(hold) => {
                // Beside a hold, a way of cooling would ask for a schedule of fixed length.
                schedule.shows_cooling = false;
                (hold, Pace::Shares(budget))
            }
            None if schedule.stages == u64::MAX => {
                (Positive::clamped(proposals / STAGES), Pace::Hold)
            }
            None if seeks_solution && schedule.stages <= 100 * STAGES => {
                let first_round = proposals.min(sweep.saturating_mul(FIRST_SWEEPS) / evals_each);
                (hold_for(first_round), Pace::Rounds(budget))
            }
            None if fits => (hold_for(proposals), Pace::Hold),
            None => {
                let between_looks =
                    if propose == Propose::Sweep { sweep.max(200) } else { 200 / evals_each };
                (Positive::clamped(between_looks.min(proposals / STAGES)), Pace::Shares(budget))
            }
        };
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

impl PopulationAnneal<FittedAnneal> {
    fn fitted_to(
        &self,
        problem: &impl Problem,
        budget: Budget,
    ) -> Result<PopulationAnneal<Anneal>> {
        let Self { anneal, population } = *self;
        Ok(PopulationAnneal {
            anneal: anneal.fitted_for(problem, budget, population, None)?,
            population,
        })
    }
}

impl<P: Problem> Search<P> for PopulationAnneal<FittedAnneal> {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.fitted_to(run.board(), run.budget()).map_err(|_| Outcome::Stuck)?.search(run)
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        Ok(Some(Box::new(self.fitted_to(problem, budget)?)))
    }

    fn check(&self, problem: &P) -> Result {
        self.anneal.given.check().and(check_population(self.population, problem))
    }
}

impl From<&PopulationAnneal<FittedAnneal>> for Label {
    fn from(search: &PopulationAnneal<FittedAnneal>) -> Self {
        Self::from(&search.anneal).unless("population", search.population, Population::MIN)
    }
}
