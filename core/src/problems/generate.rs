//! Makes files of cases. Each problem adds its own ways to build a [`Generator`].

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use crate::batch::pipeline;
use crate::text::digits::write_numbers;
use crate::text::write_now;
use crate::{Count, Error, Label, Result, Seed, Stream, Threads, case_stream};

/// Fills an empty list with the numbers of a case, which is counted from 0.
type Maker = Box<dyn FnMut(u64, &mut Stream, &mut Vec<u32>) + Send>;
/// Appends a case's numbers as text.
type Format = dyn Fn(&[u32], &mut Vec<u8>) + Send + Sync;

/// A list of cases. Each depends only on the seed and its own number, so a shorter list is a prefix
/// of a longer one.
#[derive(Clone)]
pub struct Generator {
    /// Each thread has a maker of its own.
    new_maker: Arc<dyn Fn() -> Maker + Send + Sync>,
    format: Arc<Format>,
    name: Option<String>,
    numbers: usize,
    count: Count,
    seed: Seed,
}

impl Generator {
    /// Cases of so many `numbers` each, written one a line.
    pub(crate) fn of_states(
        numbers: usize,
        count: Count,
        seed: Seed,
        make: impl FnMut(u64, &mut Stream, &mut Vec<u32>) + Clone + Send + Sync + 'static,
    ) -> Self {
        let format = Arc::new(|state: &[u32], line: &mut Vec<u8>| {
            write_numbers(state, b' ', line);
            line.push(b'\n');
        });
        let new_maker = Arc::new(move || Box::new(make.clone()) as Maker);
        Self { new_maker, format, name: None, numbers, count, seed }
    }

    /// Writes each case's numbers by `format` instead.
    pub(crate) fn written_by(
        self,
        format: impl Fn(&[u32], &mut Vec<u8>) + Send + Sync + 'static,
    ) -> Self {
        Self { format: Arc::new(format), ..self }
    }

    /// Puts a comment with the problem's name above the cases.
    pub(crate) fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// The number of a problem's `states`, if they are few enough to list.
    pub(crate) fn listable(problem: impl Display, states: Option<u64>) -> Result<Count> {
        let refusal = || Error::usage(format!("--all: {problem} has over a billion states"));
        states.filter(|&states| states <= 1_000_000_000).map(Count::clamped).ok_or_else(refusal)
    }

    /// Whether `--all` was given, which leaves no room for any option but those of `shape`.
    pub(super) fn wants_all(options: &Label, shape: &[&str]) -> Result<bool> {
        let is_all = options.word("all").is_some();
        match options.names().find(|name| is_all && *name != "all" && !shape.contains(name)) {
            Some(name) => {
                Err(Error::usage(format!("--{name} is only for random cases, not --all")))
            }
            None => Ok(is_all),
        }
    }

    /// The numbers of each case, in order.
    pub fn states(&self) -> impl Iterator<Item = Vec<u32>> + Send + use<> {
        let (mut make, seed) = ((self.new_maker)(), self.seed);
        (0..self.count.get()).map(move |nth| {
            let mut state = Vec::new();
            make(nth, &mut case_stream(seed, nth + 1), &mut state);
            state
        })
    }

    /// Writes the cases as a file that the solvers read.
    pub fn write(&self, threads: Threads, mut out: impl Write + Send) -> Result {
        if let Some(name) = &self.name {
            write_now(&mut out, format!("# {name}\n").as_bytes())?;
        }
        let new_worker = |_| {
            let (mut make, mut state) = ((self.new_maker)(), Vec::new());
            move |(): &(), nth, text: &mut Vec<u8>| {
                state.clear();
                make(nth, &mut case_stream(self.seed, nth + 1), &mut state);
                (self.format)(&state, text);
                Ok(())
            }
        };
        let sink = |lines: &[u8]| write_now(&mut out, lines);
        let (threads, cases) = (threads.for_states_of(self.numbers), Ok(((), self.count.get())));
        pipeline::run(threads, std::iter::once(cases), new_worker, sink, |_| {})
    }
}
