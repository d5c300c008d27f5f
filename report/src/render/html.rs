//! One self-contained page with the tables and the plots.

use foothill_core::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::colour;
use super::plots::Picture;
use super::sheet::Sheet;
use crate::stats::table::Table;
use crate::words::whole;

/// Keeps the page under 1 MB.
const MAX_BODY_BYTES: usize = 950_000;
const MAX_ROWS: usize = 500;

const TERMS: &str = "Steps count the moves that a search made, and evals the neighbours that it weighed. Evals and time \
    per solution include the runs that failed. Intervals and shaded bands are 95% Wilson intervals, in which repeats \
    of a case do not count as new cases.";

pub fn page(tables: &[Table], pictures: &[Vec<Picture>]) -> String {
    // Tables come before any plot when there is not room for everything.
    let (mut room, mut left_out) = (MAX_BODY_BYTES, 0);
    let mut fit = |part: Markup| {
        let rest = room.checked_sub(part.0.len() + 100);
        room = rest.unwrap_or(room);
        left_out += u64::from(rest.is_none());
        rest.map(|_| part)
    };
    let figures: Vec<_> = tables.iter().map(|table| fit(figures(table))).collect();
    let sections: Vec<(_, Vec<_>)> = (figures.into_iter().zip(pictures))
        .filter_map(|(figures, pictures)| {
            Some((
                figures?,
                pictures
                    .iter()
                    .filter_map(|picture| fit(html!(figure { (PreEscaped(&picture.svg)) })))
                    .collect(),
            ))
        })
        .collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Local search compared" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Local search compared" }
                p.notes { (TERMS) }
                @if left_out > 0 {
                    p { (whole(left_out)) " tables and plots are left out to keep this page small. \
                        --format csv and --plots give them all." }
                }
                @for (figures, pictures) in sections {
                    section { (figures) div.plots { @for picture in pictures { (picture) } } }
                }
            }
        }
    };
    page.0 + "\n"
}

fn figures(table: &Table) -> Markup {
    html! {
        h2 { (printable(table.problem)) }
        @for sheet in table.sheets() { (grid(table, &sheet)) }
        ul.notes {
            @for (short, name) in table.shortened().take(MAX_ROWS) {
                li { code { (printable(short)) } " is " code { (printable(name)) } }
            }
            @for note in &table.notes { li { (prose(note)) } }
        }
    }
}

/// Sets what is between backquotes as code.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn grid(table: &Table, sheet: &Sheet) -> Markup {
    let swatch = |short: &str| {
        let algorithm = table.algorithms.iter().find(|algorithm| algorithm.short == short);
        format!("background:{}", algorithm.map_or("none", |algorithm| colour(algorithm.style)))
    };
    html! {
        @if let Some(caption) = &sheet.caption { p { (prose(caption)) } }
        div.scroll {
            table {
                thead { tr { @for (index, heading) in sheet.headings.iter().enumerate() {
                    th.name[index < sheet.labels] { (heading) }
                } } }
                tbody { @for row in sheet.rows.iter().take(MAX_ROWS) { tr {
                    @for (index, cell) in row.iter().enumerate() {
                        @if index < sheet.labels {
                            td.name { @if index == 0 { i style=(swatch(cell)) {} } (printable(cell)) }
                        } @else {
                            td { (cell) }
                        }
                    }
                } } }
            }
        }
        @if sheet.rows.len() > MAX_ROWS {
            p.notes { "These are the first " (MAX_ROWS) " of " (whole(sheet.rows.len() as u64)) " rows; --format csv gives them all." }
        }
    }
}
