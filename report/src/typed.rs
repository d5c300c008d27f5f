//! Works back from a label, which spells out a board's defaults, to what the user typed.

use foothill_core::search::{Cooling, PartialSchedule, Propose, Ties};
use foothill_core::{Label, problems};

/// `label` without the options that the solver would have filled in just so on `problem`.
pub fn typed(problem: &str, label: &Label) -> Label {
    let mut typed = label.clone();
    // A default may depend on an earlier option, as an end temperature does on the start.
    for (name, _) in defaults(problem, label).options.iter().rev() {
        let shorter = typed.without(|other, _| other == name);
        let spelled = shorter.clone().and(defaults(problem, &shorter));
        if label.options.iter().all(|(name, value)| spelled.word(name) == Some(value)) {
            typed = shorter;
        }
    }
    typed
}

fn defaults(problem: &str, label: &Label) -> Label {
    let schedule = || {
        let propose = match label.word("propose") {
            Some("best") => Propose::Best(Ties::default()),
            Some("ordered") => Propose::Ordered,
            _ => Propose::Random,
        };
        let referee = problems::referee(problem, label.word("heuristic").unwrap_or_default())?;
        let factor = label.get("factor").ok()?.map(Cooling::Geometric);
        let given = PartialSchedule {
            start: label.get("start-temp").ok()?,
            end: label.get("end-temp").ok()?,
            hold: label.get("hold").ok()?,
            cooling: factor.or(label.get("decrement").ok()?.map(Cooling::Linear)),
        };
        Some(Label::parse(&given.complete(referee.default_schedule(propose)?).ok()?.to_string()))
    };
    (label.program == "anneal").then(schedule).flatten().unwrap_or_default()
}
