//! The states of the runs that `--show` draws.

use foothill_core::problems::{Drawing, Family, Referee};

use super::experiment::Experiment;
use super::fault::Fault;
use super::kept::{Kept, KeptRuns, compare};
use super::library::Library;
use super::record::{Kind, Record};
use super::referees::{Referees, state};
use crate::words::{clip, exact, whole};

/// The most runs to draw.
pub const MAX_SHOWN: usize = 24;
/// A path is stepped through if it has at most this many moves, and numbers in a state.
const MAX_STEPPED_MOVES: u64 = 32;
const MAX_STEPPED_SIZE: usize = 25;
/// The names of more stops would hide each other.
const MAX_NAMED: usize = 30;
/// The most costs to take along a path, and the most numbers to recount for them.
const MAX_COSTS: usize = 600;
const MAX_RECOUNTED: usize = 20_000_000;

/// One state of a run, as it is drawn.
pub struct Frame {
    pub heading: String,
    pub drawing: Drawing,
    /// Those of a tour's stops, if they have any, and whether it goes back to the first.
    pub names: Vec<String>,
    pub is_round: bool,
}

pub struct Shown {
    pub problem: String,
    /// Its place among the experiment's algorithms.
    pub algorithm: usize,
    pub case: u64,
    /// Its input, where several have a case of this number.
    pub input: Option<String>,
    pub caption: String,
    /// The outcome and the counts.
    pub ending: String,
    /// The steps of the whole run, which may go on after its path has ended.
    pub steps: Option<u64>,
    /// Steps along the path, each with the cost there.
    pub costs: Vec<(u64, f64)>,
    pub frames: Vec<Frame>,
    /// What to say if there are no frames.
    pub excuse: String,
}

impl Shown {
    /// Each row's best run of each case that was kept.
    pub(super) fn all(
        experiments: &[Experiment],
        kept: &KeptRuns,
        library: &Library,
    ) -> Result<Vec<Self>, Fault> {
        let (mut shown, mut referees) = (Vec::new(), Referees::new(library));
        for experiment in experiments.iter().filter(|_| !kept.is_empty()) {
            let mut runs = Vec::new();
            for case in experiment.cases() {
                let rows = case.by_algorithm().filter_map(|(_, trials)| kept.best_of(trials));
                runs.extend(rows.map(|best| ((case.name.0, case.size, case.index), best)));
            }
            runs.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(&a.1.trial, &b.1.trial)));
            let has_several = runs.iter().any(|run| run.0 != runs[0].0);
            for ((input, ..), best) in runs.into_iter().take(MAX_SHOWN + 1 - shown.len()) {
                let run = Self::of(best, has_several.then(|| clip(input, 30)), &mut referees);
                shown.push(run.map_err(|cause| Fault::of(best.trial.line, cause))?);
            }
        }
        Ok(shown)
    }

    fn of(best: &Kept, named: Option<String>, referees: &mut Referees) -> Result<Self, String> {
        let record = &mut Record::parse(&best.text)?;
        let referee = referees.complete(record);
        let ending = ending(record);
        let input = if record.input.is_empty() { "-".into() } else { clip(&record.input, 72) };
        let seed = record.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
        let run = record.run.map_or(String::new(), |run| format!(", run {run}"));
        let (case, algorithm) = (record.case, clip(&record.algorithm, 200));
        let mut shown = Self {
            problem: record.problem.to_string(),
            algorithm: best.trial.facts.algorithm,
            input: named,
            case,
            caption: format!("Case {case} of {input}{seed}{run}, by {algorithm}: {ending}"),
            ending,
            steps: record.steps,
            costs: Vec::new(),
            frames: Vec::new(),
            excuse: match (&referee, record.kind) {
                (Err(cause), Kind::Instance(Family::Tsp)) => {
                    format!("(it cannot be drawn: {cause})")
                }
                _ => "(only the tours and small boards of built-in problems are drawn)".into(),
            },
        };
        referee.map_or(Ok(()), |referee| shown.draw(record, referee))?;
        Ok(shown)
    }

    fn draw(&mut self, record: &Record, referee: &dyn Referee) -> Result<(), String> {
        let frame = |name: &str, state: &[u32]| {
            let drawing = referee.draw(state)?;
            let heading = format!("{name}, cost {}", exact(referee.cost(state)));
            let names = if state.len() <= MAX_NAMED { referee.names(state) } else { Vec::new() };
            Some(Frame { heading, drawing, names, is_round: referee.is_round() })
        };
        let start = state(referee, "start", record.start.as_deref())?;
        let best = state(referee, "state", record.state.as_deref())?;
        self.frames.extend(start.as_ref().and_then(|start| frame("start", start)));
        if let (Some(start), Some(path)) = (&start, &record.path) {
            let (mut moves, mut step) = (0_u64, 0);
            referee.replay(start, path, &mut |_| moves += 1)?;
            let is_stepped = moves <= MAX_STEPPED_MOVES && start.len() <= MAX_STEPPED_SIZE;
            let costs = (MAX_RECOUNTED / start.len().max(1)).clamp(1, MAX_COSTS);
            let stride = moves.div_ceil(costs as u64);
            self.costs.push((0, referee.cost(start)));
            referee.replay(start, path, &mut |state| {
                step += 1;
                if step % stride == 0 || step == moves {
                    self.costs.push((step, referee.cost(state)));
                }
                if is_stepped && step < moves {
                    self.frames.extend(frame(&format!("step {step}"), state));
                }
            })?;
        }
        self.frames.extend(best.and_then(|best| frame("best", &best)));
        Ok(())
    }
}

/// A board is always drawn with its cost, but other states may not be.
fn ending(record: &Record) -> String {
    let cost = format!("{} {}", record.sense.word(), exact(record.cost));
    let outcome = match record.outcome {
        Some(outcome) if record.kind == Kind::Board => outcome.to_string(),
        Some(outcome) => format!("{outcome}, {cost}"),
        None => cost,
    };
    let jumped = if record.jumped { ", from a fresh start" } else { "" };
    let count = |key, count: Option<u64>| Some(format!("{key}: {}", whole(count?)));
    let counts = [count("steps", record.steps), count("evals", record.evals)];
    match Vec::from_iter(counts.into_iter().flatten()).join(", ") {
        counts if counts.is_empty() => format!("{outcome}{jumped}"),
        counts => format!("{outcome}{jumped} ({counts})"),
    }
}
