//! All of the program `report`. It is a library only because Cargo can compile one of those while
//! `foothill-core` is still being optimised, which it cannot do for a program.

mod names;
mod read;
mod render;
mod stats;
mod words;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use argh::FromArgs;
use foothill_core::cli::{self, Stdout, Text, forbid};
use foothill_core::{Error, Positive, Result, Threads, keywords};

use read::{BestKnown, Library, Reader, Wanted};
use render::{data, html, picture, plots, text};
use stats::split::By;

keywords! {
    enum Format {
        Text = "text",
        Markdown = "markdown",
        Csv = "csv",
        Json = "json",
        Html = "html",
    }
}

/// Compare the algorithms in records from hill, restart and anneal: one table a problem, one row an
/// algorithm, ranked by the share solved, or for tours by the excess over the best cost.
#[derive(FromArgs)]
#[argh(
    help_triggers("-h", "--help"),
    example = "{command_name} --format html hill.jsonl anneal.jsonl > report.html"
)]
struct Options {
    /// text (default), markdown, csv, json, or html (a single page that includes the plots)
    #[argh(option, arg_name = "name", default = "Format::Text")]
    format: Format,
    /// split each row by optimal (the fewest moves), start-cost, input, size or instance (default: no split)
    #[argh(option, arg_name = "key")]
    by: Option<By>,
    /// compare each row, case by case, with the one that has this label or starts with it
    #[argh(option, arg_name = "algorithm")]
    baseline: Option<Text>,
    /// measure excess from the costs in this file, whose lines are NAME VALUE
    #[argh(option, arg_name = "file")]
    best_known: Option<Text>,
    /// print the best state of each case, and no table
    #[argh(switch)]
    best: bool,
    /// write each plot as an SVG file in this folder
    #[argh(option, arg_name = "dir")]
    plots: Option<Text>,
    /// draw each row's best run of the case with this number, step by step if its path is short
    #[argh(option, arg_name = "case")]
    show: Option<Positive>,
    /// recount every cost, replay every path, check every count, and list the wrong records
    #[argh(switch)]
    verify: bool,
    /// a file that was searched, or a folder of them, for --verify, --show and --best; may be repeated
    #[argh(option, arg_name = "path")]
    instances: Vec<Text>,
    /// threads to read with (default: all cores)
    #[argh(option, arg_name = "n")]
    threads: Option<Threads>,
    /// print the version
    #[argh(switch, long = "version")]
    _version: bool,
    /// files of records; - or none for standard input
    #[argh(positional, arg_name = "file")]
    files: Vec<Text>,
}

fn run(options: Options) -> Result {
    let for_programs = matches!(options.format, Format::Csv | Format::Json);
    if for_programs && options.plots.is_none() {
        forbid(&options.show, "--show", "text, markdown, html and --plots")?;
    }
    if options.best {
        const TABLES: &str = "tables, and not for --best";
        let format = (options.format != Format::Text).then_some(());
        forbid(&format, "--format", TABLES)?;
        forbid(&options.by, "--by", TABLES)?;
        forbid(&options.baseline, "--baseline", TABLES)?;
        forbid(&options.best_known, "--best-known", TABLES)?;
        forbid(&options.plots, "--plots", TABLES)?;
        forbid(&options.show, "--show", TABLES)?;
    }
    // Ctrl-C reaches a whole pipe, and the solver before this one then has records to hand on.
    let is_piped = options.files.is_empty() || options.files.iter().any(|file| file.0 == "-");
    let _until_done = is_piped.then(Stdout::lingering);
    let threads = options.threads.unwrap_or_else(Threads::all_cores);
    let best_known = options.best_known.as_ref().map(BestKnown::read).transpose()?;
    let show = options.show.map(Positive::get);
    let wanted = Wanted { verify: options.verify, best: options.best, show };
    let mut reader = Reader::new(threads, wanted, Library::open(&options.instances)?);
    for input in cli::inputs(
        &options.files,
        "a file of records, or records from a pipe, as from `gen queens | hill`",
    )? {
        reader.read(input?)?;
    }
    if options.best {
        let answers = reader.answers()?;
        // If standard error is gone, the answers are still worth having.
        let _ = std::io::stderr().write_all(answers.credits.as_bytes());
        let mut stdout = std::io::stdout();
        return stdout
            .write_all(&answers.states)
            .and_then(|()| stdout.flush())
            .map_err(Error::Write);
    }
    let records = reader.records(best_known)?;
    let tables =
        stats::tables(&records, options.by, options.baseline.as_ref().map(|name| name.0.as_str()))?;
    let wants_pictures = options.plots.is_some() || options.format == Format::Html;
    let galleries = if wants_pictures { plots::galleries(&tables) } else { Vec::new() };
    if let Some(Text(folder)) = &options.plots {
        picture::save(Path::new(folder), galleries.iter().flat_map(|gallery| &gallery.pictures))?;
    }
    if for_programs {
        for table in &tables {
            table.notes.iter().for_each(|note| cli::note(format!("{}: {note}", table.problem())));
        }
    }
    Stdout::print(&match options.format {
        Format::Text => text::plain(&tables),
        Format::Markdown => text::markdown(&tables),
        Format::Csv => data::csv(&tables)?,
        Format::Json => data::json(&tables),
        Format::Html => html::page(&tables, &galleries),
    })
}

/// Runs `report` with the arguments of this process.
pub fn main() -> ExitCode {
    cli::main("report", run)
}
