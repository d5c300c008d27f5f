//! The way from files to records, which `hill`, `restart` and `anneal` share.

use std::io::{self, IsTerminal};
use std::iter::Peekable;

use super::{Input, Job, Plan, Stdout, Text, exit, inputs, note};
use crate::batch::Instance;
use crate::problems::{self, Builtin, Family, Options, Source, Visitor, check_options};
use crate::testcase::{CaseFile, Hints};
use crate::text::Lines;
use crate::{Batch, Error, Result, Shard};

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

impl Solver {
    /// Searches each file in turn.
    pub fn run(self, plan: &impl Plan) -> Result {
        let expected = "a file of cases, or cases from a pipe, as from `gen queens`";
        let open = |(nth, input): (usize, Result<Input>)| {
            let Input { reader, name, label, length } = input?;
            let source = Source::open(reader, &name, self.family)?;
            let label = self.label.clone().map_or(label, |label| label.0);
            Ok(OpenFile { source, name, label, length, nth })
        };
        let files: Box<dyn Iterator<Item = _> + Send> =
            Box::new(inputs(&self.files, expected)?.enumerate().map(open));
        // Records that scroll past show progress well enough, and would tear a bar.
        let batch =
            Batch { progress: !io::stdout().is_terminal(), on_error: exit, ..self.batch.clone() };
        let mut solving =
            Solving { solver: &self, plan, batch, files: files.peekable(), boards: None, runs: 0 };
        while let Some(file) = solving.files.peek() {
            if !file.as_ref().is_ok_and(|file| file.source.family.is_some()) {
                solving.open_boards()?;
            }
            problems::visit(&mut solving).transpose()?;
        }
        Ok(())
    }
}

/// The files that are left. The problem's type is chosen here, once a file.
struct Solving<'a, L> {
    solver: &'a Solver,
    plan: &'a L,
    batch: Batch,
    files: Peekable<Box<dyn Iterator<Item = Result<OpenFile>> + Send + 'a>>,
    /// A testcase file that is next, and its name.
    boards: Option<(CaseFile<'static>, String)>,
    /// The runs on instances so far, in every shard.
    runs: u64,
}

impl<L: Plan> Visitor for &mut Solving<'_, L> {
    type Answer = Result;

    fn visit<P: Builtin>(&mut self) -> Option<Result> {
        if P::HAS_INSTANCES {
            let next = self.boards.is_none().then(|| self.files.peek())??;
            let name = next.as_ref().ok().filter(|file| holds::<P>(file))?.name.clone();
            Some(self.check::<P>(&name).and_then(|()| self.solve_instances::<P>()))
        } else {
            let problem =
                P::named(&self.boards.as_ref()?.0.problem().to_string(), &self.solver.options)?;
            self.boards.take().map(|(file, name)| self.solve_boards(&problem, file, &name))
        }
    }
}

fn holds<P: Builtin>(file: &OpenFile) -> bool {
    file.source.family.is_some_and(|family| family.name() == P::NAME)
}

impl<L: Plan> Solving<'_, L> {
    /// Refuses any option that cannot apply to the problem of a file.
    fn check<P: Builtin>(&self, name: &str) -> Result {
        let Solver { family, options, hints, .. } = self.solver;
        let stray_hint = [
            ("size", hints.size.is_some()),
            ("goal", hints.goal.is_some() || hints.goal_is_last_board),
            ("rows-from", hints.rows_from.is_some()),
        ]
        .into_iter()
        .find(|&(_, is_given)| is_given && P::HAS_INSTANCES);
        let checked = match (family.filter(|family| family.name() != P::NAME), stray_hint) {
            (Some(family), _) => Err(format!("--problem is {}", family.name())),
            (_, Some((hint, _))) => Err(format!("--{hint} is only for files of boards")),
            _ => check_options::<P>(options),
        };
        checked.map_err(|cause| Error::usage(format!("{cause}, and {name} reads as {}", P::CASES)))
    }

    fn open_boards(&mut self) -> Result {
        if let Some(OpenFile { source, name, label, length, .. }) = self.files.next().transpose()? {
            let file =
                CaseFile::from_blocks(source.blocks, &self.solver.hints)?.with_length(length);
            let file = file.with_last_note(note);
            file.notes().iter().for_each(note);
            (self.boards, self.batch.input) = (Some((file, name)), label);
        }
        Ok(())
    }

    fn solve_boards<P: Builtin>(&self, problem: &P, file: CaseFile, name: &str) -> Result {
        self.check::<P>(name)?;
        let search = self.plan.search(&Job { problem, file: name, budget: self.batch.budget })?;
        let totals = self.batch.solve_file(problem, &search, file, Stdout::guarded())?;
        if let Some(advice) = problem.advice(totals, self.batch.shard != Shard::WHOLE) {
            note(format!("{name}: {advice}"));
        }
        Ok(())
    }

    /// Searches the next file and all after it that hold the same problem, together, so that many
    /// small files use every core.
    fn solve_instances<P: Builtin>(&mut self) -> Result {
        let Self { solver, plan, batch, files, runs, .. } = self;
        let solver = *solver;
        let files =
            std::iter::from_fn(|| files.next_if(|file| file.as_ref().is_ok_and(holds::<P>))?.ok());
        let instances = files.flat_map(|OpenFile { source, name, label, length, nth }| {
            let mut lines = Lines::new(source.blocks);
            (1..).map_while(move |case| {
                let problem = match P::read_instance(&mut lines, &solver.options).transpose() {
                    None if case == 1 => Err(lines.fault("the file has no cases")),
                    read => read?,
                };
                let share_of_file = length.map(|length| lines.bytes_read() as f64 / length as f64);
                let share_of_input =
                    share_of_file.map(|share| (nth as f64 + share) / solver.files.len() as f64);
                Some(problem.map(|problem| Instance {
                    problem,
                    file: name.clone(),
                    input: label.clone(),
                    case,
                    share_of_input,
                }))
            })
        });
        let choose = |Instance { problem, file, .. }: &Instance<P>| {
            plan.search(&Job { problem, file, budget: batch.budget })
        };
        batch.solve_instances(*plan, instances, choose, runs, Stdout::guarded()).map(drop)
    }
}
