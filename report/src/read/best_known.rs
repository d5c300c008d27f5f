//! The file of `--best-known`.

use std::path::Path;

use foldhash::HashMap;
use foothill_core::cli::{self, Text};
use foothill_core::text::Blocks;
use foothill_core::{Error, Result};

use crate::words::clip;

/// The user's numbers, by the name of an input.
#[derive(Default)]
pub struct BestKnown(HashMap<String, f64>);

impl BestKnown {
    pub fn read(path: &Text) -> Result<Self> {
        let mut known = HashMap::default();
        for input in cli::inputs(std::slice::from_ref(path), "a file of best known costs")? {
            let input = input?;
            for block in Blocks::new(input.reader, &input.name, 1) {
                let block = block?;
                for line in &block.lines {
                    let fault = |cause| Error::at(&input.name, line.number, cause);
                    let text = String::from_utf8_lossy(block.text_of(line));
                    let text = text.trim();
                    if text.is_empty() || text.starts_with('#') {
                        continue;
                    }
                    let (name, value) = entry(text).ok_or_else(|| {
                        fault(format!("expected a name and a number, not `{}`", clip(text, 60)))
                    })?;
                    if known.insert(name.to_string(), value).is_some_and(|old| old != value) {
                        return Err(fault(format!("{name} has another number above")));
                    }
                }
            }
        }
        Ok(Self(known))
    }

    /// By the input's whole name, or else by that without its folders, or without its extension too.
    pub fn of(&self, input: &str) -> Option<f64> {
        let path = Path::new(input);
        let names = [Some(path.as_os_str()), path.file_name(), path.file_stem()];
        names.into_iter().find_map(|name| self.0.get(name?.to_str()?)).copied()
    }
}

/// `a280 2579`, or as a spreadsheet or TSPLIB's own list has it: `a280,2579` or `a280 : 2579`.
fn entry(line: &str) -> Option<(&str, f64)> {
    const MARKS: [char; 3] = [',', ';', ':'];
    let (name, value) = line.rsplit_once(char::is_whitespace).or(line.split_once(MARKS))?;
    let name = name.trim_end().trim_end_matches(MARKS).trim_end().trim_matches('"');
    Some((name, value.parse().ok().filter(|value: &f64| value.is_finite())?))
}
