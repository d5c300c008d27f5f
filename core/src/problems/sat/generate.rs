//! Random formulas, written as DIMACS.

use super::{MAX_LITERALS, MAX_VARIABLES};
use crate::generate::Generator;
use crate::random::below;
use crate::text::digits::write_number;
use crate::{Bounded, Count, Error, Result, Seed, keywords};

/// The number of variables to generate.
pub type Size = Bounded<1, MAX_VARIABLES>;
/// The literals in a generated clause.
pub type Width = Bounded<1, 100>;

keywords! {
    /// Which clauses a random formula may have.
    #[derive(Default)]
    pub enum Mix {
        /// Any.
        #[default]
        Uniform = "uniform",
        /// Those that are true under a hidden random assignment, so that there is a solution.
        Planted = "planted",
    }
}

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
        Self::formulas_of(Mix::Uniform, size, clauses, width, count, seed)
    }

    /// The same with a choice of clauses.
    pub fn formulas_of(
        mix: Mix,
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
            let planted = if mix == Mix::Planted { size.get() } else { 0 };
            let signs: Vec<_> = (0..planted).map(|_| below(rng, 2) as u32).collect();
            let is_false =
                |literal: &u32| signs.get(*literal as usize / 2 - 1) == Some(&(1 - literal % 2));
            while numbers.len() < literals {
                let literal = below(rng, 2 * size.get()) as u32 + 2;
                let start = numbers.len() / width * width;
                if numbers[start..].iter().all(|other| other / 2 != literal / 2) {
                    numbers.push(literal);
                }
                if numbers.len() == start + width && numbers[start..].iter().all(is_false) {
                    numbers.truncate(start);
                }
            }
        });
        Ok(cases.written_by(move |numbers, text| {
            text.extend(format!("p cnf {size} {clauses}\n").bytes());
            for clause in numbers.chunks(width) {
                for &literal in clause {
                    write_number(i64::from(literal / 2) * (1 - 2 * i64::from(literal % 2)), text);
                    text.push(b' ');
                }
                text.extend(b"0\n");
            }
        }))
    }
}
