//! Population annealing: anneal copies side by side, and let the better ones replace the worse.

use super::anneal::Chain;
use super::sweep::{Boards, clones, sweep_all};
use super::{Anneal, FittedAnneal, Population, Propose, Search, check_population};
use crate::sweep::{Allowances, Members};
use crate::{Cost, Flow, Label, Outcome, Problem, Result, Run};

/// One member in so many is replaced between temperatures. More would soon leave only near copies of one.
const REPLACED: usize = 16;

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
        if self.population.get() == 1 {
            return self.anneal.search(run);
        }
        let mut copies = Copies::of(run, self.population.get() as usize, self.anneal.propose);
        let mut last = None;
        self.anneal.schedule.follow(run, |run, temperature, hold| {
            if last.replace(temperature).is_some_and(|last| last != temperature) {
                copies.replace_the_worst();
            }
            copies.hold(run, temperature, hold)
        })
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

/// The members, in the form that suits their proposals.
enum Copies<'a, P> {
    /// Each takes its turn as the run's board.
    Apart(Vec<(P, Cost, Chain)>),
    /// They sweep in teams, which a problem can do in the lanes of a vector.
    InTeams(Box<dyn Members + 'a>, Allowances),
}

impl<'a, P: Problem + 'a> Copies<'a, P> {
    fn of(run: &mut Run<P>, count: usize, propose: Propose) -> Self {
        if propose != Propose::Sweep {
            let member = |board| (board, run.cost(), Chain::new(propose));
            return Self::Apart(clones(run.board(), count).map(member).collect());
        }
        let own = run.board_mut().sweeper().and_then(|sweeper| sweeper.copies(count));
        let members = own.unwrap_or_else(|| Box::new(Boards::new(run.board(), run.cost(), count)));
        Self::InTeams(members, Allowances::new(run.board_and_rng().1))
    }

    /// Has each make `count` proposals at a temperature. The run is stuck only if all of them are.
    fn hold(&mut self, run: &mut Run<P>, temperature: f64, count: u64) -> Flow {
        match self {
            Self::InTeams(members, turn) => {
                sweep_all(run, (&mut **members, turn), temperature, count)
            }
            Self::Apart(members) => {
                let mut all = Err(Outcome::Stuck);
                for (board, cost, chain) in members {
                    run.swap_board(board, cost);
                    let one = chain.hold(run, temperature, count);
                    run.swap_board(board, cost);
                    if one != Err(Outcome::Stuck) {
                        all = Ok(one?);
                    }
                }
                all
            }
        }
    }

    /// The best replaces the worst, the second best the second worst, and so on for a few.
    fn replace_the_worst(&mut self) {
        let mut ranked: Vec<(Cost, usize)> = match self {
            Self::Apart(members) => members.iter().map(|member| member.1).zip(0..).collect(),
            Self::InTeams(members, _) => members.costs().iter().copied().zip(0..).collect(),
        };
        ranked.sort_unstable();
        let pairs = ranked.iter().zip(ranked.iter().rev()).take(ranked.len().div_ceil(REPLACED));
        for (&(cost, better), &(_, worse)) in pairs.filter(|(better, worse)| better.0 < worse.0) {
            match self {
                Self::Apart(members) => {
                    (members[worse].0, members[worse].1) = (members[better].0.clone(), cost);
                }
                Self::InTeams(members, _) => members.copy(better, worse),
            }
        }
    }
}

impl From<&PopulationAnneal<Anneal>> for Label {
    fn from(search: &PopulationAnneal<Anneal>) -> Self {
        Self::from(&search.anneal).unless("population", search.population, Population::MIN)
    }
}
