//! The way from files to records, which `hill`, `restart` and `anneal` share.

use std::io::{self, IsTerminal};

use super::{Stdout, Text, inputs, note};
use crate::problems::{self, Builtin, Options, Visitor, check_options};
use crate::search::Variant;
use crate::testcase::{CaseFile, Hints};
use crate::{Batch, Budget, Error, Result, Search, Shard};

/// A solver's own options, which give a search once the problem is known.
pub trait Plan {
    /// The search for `job`, with the problem's defaults for whatever was left out.
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>>;
}

/// A problem that waits for a search.
pub struct Job<'a, P> {
    /// The problem.
    pub problem: &'a P,
    /// What messages call its file.
    pub file: &'a str,
    /// The limits on each run.
    pub budget: Budget,
}

impl<P: Builtin> Job<'_, P> {
    /// Refuses a size on which a search as slow as `climb` would take hours, unless it has a budget.
    pub fn check_size(&self, climb: Variant) -> Result {
        let Budget { max_evals, max_steps, time_limit } = self.budget;
        let has_budget = max_evals.or(max_steps).is_some() || time_limit.is_some();
        let (file, size) = (self.file, self.problem.size());
        match self.problem.size_limit(climb) {
            Some((most, unit, instead)) if size > most && !has_budget => {
                Err(Error::usage(format!(
                    "this search is too slow for over {most} {unit}, and {file} has {size}; use `{instead}`, \
                 or give --max-evals, --max-steps or --time-limit"
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The options of every solver.
pub struct Solver {
    /// The files to search.
    pub files: Vec<Text>,
    /// The records' `input`, if not each file's name.
    pub label: Option<Text>,
    /// The options that belong to one problem or another.
    pub options: Options,
    /// What the user says of testcase files.
    pub hints: Hints,
    /// How to search the cases.
    pub batch: Batch,
}

impl Solver {
    /// Searches each file in turn.
    pub fn run(self, plan: &impl Plan) -> Result {
        // Records that scroll past show progress well enough, and would tear a bar.
        let progress = !io::stdout().is_terminal();
        let expected = "a file of cases, or cases from a pipe, as from `gen queens`";
        for input in inputs(&self.files, expected)? {
            let input = input?;
            let file = CaseFile::open(input.reader, &input.name, &self.hints)?;
            let file = file.with_length(input.length).with_last_note(note);
            file.notes().iter().for_each(note);
            let label = self.label.clone().map_or(input.label, |label| label.0);
            let boards = Boards {
                file: Some(file),
                name: &input.name,
                batch: Batch { input: label, progress, ..self.batch.clone() },
                options: &self.options,
                plan,
            };
            problems::visit(boards).transpose()?;
        }
        Ok(())
    }
}

/// Searches a testcase file. The problem's type is chosen here, once a file.
struct Boards<'a, L> {
    file: Option<CaseFile<'static>>,
    name: &'a str,
    batch: Batch,
    options: &'a Options,
    plan: &'a L,
}

impl<L: Plan> Visitor for Boards<'_, L> {
    type Answer = Result;

    fn visit<P: Builtin>(&mut self) -> Option<Result> {
        let problem = P::named(&self.file.as_ref()?.problem().to_string(), self.options)?;
        self.file.take().map(|file| self.solve(&problem, file))
    }
}

impl<L: Plan> Boards<'_, L> {
    fn solve<P: Builtin>(&self, problem: &P, file: CaseFile) -> Result {
        let name = self.name;
        check_options::<P>(self.options)
            .map_err(|cause| Error::usage(format!("{cause}, and {name} reads as {}", P::CASES)))?;
        let search = self.plan.search(&Job { problem, file: name, budget: self.batch.budget })?;
        let totals = self.batch.solve_file(problem, &search, file, Stdout::guarded())?;
        if let Some(advice) = problem.advice(totals, self.batch.shard != Shard::WHOLE) {
            note(format!("{name}: {advice}"));
        }
        Ok(())
    }
}
