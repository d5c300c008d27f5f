//! Text, Markdown, CSV and JSON. In each, text from records stays text.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};
use foothill_core::text::{is_hazard, printable};
use foothill_core::{Error, Result};
use serde_json::{Map, Value, json};

use super::sheet::Sheet;
use crate::stats::table::Table;

const WIDTH: u16 = 100;

pub fn text(tables: &[Table]) -> String {
    let section = |table: &Table| {
        let mut parts = vec![wrapped(table.problem)];
        for sheet in table.sheets() {
            parts.extend(sheet.caption.as_deref().map(wrapped));
            parts.push(aligned(&sheet));
        }
        let names = table.shortened().map(|(short, name)| format!("{short} = {name}"));
        let notes = table.notes.iter().map(|note| format!("Note: {note}"));
        let footer: Vec<_> = names.chain(notes).map(|line| wrapped(&line)).collect();
        parts.extend((!footer.is_empty()).then(|| footer.join("\n")));
        parts.extend(
            table
                .shown
                .iter()
                .map(|shown| format!("{}\n{}", wrapped(&shown.caption), shown.text())),
        );
        parts.join("\n\n") + "\n"
    };
    tables.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn grid() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(WIDTH);
    grid
}

fn wrapped(text: &str) -> String {
    let mut grid = grid();
    grid.add_row([printable(text)])
        .column_iter_mut()
        .for_each(|column| _ = column.set_padding((0, 0)));
    grid.trim_fmt()
}

/// Names wrap if they must; numbers never do.
fn aligned(sheet: &Sheet) -> String {
    let mut grid = grid();
    let bottom_aligned = |heading: &&str| {
        if heading.contains('\n') { heading.to_string() } else { format!("\n{heading}") }
    };
    grid.set_header(sheet.headings.iter().map(bottom_aligned));
    grid.add_rows(sheet.rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if index >= sheet.labels {
            column
                .set_constraint(ColumnConstraint::ContentWidth)
                .set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

pub fn markdown(tables: &[Table]) -> String {
    let mut parts = Vec::new();
    for table in tables {
        parts.push(format!("## {}", literal(table.problem)));
        for sheet in table.sheets() {
            parts.extend(sheet.caption.as_deref().map(prose));
            let rule = (0..sheet.headings.len())
                .map(|index| if index < sheet.labels { "---" } else { "--:" }.into());
            let headings =
                sheet.headings.iter().map(|heading| heading.replace('\n', " ")).collect();
            let rows = sheet.rows.iter().map(|row| row.iter().map(|cell| literal(cell)).collect());
            let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
            parts.push(
                [headings, rule.collect()]
                    .into_iter()
                    .chain(rows)
                    .map(line)
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        }
        let names = table.shortened().map(|(short, name)| format!("`{short}` is `{name}`."));
        let items: Vec<_> = names
            .chain(table.notes.iter().cloned())
            .map(|item| format!("- {}", prose(&item)))
            .collect();
        parts.extend((!items.is_empty()).then(|| items.join("\n")));
        for shown in &table.shown {
            parts.push(format!("{}\n\n```text\n{}\n```", literal(&shown.caption), shown.text()));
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

/// Every row, unrounded, with its keys in order.
fn objects(tables: &[Table]) -> Vec<Map<String, Value>> {
    let mut objects = Vec::new();
    for table in tables {
        for (algorithm, row) in table.rows() {
            let mut object = Map::new();
            object.insert("problem".into(), table.problem.into());
            object.insert("algorithm".into(), algorithm.key.algorithm.as_str().into());
            object.extend(table.by.map(|by| (by.word().replace('-', "_"), row.part.clone())));
            for figures in
                [json!(row.summary), json!({ "version": algorithm.key.version }), json!(row.versus)]
            {
                if let Value::Object(figures) = figures {
                    object.extend(figures);
                }
            }
            objects.push(object);
        }
    }
    objects
}

pub fn json(tables: &[Table]) -> String {
    // JSON lets some characters through that a terminal would act on.
    let safe = |c: char| if is_hazard(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    let lines: Vec<String> = objects(tables)
        .into_iter()
        .map(|row| Value::from(row).to_string().chars().map(safe).collect())
        .collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

pub fn csv(tables: &[Table]) -> Result<String> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        // A spreadsheet would run such text as a formula. A lone `-`, for standard input, is none.
        Value::String(text)
            if text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text).into(),
        number => number.to_string(),
    };
    let (objects, mut bytes) = (objects(tables), Vec::new());
    let headings = objects.first().map(|first| first.keys().cloned().collect::<Vec<_>>());
    let mut writer = csv::Writer::from_writer(&mut bytes);
    for line in
        headings.into_iter().chain(objects.iter().map(|object| object.values().map(cell).collect()))
    {
        writer.write_record(line).map_err(|cause| Error::Write(cause.into()))?;
    }
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into())
}
