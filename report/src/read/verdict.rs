//! Counts what `--verify` found for each algorithm, and tells the user.

use std::collections::BTreeMap;
use std::io::Write;

use foldhash::{HashMap, HashSet};
use foothill_core::text::printable;
use foothill_core::{Error, Result, cli};

use super::experiment::Experiment;
use super::facts::Facts;
use super::fault::Files;
use super::library::Library;
use super::record::{Kind, Record};
use super::referees::Found;
use super::verify::check;
use crate::names;
use crate::words::{clip, counted, whole};

/// Beyond these, only the first complaint of each algorithm is listed.
const MAX_LISTED: usize = 20;

#[derive(Default)]
struct Marks {
    records: u64,
    wrong: u64,
    /// Not wrong as far as could be seen, but not recounted either.
    unchecked: u64,
    /// Those of them that are of a built-in problem, and so should have been.
    unproven: u64,
    replayed: u64,
    /// The first few, by line.
    complaints: BTreeMap<u32, String>,
}

impl Marks {
    fn complain(&mut self, line: u32, cause: String) {
        self.complaints.insert(line, cause);
        if self.complaints.len() > MAX_LISTED {
            self.complaints.pop_last();
        }
    }

    fn absorb(&mut self, more: Self) {
        self.records += more.records;
        self.wrong += more.wrong;
        self.unchecked += more.unchecked;
        self.unproven += more.unproven;
        self.replayed += more.replayed;
        more.complaints.into_iter().for_each(|(line, cause)| self.complain(line, cause));
    }
}

/// By experiment and algorithm.
#[derive(Default)]
pub struct Verdict(HashMap<(usize, usize), Marks>);

impl Verdict {
    pub fn check(&mut self, record: &Record, facts: &Facts, referee: &Found, line: u32) {
        let marks = self.0.entry((facts.experiment, facts.algorithm)).or_default();
        marks.records += 1;
        if let Err(cause) = check(record, &facts.command, referee.as_ref().ok().copied()) {
            marks.wrong += 1;
            return marks.complain(line, cause);
        }
        let stateless = record.state.is_none().then_some("it has no `state`");
        let Some(excuse) = referee.as_ref().err().map(|cause| &**cause).or(stateless) else {
            marks.replayed += u64::from(record.start.is_some() && record.path.is_some());
            return;
        };
        marks.unchecked += 1;
        if record.kind != Kind::Own {
            marks.unproven += 1;
            marks.complain(line, format!("the cost cannot be recounted: {excuse}"));
        }
    }

    pub fn absorb(&mut self, more: Self) {
        for (row, marks) in more.0 {
            self.0.entry(row).or_default().absorb(marks);
        }
    }

    /// Lists the bad records, and then every algorithm. Fails if any record was bad.
    pub fn announce(self, experiments: &[Experiment], library: &Library, files: &Files) -> Result {
        let missing: Vec<_> = experiments.iter().map(|it| missing_cases(it, library)).collect();
        let (mut all, mut firsts, mut rows) = (Marks::default(), BTreeMap::new(), Vec::new());
        for ((index, algorithm), marks) in self.0 {
            let experiment = &experiments[index];
            let label = clip(&experiment.algorithms[algorithm].label, 200);
            rows.push(format!(
                "{}, `{label}`: {}, {} wrong, {} unchecked, {} missing",
                clip(&experiment.problem, 72),
                counted(marks.records, "record"),
                whole(marks.wrong),
                whole(marks.unchecked),
                counted(missing[index][algorithm], "case"),
            ));
            let named =
                marks.complaints.iter().map(|(&line, it)| (line, format!("{it} (`{label}`)")));
            let complaints: BTreeMap<_, _> = named.collect();
            firsts.extend(complaints.first_key_value().map(|(&line, cause)| (line, cause.clone())));
            all.absorb(Marks { complaints, ..marks });
        }
        rows.sort_by(|a, b| names::compare(a, b));
        firsts.append(&mut all.complaints);
        let complaints =
            firsts.iter().map(|(&line, cause)| format!("{}: {cause}", files.locate(line)));
        for line in complaints.chain(rows) {
            // If standard error is gone, the exit status still tells.
            let _ = writeln!(std::io::stderr(), "report: {}", printable(&line));
        }
        conclude(&all)
    }
}

fn conclude(all: &Marks) -> Result {
    let records = counted(all.records, "record");
    let are = if all.wrong == 1 { "is" } else { "are" };
    let [wrong, unproven] = [all.wrong, all.unproven].map(whole);
    let failure = match (all.wrong, all.unproven) {
        (0, 0) => None,
        (_, 0) => Some(format!("{wrong} of {records} {are} wrong")),
        (0, _) => Some(format!("{unproven} of {records} could not be recounted")),
        _ => {
            Some(format!("{wrong} of {records} {are} wrong, and {unproven} could not be recounted"))
        }
    };
    failure.map(Error::Input).map_or(Ok(()), Err)?;
    let (recounted, paths) = (whole(all.records - all.unchecked), counted(all.replayed, "path"));
    let mut note = format!("verified the costs of {recounted} of {records}, and replayed {paths}");
    if all.unchecked > 0 {
        note += "; the others are not of a built-in problem, so only their counts were checked";
    }
    cli::note(note);
    Ok(())
}

/// For each algorithm, how many it lacks of the cases in `--instances`, or else of those that any ran.
fn missing_cases(experiment: &Experiment, library: &Library) -> Vec<u64> {
    let set = library.cases(&experiment.problem);
    let (mut cases, mut ran) = (0, vec![0; experiment.algorithms.len()]);
    let mut seen = HashSet::default();
    for case in experiment.cases() {
        let place = set.get(&case.trials[0].case());
        cases += 1;
        for (algorithm, _) in case.by_algorithm() {
            let counts = place.map_or(set.is_empty(), |place| seen.insert((place, algorithm)));
            ran[algorithm] += usize::from(counts);
        }
    }
    let all = if set.is_empty() { cases } else { HashSet::from_iter(set.values()).len() };
    ran.into_iter().map(|ran| (all - ran) as u64).collect()
}
