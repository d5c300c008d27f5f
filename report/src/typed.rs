//! Works back from a label, which spells out a board's defaults, to what the user typed.

use foothill_core::Label;
use foothill_core::cli::defaults;

/// No command has more.
const MAX_OPTIONS: usize = 32;

/// `label` without the options that the solver would have filled in just so on `problem`.
pub fn typed(problem: &str, label: &Label) -> Label {
    let mut typed = label.clone();
    // A default may depend on an earlier option, as an end temperature does on the start.
    for (name, _) in label.options.iter().rev().take(MAX_OPTIONS) {
        let shorter = typed.without(|other, _| other == name);
        let spelled = shorter.clone().and(defaults(problem, &shorter));
        if label.options.iter().all(|(name, value)| spelled.word(name) == Some(value)) {
            typed = shorter;
        }
    }
    typed
}
