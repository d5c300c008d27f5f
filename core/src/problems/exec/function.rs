//! The user's function, as a copy of their program for each thread.

use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Instant;

use super::child::{Child, GRACE, Halt, Patience, shown};
use super::description::Description;
use super::lock;
use crate::problem::Fingerprint;
use crate::text::digits::write_numbers;
use crate::text::parse;
use crate::{Cost, Deadline, Seconds};

/// States are sent in batches of about this many bytes, which fit in a pipe.
const BATCH_BYTES: usize = 48 << 10;
const NOISY: &str = "the program gave one state two values, so a seed will not repeat a run, and a \
    run's best value may be luck";
const UNLIKE: &str = "two copies of the program disagree; if it makes up its problem at random, give \
    it a fixed seed";

pub(super) struct Function {
    pub description: Description,
    pub fingerprint: u64,
    command: String,
    patience: Patience,
    /// A state as it is sent, and the cost that every copy must give it, unless the function is noisy.
    witness: Option<(Vec<u8>, Cost)>,
    /// The copies that are not at work, each with its thread if it has one yet.
    idle: Mutex<Vec<(Option<ThreadId>, Child)>>,
}

impl Function {
    /// Starts the first copy, and learns what it is.
    pub fn start(
        command: &str,
        time_limit: Option<Seconds>,
        note: fn(&'static str),
    ) -> Result<Self, Halt> {
        let patience = Patience { time_limit, note };
        let (mut child, description) = described(command, patience)?;
        let mut function = Self {
            description,
            fingerprint: 0,
            command: command.into(),
            patience,
            witness: None,
            idle: Mutex::default(),
        };
        function.identify(&mut child)?;
        lock(&function.idle).push((None, child));
        Ok(function)
    }

    /// A few answers show a function that was edited. They miss one that differs only in rare states,
    /// such as its peaks, so the command counts too.
    fn identify(&mut self, child: &mut Child) -> Result<(), Halt> {
        let Description { name, shape, maximises, .. } = &self.description;
        let (probes, mut costs) = (shape.probes().map(|state| line(&state)), Vec::new());
        self.ask(child, &probes.concat(), probes.len(), &mut costs)?;
        // Many functions give all bad states one value, so the best state tells the most.
        self.witness = probes.into_iter().zip(costs.clone()).min_by_key(|&(_, cost)| cost);
        if !self.agrees(child)? {
            (self.patience.note)(NOISY);
            (self.witness, costs) = (None, Vec::new());
        }
        let words: Vec<_> = self.command.split_whitespace().collect();
        self.fingerprint = Fingerprint::new(&format!("{name}\n{}\n", words.join(" ")))
            .with([u64::from(*maximises), shape.size() as u64, shape.neighbours()])
            .with(costs.into_iter().map(|cost| cost as u64))
            .finish();
        Ok(())
    }

    fn agrees(&self, child: &mut Child) -> Result<bool, Halt> {
        let Some((state, cost)) = &self.witness else { return Ok(true) };
        let mut costs = Vec::new();
        self.ask(child, state, 1, &mut costs)?;
        Ok(costs == [*cost])
    }

    /// Makes sure that this thread has a copy.
    pub fn get_ready(&self) -> Result<(), Halt> {
        self.with_child(|_| Ok(()))
    }

    /// Lends `work` this thread's copy. One that fails, or is cut off, is killed.
    fn with_child(&self, work: impl FnOnce(&mut Child) -> Result<(), Halt>) -> Result<(), Halt> {
        let (thread, mut idle) = (Some(thread::current().id()), lock(&self.idle));
        let nth = idle.iter().position(|(owner, _)| *owner == thread || owner.is_none());
        let child = nth.map(|nth| idle.swap_remove(nth).1);
        drop(idle);
        let mut child = child.map_or_else(|| self.another(), Ok)?;
        work(&mut child)?;
        lock(&self.idle).push((thread, child));
        Ok(())
    }

    fn another(&self) -> Result<Child, Halt> {
        let (mut child, description) = described(&self.command, self.patience)?;
        if description == self.description && self.agrees(&mut child)? {
            return Ok(child);
        }
        Err(Halt::Fault(UNLIKE.into()))
    }

    /// Has `write` give `count` states in turn to [`append`], and appends their costs. It stops short
    /// once the [`Deadline`] has passed, which a fault makes it do.
    pub fn costs(&self, count: u64, mut write: impl FnMut(&mut Vec<u8>), costs: &mut Vec<Cost>) {
        let (mut left, mut text) = (count, Vec::new());
        while left > 0 && !Deadline.has_passed() {
            text.clear();
            let mut states = 0;
            while left > 0 && text.len() < BATCH_BYTES {
                write(&mut text);
                (states, left) = (states + 1, left - 1);
            }
            let asked = self.with_child(|child| self.ask(child, &text, states, costs));
            if let Err(Halt::Fault(cause)) = asked {
                Deadline.fail(cause);
            }
        }
    }

    fn ask(
        &self,
        child: &mut Child,
        text: &[u8],
        states: usize,
        costs: &mut Vec<Cost>,
    ) -> Result<(), Halt> {
        let (scale, before) = (self.description.scale(), costs.len());
        let take = |answer: &[u8]| {
            let value = parse(answer).filter(|value: &f64| value.is_finite());
            let fault =
                || Halt::by(format!("answered {}, which is no finite number,", shown(answer)));
            costs.push(scale.cost(value.ok_or_else(fault)?));
            Ok(())
        };
        child.exchange(text, states, take).map_err(|halt| {
            let state =
                text.split(|&byte| byte == b'\n').nth((costs.len() - before).min(states - 1));
            halt.when(format!("when given the state {}", shown(state.unwrap_or_default())))
        })
    }

    /// Lets every copy end, and checks that none was an answer ahead.
    pub fn finish(&self) -> Result<(), String> {
        let (mut idle, latest) = (std::mem::take(&mut *lock(&self.idle)), Instant::now() + GRACE);
        idle.iter_mut().for_each(|(_, child)| child.close());
        let surplus = idle.into_iter().filter_map(|(_, child)| child.finish(latest)).min();
        surplus.map_or(Ok(()), |number| {
            Err(format!(
                "the program printed more numbers than it was given states, such as {number}, so \
                 the records may be wrong; print anything else to standard error"
            ))
        })
    }
}

/// A new copy, and what its first line says.
fn described(command: &str, patience: Patience) -> Result<(Child, Description), Halt> {
    let (mut child, mut first) = (Child::start(command, patience)?, Vec::new());
    let take = |line: &[u8]| {
        first = line.into();
        Ok(())
    };
    child.exchange(b"", 1, take).map_err(|halt| halt.when("before it was given any state"))?;
    Ok((child, Description::parse(&first).map_err(Halt::Fault)?))
}

/// Appends a state as the program reads it.
pub(super) fn append(state: &[u32], text: &mut Vec<u8>) {
    text.push(b'[');
    write_numbers(state, b',', text);
    text.extend_from_slice(b"]\n");
}

fn line(state: &[u32]) -> Vec<u8> {
    let mut text = Vec::new();
    append(state, &mut text);
    text
}
