//! Reads DIMACS CNF, strictly.

use super::formula::{Formula, Literal, MAX_LITERALS, MAX_VARIABLES};
use crate::Result;
use crate::text::{Lines, parse, quoted, words};

/// Whether a line is the header of a formula, of any kind.
pub(super) fn is_header(line: &[u8]) -> bool {
    let mut words = words(line);
    match words.next() {
        Some(b"p") => words.next().is_some_and(|kind| kind.ends_with(b"cnf")),
        // The newer weighted format starts with its hard clauses.
        first => first == Some(b"h") && line.ends_with(b" 0"),
    }
}

/// Reads one formula, if there is another, and stops at the header of the next.
pub(super) fn read(lines: &mut Lines) -> Result<Option<Formula>> {
    loop {
        if !lines.advance()? {
            return Ok(None);
        } else if !lines.text().starts_with(b"c") {
            break;
        }
    }
    let header_line = lines.number();
    let [variables, promised] = header(lines.text()).map_err(|cause| lines.fault(cause))?;
    let mut reader = Reader {
        formula: Formula::new(variables as usize),
        clause: Vec::new(),
        clauses: 0,
        literals: 0,
    };
    let mut has_ended = false;
    while lines.advance()? {
        match lines.text() {
            [b'c', ..] => {}
            [b'p', ..] => {
                lines.put_back();
                break;
            }
            // SATLIB's files close with these two lines.
            b"%" => has_ended = true,
            b"0" | [b'0', b'c', ..]
                if has_ended || (reader.clauses == promised && reader.clause.is_empty()) => {}
            text if has_ended => {
                return Err(lines.fault(format!("found {} after the closing %", quoted(text))));
            }
            text => reader.add(text).map_err(|cause| lines.fault(cause))?,
        }
    }
    // The last clause needs no 0.
    if !reader.clause.is_empty() {
        reader.add(b"0").map_err(|cause| lines.fault(cause))?;
    }
    if reader.clauses != promised {
        let cause =
            format!("the header says {promised} clauses, but the file has {}", reader.clauses);
        return Err(lines.fault_at(header_line, cause));
    }
    Ok(Some(reader.formula))
}

fn header(line: &[u8]) -> Result<[u64; 2], String> {
    let counts = match words(line).take(5).collect::<Vec<_>>()[..] {
        [b"p", b"cnf", variables, clauses] => parse(variables).zip(parse(clauses)),
        [b"p", b"wcnf", ..] | [b"h", ..] => {
            return Err("weighted formulas (wcnf) are not supported".into());
        }
        _ => None,
    };
    match counts {
        None => Err(format!("expected `p cnf VARIABLES CLAUSES`, found {}", quoted(line))),
        Some((variables, _)) if variables > MAX_VARIABLES => {
            Err(format!("the header says {variables} variables, but the limit is {MAX_VARIABLES}"))
        }
        Some((_, clauses)) if clauses > MAX_LITERALS => {
            Err(format!("the header says {clauses} clauses, but the limit is {MAX_LITERALS}"))
        }
        Some(counts) => Ok(counts.into()),
    }
}

struct Reader {
    formula: Formula,
    clause: Vec<Literal>,
    clauses: u64,
    literals: u64,
}

impl Reader {
    /// Takes a line of literals.
    #[inline]
    fn add(&mut self, mut text: &[u8]) -> Result<(), String> {
        while !text.is_empty() {
            let is_negated = text[0] == b'-';
            let (mut end, mut variable) = (usize::from(is_negated), 0_u64);
            while let Some(digit @ 0..=9) = text.get(end).map(|byte| byte.wrapping_sub(b'0')) {
                (end, variable) = (end + 1, variable.wrapping_mul(10).wrapping_add(digit.into()));
            }
            let is_number = (1..19).contains(&(end - usize::from(is_negated)))
                && !(is_negated && variable == 0);
            if !is_number || text.get(end).is_some_and(|byte| !byte.is_ascii_whitespace()) {
                let word = words(text).next().unwrap_or(text);
                // `cat` puts the next file's comment right after a last line that has no ending.
                return if word.starts_with(b"0c") {
                    self.add(b"0")
                } else if word == b"c" {
                    Ok(())
                } else {
                    Err(format!("{} is not a literal", quoted(word)))
                };
            }
            text = text[end..].trim_ascii_start();
            if variable == 0 {
                self.clauses += 1;
                self.formula.add(&mut self.clause);
                self.clause.clear();
            } else if variable <= self.formula.variables as u64 {
                self.literals += 1;
                self.clause.push(Literal::new(variable as usize - 1, (!is_negated).into()));
            } else {
                return Err(format!(
                    "found variable {variable}, but the header says {}",
                    self.formula.variables
                ));
            }
        }
        if self.literals.max(self.clauses) > MAX_LITERALS {
            return Err(format!("the formula has over {MAX_LITERALS} literals or clauses"));
        }
        Ok(())
    }
}

/// An assignment as SAT solvers print it.
pub(super) fn answer(values: &[u32], false_clauses: f64) -> String {
    let literal = |(variable, &value): (i64, _)| if value == 0 { -variable } else { variable };
    let literals: Vec<_> = (1..).zip(values).map(literal).chain([0]).collect();
    let mut text =
        String::from(if false_clauses == 0.0 { "s SATISFIABLE\n" } else { "s UNKNOWN\n" });
    for line in literals.chunks(10) {
        text.push('v');
        text.extend(line.iter().flat_map(|literal| [" ".into(), literal.to_string()]));
        text.push('\n');
    }
    text
}
