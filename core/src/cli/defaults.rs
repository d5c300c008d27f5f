//! What the label of a board spells out beyond what was typed.

use super::{Annealing, Job, Plan, Restarts, Strategy, VariantOptions};
use crate::problems::Builtin;
use crate::puzzle::Puzzle;
use crate::queens::Queens;
use crate::search::{Cooling, PartialSchedule, Propose};
use crate::testcase::Name;
use crate::{Budget, Label, Result};

/// The options that a solver spells out on the board called `problem` if it is given just `typed`.
/// There are none for any other problem or program.
pub fn defaults(problem: &str, typed: &Label) -> Label {
    fn on(problem: &impl Builtin, typed: &Label) -> Result<Label> {
        let max_evals = typed.get("max-evals")?;
        // Any budget lets a search take on any size.
        let budget = Budget { max_evals, max_steps: Some(Default::default()), time_limit: None };
        let Some(plan) = plan(typed)? else { return Ok(Label::default()) };
        Ok(plan.search(&Job { problem, file: "", cases: "", budget, good_start: None })?.label())
    }

    let spelled = problem.parse().and_then(|name| match name {
        Name::Queens(size) => on(&Queens::new(size), typed),
        Name::Puzzle(rules) => on(&Puzzle::new(rules, typed.or_default("heuristic")?), typed),
    });
    spelled.unwrap_or_default()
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
