//! What the label of a board spells out beyond what was typed.

use super::{Annealing, Job, Plan, Restarts, Strategy, VariantOptions};
use crate::problems::{BOARD_TENURE, Builtin};
use crate::puzzle::Puzzle;
use crate::queens::Queens;
use crate::search::{Climb, Cooling, PartialSchedule, Population, Propose, WalkSat};
use crate::testcase::Name;
use crate::{Budget, Label, Result};

/// The options that a solver spells out on the board called `problem` if it is given just `typed`.
/// There are none for any other problem or program.
pub fn defaults(problem: &str, typed: &Label) -> Label {
    fn on(problem: &impl Builtin, typed: &Label) -> Result<Label> {
        let budget = Budget {
            max_evals: typed.get("max-evals")?,
            max_steps: typed.get("max-steps")?,
            time_limit: typed.get("time-limit")?,
        };
        // Any budget lets a search take on any size.
        let lifted = Budget { max_steps: Some(Default::default()), ..budget };
        let Some(plan) = plan(typed)? else { return Ok(Label::default()) };
        let search =
            plan.search(&Job { problem, file: "", cases: "", budget: lifted, aim: None })?;
        Ok(search.fit(problem, budget)?.unwrap_or(search).label())
    }

    let spelled = problem.parse().and_then(|name| match name {
        Name::Queens(size) => on(&Queens::new(size), typed),
        Name::Puzzle(rules) => on(&Puzzle::new(rules, typed.or_default("heuristic")?), typed),
    });
    spelled.unwrap_or_default()
}

/// The number that a solver takes for an option, if labels leave that out at its default.
pub fn unspelled_default(option: &str) -> Option<f64> {
    match option {
        "sideways" => Some(Climb::default().sideways.get() as f64),
        "noise" => Some(WalkSat::default().noise.get()),
        "population" => Some(Population::MIN.get() as f64),
        "tenure" => Some(BOARD_TENURE as f64),
        _ => None,
    }
}

/// As much of a command as its defaults depend on.
fn plan(typed: &Label) -> Result<Option<Plan>> {
    let strategy =
        || Strategy::new(VariantOptions { variant: typed.get("variant")?, ..Default::default() });
    Ok(Some(match &*typed.program {
        "hill" => Plan::Hill(strategy()?),
        "restart" => {
            Plan::Restart(strategy()?, Restarts { from: typed.get("from")?, ..Restarts::default() })
        }
        "anneal" => {
            let factor = typed.get("factor")?.map(Cooling::Geometric);
            let given = PartialSchedule {
                start: typed.get("start-temp")?,
                end: typed.get("end-temp")?,
                hold: typed.get("hold")?,
                cooling: factor.or(typed.get("decrement")?.map(Cooling::Linear)),
            };
            let propose = match typed.word("propose") {
                Some("best") => Propose::Best(typed.or_default("ties")?),
                Some("ordered") => Propose::Ordered,
                Some("sweep") => Propose::Sweep,
                _ => Propose::Random,
            };
            Plan::Anneal(Annealing {
                schedule: given,
                propose: Some(propose),
                ..Annealing::default()
            })
        }
        _ => return Ok(None),
    }))
}
