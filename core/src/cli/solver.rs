//! The way from files to records, which `hill`, `restart` and `anneal` share.

use std::io::{self, IsTerminal};
use std::iter::Peekable;

use super::{Input, Job, Plan, Stdout, Text, exit, inputs, note};
use crate::batch::{Instance, Setup, StartAt};
use crate::problems::{Boards, Family, Instances, Options, Source, Start, Visitor};
use crate::puzzle::Puzzle;
use crate::queens::Queens;
use crate::testcase::{CaseFile, Hints, Name};
use crate::text::Lines;
use crate::{Batch, Error, Label, Result, Shard};

/// The options of every solver.
pub struct Solver {
    /// The files to search.
    pub files: Vec<Text>,
    /// The records' `input`, if not each file's name.
    pub label: Option<Text>,
    /// The problem that the user says they hold.
    pub family: Option<Family>,
    /// The options that belong to one problem or another.
    pub options: Options,
    /// Where runs on instances start.
    pub start: Option<Start>,
    /// What the user says of testcase files.
    pub hints: Hints,
    /// How to search the cases.
    pub batch: Batch,
}

/// An open file.
struct OpenFile {
    source: Source<'static>,
    name: String,
    label: String,
    length: Option<u64>,
    /// Its position among the files, from 0.
    nth: usize,
}

type Files<'a> = Peekable<Box<dyn Iterator<Item = Result<OpenFile>> + Send + 'a>>;

impl Solver {
    /// Searches each file in turn.
    pub fn run(mut self, plan: Plan) -> Result {
        // Records that scroll past show progress well enough, and would tear a bar.
        (self.batch.progress, self.batch.on_error) = (!io::stdout().is_terminal(), exit);
        let expected = "a file of cases, or cases from a pipe, as from `gen queens`";
        let open = |(nth, input): (usize, Result<Input>)| {
            let Input { reader, name, label, length } = input?;
            let source = Source::open(reader, &name, self.family)?;
            let label = self.label.clone().map_or(label, |label| label.0);
            Ok(OpenFile { source, name, label, length, nth })
        };
        let files: Box<dyn Iterator<Item = _> + Send> =
            Box::new(inputs(&self.files, expected)?.enumerate().map(open));
        let (files, runs) = (&mut files.peekable(), &mut 0);
        while let Some(first) = files.next().transpose()? {
            match first.source.family {
                None => self.solve_testcases(plan, first)?,
                Some(family) => {
                    self.check(family, &first.name)?;
                    family
                        .visit(InstanceFiles { solver: &self, plan, first, files, runs })
                        .transpose()?;
                }
            }
        }
        Ok(())
    }

    /// Refuses any option that cannot apply to the problem of a file.
    fn check(&self, family: Family, name: &str) -> Result {
        let Self { hints, options, start, batch, .. } = self;
        let stray_hint = [
            ("size", hints.size.is_some()),
            ("goal", hints.goal.is_some() || hints.goal_is_last_board),
            ("rows-from", hints.rows_from.is_some()),
        ]
        .into_iter()
        .find(|&(_, is_given)| is_given && family.has_instances());
        let checked = match (self.family.filter(|&stated| stated != family), stray_hint) {
            (Some(stated), _) => Err(format!("--problem is {stated}")),
            (_, Some((hint, _))) => Err(format!("--{hint} is only for files of boards")),
            _ => family
                .check(&Label::from(options).maybe("start", *start).maybe("target", batch.target)),
        };
        checked.map_err(|cause| {
            Error::usage(format!("{cause}, and {name} reads as {}", family.cases()))
        })
    }

    fn solve_testcases(&self, plan: Plan, file: OpenFile) -> Result {
        let OpenFile { source, name, label, length, .. } = file;
        let file = CaseFile::from_blocks(source.blocks, &self.hints)?;
        let file = file.with_length(length).with_last_note(note);
        file.notes().iter().for_each(note);
        let batch = Batch { input: label, ..self.batch.clone() };
        match file.problem().clone() {
            Name::Queens(size) => {
                self.solve_boards(&batch, plan, (Family::Queens, &Queens::new(size)), file, &name)
            }
            Name::Puzzle(rules) => {
                let puzzle = Puzzle::new(rules, self.options.heuristic.unwrap_or_default());
                self.solve_boards(&batch, plan, (Family::Puzzle, &puzzle), file, &name)
            }
        }
    }

    fn solve_boards<P: Boards>(
        &self,
        batch: &Batch,
        plan: Plan,
        (family, problem): (Family, &P),
        file: CaseFile,
        name: &str,
    ) -> Result {
        self.check(family, name)?;
        let job = Job { problem, file: name, cases: family.cases(), budget: batch.budget };
        let totals = batch.solve_file(problem, &plan.search(&job)?, file, Stdout::guarded())?;
        if let Some(advice) = problem.advice(totals, batch.shard != Shard::WHOLE) {
            note(format!("{name}: {advice}"));
        }
        Ok(())
    }
}

/// A file of instances and the files after it. Those that hold the same problem are searched together,
/// so that many small files use every core.
struct InstanceFiles<'a, 'f> {
    solver: &'a Solver,
    plan: Plan,
    first: OpenFile,
    files: &'a mut Files<'f>,
    /// The runs on instances so far, in every shard.
    runs: &'a mut u64,
}

impl Visitor for InstanceFiles<'_, '_> {
    type Answer = Result;

    fn visit<P: Instances>(self, family: Family) -> Result {
        let Self { solver, plan, first, files, runs } = self;
        let is_alike = |file: &Result<OpenFile>| {
            file.as_ref().is_ok_and(|file| file.source.family == Some(family))
        };
        let files =
            std::iter::once(first).chain(std::iter::from_fn(|| files.next_if(is_alike)?.ok()));
        let instances = files.flat_map(|OpenFile { source, name, label, length, nth }| {
            let mut lines = Lines::new(source.blocks);
            (1..).map_while(move |case| {
                let problem = match P::read(&mut lines, family, &solver.options).transpose() {
                    None if case == 1 => Err(lines.fault("the file has no cases")),
                    read => read?,
                };
                let share_of_file = length.map(|length| lines.bytes_read() as f64 / length as f64);
                let share_of_input =
                    share_of_file.map(|share| (nth as f64 + share) / solver.files.len() as f64);
                let (file, input) = (name.clone(), label.clone());
                Some(problem.map(|problem| Instance { problem, file, input, case, share_of_input }))
            })
        });
        let set_up = |Instance { problem, file, .. }: &Instance<P>| {
            let job = Job { problem, file, cases: family.cases(), budget: solver.batch.budget };
            let start = match solver.start {
                None => StartAt::Own,
                Some(Start::Random) => StartAt::Random,
                Some(start) => StartAt::At(problem.built(start).ok_or_else(|| {
                    Error::usage(format!("--start {start} is not for {}", job.cases))
                })?),
            };
            let given = plan.label().and(problem.about().options).unless(
                "start",
                solver.start.unwrap_or_default(),
                Start::Random,
            );
            Ok(Setup { search: plan.search(&job)?, given, start })
        };
        solver.batch.solve_instances(instances, set_up, runs, Stdout::guarded()).map(drop)
    }
}
