//! A formula in conjunctive normal form, indexed both ways.

use std::sync::OnceLock;

use crate::problem::Fingerprint;

/// The most variables.
pub const MAX_VARIABLES: u64 = 10_000_000;
/// The most literals, and the most clauses.
pub const MAX_LITERALS: u64 = 100_000_000;

/// Twice a variable, counted from 0, plus the value that makes the literal true. As a move, the flip that
/// makes it true, which a path gives by the variable's number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal(pub(super) u32);

impl Literal {
    #[inline(always)]
    pub(super) fn new(variable: usize, value: u32) -> Self {
        Self(2 * variable as u32 + value)
    }

    /// Its variable, counted from 0.
    #[inline(always)]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    pub(super) fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub(super) fn is_true(self, values: &[u32]) -> bool {
        values[self.variable()] == self.0 % 2
    }
}

impl serde::Serialize for Literal {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0 / 2 + 1)
    }
}

/// No clause has a variable twice.
#[derive(Debug, Default)]
pub(super) struct Formula {
    pub variables: usize,
    pub clauses: usize,
    /// The most literals in a clause.
    pub width: usize,
    pub has_empty_clause: bool,
    /// The clauses of each width, with any of over seven literals counted as of seven.
    by_width: [usize; 8],
    literals: Vec<Literal>,
    /// Where each clause starts, and the last ends. Empty if all have the same width, which spares a
    /// large formula a wait for memory in each flip.
    starts: Vec<u32>,
    occurrences: OnceLock<Occurrences>,
}

/// The clauses that each literal is in.
#[derive(Debug)]
pub(super) struct Occurrences {
    clauses: Vec<u32>,
    starts: Vec<u32>,
}

impl Occurrences {
    #[inline(always)]
    pub fn of(&self, literal: Literal) -> &[u32] {
        let literal = literal.0 as usize;
        &self.clauses[self.starts[literal] as usize..self.starts[literal + 1] as usize]
    }
}

impl Formula {
    pub fn new(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    /// Adds a clause without its repeated literals, unless it is always true.
    #[inline]
    pub fn add(&mut self, clause: &mut Vec<Literal>) {
        let repeats =
            |n: usize| clause[..n].iter().any(|other| other.variable() == clause[n].variable());
        if clause.len() > 8 || (1..clause.len()).any(repeats) {
            clause.sort_unstable_by_key(|literal| literal.0);
            clause.dedup();
            if clause.array_windows().any(|[a, b]| a.variable() == b.variable()) {
                return;
            }
        }
        if self.starts.is_empty() && self.clauses > 0 && clause.len() != self.width {
            self.starts.extend((0..=self.clauses).map(|nth| (nth * self.width) as u32));
        }
        self.literals.extend_from_slice(clause);
        if !self.starts.is_empty() {
            self.starts.push(self.literals.len() as u32);
        }
        self.clauses += 1;
        self.by_width[clause.len().min(7)] += 1;
        self.width = self.width.max(clause.len());
        self.has_empty_clause |= clause.is_empty();
    }

    #[inline(always)]
    pub fn clause(&self, nth: usize) -> &[Literal] {
        match self.starts.get(nth..nth + 2) {
            Some(&[start, end]) => &self.literals[start as usize..end as usize],
            _ => &self.literals[nth * self.width..][..self.width],
        }
    }

    pub fn median_width(&self) -> usize {
        (0..7)
            .find(|&width| 2 * self.by_width[..=width].iter().sum::<usize>() >= self.clauses)
            .unwrap_or(7)
    }

    pub fn all(&self) -> impl Iterator<Item = &[Literal]> {
        (0..self.clauses).map(|nth| self.clause(nth))
    }

    /// Built when it is first needed, by a thread that is not holding up the reading.
    #[inline(always)]
    pub fn occurrences(&self) -> &Occurrences {
        self.occurrences.get_or_init(|| {
            // A counting sort, whose cursors end up one place on, where they are the starts.
            let mut starts = vec![0; 2 * self.variables + 2];
            self.literals.iter().for_each(|literal| starts[literal.0 as usize + 2] += 1);
            (1..starts.len()).for_each(|n| starts[n] += starts[n - 1]);
            let mut clauses = vec![0; self.literals.len()];
            for (nth, clause) in (0..).zip(self.all()) {
                for literal in clause {
                    let cursor = &mut starts[literal.0 as usize + 1];
                    clauses[*cursor as usize] = nth;
                    *cursor += 1;
                }
            }
            Occurrences { clauses, starts }
        })
    }

    pub fn fingerprint(&self) -> u64 {
        let sizes = [self.variables, self.clauses, self.width].map(|size| size as u64);
        let pair = |pair: &[Literal]| {
            pair.iter().fold(0, |word, literal| word << 32 | u64::from(literal.0))
        };
        let starts = self.starts.iter().map(|&start| start.into());
        Fingerprint::new("cnf")
            .with(sizes)
            .with(starts)
            .with(self.literals.chunks(2).map(pair))
            .finish()
    }
}
