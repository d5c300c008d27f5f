//! Uniform random formulas, written as DIMACS.

use super::{MAX_LITERALS, MAX_VARIABLES};
use crate::generate::Generator;
use crate::random::below;
use crate::text::digits::write_number;
use crate::{Bounded, Count, Error, Result, Seed};

/// The number of variables to generate.
pub type Size = Bounded<1, MAX_VARIABLES>;
/// The literals in a generated clause.
pub type Width = Bounded<1, 100>;

impl Generator {
    /// Formulas whose clauses each have `width` distinct variables, with random signs. A case's numbers
    /// are its literals, each as twice its variable, plus 1 if it is negated.
    ///
    /// Fails if there are too few variables or too many literals.
    pub fn formulas(
        size: Size,
        clauses: Count,
        width: Width,
        count: Count,
        seed: Seed,
    ) -> Result<Self> {
        let literals = clauses.get() * width.get();
        if width.get() > size.get() {
            return Err(Error::usage(format!(
                "--width {width} needs as many variables, but --size is {size}"
            )));
        } else if literals > MAX_LITERALS {
            return Err(Error::usage(format!(
                "that is {literals} literals, but the limit is {MAX_LITERALS}"
            )));
        }
        let (literals, width) = (literals as usize, width.get() as usize);
        let cases = Self::of_states(literals, count, seed, move |_, rng, numbers| {
            while numbers.len() < literals {
                let literal = below(rng, 2 * size.get()) as u32 + 2;
                let clause = &numbers[numbers.len() / width * width..];
                if clause.iter().all(|other| other / 2 != literal / 2) {
                    numbers.push(literal);
                }
            }
        });
        Ok(cases.written_by(move |numbers, text| {
            text.extend(format!("p cnf {size} {clauses}\n").bytes());
            for clause in numbers.chunks(width) {
                for &literal in clause {
                    write_number((literal / 2) as i32 * (1 - 2 * (literal % 2) as i32), text);
                    text.push(b' ');
                }
                text.extend(b"0\n");
            }
        }))
    }
}
