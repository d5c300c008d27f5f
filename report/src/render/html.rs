//! One self-contained page with the tables and the plots.

use foothill_core::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::columns::Sheet;
use super::plots::Gallery;
use super::sheet::{sheets, shortened};
use super::style::colour;
use crate::stats::Table;
use crate::words::{clip, whole};

/// Keeps the page under 1 MB.
const MAX_BODY_BYTES: usize = 950_000;
const MAX_ROWS: usize = 500;

/// What to say of each word, if a table's heading has it.
const TERMS: [(&str, &str); 4] = [
    ("steps", "Steps are the moves that a search made. "),
    ("evals", "Evals are the neighbours that a search weighed. "),
    ("solution", "Evals and time per solution include the runs that failed. "),
    ("median", "A median counts the runs that failed as never solved. "),
];
const INTERVALS: &str = "Intervals and shaded bands hold the true value about 95 times in 100, \
    unless a plot says that its band is of quartiles.";

pub fn page(tables: &[Table], galleries: &[Gallery]) -> String {
    // Tables come before any plot when there is not room for everything.
    let (mut room, mut left_out) = (MAX_BODY_BYTES, 0);
    let mut fit = |part: Markup| {
        let rest = room.checked_sub(part.0.len() + 200);
        room = rest.unwrap_or(room);
        left_out += u64::from(rest.is_none());
        rest.map(|_| part)
    };
    let sheets: Vec<_> = tables.iter().map(sheets).collect();
    let columns = || sheets.iter().flatten().flat_map(Sheet::columns);
    let terms = TERMS.iter().filter(|(word, _)| columns().any(|it| it.heading.contains(word)));
    let figures = tables.iter().zip(&sheets).filter_map(|(table, it)| fit(figures(table, it)));
    let figures: Vec<_> = figures.collect();
    let mut sections = Vec::new();
    for Gallery { heading, pictures } in galleries {
        let plots = pictures.iter().filter_map(|it| fit(html!(figure { (PreEscaped(&it.svg)) })));
        let plots: Vec<_> = plots.collect();
        let heading = clip(&printable(heading), 80);
        sections.extend((!plots.is_empty()).then(
            || html!(section { h2 { (heading) } div.plots { @for plot in plots { (plot) } } }),
        ));
    }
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
                @for table in figures { section { (table) } }
                p.notes { @for (_, meaning) in terms { (meaning) } (INTERVALS) }
                @if left_out > 0 {
                    p { (whole(left_out)) " tables and plots are left out to keep this page small. \
                        --format csv and --plots give them all." }
                }
                @for section in sections { (section) }
            }
        }
    };
    page.0 + "\n"
}

fn figures(table: &Table, sheets: &[Sheet]) -> Markup {
    html! {
        h2 { (printable(table.problem())) }
        @for sheet in sheets { (grid(sheet)) }
        ul.notes {
            @for (short, name) in shortened(table).take(MAX_ROWS) {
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

fn grid(sheet: &Sheet) -> Markup {
    let swatch = |style: Option<usize>| html!(@if let Some(style) = style { i style={ "background:" (colour(style)) } {} });
    html! {
        @if let Some(caption) = &sheet.caption { p { (prose(caption)) } }
        div.scroll {
            table {
                thead { tr { @for column in sheet.columns() { th.name[column.is_text] { (swatch(column.style)) (column.heading.lines().map(printable).collect::<Vec<_>>().join("\n")) } } } }
                tbody { @for row in 0..sheet.rows().min(MAX_ROWS) { tr {
                    @for (index, column) in sheet.columns().enumerate() {
                        @let cell = &column.cells[row];
                        td.name[column.is_text] { @if index == 0 { (swatch(sheet.styles.get(row).copied())) } (printable(cell)) }
                    }
                } } }
            }
        }
        @if sheet.rows() > MAX_ROWS {
            p.notes { "These are the first " (MAX_ROWS) " of " (whole(sheet.rows() as u64)) " rows; --format csv gives them all." }
        }
    }
}
