//! The genetic algorithm: breed each generation from the fitter members of the last.

use rand::Rng;

use super::generation::{Member, Nursery};
use super::{Crossover, Fitted, Population, Search, check_population};
use crate::problem::any_move;
use crate::random::Draw;
use crate::setting::real;
use crate::{
    Budget, Count, Deadline, Error, Flow, Genome, Label, Outcome, Problem, Result, Run, Stream,
};

real! {
    /// The chance that a child makes a random move.
    Mutation, |chance| (0.0..=1.0).contains(&chance), "a chance from 0 to 1"
}

/// A genetic algorithm with tournaments of two, which keeps its best member. The problem must have a
/// [genome](Problem::genome). Whatever is left out is fitted to the problem and the budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct Genetic {
    /// The members of a generation, of which there must be two at least.
    pub population: Option<Population>,
    /// The chance that a child makes a random move.
    pub mutation: Option<Mutation>,
    /// How lists of independent values are crossed, if not at one point.
    pub crossover: Option<Crossover>,
}

impl<P: Problem> Search<P> for Genetic {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let (population, mutation) = self.settled(run.board(), run.budget());
        let (genome, crossover) =
            (run.board().genome().ok_or(Outcome::Stuck)?, self.crossover.unwrap_or_default());
        let mutates_below = (mutation.0 * (1_u64 << 32) as f64) as u64;
        let nursery = &mut Nursery::new(run);
        let mut parents = nursery.first_generation(run, population)?;
        let mut children = parents.clone();
        loop {
            let has_steps_left = run.count_steps(1);
            // Of equally good members the newest is kept, so that the search drifts across a plateau.
            let best =
                parents.iter().rev().min_by_key(|member| member.cost).ok_or(Outcome::Stuck)?;
            children[0].state.clone_from(&best.state);
            children[0].cost = best.cost;
            nursery.fill(run, &mut children[1..], |board, rng, child| {
                genome.cross(crossover, board, tournaments(&parents, rng), rng, child);
                if let Err(cause) = board.set_state(child) {
                    Deadline.fail(format!("a crossover gave no state: {cause}"));
                    return;
                } else if !matches!(genome, Genome::Values) {
                    // The problem may have mended it, as a route does its fixed ends.
                    board.state().clone_into(child);
                }
                if u64::from(rng.next_u32()) < mutates_below && board.neighbours() > 0 {
                    mutate(board, rng, child);
                }
            })?;
            std::mem::swap(&mut parents, &mut children);
            has_steps_left?;
        }
    }

    fn label(&self) -> Label {
        self.into()
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        Some(default_evals(problem))
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        let (population, mutation) = self.settled(problem, budget);
        check_population(population, problem)?;
        Ok(Some(Box::new(Self { population: Some(population), mutation: Some(mutation), ..*self })))
    }

    fn check(&self, problem: &P) -> Result {
        let name = problem.name();
        Err(Error::Usage(match problem.genome() {
            _ if self.population == Some(Population::MIN) => {
                "the genetic algorithm needs a --population of 2 or more".into()
            }
            None => format!(
                "the genetic algorithm cannot apply: two states of {name} have no crossover"
            ),
            Some(Genome::Permutation | Genome::Own(_)) if self.crossover.is_some() => {
                format!(
                    "--crossover is only for lists of independent values, and {name} has a crossover of its own"
                )
            }
            Some(_) => return Ok(()),
        }))
    }
}

/// Two parents, each the better of two members that are drawn with replacement.
#[inline(always)]
fn tournaments<'a>(members: &'a [Member], rng: &mut Stream) -> [&'a [u32]; 2] {
    let count = members.len() as u64;
    let winner = |draw: &mut Draw| {
        let [a, b] = [(); 2].map(|()| &members[draw.below(count) as usize]);
        &std::hint::select_unpredictable(b.cost < a.cost, b, a).state[..]
    };
    let mut draw = Draw::from(rng.next_u64());
    let first = winner(&mut draw);
    // One word has room for four choices only among a few.
    if count > 256 {
        draw = Draw::from(rng.next_u64());
    }
    [first, winner(&mut draw)]
}

#[inline(always)]
fn mutate<P: Problem>(board: &mut P, rng: &mut Stream, child: &mut Vec<u32>) {
    let mv = any_move(board, rng);
    board.apply(mv);
    if !P::apply_to(child, mv) {
        board.state().clone_into(child);
    }
}

/// A child takes time in proportion to its size, where a move need not.
fn default_evals(problem: &impl Problem) -> u64 {
    problem.default_max_evals().min((200_000_000 / problem.size().max(1) as u64).max(1000))
}

impl Genetic {
    fn settled(&self, problem: &impl Problem, budget: Budget) -> (Population, Mutation) {
        let evals = budget.max_evals.map_or_else(|| default_evals(problem), Count::get);
        // Small populations did best at every budget, and order crossover is disruptive enough by itself.
        let (most, chance) =
            if matches!(problem.genome(), Some(Genome::Values)) { (20, 0.8) } else { (10, 0.3) };
        let fitted =
            (evals / problem.neighbours().max(problem.size() as u64).max(1) / 5).clamp(5, most);
        (
            self.population.unwrap_or(Population::clamped(fitted)),
            self.mutation.unwrap_or(Mutation(chance)),
        )
    }
}

impl From<&Genetic> for Label {
    fn from(genetic: &Genetic) -> Self {
        let Genetic { population, mutation, crossover } = *genetic;
        let label =
            Self::hill("genetic").maybe("population", population).maybe("mutation", mutation);
        label.unless("crossover", crossover.unwrap_or_default(), Crossover::default())
    }
}
