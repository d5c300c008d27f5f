//! Reads testcase files as people write them: bytes to lines, lines to tokens, then one decision on
//! the layout, which every later line is held to.

mod grid;
mod head;
mod layout;
mod lines;
mod name;
mod sample;

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;

pub use layout::{FirstRow, Hints};
pub use name::{GoalOption, Kind, Name, Size};

use crate::batch::Cases;
use crate::problems::tokens::{self, Content};
use crate::puzzle::{Goal, MAX_CELLS, Rules};
use crate::text::digits::write_numbers;
use crate::text::{Block, Blocks, Line};
use crate::{Batch, Error, Problem, Result, Search, Totals};
use grid::{Fault, Grid};
use head::{Head, check_name};
use layout::Layout;
use lines::{cut_lists, is_heading, join_columns};
use sample::{Row, Sample};

/// The longest line, in megabytes.
pub const MAX_LINE_MEGABYTES: usize = 128;

const WHICH_GOAL: &str = "say --goal last-board if the last board is the goal of the others, or name \
    the goal, as in --goal blank-last, to search every board";

/// A testcase file whose layout is known, and whose cases are yet to be read.
pub struct CaseFile<'a> {
    blocks: Blocks<'a>,
    /// Cases that were read ahead, and what follows the last of them, once that is known.
    ready: VecDeque<CaseBlock>,
    ending: Option<Result>,
    layout: Arc<Layout>,
    length: Option<u64>,
    grid: Option<Grid>,
    cases_read: u64,
    /// The first line that was skipped, and how many were.
    skipped: Option<(u64, u64)>,
    last_note: fn(String),
}

impl<'a> CaseFile<'a> {
    /// Reads as far as it takes to tell the layout. `name` is what errors and notes call the file.
    pub fn open(reader: impl Read + Send + 'a, name: &str, hints: &Hints) -> Result<Self> {
        Self::from_blocks(Blocks::new(reader, name, MAX_LINE_MEGABYTES), hints)
    }

    pub(crate) fn from_blocks(mut blocks: Blocks<'a>, hints: &Hints) -> Result<Self> {
        let name = &blocks.name().to_owned();
        let mut rest = blocks.by_ref().map(|block| block.map(cut_lists));
        let mut head = Head::read(name, &mut rest, hints)?;
        let column_top = Sample::of(&head.rows).is_columns().then(|| head.rows[0].lone).flatten();
        if column_top.is_some() {
            let joined = join_columns(name, head.blocks.into_iter().map(Ok).chain(rest));
            head = Head::read(name, std::iter::once(joined), hints)?;
        }
        if head.first_line.is_none() {
            return Err(Error::at(name, blocks.lines_read().max(1), "the file has no cases"));
        }
        let mut layout = Layout::decide(name, &mut head, hints)?;
        if column_top.is_some_and(|top| top as usize + 1 == layout.problem.numbers()) {
            layout.notes.push(format!("{name}: the first number was read as part of the board; remove it if it is the size"));
        }
        let mut file = Self {
            blocks,
            ready: VecDeque::new(),
            ending: None,
            grid: layout.grid.clone(),
            layout: layout.into(),
            length: None,
            cases_read: 0,
            skipped: None,
            last_note: drop,
        };
        head.blocks.into_iter().try_for_each(|block| file.frame(block))?;
        if file.layout.assumes_goal && file.grid.is_some() && file.cases_read == 2 {
            let cause = format!("two grids are usually a start and its goal; {WHICH_GOAL}");
            return Err(file.blame((file.layout.first_line, cause)));
        }
        if hints.goal_is_last_board { file.take_last_board() } else { Ok(file) }
    }

    /// Reads every board, and makes the last the goal of the others.
    fn take_last_board(mut self) -> Result<Self> {
        while self.ending.is_none() {
            self.read_ahead();
        }
        self.ending.replace(Ok(())).transpose()?;
        let case = self.cases_read;
        let (Name::Puzzle(rules), Some(last), 2..) =
            (&self.layout.problem, self.ready.back_mut(), case)
        else {
            let cause = "--goal last-board needs a board above the goal";
            return Err(Error::at(&self.layout.file, self.layout.first_line, cause));
        };
        let rules = Rules::new(rules.shape(), &Goal::Tiles(last.state(case)?))?;
        last.block.lines.pop();
        Arc::make_mut(&mut self.layout).problem = Name::Puzzle(rules);
        Ok(self)
    }

    /// Gives the length in bytes of a file that is not a pipe, for the progress bar and the notes.
    pub fn with_length(self, length: Option<u64>) -> Self {
        Self { length, ..self }
    }

    /// Says where to send the note that counts the skipped lines, once the last line is read.
    pub fn with_last_note(self, last_note: fn(String)) -> Self {
        Self { last_note, ..self }
    }

    /// The problem that the file holds.
    pub fn problem(&self) -> &Name {
        &self.layout.problem
    }

    /// The guesses that could be wrong, each with the way to settle it.
    pub fn notes(&self) -> Vec<String> {
        let Layout { file, problem, assumes_goal, notes, .. } = &*self.layout;
        let blank_first: Vec<_> = (0..problem.numbers().min(MAX_CELLS) as u32).collect();
        let is_open = matches!(problem, Name::Puzzle(rules) if rules.is_solvable(&blank_first));
        let goal = format!(
            "{file}: the goal is taken to be blank-last, not blank-first; --goal settles that"
        );
        let goal = (*assumes_goal && is_open && self.length.is_some()).then_some(goal);
        notes.iter().cloned().chain(goal).collect()
    }

    /// Reads every case, with queens' rows counted from 1.
    pub fn into_states(self) -> Result<Vec<Vec<u32>>> {
        let mut states = Vec::new();
        for block in self.into_blocks() {
            let block = block?;
            for case in block.numbers() {
                states.push(block.state(case)?);
            }
        }
        Ok(states)
    }

    /// The cases, then what is wrong after the last of them, if anything is.
    pub(crate) fn into_blocks(mut self) -> impl Iterator<Item = Result<CaseBlock>> {
        std::iter::from_fn(move || {
            while self.ready.is_empty() && self.ending.is_none() {
                self.read_ahead();
            }
            let share = self.length.map(|length| self.blocks.bytes_read() as f64 / length as f64);
            self.ready.pop_front().map(|cases| Ok(CaseBlock { share, ..cases })).or_else(|| {
                if let Some((first, count)) = self.skipped.take() {
                    (self.last_note)(format!(
                        "{}:{first}: skipped as a title, heading or rule ({count} in all); a # before each settles that",
                        self.layout.file
                    ));
                }
                self.ending.replace(Ok(()))?.err().map(Err)
            })
        })
    }

    /// Reads one more block, or finds the end.
    fn read_ahead(&mut self) {
        self.ending = match self.blocks.next() {
            Some(block) => block.and_then(|block| self.frame(cut_lists(block))).err().map(Err),
            None => Some(self.finish().map_err(|fault| self.blame(fault))),
        };
    }

    /// Leaves the block with one line for each case, up to the first fault. Reading the numbers is
    /// left to whichever thread searches the case.
    fn frame(&mut self, mut block: Block) -> Result {
        let mut fault = None;
        block.lines.retain_mut(|line| {
            fault.is_none()
                && self.is_case(line, &mut block.text).map_err(|f| fault = Some(f)) == Ok(true)
        });
        let first = self.cases_read + 1;
        self.cases_read += block.lines.len() as u64;
        let cases = CaseBlock { block, first, layout: self.layout.clone(), share: None };
        self.ready.extend(Some(cases).filter(|cases| !cases.block.lines.is_empty()));
        fault.map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    /// The last row of a grid counts as its case, and is pointed at the whole grid as one line.
    #[inline]
    fn is_case(&mut self, line: &mut Line, text: &mut Vec<u8>) -> Result<bool, Fault> {
        let (number, content, layout) = (line.number, &text[line.range.clone()], &self.layout);
        match tokens::content(content) {
            Content::Empty => {}
            Content::Comment(text) => check_name(text, &layout.problem).map_err(|c| (number, c))?,
            Content::Tokens if is_heading(content) || layout.header == Some(number) => {
                let says_goal = content.windows(4).any(|word| word.eq_ignore_ascii_case(b"goal"));
                if says_goal && layout.assumes_goal {
                    return Err((number, format!("this heading speaks of a goal; {WHICH_GOAL}")));
                }
                self.skipped.get_or_insert((number, 0)).1 += 1;
            }
            Content::Tokens if layout.count.is_some_and(|(line, _)| line == number) => {}
            Content::Tokens => {
                let Some(grid) = &mut self.grid else { return Ok(true) };
                if let Some((number, tiles)) = grid.add(Row::read(number, content))? {
                    let start = text.len();
                    write_numbers(&tiles, b' ', text);
                    *line = Line { number, range: start..text.len() };
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn finish(&self) -> Result<(), Fault> {
        self.grid.as_ref().and_then(Grid::too_short).map_or(Ok(()), Err)?;
        let (found, first_line) = (self.cases_read, self.layout.first_line);
        match (self.layout.count, self.layout.maybe_count) {
            (Some((line, count)), _) if u64::from(count) != found => Err((
                line,
                format!("this line reads as a count of {count} cases, but the file has {found}"),
            )),
            (_, Some(count)) if u64::from(count) + 1 == found => {
                let cause = "this line was searched as a case, but it also counts the others; remove it, or space its digits";
                Err((first_line, cause.into()))
            }
            _ if found == 0 => Err((first_line, "the file has no cases".into())),
            _ => Ok(()),
        }
    }

    fn blame(&self, (line, cause): Fault) -> Error {
        Error::at(&self.layout.file, line, cause)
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

    /// A case, checked as its problem would check it.
    fn state(&self, case: u64) -> Result<Vec<u32>> {
        let mut state = Vec::new();
        let read = self.read(case, &mut state).and_then(|()| match &self.layout.problem {
            Name::Puzzle(rules) => rules.shape().check(&state),
            Name::Queens(_) => Ok(()),
        });
        read.map(|()| state).map_err(|cause| self.blame(case, cause))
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
