//! Reads testcase files as people write them: bytes to lines, lines to tokens, then one decision on
//! the layout, which every later line is held to.

mod grid;
mod head;
mod layout;
mod name;
mod sample;

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;

pub use layout::{FirstRow, Hints};
pub use name::{Kind, Name, Size};

use crate::batch::Cases;
use crate::text::digits::write_numbers;
use crate::text::tokens::{self, Content};
use crate::text::{Block, Blocks, Line};
use crate::{Batch, Error, Problem, Result, Search, Totals};
use grid::Grid;
use head::{Head, check_name};
use layout::{Form, Layout};
use sample::Row;

/// The longest line, in megabytes.
pub const MAX_LINE_MEGABYTES: usize = 128;

/// A testcase file whose layout is known, and whose cases are yet to be read.
pub struct CaseFile<'a> {
    blocks: Blocks<'a>,
    /// The blocks that the layout was told from.
    sampled: VecDeque<Block>,
    layout: Arc<Layout>,
    length: Option<u64>,
    grid: Option<Grid>,
    after_gap: bool,
    cases_read: u64,
}

impl<'a> CaseFile<'a> {
    /// Reads as far as it takes to tell the layout. `name` is what errors and notes call the file.
    pub fn open(reader: impl Read + Send + 'a, name: &str, hints: &Hints) -> Result<Self> {
        Self::from_blocks(Blocks::new(reader, name, MAX_LINE_MEGABYTES), hints)
    }

    pub(crate) fn from_blocks(mut blocks: Blocks<'a>, hints: &Hints) -> Result<Self> {
        let name = &blocks.name().to_owned();
        let (mut head, mut sampled) = (Head::default(), VecDeque::new());
        while !head.is_full() {
            let Some(block) = blocks.next().transpose()? else { break };
            for line in &block.lines {
                head.add(line.number, block.text_of(line), hints)
                    .map_err(|cause| Error::at(name, line.number, cause))?;
            }
            // Any amount of comment may come first, and none of it is needed again.
            if !head.rows.is_empty() {
                sampled.push_back(block);
            }
        }
        if head.rows.is_empty() {
            return Err(Error::at(name, blocks.lines_read().max(1), "the file has no cases"));
        }
        let mut layout = Layout::decide(name, &head.rows, head.named, hints)?;
        layout.notes.iter_mut().for_each(|note| *note = format!("{name}: {note}"));
        layout.notes.extend(
            head.title.map(|line| {
                format!("{name}:{line}: skipped as a title; a # before it settles that")
            }),
        );
        let grid = match layout.form {
            Form::Grids { shape, has_size_line } => Some(Grid::new(shape, has_size_line)),
            _ => None,
        };
        Ok(Self {
            blocks,
            sampled,
            layout: layout.into(),
            length: None,
            grid,
            after_gap: false,
            cases_read: 0,
        })
    }

    /// Gives the file's length in bytes, for the progress bar.
    pub fn with_length(self, length: Option<u64>) -> Self {
        Self { length, ..self }
    }

    /// The problem that the file holds.
    pub fn problem(&self) -> &Name {
        &self.layout.problem
    }

    /// The guesses that could be wrong, each with the way to settle it.
    pub fn notes(&self) -> &[String] {
        &self.layout.notes
    }

    /// Reads every case, with queens' rows counted from 1.
    pub fn into_states(self) -> Result<Vec<Vec<u32>>> {
        let (problem, mut states) = (self.problem().clone(), Vec::new());
        for block in self.into_blocks() {
            let block = block?;
            for case in block.numbers() {
                let mut state = Vec::new();
                let read = block.read(case, &mut state).and_then(|()| match &problem {
                    Name::Puzzle(rules) => rules.shape().check(&state),
                    Name::Queens(_) => Ok(()),
                });
                read.map_err(|cause| block.blame(case, cause))?;
                states.push(state);
            }
        }
        Ok(states)
    }

    /// The cases, then what is wrong after the last of them, if anything is.
    pub(crate) fn into_blocks(mut self) -> impl Iterator<Item = Result<CaseBlock>> {
        let mut ending = None;
        std::iter::from_fn(move || {
            if ending.is_none() {
                match self.sampled.pop_front().map(Ok).or_else(|| self.blocks.next()) {
                    Some(Ok(block)) => {
                        let (cases, framed) = self.frame(block);
                        ending = framed.is_err().then_some(framed);
                        return Some(Ok(cases));
                    }
                    Some(Err(error)) => ending = Some(Err(error)),
                    None => ending = Some(self.finish()),
                }
            }
            ending.replace(Ok(()))?.err().map(Err)
        })
    }

    /// Leaves the block with one line for each case, up to the first fault. Reading the numbers is
    /// left to whichever thread searches the case.
    fn frame(&mut self, mut block: Block) -> (CaseBlock, Result) {
        let (mut lines, mut result) = (std::mem::take(&mut block.lines), Ok(()));
        lines.retain_mut(|line| {
            result.is_ok()
                && self.is_case(line, &mut block.text).unwrap_or_else(|(line, cause)| {
                    result = Err(Error::at(&self.layout.file, line, cause));
                    false
                })
        });
        block.lines = lines;
        let first = self.cases_read + 1;
        self.cases_read += block.lines.len() as u64;
        let share = self.length.map(|length| self.blocks.bytes_read() as f64 / length as f64);
        (CaseBlock { block, first, layout: self.layout.clone(), share }, result)
    }

    /// The last row of a grid counts as its case, and is pointed at the whole grid as one line.
    #[inline]
    fn is_case(&mut self, line: &mut Line, text: &mut Vec<u8>) -> Result<bool, grid::Fault> {
        let (number, content) = (line.number, &text[line.range.clone()]);
        let here = |cause| (number, cause);
        match tokens::content(content) {
            _ if number < self.layout.first_line => {}
            Content::Empty => self.after_gap = true,
            Content::Comment(comment) => check_name(comment, self.problem()).map_err(here)?,
            Content::Tokens => {
                let Some(grid) = &mut self.grid else { return Ok(true) };
                let row = Row::read(number, std::mem::take(&mut self.after_gap), content)
                    .map_err(here)?;
                if let Some((number, tiles)) = grid.add(row)? {
                    let start = text.len();
                    write_numbers(&tiles, b' ', text);
                    *line = Line { number, range: start..text.len() };
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn finish(&self) -> Result {
        let fault = |(line, cause)| Error::at(&self.layout.file, line, cause);
        self.grid.as_ref().map_or(Ok(()), Grid::finish).map_err(fault)?;
        match (self.layout.count, self.cases_read) {
            (Some((line, count)), found) if u64::from(count) != found => Err(fault((
                line,
                format!("this line reads as a count of {count} cases, but the file has {found}"),
            ))),
            (None, found)
                if self.layout.maybe_count.is_some_and(|count| u64::from(count) + 1 == found) =>
            {
                let cause = "this line was searched as a case, but it also counts the others; remove it, or space its digits";
                Err(fault((self.layout.first_line, cause.into())))
            }
            (_, 0) => Err(fault((self.layout.first_line, "the file has no cases".into()))),
            _ => Ok(()),
        }
    }
}

impl Batch {
    /// Searches each case of a testcase file.
    pub fn solve_file<P: Problem>(
        &self,
        problem: &P,
        search: &impl Search<P>,
        file: CaseFile,
        out: impl Write + Send,
    ) -> Result<Totals> {
        let threads = self.threads.for_states_of(file.problem().numbers());
        self.solve_blocks(problem, search, file.into_blocks(), threads, out)
    }
}

/// Consecutive cases of a file, one a line.
pub(crate) struct CaseBlock {
    block: Block,
    first: u64,
    layout: Arc<Layout>,
    share: Option<f64>,
}

impl CaseBlock {
    fn line(&self, case: u64) -> &Line {
        &self.block.lines[(case - self.first) as usize]
    }
}

impl Cases for CaseBlock {
    fn numbers(&self) -> Range<u64> {
        self.first..self.first + self.block.lines.len() as u64
    }

    #[inline]
    fn read(&self, case: u64, state: &mut Vec<u32>) -> Result<(), String> {
        self.layout.read(case, self.block.text_of(self.line(case)), state)
    }

    fn blame(&self, case: u64, cause: String) -> Error {
        Error::at(&self.layout.file, self.line(case).number, cause + self.layout.advice)
    }

    fn share_of_input(&self) -> Option<f64> {
        self.share
    }
}
