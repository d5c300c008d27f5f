//! What the five programs share: arguments, input, output, notes and exit statuses.

mod defaults;
mod exec;
mod options;
mod output;
mod plan;
mod solver;
mod starts;
mod variants;

use std::convert::Infallible;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::OnceLock;

use argh::{EarlyExit, FromArgs};

pub use defaults::{defaults, unspelled_default};
pub use output::Stdout;
use plan::Job;
pub use plan::{Annealing, Place, Plan, Restarts};
pub use solver::Solver;
pub use variants::{Strategy, VariantName, VariantOptions};

use crate::record::VERSION;
use crate::text::printable;
use crate::{Error, Result};

static PROGRAM: OnceLock<&str> = OnceLock::new();

/// argh takes a lone `-` for an option, so it sees this instead, which no real argument can hold.
const DASH: &str = "\0";

/// Parses the arguments, calls `run`, and reports how it went: 0 for success or a closed pipe, 1 for
/// trouble with the input or the output, and 2 for bad usage.
pub fn main<Options: FromArgs>(
    program: &'static str,
    run: impl FnOnce(Options) -> Result,
) -> ExitCode {
    PROGRAM.get_or_init(|| program);
    let result = arguments::<Options>().and_then(|arguments| {
        let Some(arguments) = arguments else {
            return Stdout::print(&format!("{program} (foothill) {VERSION}\n"));
        };
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        match Options::from_args(&[program], &arguments) {
            Ok(options) => run(options),
            Err(EarlyExit { output, status: Ok(()) }) => {
                Stdout::print(&format!("{}\n", output.trim_end()))
            }
            Err(EarlyExit { output, .. }) => Err(Error::usage(
                output.replace(DASH, "-").split_whitespace().collect::<Vec<_>>().join(" "),
            )),
        }
    });
    output::die_if_signalled();
    ExitCode::from(result.map_or_else(|error| explain(&error), |()| 0))
}

/// Ends the program at once, as [`main`] would on this error.
pub fn exit(error: &Error) {
    output::die_if_signalled();
    std::process::exit(explain(error).into())
}

/// Tells the user of an error, and returns its exit status.
fn explain(error: &Error) -> u8 {
    match error {
        Error::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => 0,
        Error::Usage(_) => {
            say(format!("{error} (see {} --help)", program()));
            2
        }
        _ => {
            say(error);
            1
        }
    }
}

fn program() -> &'static str {
    PROGRAM.get().unwrap_or(&"foothill")
}

/// The arguments as argh wants them, with `--option=value` in two, unless they ask for the version.
fn arguments<Options: FromArgs>() -> Result<Option<Vec<String>>> {
    // argh tells an option from a switch only by its complaint.
    let takes_value = |option: &str| {
        Options::from_args(&[""], &[option])
            .is_err_and(|exit| exit.output.starts_with("No value provided"))
    };
    let (mut arguments, mut only_files, mut is_value) = (Vec::new(), false, false);
    for argument in std::env::args_os().skip(1) {
        let argument = argument
            .into_string()
            .map_err(|text| Error::usage(format!("{text:?} is not UTF-8")))?;
        let is_option = !std::mem::take(&mut is_value) && !only_files && argument.starts_with("--");
        match argument.split_once('=') {
            Some((option, value)) if is_option && takes_value(option) => {
                arguments.extend([option.into(), value.into()]);
            }
            _ if is_option && argument == "--version" => return Ok(None),
            _ => {
                only_files |= is_option && argument == "--";
                is_value = is_option && takes_value(&argument);
                arguments.push(if argument == "-" { DASH.into() } else { argument });
            }
        }
    }
    Ok(Some(arguments))
}

/// Tells the user something on standard error.
pub fn note(text: impl Display) {
    say(format!("note: {text}"));
}

fn say(text: impl Display) {
    let line = format!("{}: {}\n", program(), printable(&text.to_string()));
    // If standard error is gone too, there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Refuses an option that was given where it cannot apply. `whose` says what it is for.
pub fn forbid<T>(given: &Option<T>, option: &str, whose: &str) -> Result {
    if given.is_some() {
        Err(Error::usage(format!("{option} is only for {whose}")))
    } else {
        Ok(())
    }
}

/// An argument that is free text.
#[derive(Clone, Debug)]
pub struct Text(pub String);

impl FromStr for Text {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.replace(DASH, "-")))
    }
}

/// An open file, or standard input.
pub struct Input {
    /// Its bytes.
    pub reader: Box<dyn Read + Send>,
    /// What messages call it: its path, or `<stdin>`.
    pub name: String,
    /// What records call it: its name without folders, or `-`.
    pub label: String,
    /// Its length, if it is a plain file.
    pub length: Option<u64>,
}

/// Opens each of `paths` in turn, or standard input if there are none. A user who would be left
/// staring at a terminal is told what is `expected` instead.
pub fn inputs(paths: &[Text], expected: &str) -> Result<impl Iterator<Item = Result<Input>>> {
    if paths.is_empty() && io::stdin().is_terminal() {
        return Err(Error::usage(format!("expected {expected}")));
    }
    let paths = paths.iter().map(|path| path.0.as_str()).chain(paths.is_empty().then_some("-"));
    Ok(paths.map(|path| {
        if path == "-" {
            return Ok(Input {
                reader: Box::new(io::stdin()),
                name: "<stdin>".into(),
                label: path.into(),
                length: None,
            });
        }
        let file = File::open(path).map_err(|cause| Error::Input(format!("{path}: {cause}")))?;
        let length = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Input { reader: Box::new(file), name: path.into(), label: file_name(path), length })
    }))
}

/// A path without its folders.
fn file_name(path: &str) -> String {
    Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy().into())
}
