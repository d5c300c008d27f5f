//! `--exec`: a problem that another program defines.

use super::starts::Starts;
use super::{Plan, Solver};
use crate::problems::Start;
use crate::{Error, Label, Result};

pub(super) fn solve(solver: &Solver, plan: Plan, starts: Option<&Starts>, command: &str) -> Result {
    let Solver { files, family, options, hints, start, .. } = solver;
    let stray = Label::from(options)
        .maybe("problem", *family)
        .maybe("size", hints.size.map(|_| ""))
        .maybe("goal", (hints.goal.is_some() || hints.goal_is_last_board).then_some(""))
        .maybe("rows-from", hints.rows_from.map(|_| ""))
        .maybe("start greedy", start.filter(|&start| start == Start::Greedy));
    if let Some(file) = files.first() {
        let cause = "--exec takes the place of a file, so put the whole command in quotes";
        Err(Error::usage(format!("{cause}, or leave out {}", file.0)))
    } else if let Some(name) = stray.names().next() {
        Err(Error::usage(format!(
            "--{name} is not for --exec, whose program describes the problem"
        )))
    } else if command.trim().is_empty() {
        Err(Error::usage("--exec needs a command"))
    } else {
        search(solver, plan, starts, command)
    }
}

#[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd"))]
fn search(solver: &Solver, plan: Plan, starts: Option<&Starts>, command: &str) -> Result {
    use super::solver::note_lost_paths;
    use super::{Stdout, note};
    use crate::Problem;
    use crate::batch::{Instance, StartAt};
    use crate::problems::exec::Exec;

    let blame = |cause| Error::Input(format!("{command}: {cause}"));
    let problem = Exec::start(command, solver.batch.budget.time_limit, note).map_err(blame)?;
    let set_up = |Instance { problem, file, .. }: &Instance<Exec>| {
        let start = match (starts, solver.start) {
            (Some(starts), _) => {
                StartAt::At(starts.of(problem, file, |lines| Err(lines.fault("expected records")))?)
            }
            (_, Some(Start::Ordered)) => StartAt::At(problem.state().into()),
            _ => StartAt::Random,
        };
        solver.set_up(plan, (problem, file, "a program's problem"), start)
    };
    let instance = Instance {
        problem: problem.clone(),
        file: command.into(),
        input: solver.label.as_ref().map_or(command, |label| &label.0).into(),
        case: 1,
        share_of_input: Some(1.0),
    };
    // A signal waits until this is dropped, so the program can end in peace.
    let mut out = Stdout::for_batch();
    let totals = solver.batch.solve_instances([Ok(instance)].into_iter(), set_up, &mut 0, &mut out);
    let finished = problem.finish().map_err(blame);
    note_lost_paths(&totals?);
    finished
}

#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
fn search(_: &Solver, _: Plan, _: Option<&Starts>, _: &str) -> Result {
    Err(Error::usage("--exec needs Linux, macOS or FreeBSD; on Windows, use WSL"))
}
