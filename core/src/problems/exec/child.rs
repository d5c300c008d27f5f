//! One copy of the user's program: lines go to it, and as many come back.

use std::fmt::Display;
use std::io::{ErrorKind, Read, Write};
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::text::{parse, printable};
use crate::{Deadline, Seconds};

/// How long it is waited for between looks at the deadline. A quick program is thus never cut off in
/// the middle of an answer, and serves the next run too.
const TICK_MILLIS: u8 = 20;
/// How long an answer is awaited without sleeping. Being woken for each one costs as much as a quick
/// function does.
const SPIN: Duration = Duration::from_micros(100);
const NOTE_AFTER: Duration = Duration::from_secs(2);
/// However short the runs are, a program may take this long to start.
const LEAST_PATIENCE: f64 = 3.0;
/// How long it may take to end, once its input has.
pub(super) const GRACE: Duration = Duration::from_secs(1);
const MAX_LINE: usize = 4 << 20;
const NOTE: &str = "still waiting for the program, which is fine if it is slow; if it is not, see that it \
    flushes each line, as print(..., flush=True) does in Python";

/// Why lines did not all come back.
pub(super) enum Halt {
    /// The [`Deadline`] has passed.
    Cut,
    /// The program is at fault, as this says.
    Fault(String),
}

impl Halt {
    /// The program has done `deed`.
    pub fn by(deed: impl Display) -> Self {
        Self::Fault(format!("the program {deed}"))
    }

    /// Says when it did that.
    pub fn when(self, when: impl Display) -> Self {
        match self {
            Self::Cut => Self::Cut,
            Self::Fault(cause) => Self::Fault(format!("{cause} {when}")),
        }
    }
}

impl From<Halt> for String {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Cut => "interrupted".into(),
            Halt::Fault(cause) => cause,
        }
    }
}

/// How to bear with a program that is silent.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// A run's limit, which bounds each wait outside a run as well.
    pub time_limit: Option<Seconds>,
    pub note: fn(&'static str),
}

impl Patience {
    fn bear(self, silence: Duration) -> Result<(), Halt> {
        static NOTED: Once = Once::new();
        let most = self.time_limit.map_or(f64::INFINITY, |limit| limit.get().max(LEAST_PATIENCE));
        if Deadline.has_passed() {
            return Err(Halt::Cut);
        } else if silence.as_secs_f64() > most {
            return Err(Halt::by("was silent for longer than --time-limit"));
        } else if silence > NOTE_AFTER {
            NOTED.call_once(|| (self.note)(NOTE));
        }
        Ok(())
    }
}

pub(super) struct Child {
    process: Process,
    patience: Patience,
    /// What has come back, of which the first `filled` bytes are not yet taken.
    buffer: Vec<u8>,
    filled: usize,
    /// For so many more waits it sleeps at once, since other work wants the core.
    sleeps: u32,
}

impl Child {
    pub fn start(command: &str, patience: Patience) -> Result<Self, Halt> {
        let process = Process::start(command)
            .map_err(|cause| Halt::by(format!("could not be started ({cause})")))?;
        Ok(Self { process, patience, buffer: vec![0; 4096], filled: 0, sleeps: 0 })
    }

    /// Sends `text`, and gives `take` each of the `owed` lines that come back. It reads while it writes,
    /// so that neither side waits on a full pipe. After a halt the child is of no more use.
    pub fn exchange(
        &mut self,
        mut text: &[u8],
        mut owed: usize,
        mut take: impl FnMut(&[u8]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let began = Instant::now();
        let mut heard = began;
        loop {
            self.send(&mut text);
            let waiting = Instant::now();
            if self.sleeps == 0 && waiting - heard < SPIN {
                thread::yield_now();
                // On a busy core, a yield gives away a whole time slice.
                self.sleeps = if waiting.elapsed() > 5 * SPIN { 2_000 } else { 0 };
            } else {
                self.sleeps = self.sleeps.saturating_sub(1);
                self.process.poll(!text.is_empty(), TICK_MILLIS);
            }
            let (mut taken, known) = (0, self.filled);
            self.receive()?;
            for end in memchr::memchr_iter(b'\n', &self.buffer[known..self.filled]).take(owed) {
                take(self.buffer[taken..known + end].trim_ascii())?;
                (taken, owed) = (known + end + 1, owed - 1);
            }
            self.buffer.copy_within(taken..self.filled, 0);
            self.filled -= taken;
            let now = Instant::now();
            if owed == 0 {
                return self.check_is_done(text);
            } else if taken > 0 {
                heard = now;
            }
            if (now - began).as_millis() >= TICK_MILLIS.into() {
                self.patience.bear(now - heard)?;
            }
        }
    }

    fn send(&mut self, text: &mut &[u8]) {
        let Some(input) = self.process.input.as_mut().filter(|_| !text.is_empty()) else { return };
        match input.write(text) {
            Ok(sent) => *text = &text[sent..],
            Err(cause) if is_passing(cause.kind()) => {}
            // What it has written, or how it ends, will tell the user more.
            Err(_) => self.process.input = None,
        }
    }

    fn receive(&mut self) -> Result<(), Halt> {
        if self.filled >= MAX_LINE {
            return Err(Halt::by(format!("printed a line of over {} MB", MAX_LINE >> 20)));
        } else if self.filled == self.buffer.len() {
            self.buffer.resize(2 * self.filled, 0);
        }
        match self.process.output.read(&mut self.buffer[self.filled..]) {
            Ok(count @ 1..) => self.filled += count,
            Err(cause) if is_passing(cause.kind()) => {}
            _ => {
                let ending = self.process.finish(Instant::now() + GRACE);
                return Err(Halt::by(ending.unwrap_or("closed its output".into())));
            }
        }
        Ok(())
    }

    /// One line too many would make each later answer that of the wrong state.
    fn check_is_done(&self, unsent: &[u8]) -> Result<(), Halt> {
        match &self.buffer[..self.filled] {
            [] if unsent.is_empty() => Ok(()),
            [] => Err(Halt::by("answered before it had read")),
            rest => Err(Halt::by(format!(
                "printed the extra line {}, which belongs on standard error,",
                shown(rest)
            ))),
        }
    }

    /// Tells it that no more states will come.
    pub fn close(&mut self) {
        self.process.input = None;
    }

    /// Lets it end by `latest`, and returns a number that it printed beyond its answers, if it did.
    pub fn finish(mut self, latest: Instant) -> Option<String> {
        self.process.finish(latest);
        let _ = self.receive();
        let line = self.buffer[..self.filled].split(|&byte| byte == b'\n').next()?;
        parse::<f64>(line.trim_ascii()).map(|_| shown(line))
    }
}

fn is_passing(trouble: ErrorKind) -> bool {
    matches!(trouble, ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// The first line of `text` for a message, cut short if it is long.
pub(super) fn shown(text: &[u8]) -> String {
    const MOST: usize = 500;
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let start = String::from_utf8_lossy(&line[..line.len().min(MOST)]);
    format!("`{}{}`", printable(&start), if line.len() > MOST { "…" } else { "" })
}
