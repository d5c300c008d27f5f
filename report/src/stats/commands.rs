//! Works back from a label, which spells out a board's default schedule, to what the user typed.

use foothill_core::problems;
use foothill_core::search::{Propose, Ties};

use crate::label::Label;

/// Every command that gives `label` on `problem`: itself, and itself without the parts of an
/// annealing schedule that the problem's defaults would fill in. The shortest is first.
pub fn commands(problem: &str, label: &str) -> Vec<String> {
    const SCHEDULE: [&str; 4] = ["start-temp", "end-temp", "hold", "factor"];
    let full = Label::parse(label);
    if full.program != "anneal" {
        return vec![label.into()];
    }
    let propose = match full.word("propose") {
        Some("best") => Propose::Best(Ties::default()),
        Some("ordered") => Propose::Ordered,
        _ => Propose::Random,
    };
    let referee = problems::referee(problem, full.word("heuristic").unwrap_or_default());
    let Some(default) = referee.and_then(|referee| referee.default_schedule(propose)) else {
        return vec![label.into()];
    };
    let schedule = |command: &Label| {
        command.schedule().complete(default).ok().map(|schedule| schedule.to_string())
    };
    let mut commands = vec![full.clone()];
    for option in SCHEDULE.into_iter().filter(|option| full.word(option).is_some()) {
        let without = commands.iter().map(|command| command.without(|(name, _)| name == option));
        commands.extend(without.collect::<Vec<_>>());
    }
    commands.retain(|command| schedule(command) == schedule(&full));
    commands.sort_by_key(|command| command.options.len());
    commands.iter().map(Label::to_string).collect()
}
