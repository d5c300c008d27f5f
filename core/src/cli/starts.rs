//! `--start-from`: the best states that an earlier search found.

use foldhash::HashMap;
use serde::Deserialize;

use super::{Text, inputs};
use crate::record::{MAX_MEGABYTES, instance_name};
use crate::text::{Blocks, Lines};
use crate::{Error, Problem, Result};

/// What a file of starts holds.
pub(super) struct Starts {
    name: String,
    /// For each instance, the least cost or greatest value that a record has, as a cost, and its state.
    best: HashMap<String, (f64, Vec<u32>)>,
    /// The whole text, if it is not records.
    answer: Vec<u8>,
}

#[derive(Deserialize)]
struct Record {
    instance: Option<String>,
    cost: f64,
    maximise: Option<bool>,
    state: Option<Vec<u32>>,
}

impl Starts {
    pub fn read(path: &Text) -> Result<Self> {
        let mut starts = Self { name: String::new(), best: HashMap::default(), answer: Vec::new() };
        for input in inputs(std::slice::from_ref(path), "")? {
            let input = input?;
            let mut lines = Lines::new(Blocks::new(input.reader, &input.name, MAX_MEGABYTES));
            while lines.advance()? {
                starts.add(&lines)?;
            }
            starts.name = input.name;
        }
        Ok(starts)
    }

    fn add(&mut self, lines: &Lines) -> Result {
        if !self.answer.is_empty() || (self.best.is_empty() && !lines.text().starts_with(b"{")) {
            self.answer.extend([lines.text(), b"\n"].concat());
            return Ok(());
        }
        let record: Record = serde_json::from_slice(lines.text())
            .map_err(|cause| lines.fault(format!("this is not a whole record: {cause}")))?;
        let cost = if record.maximise == Some(true) { -record.cost } else { record.cost };
        if let Some((instance, state)) = record.instance.zip(record.state)
            && self.best.get(&instance).is_none_or(|best| cost < best.0)
        {
            self.best.insert(instance, (cost, state));
        }
        Ok(())
    }

    /// The state for the instance that messages call `file`, as a record shows it. `read_answer` reads a
    /// file that is not records.
    pub fn of(
        &self,
        problem: &impl Problem,
        file: &str,
        read_answer: impl FnOnce(&mut Lines) -> Result<Vec<u32>>,
    ) -> Result<Vec<u32>> {
        if !self.answer.is_empty() {
            return read_answer(&mut Lines::new(Blocks::new(
                &self.answer[..],
                &self.name,
                MAX_MEGABYTES,
            )));
        }
        let best = self.best.get(&instance_name(problem.fingerprint()));
        let missing = || Error::Input(format!("{}: no record has a state for {file}", self.name));
        best.map(|(_, state)| state.clone()).ok_or_else(missing)
    }
}
