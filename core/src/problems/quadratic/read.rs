//! Reads graphs as Gset has them, terms as dimod writes them, and square matrices.

use super::Form;
use super::model::Model;
use super::rows::Rows;
use super::terms::{MAX_TERMS, MAX_VARIABLES, Terms};
use crate::Result;
use crate::text::{Lines, quoted};

/// Reads one model, if there is another, and stops at the top of the next.
pub(super) fn read(lines: &mut Lines, form: Form) -> Result<Option<Model>> {
    let rows = &mut Rows::new(lines, form);
    if !rows.advance()? {
        return if rows.is_announced {
            Err(rows.lines.fault("the model is empty"))
        } else {
            Ok(None)
        };
    }
    let top = rows.lines.number();
    let terms = match (form, rows.numbers.len()) {
        (Form::MaxCut, _) => graph(rows)?,
        (Form::Qubo, width) if width != 3 => matrix(rows)?,
        _ => list(rows, form)?,
    };
    terms.into_model().map(Some).map_err(|cause| lines.fault_at(top, cause))
}

/// The number, if it is a whole one from `least` to `most`.
#[inline]
fn whole(number: f64, least: u64, most: u64) -> Option<usize> {
    let whole = number as i64;
    (whole as f64 == number && (least as i64..=most as i64).contains(&whole))
        .then_some(whole as usize)
}

fn expected(rows: &Rows, what: &str) -> crate::Error {
    rows.lines.fault(format!("expected {what}, found {}", quoted(rows.lines.text())))
}

/// `N M`, and then M lines `i j w`.
fn graph(rows: &mut Rows) -> Result<Terms> {
    let top = rows.lines.number();
    let [vertices, edges] = rows.numbers[..] else {
        return Err(expected(rows, "`N M`, the numbers of vertices and of edges"));
    };
    let limits = || format!("1 to {MAX_VARIABLES} vertices and at most {MAX_TERMS} edges");
    let (vertices, edges) = (whole(vertices, 1, MAX_VARIABLES).zip(whole(edges, 0, MAX_TERMS)))
        .ok_or_else(|| expected(rows, &limits()))?;
    let mut terms = Terms::new(Form::MaxCut, vertices).map_err(|cause| rows.lines.fault(cause))?;
    let (mut found, mut are_weighted) = (0, true);
    while rows.advance()? {
        let (ends, weight) = match rows.numbers[..] {
            // Only below edges with weights can the top of another graph be told from an edge.
            [_, _] if found == edges && edges > 0 && are_weighted => {
                rows.lines.put_back();
                break;
            }
            [i, j] => ([i, j], None),
            [i, j, weight] => ([i, j], Some(weight)),
            _ => return Err(expected(rows, "an edge, `i j w`")),
        };
        let [Some(i), Some(j)] = ends.map(|end| whole(end, 1, vertices as u64)) else {
            return Err(expected(
                rows,
                &format!("vertices from 1 to {vertices}, since line {top} is `N M`"),
            ));
        };
        terms.add(i - 1, j - 1, weight.unwrap_or(1.0)).map_err(|cause| rows.lines.fault(cause))?;
        (found, are_weighted) = (found + 1, are_weighted && weight.is_some());
    }
    if found != edges {
        let cause = format!("the first line says {edges} edges, but the graph has {found}");
        return Err(rows.lines.fault_at(top, cause));
    }
    Ok(terms)
}

const COUNTS: &str = "`N M` above the terms is not read, since files of that form disagree on the \
    sign and on whether a pair counts twice; convert it as the manual shows, or say --problem maxcut \
    if it is a graph";

/// Lines `i j w`.
fn list(rows: &mut Rows, form: Form) -> Result<Terms> {
    let top = rows.lines.number();
    let vartype = if form == Form::Qubo { "BINARY" } else { "SPIN" };
    let advice = format!("write its terms as lines `i j w`, below `# vartype={vartype}`");
    let mut terms = Terms::new(form, 0).map_err(|cause| rows.lines.fault(cause))?;
    loop {
        let (ends, weight) = match rows.numbers[..] {
            [i, j, weight] => ([i, j], weight),
            [_, _] if rows.count == 1 => return Err(rows.lines.fault(COUNTS)),
            _ => return Err(expected(rows, "a term, `i j w`")),
        };
        let [Some(i), Some(j)] = ends.map(|end| whole(end, 0, MAX_VARIABLES - 1)) else {
            let (found, last) = (quoted(rows.lines.text()), MAX_VARIABLES - 1);
            let cause = format!("expected `i j w` with variables from 0 to {last}, found {found}");
            let or_matrix = format!("{cause}; if this is a matrix of three rows, {advice}");
            return Err(rows.lines.fault(if rows.count <= 3 { or_matrix } else { cause }));
        };
        terms.add(i, j, weight).map_err(|cause| rows.lines.fault(cause))?;
        if !rows.advance()? {
            break;
        }
    }
    if rows.count == 3 && !rows.is_announced {
        let cause = format!("three lines of three numbers could be a matrix or terms; {advice}");
        return Err(rows.lines.fault_at(top, cause));
    }
    Ok(terms)
}

/// As many rows as the first has numbers.
fn matrix(rows: &mut Rows) -> Result<Terms> {
    let (top, size) = (rows.lines.number(), rows.numbers.len());
    let shape = format!("a matrix whose first row has {size} numbers");
    if size as u64 > MAX_TERMS.isqrt() {
        return Err(rows.lines.fault(format!("{shape} is over the limit of {MAX_TERMS} entries")));
    }
    let mut terms = Terms::new(Form::Qubo, size).map_err(|cause| rows.lines.fault(cause))?;
    loop {
        let (row, width) = (rows.count as usize - 1, rows.numbers.len());
        if size == 2 && width == 3 && row == 1 {
            return Err(rows.lines.fault_at(top, COUNTS));
        } else if width != size || row == size {
            let cause =
                format!("{shape} must be square, but this is row {}, with {width}", row + 1);
            return Err(rows.lines.fault(cause));
        }
        (rows.numbers.iter().enumerate())
            .try_for_each(|(column, &weight)| terms.add(row, column, weight))
            .map_err(|cause| rows.lines.fault(cause))?;
        if !rows.advance()? {
            break;
        }
    }
    if rows.count != size as u64 {
        let cause = format!("{shape} must have as many rows, but it has {}", rows.count);
        return Err(rows.lines.fault_at(top, cause));
    }
    Ok(terms)
}
