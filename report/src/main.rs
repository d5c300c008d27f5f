//! `report` turns records into tables and plots.

mod names;
mod read;
mod render;
mod stats;
mod typed;
mod words;

use std::path::Path;
use std::process::ExitCode;

use argh::FromArgs;
use foothill_core::cli::{self, Stdout, Text, forbid};
use foothill_core::{Positive, Result, Threads, keywords};

use read::{Library, Reader};
use render::{data, folder, html, plots, text};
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
    /// write each plot as an SVG file in this folder
    #[argh(option, arg_name = "dir")]
    plots: Option<Text>,
    /// draw the boards or tours of the case with this number, step by step if its path is short
    #[argh(option, arg_name = "case")]
    show: Option<Positive>,
    /// recount every cost, replay every path, check every count, and list the wrong records
    #[argh(switch)]
    verify: bool,
    /// a TSPLIB or DIMACS file, or a folder of them, for --verify and --show; may be repeated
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
    let threads = options.threads.unwrap_or_else(Threads::all_cores);
    let library = Library::load(&options.instances)?;
    let mut reader = Reader::new(threads, options.verify, options.show.map(Positive::get), library);
    for input in cli::inputs(
        &options.files,
        "a file of records, or records from a pipe, as from `gen queens | hill`",
    )? {
        reader.read(input?)?;
    }
    let records = reader.finish()?;
    let tables =
        stats::tables(&records, options.by, options.baseline.as_ref().map(|name| name.0.as_str()))?;
    let wants_pictures = options.plots.is_some() || options.format == Format::Html;
    let pictures = if wants_pictures { plots::pictures(&tables) } else { Default::default() };
    if let Some(Text(folder)) = &options.plots {
        folder::save(Path::new(folder), pictures.all())?;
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
        Format::Html => html::page(&tables, &pictures),
    })
}

fn main() -> ExitCode {
    cli::main("report", run)
}
