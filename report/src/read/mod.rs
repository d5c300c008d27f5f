//! Reads records, and keeps of each only what the statistics need.

mod plain;
mod record;
pub mod shown;
mod verify;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foothill_core::cli::Input;
use foothill_core::text::{Block, Blocks};
use foothill_core::{Cost, Error, Outcome, Result, Threads, pipeline};

use record::Record;
use shown::{MAX_SHOWN, Shown};
use verify::{Checks, Verifier};

const MAX_LINE_MEGABYTES: usize = 512;

/// What tells one case from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// An index into [`Records::inputs`].
    pub input: u32,
    pub number: u64,
    /// A hash, which only has to tell apart the starts that share an input and a number.
    start: u32,
}

/// One record, in 72 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub case: Case,
    seed: u64,
    run: u32,
    /// Its line, counted through all files.
    line: u32,
    pub evals: u64,
    pub steps: u64,
    ns: u64,
    pub start_cost: Cost,
    optimal: u32,
    pub outcome: Outcome,
    pub jumped: bool,
}

const _: () = assert!(size_of::<Trial>() == 72);

impl Trial {
    fn new(record: &Record, input: u32, line: u32) -> Self {
        // Only the digits and commas count, so spacing that another tool adds changes nothing.
        let start = record.start.get().bytes().filter(|byte| !byte.is_ascii_whitespace());
        let start = start
            .fold(0_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        Self {
            case: Case { input, number: record.case, start: (start >> 32) as u32 },
            seed: record.seed,
            run: record.run.unwrap_or(1),
            line,
            evals: record.evals,
            steps: record.steps,
            ns: record.ns.unwrap_or(u64::MAX),
            start_cost: record.start_cost,
            optimal: record.optimal.unwrap_or(u32::MAX),
            outcome: record.outcome,
            jumped: record.jumped,
        }
    }

    pub fn ns(&self) -> Option<u64> {
        Some(self.ns).filter(|&ns| ns != u64::MAX)
    }

    pub fn optimal(&self) -> Option<u32> {
        Some(self.optimal).filter(|&optimal| optimal != u32::MAX)
    }

    pub fn is_solved(&self) -> bool {
        self.outcome == Outcome::Solved
    }

    fn identity(&self) -> (Case, u64, u32) {
        (self.case, self.seed, self.run)
    }
}

/// What makes a row of a table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub problem: String,
    pub algorithm: String,
    pub version: String,
}

/// Everything that was read, in an order that does not depend on the input's.
pub struct Records {
    /// Each row's runs, sorted by case.
    pub series: BTreeMap<Key, Vec<Trial>>,
    pub inputs: Vec<String>,
    pub shown: Vec<Shown>,
    pub checks: Checks,
}

/// Each case with its runs.
pub fn cases(runs: &[Trial]) -> impl Iterator<Item = &[Trial]> {
    runs.chunk_by(|a, b| a.case == b.case)
}

/// What the threads gather together.
#[derive(Default)]
struct Shared {
    keys: HashMap<Key, u32>,
    inputs: HashMap<String, u32>,
    /// By line. One more than is drawn is kept, to show that there are more.
    shown: BTreeMap<u32, Shown>,
    checks: Checks,
}

fn index_of<T: Eq + Hash>(known: &mut HashMap<T, u32>, value: T) -> u32 {
    let next = known.len() as u32;
    *known.entry(value).or_insert(next)
}

pub struct Reader {
    threads: Threads,
    verify: bool,
    show: Option<u64>,
    shared: Mutex<Shared>,
    series: Vec<Vec<Trial>>,
    /// Each file's name, and the lines before it.
    files: Vec<(String, u64)>,
    lines: u64,
}

impl Reader {
    pub fn new(threads: Threads, verify: bool, show: Option<u64>) -> Self {
        Self {
            threads,
            verify,
            show,
            shared: Mutex::default(),
            series: Vec::new(),
            files: Vec::new(),
            lines: 0,
        }
    }

    pub fn read(&mut self, input: Input) -> Result {
        let mut blocks = Blocks::new(input.reader, &input.name, MAX_LINE_MEGABYTES);
        let (mut series, mut records) = (std::mem::take(&mut self.series), 0);
        let new_worker = |_| {
            let mut parser = Parser {
                reader: self,
                known: HashMap::default(),
                names: Vec::new(),
                verifier: Verifier::default(),
            };
            let file = &input.name;
            move |block: &Block, _, runs: &mut Vec<(u32, Trial)>| parser.parse(file, block, runs)
        };
        let sink = |runs: &[(u32, Trial)]| {
            for &(index, run) in runs {
                series.resize_with(series.len().max(index as usize + 1), Vec::new);
                series[index as usize].push(run);
            }
            records += runs.len();
            Ok(())
        };
        pipeline::run(
            self.threads,
            blocks.by_ref().map(|block| Ok((block?, 1))),
            new_worker,
            sink,
            |_| {},
        )?;
        if records == 0 {
            return Err(Error::at(&input.name, blocks.lines_read().max(1), "there are no records"));
        }
        self.series = series;
        self.files.push((input.name, self.lines));
        self.lines += blocks.lines_read();
        Ok(())
    }

    pub fn finish(mut self) -> Result<Records> {
        let Shared { keys, inputs, shown, checks } = std::mem::take(&mut *self.shared());
        if let Some(case) = self.show.filter(|_| shown.is_empty()) {
            return Err(Error::Input(format!("--show: no record is of case {case}")));
        }
        let mut inputs: Vec<_> = inputs.into_iter().collect();
        inputs.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
        let mut place_of = vec![0; inputs.len()];
        (0..).zip(&inputs).for_each(|(place, (_, index))| place_of[*index as usize] = place);

        let mut series: BTreeMap<_, _> = keys
            .into_iter()
            .map(|(key, index)| (key, std::mem::take(&mut self.series[index as usize])))
            .collect();
        for runs in series.values_mut() {
            runs.iter_mut().for_each(|run| run.case.input = place_of[run.case.input as usize]);
            runs.sort_unstable_by_key(|run| (run.identity(), run.line));
            if let Some(pair) =
                runs.windows(2).find(|pair| pair[0].identity() == pair[1].identity())
            {
                let (first, again) = (self.locate(pair[0].line), self.locate(pair[1].line));
                let cause = "this result was read before, at";
                return Err(Error::Input(format!(
                    "{again}: {cause} {first}; a repeat needs its own --seed or --label"
                )));
            }
        }
        let inputs = inputs.into_iter().map(|(name, _)| name).collect();
        Ok(Records { series, inputs, shown: shown.into_values().collect(), checks })
    }

    fn locate(&self, line: u32) -> String {
        let file = self.files.iter().rfind(|(_, before)| *before < line.into());
        file.map_or(String::new(), |(name, before)| format!("{name}:{}", u64::from(line) - before))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's part in reading.
struct Parser<'a> {
    reader: &'a Reader,
    /// The series and input of each combination of names that this thread has met.
    known: HashMap<Vec<u8>, (u32, u32)>,
    names: Vec<u8>,
    verifier: Verifier,
}

impl Parser<'_> {
    fn parse(&mut self, file: &str, block: &Block, runs: &mut Vec<(u32, Trial)>) -> Result {
        let mut checks = Checks::default();
        for line in &block.lines {
            let text = str::from_utf8(block.text_of(line))
                .map_err(|_| Error::at(file, line.number, "this is not UTF-8 text"))?;
            // `cat` leaves the byte-order mark of each file that it joins.
            let text = text.trim_start_matches('\u{feff}').trim_ascii();
            if !text.is_empty() {
                runs.push(
                    self.parse_line(text, line.number, &mut checks)
                        .map_err(|cause| Error::at(file, line.number, cause))?,
                );
            }
        }
        self.reader.shared().checks += checks;
        Ok(())
    }

    fn parse_line(
        &mut self,
        text: &str,
        line: u64,
        checks: &mut Checks,
    ) -> Result<(u32, Trial), String> {
        let record: Record = serde_json::from_str(text).map_err(|cause| complaint(text, &cause))?;
        let line = u32::try_from(self.reader.lines + line)
            .map_err(|_| "the input has over 4 billion lines")?;
        if self.reader.verify {
            *checks += self.verifier.check(&record)?;
        }
        if self.reader.show == Some(record.case) {
            let (boards, shown) = (Shown::of(&record)?, &mut self.reader.shared().shown);
            shown.insert(line, boards);
            if shown.len() > MAX_SHOWN + 1 {
                shown.pop_last();
            }
        }
        let (series, input) = self.indices(&record);
        Ok((series, Trial::new(&record, input, line)))
    }

    fn indices(&mut self, record: &Record) -> (u32, u32) {
        self.names.clear();
        for name in [&record.problem, &record.algorithm, &record.version, &record.input] {
            self.names.extend_from_slice(name.as_bytes());
            // No UTF-8 text holds this byte.
            self.names.push(0xff);
        }
        if let Some(&indices) = self.known.get(&self.names) {
            return indices;
        }
        let [problem, algorithm, version] =
            [&record.problem, &record.algorithm, &record.version].map(|name| name.to_string());
        let shared = &mut *self.reader.shared();
        let series = index_of(&mut shared.keys, Key { problem, algorithm, version });
        *self
            .known
            .entry(self.names.clone())
            .or_insert((series, index_of(&mut shared.inputs, record.input.to_string())))
    }
}

fn complaint(text: &str, cause: &serde_json::Error) -> String {
    let detail = cause.to_string().replace(" at line 1 column", " at column");
    if !text.starts_with('{') {
        "expected a record, as hill, restart and anneal write".into()
    } else if text == "{" {
        "a record must be on one line, as `jq -c` writes it".into()
    } else if cause.is_eof() {
        "the line is cut off; was the solver killed, or the disk full?".into()
    } else if text[1..].contains(r#"{"version":"#) {
        "the line is cut off, and the next record follows on it".into()
    } else {
        format!("this is not a record: {}", crate::words::clip(&detail, 200))
    }
}
