//! The best state of each case, as `--best` prints it.

use std::fmt::Write;

use alphanumeric_sort::compare_str;
use foothill_core::problems::Family;
use foothill_core::problems::testcase::{CaseFile, Hints};
use foothill_core::text::printable;

use super::experiment::Experiment;
use super::fault::Fault;
use super::kept::{Kept, KeptRuns};
use super::record::Kind;
use super::referees::state;
use super::verify::recount;
use crate::words::{Verbatim, clip};

#[derive(Default)]
pub struct Answers {
    pub states: Vec<u8>,
    /// A line for each state: what it costs, and which search found it.
    pub credits: String,
}

impl Answers {
    pub(super) fn add(&mut self, experiment: &Experiment, kept: &KeptRuns) -> Result<(), Fault> {
        let (names, sense) = (experiment.case_names(), experiment.sense);
        let cases = experiment.cases();
        let mut cases: Vec<_> = cases.map(|it| (it.name, it.size, it.index, it.trials)).collect();
        cases.sort_by(|(a, a_size, ..), (b, b_size, ..)| {
            let by_input = if a.0 == b.0 { a.0.cmp(b.0) } else { compare_str(a.0, b.0) };
            by_input.then((a.1, a_size).cmp(&(b.1, b_size)))
        });
        let first = self.states.len();
        for (.., index, trials) in cases {
            let stateless = "--best needs a `state`, and no record of this case has one";
            let best = kept.best_of(trials).ok_or_else(|| Fault::of(trials[0].line, stateless))?;
            let cost = sense.turn(best.trial.cost);
            let answer = answer(best, cost).map_err(|cause| Fault::of(best.trial.line, cause))?;
            self.push(&answer);
            let label = clip(&experiment.algorithms[best.trial.facts.algorithm].label, 200);
            let (problem, name, word) = (&experiment.problem, &names[index], sense.word());
            let line = format!("{problem}, {name}: {word} {}, by {label}", Verbatim(cost));
            let _ = writeln!(self.credits, "report: {}", printable(&line));
        }
        if experiment.is_built_in && !experiment.has_instances {
            self.name_boards(first, &experiment.problem);
        }
        Ok(())
    }

    /// Puts the problem's name above the boards from `first` on, if they would be taken for another's.
    fn name_boards(&mut self, first: usize, problem: &str) {
        let file = CaseFile::open(&self.states[first..], "", &Hints::default());
        if !file.is_ok_and(|file| file.problem().to_string() == problem) {
            self.states.splice(first..first, format!("# {}\n", printable(problem)).into_bytes());
        }
    }

    /// The user's own rows come back in their own encoding, but cannot command a terminal.
    fn push(&mut self, answer: &[u8]) {
        for chunk in answer.utf8_chunks() {
            for part in chunk.valid().split_inclusive(['\t', '\n']) {
                let text = part.strip_suffix("\r\n").unwrap_or(part.trim_end_matches(['\t', '\n']));
                self.states.extend(printable(text).bytes().chain(part[text.len()..].bytes()));
            }
            self.states.extend(chunk.invalid());
        }
        self.states.extend((!answer.ends_with(b"\n")).then_some(b'\n'));
    }
}

/// An answer is recounted wherever it can be, since it is what the user takes away.
fn answer(best: &Kept, cost: f64) -> Result<Vec<u8>, String> {
    let kind = best.trial.facts.claims.kind;
    let numbers = match best.referee {
        Ok(referee) => {
            let numbers = state(referee, "state", Some(&best.text))?.unwrap_or_default();
            recount(referee, "cost", cost, &numbers)?;
            Some(numbers)
        }
        Err(_) => serde_json::from_str::<Vec<u32>>(&best.text).ok(),
    };
    let special = match (kind, numbers, &best.referee) {
        (Kind::Board, Some(numbers), _) => {
            Some(numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ").into())
        }
        (Kind::Instance(Family::Tsp), _, Err(cause)) => {
            return Err(format!("--best cannot write this tour: {cause}"));
        }
        (Kind::Instance(family), Some(numbers), referee) => {
            let from_file = referee.as_ref().ok().and_then(|referee| referee.answer(&numbers));
            from_file.or_else(|| family.answer(&numbers, cost).map(Vec::from))
        }
        _ => None,
    };
    Ok(special.unwrap_or_else(|| best.text.as_bytes().into()))
}
