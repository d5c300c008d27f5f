//! Plain text and Markdown. In both, text from records stays text.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};
use foothill_core::text::printable;

use super::columns::{Column, Sheet};
use super::frames;
use super::sheet::{sheets, shortened};
use super::style::TEXT_WIDTH as WIDTH;
use crate::stats::Table;

/// Names wrap rather than take more of it than this.
const NAMES_WIDTH: usize = 46;
const GAP: usize = 2;

pub fn plain(tables: &[Table]) -> String {
    let section = |table: &Table| {
        let mut parts = vec![wrapped(table.problem())];
        for sheet in sheets(table) {
            parts.extend(sheet.caption.as_deref().map(wrapped));
            parts.extend(blocks(&sheet).iter().map(|figures| aligned(&sheet, figures)));
        }
        let names = shortened(table).map(|(short, name)| format!("{short} = {name}"));
        let notes = table.notes.iter().map(|note| format!("Note: {note}"));
        let footer: Vec<_> = names.chain(notes).map(|line| wrapped(&line)).collect();
        parts.extend((!footer.is_empty()).then(|| footer.join("\n")));
        for shown in &table.shown {
            parts.push(format!("{}\n{}", wrapped(&shown.caption), frames::text(shown)));
        }
        parts.join("\n\n") + "\n"
    };
    tables.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn grid() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(WIDTH as u16);
    grid
}

fn wrapped(text: &str) -> String {
    let mut grid = grid();
    grid.add_row([printable(text)])
        .column_iter_mut()
        .for_each(|column| _ = column.set_padding((0, 0)));
    grid.trim_fmt()
}

fn width(columns: &[Column]) -> usize {
    let width = |column: &Column| {
        let lines = column.heading.lines().chain(column.cells.iter().map(String::as_str));
        GAP + lines.map(|line| line.chars().count()).max().unwrap_or(0)
    };
    columns.iter().map(width).sum()
}

/// The figures that do not fit beside the names go on in another block below.
fn blocks(sheet: &Sheet) -> Vec<Vec<&Column>> {
    let room = WIDTH - (width(&sheet.names) - GAP).min(NAMES_WIDTH);
    let (mut blocks, mut block, mut used) = (Vec::new(), Vec::new(), 0);
    for figure in &sheet.figures {
        used += width(figure);
        if used > room && !block.is_empty() {
            blocks.push(std::mem::take(&mut block));
            used = width(figure);
        }
        block.extend(figure);
    }
    blocks.push(block);
    blocks
}

/// Names wrap if they must; numbers never do.
fn aligned(sheet: &Sheet, figures: &[&Column]) -> String {
    let (mut grid, columns) = (grid(), || sheet.names.iter().chain(figures.iter().copied()));
    let height = columns().map(|column| column.heading.lines().count()).max().unwrap_or(0).max(2);
    let bottom_aligned = |Column { heading, .. }: &Column| {
        let lines: Vec<_> = heading.lines().map(printable).collect();
        "\n".repeat(height - lines.len()) + &lines.join("\n")
    };
    grid.set_header(columns().map(bottom_aligned));
    for row in 0..sheet.rows() {
        grid.add_row(columns().map(|column| printable(&column.cells[row])));
    }
    for (drawn, column) in grid.column_iter_mut().zip(columns()) {
        drawn.set_padding((if drawn.index == 0 { 0 } else { GAP as u16 }, 0));
        if !column.is_text {
            drawn
                .set_constraint(ColumnConstraint::ContentWidth)
                .set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

pub fn markdown(tables: &[Table]) -> String {
    let mut parts = Vec::new();
    for table in tables {
        parts.push(format!("## {}", literal(table.problem())));
        for sheet in sheets(table) {
            parts.extend(sheet.caption.as_deref().map(prose));
            let line = |cell: &dyn Fn(&Column) -> String| {
                format!("| {} |", sheet.columns().map(cell).collect::<Vec<_>>().join(" | "))
            };
            let mut lines = vec![
                line(&|column| literal(&column.heading.replace('\n', " "))),
                line(&|column| if column.is_text { "---" } else { "--:" }.into()),
            ];
            lines.extend((0..sheet.rows()).map(|row| line(&|column| literal(&column.cells[row]))));
            parts.push(lines.join("\n"));
        }
        let names = shortened(table).map(|(short, name)| format!("`{short}` is `{name}`."));
        let items = names.chain(table.notes.iter().cloned());
        let items: Vec<_> = items.map(|item| format!("- {}", prose(&item))).collect();
        parts.extend((!items.is_empty()).then(|| items.join("\n")));
        for shown in &table.shown {
            parts.push(literal(&shown.caption));
            parts.push(format!("```text\n{}\n```", frames::text(shown)));
        }
    }
    parts.join("\n\n") + "\n"
}

/// Puts what is between backquotes in quotation marks, since a code span cannot hold just any text.
fn prose(text: &str) -> String {
    let part = |(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part };
    text.split('`').map(literal).enumerate().map(part).collect()
}

fn literal(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|&~$#!@".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect::<String>().replace("://", "\\://")
}
