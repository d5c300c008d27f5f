//! What is wrong with a record, and where it is. Lines are counted through all the files.

use foothill_core::Error;

pub struct Fault {
    line: u32,
    cause: String,
    /// The line that it clashes with, and what to say after that.
    other: Option<(u32, &'static str)>,
}

impl Fault {
    pub fn of(line: u32, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), other: None }
    }

    pub fn against(self, line: u32, advice: &'static str) -> Self {
        Self { other: Some((line, advice)), ..self }
    }
}

/// The files that have been read.
#[derive(Default)]
pub struct Files {
    /// Each one's name, and the lines before it.
    starts: Vec<(String, u64)>,
    pub lines: u64,
}

impl Files {
    pub fn add(&mut self, name: String, lines: u64) {
        self.starts.push((name, self.lines));
        self.lines += lines;
    }

    /// `FILE:LINE`.
    pub fn locate(&self, line: u32) -> String {
        let file = self.starts.iter().rfind(|(_, before)| *before < line.into());
        file.map_or(String::new(), |(name, before)| format!("{name}:{}", u64::from(line) - before))
    }

    pub fn error(&self, Fault { line, cause, other }: Fault) -> Error {
        let other = other.map(|(line, advice)| format!(" at {}{advice}", self.locate(line)));
        Error::Input(format!("{}: {cause}{}", self.locate(line), other.unwrap_or_default()))
    }
}
