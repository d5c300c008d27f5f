//! `report` turns records into tables and plots.

mod read;
mod render;
mod stats;
mod words;

use std::path::Path;
use std::process::ExitCode;

use argh::FromArgs;
use foothill_core::cli::{self, Stdout, Text, forbid};
use foothill_core::{Positive, Result, Threads, keywords};

use read::Reader;
use render::{folder, format, html, plots};
use stats::table::{self, By};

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
/// algorithm, ranked by the share solved.
#[derive(FromArgs)]
#[argh(
    help_triggers("-h", "--help"),
    example = "{command_name} --format html hill.jsonl anneal.jsonl > report.html"
)]
struct Options {
    /// text (default), markdown, csv, json, or html (a single page that includes the plots)
    #[argh(option, arg_name = "name", default = "Format::Text")]
    format: Format,
    /// split each row by optimal, start-cost or input (default: no split)
    #[argh(option, arg_name = "key")]
    by: Option<By>,
    /// compare each row, case by case, with the one that has this label or starts with it
    #[argh(option, arg_name = "algorithm")]
    baseline: Option<Text>,
    /// write each plot as an SVG file in this folder
    #[argh(option, arg_name = "dir")]
    plots: Option<Text>,
    /// draw the boards of the case with this number
    #[argh(option, arg_name = "case")]
    show: Option<Positive>,
    /// recompute every cost and replay every path, and fail at a record that is wrong
    #[argh(switch)]
    verify: bool,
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
    let mut reader = Reader::new(threads, options.verify, options.show.map(Positive::get));
    for input in cli::inputs(
        &options.files,
        "a file of records, or records from a pipe, as from `gen queens | hill`",
    )? {
        reader.read(input?)?;
    }
    let records = reader.finish()?;
    if options.verify {
        cli::note(records.checks);
    }
    let tables =
        table::tables(&records, options.by, options.baseline.as_ref().map(|name| name.0.as_str()))?;
    let wants_pictures = options.plots.is_some() || options.format == Format::Html;
    let pictures: Vec<_> = tables
        .iter()
        .map(|table| if wants_pictures { plots::of(table) } else { Vec::new() })
        .collect();
    if let Some(Text(folder)) = &options.plots {
        folder::save(Path::new(folder), pictures.iter().flatten())?;
    }
    if for_programs {
        for table in &tables {
            table.notes.iter().for_each(|note| cli::note(format!("{}: {note}", table.problem)));
        }
    }
    Stdout::print(&match options.format {
        Format::Text => format::text(&tables),
        Format::Markdown => format::markdown(&tables),
        Format::Csv => format::csv(&tables)?,
        Format::Json => format::json(&tables),
        Format::Html => html::page(&tables, &pictures),
    })
}

fn main() -> ExitCode {
    cli::main("report", run)
}
