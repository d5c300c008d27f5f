//! The way from files to records, which `hill`, `restart` and `anneal` share.

use std::io::{self, IsTerminal};
use std::iter::Peekable;

use super::output::STOP;
use super::starts::Starts;
use super::{Input, Job, Plan, Stdout, Text, exit, inputs, note};
use crate::batch::{Instance, Setup, StartAt};
use crate::problems::{Boards, Builtin, Family, Instances, Options, Source, Start, Visitor};
use crate::puzzle::Puzzle;
use crate::queens::Queens;
use crate::search::Aim;
use crate::testcase::{CaseFile, Hints, Name};
use crate::text::Lines;
use crate::{Batch, Error, Label, Result, Search, Shard, Totals};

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
    /// The file of states that they start from instead.
    pub start_from: Option<Text>,
    /// The command that is the problem, in place of files.
    pub exec: Option<Text>,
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
        self.batch.stop = STOP.clone();
        plan.check(&self.batch)?;
        let starts = &self.starts()?;
        if let Some(command) = &self.exec {
            return super::exec::solve(&self, plan, starts.as_ref(), &command.0);
        }
        let expected = "a file of cases, or cases from a pipe, as from `gen queens`";
        let open = |(nth, input): (usize, Result<Input>)| {
            let Input { reader, name, label, length } = input?;
            let source = Source::open(reader, &name, self.family, &self.hints)?;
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
                        .visit(InstanceFiles { solver: &self, plan, starts, first, files, runs })
                        .transpose()?;
                }
            }
        }
        Ok(())
    }

    fn starts(&self) -> Result<Option<Starts>> {
        let Some(path) = &self.start_from else { return Ok(None) };
        let reads_stdin = self.exec.is_none()
            && (self.files.is_empty() || self.files.iter().any(|file| file.0 == "-"));
        if self.start.is_some() {
            return Err(Error::usage("give --start or --start-from, not both"));
        } else if path.0 == "-" && reads_stdin {
            return Err(Error::usage(
                "--start-from - takes standard input, so name the file of instances",
            ));
        }
        Starts::read(path).map(Some)
    }

    /// How to search an instance that messages call `file`, and one of `cases`.
    pub(super) fn set_up<P: Builtin>(
        &self,
        plan: Plan,
        (problem, file, cases): (&P, &str, &str),
        start: StartAt,
    ) -> Result<Setup<Box<dyn Search<P>>>> {
        let aim = match &start {
            StartAt::At(state) if self.start_from.is_some() => Some(Aim::Improve(state)),
            _ => {
                let start = self.start.or(problem.about().settings.get("start")?);
                (start == Some(Start::Greedy)).then_some(Aim::Refine)
            }
        };
        let search = plan.search(&Job { problem, file, cases, budget: self.batch.budget, aim })?;
        // A random start goes without saying, unless the problem may choose another.
        let is_plain = self.start == Some(Start::Random) && !P::CHOOSES_START;
        let given = plan
            .label(problem)
            .and(problem.about().options)
            .maybe("start", self.start.filter(|_| !is_plain));
        let start_from = self.start_from.as_ref().map(|path| super::file_name(&path.0));
        Ok(Setup { search, given: given.maybe("start-from", start_from), start })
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
            _ => family.check(
                &Label::from(options)
                    .maybe("start", *start)
                    .maybe("start-from", self.start_from.as_ref().map(|path| &path.0))
                    .maybe("target", batch.target),
            ),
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
        let job =
            Job { problem, file: name, cases: family.cases(), budget: batch.budget, aim: None };
        let totals = batch.solve_file(problem, &plan.search(&job)?, file, Stdout::for_batch())?;
        note_lost_paths(&totals);
        if let Some(advice) = problem.advice(&totals, batch.shard != Shard::WHOLE) {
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
    starts: &'a Option<Starts>,
    first: OpenFile,
    files: &'a mut Files<'f>,
    /// The runs on instances so far, in every shard.
    runs: &'a mut u64,
}

impl Visitor for InstanceFiles<'_, '_> {
    type Answer = Result;

    fn visit<P: Instances>(self, family: Family) -> Result {
        let Self { solver, plan, starts, first, files, runs } = self;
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
            let start = match (starts, solver.start) {
                (Some(starts), _) => {
                    let shown = starts.of(problem, file, |lines| problem.read_answer(lines))?;
                    let blame = |cause| Error::Input(format!("the start for {file}: {cause}"));
                    StartAt::At(problem.unshown(&shown).map_err(blame)?)
                }
                (_, None) => StartAt::Own,
                (_, Some(Start::Random)) => StartAt::Random,
                (_, Some(start)) => StartAt::At(problem.built(start).ok_or_else(|| {
                    Error::usage(format!("--start {start} is not for {}", family.cases()))
                })?),
            };
            solver.set_up(plan, (problem, file, family.cases()), start)
        };
        solver
            .batch
            .solve_instances(instances, set_up, runs, Stdout::for_batch())
            .map(|totals| note_lost_paths(&totals))
    }
}

pub(super) fn note_lost_paths(totals: &Totals) {
    if totals.paths_lost > 0 {
        note(format!(
            "a path was too long to keep, and is null ({} in all); --max-steps limits it",
            totals.paths_lost
        ));
    }
}
