//! Tabu search: always take the best neighbour that does not undo a recent move.

use foldhash::HashMap;

use super::{Fitted, Search, Tenure, Ties, evals_for_scans};
use crate::problem::best_where;
use crate::{Budget, Flow, Label, Outcome, Problem, Result, Run};

/// Tabu search.
///
/// A forbidden move is allowed all the same if it beats the best cost so far, or if every move is
/// forbidden.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tabu {
    /// For how many steps a square that was left stays forbidden.
    pub tenure: Tenure,
    /// Which best allowed neighbour to take.
    pub ties: Ties,
}

impl<P: Problem> Search<P> for Tabu {
    fn label(&self) -> Label {
        self.into()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let range = self.tenure.on(run.board());
        let (term, mut tenure) = ((2 * run.board().size() as u64).clamp(20, 100), 0);
        let mut left_at: HashMap<u64, u64> =
            HashMap::with_capacity_and_hasher(64, Default::default());
        let first_step = run.steps();
        loop {
            let now = run.steps() - first_step;
            if now.is_multiple_of(term) {
                tenure = range.draw(run.board_and_rng().1);
            }
            run.spend_scan()?;
            let best = self.ties.best_move(run)?;
            let aspiration = run.best_cost() - run.cost();
            let allowed = |board: &P, (mv, delta)| {
                delta < aspiration
                    || left_at.get(&board.placement(mv)).is_none_or(|&step| step + tenure < now)
            };
            // Trying the problem's fast scan first leaves every allowed tie equally likely.
            let (mv, delta) = if allowed(run.board(), best) {
                best
            } else {
                let best_allowed = run.scan(|board, rng, deadline| {
                    let (allowed, choose) =
                        (|mv: &_| allowed(board, *mv), |count| self.ties.choose(rng, count));
                    match deadline {
                        None => best_where(board.scan(), allowed, choose),
                        Some(deadline) => best_where(deadline.watch(board.scan()), allowed, choose),
                    }
                });
                best_allowed?.unwrap_or(best)
            };
            let undo = run.step(mv, delta)?;
            left_at.insert(run.board().placement(undo), now);
            if left_at.len() as u64 > 2 * range.most() + 32 {
                left_at.retain(|_, &mut step| step + range.most() >= now);
            }
        }
    }

    fn fit<'a>(&self, problem: &P, _: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        // A label leaves out the tenure that a problem always has.
        let own = problem.about().tenure.map(Tenure::clamped);
        let tenure = Some(self.tenure.on(problem)).filter(|&tenure| Some(tenure) != own);
        Ok(Some(Box::new(Self { tenure: tenure.unwrap_or_default(), ..*self })))
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        Some(evals_for_scans(problem))
    }
}

impl From<&Tabu> for Label {
    fn from(tabu: &Tabu) -> Self {
        Self::hill("tabu").unless("tenure", tabu.tenure, Tenure::default()).unless(
            "ties",
            tabu.ties,
            Ties::default(),
        )
    }
}
