//! Population annealing: anneal copies side by side, and let the better ones replace the worse.

use super::{Anneal, FittedAnneal, Population, Search, check_population};
use crate::{Flow, Label, Outcome, Problem, Result, Run};

/// Population annealing, round a [`FittedAnneal`] or an [`Anneal`]. A schedule's hold is for each member.
#[derive(Clone, Copy, Debug)]
pub struct PopulationAnneal<A = FittedAnneal> {
    /// How each member is annealed.
    pub anneal: A,
    /// The number of members.
    pub population: Population,
}

impl<P: Problem> Search<P> for PopulationAnneal<Anneal> {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.anneal.search(run)
    }

    fn label(&self) -> Label {
        self.into()
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        Some(self.anneal.default_max_evals(problem)?.saturating_mul(self.population.get()))
    }

    fn check(&self, problem: &P) -> Result {
        check_population(self.population, problem)
    }
}

impl From<&PopulationAnneal<Anneal>> for Label {
    fn from(search: &PopulationAnneal<Anneal>) -> Self {
        Self::from(&search.anneal).unless("population", search.population, Population::MIN)
    }
}
