//! What a flip would do to the clauses, kept up to date flip by flip.
//!
//! Which clauses a flip changes cannot be predicted, so the loops over them have no branch: each clause
//! counts towards some variable, a spare one if need be, and is written to a list that may not grow.

use std::hint::select_unpredictable;

use super::formula::{Formula, Literal};

/// Counts that belong to no variable. There are several, so that no update waits for the last.
const SPARE: usize = 16;

/// A clause's true literals: how many in the low half, and the sum of their variables in the high one,
/// which names the variable if there is one. A false clause has its place in the list there instead.
type Word = u64;

#[inline(always)]
fn word_of(variable: usize) -> Word {
    ((variable + SPARE) as u64) << 32 | 1
}

/// Where the breaks of a clause are counted.
#[inline(always)]
fn breaker(word: Word, clause: u32) -> usize {
    select_unpredictable(word as u32 == 1, (word >> 32) as usize, clause as usize % SPARE)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    words: Vec<Word>,
    /// For each variable, the clauses in which it is the only true literal.
    breaks: Vec<u32>,
    /// For each variable, the false clauses that it is in. Empty if that is not kept.
    makes: Vec<u32>,
    /// The false clauses, and then room for as many again as one flip can add.
    list: Vec<u32>,
    pub false_count: usize,
}

impl Counts {
    pub fn recount(&mut self, formula: &Formula, values: &[u32]) {
        let word =
            |literal: &Literal| u64::from(literal.is_true(values)) * word_of(literal.variable());
        self.words.clear();
        self.words
            .extend(formula.all().map(|clause| clause.iter().map(word).fold(0, u64::wrapping_add)));
        (self.breaks, self.makes) = (vec![0; SPARE + values.len()], vec![0; values.len()]);
        (self.list, self.false_count) = (vec![0; 2 * formula.clauses + 1], 0);
        for clause in 0..formula.clauses as u32 {
            let word = self.words[clause as usize];
            self.breaks[breaker(word, clause)] += 1;
            if word == 0 {
                self.enlist(formula, clause);
            }
        }
    }

    #[inline(always)]
    pub fn false_clauses(&self) -> &[u32] {
        &self.list[..self.false_count]
    }

    #[inline(always)]
    pub fn breaks(&self, variable: usize) -> u32 {
        self.breaks[SPARE + variable]
    }

    /// Each variable's breaks and makes, if the makes are kept.
    #[inline(always)]
    pub fn all(&self) -> Option<(&[u32], &[u32])> {
        (!self.makes.is_empty()).then(|| (&self.breaks[SPARE..], &self.makes[..]))
    }

    /// The false clauses that making `literal` true would mend.
    #[inline(always)]
    pub fn makes(&self, formula: &Formula, literal: Literal) -> u32 {
        self.makes.get(literal.variable()).copied().unwrap_or_else(|| {
            let clauses = formula.occurrences().of(literal).iter();
            clauses.filter(|&&clause| self.words[clause as usize] as u32 == 0).count() as u32
        })
    }

    pub fn forget_makes(&mut self) {
        self.makes = Vec::new();
    }

    /// Notes that `literal` has become true.
    #[inline(always)]
    pub fn flip(&mut self, formula: &Formula, literal: Literal) {
        let (occurrences, own) = (formula.occurrences(), word_of(literal.variable()));
        let (words, breaks) = (&mut self.words[..], &mut self.breaks[..]);
        let (changed, mut count) = (&mut self.list[self.false_count..], 0);
        for &clause in occurrences.of(Literal(literal.0 ^ 1)) {
            let word = words[clause as usize].wrapping_sub(own);
            words[clause as usize] = word;
            let breaks = &mut breaks[breaker(word, clause)];
            *breaks = breaks.wrapping_add(1);
            changed[count] = clause;
            count += usize::from(word == 0);
        }
        let broken = count;
        for &clause in occurrences.of(literal) {
            let word = words[clause as usize];
            words[clause as usize] = word.wrapping_add(own);
            let breaks = &mut breaks[breaker(word, clause)];
            *breaks = breaks.wrapping_sub(1);
            changed[count] = clause;
            count += usize::from(word as u32 == 0);
        }
        // The clauses that it has mended are the ones that flipping it back would break.
        breaks[SPARE + literal.variable()] = (count - broken) as u32;
        let first = self.false_count;
        for nth in first..first + broken {
            self.enlist(formula, self.list[nth]);
        }
        for nth in first + broken..first + count {
            self.strike_off(formula, self.list[nth], own);
        }
    }

    #[inline(always)]
    fn enlist(&mut self, formula: &Formula, clause: u32) {
        (self.list[self.false_count], self.words[clause as usize]) =
            (clause, (self.false_count as u64) << 32);
        self.false_count += 1;
        self.count_makes(formula, clause, 1);
    }

    /// Takes a mended clause, whose word has had `own` added, off the list.
    #[inline(always)]
    fn strike_off(&mut self, formula: &Formula, clause: u32, own: Word) {
        let place = self.words[clause as usize].wrapping_sub(own) >> 32;
        self.false_count -= 1;
        let last = self.list[self.false_count];
        self.list[place as usize] = last;
        // The last one may be mended too, so only its place is changed.
        let moved = place.wrapping_sub(self.false_count as u64) << 32;
        self.words[last as usize] = self.words[last as usize].wrapping_add(moved);
        self.words[clause as usize] = own;
        self.count_makes(formula, clause, -1);
    }

    #[inline(always)]
    fn count_makes(&mut self, formula: &Formula, clause: u32, change: i32) {
        if !self.makes.is_empty() {
            for literal in formula.clause(clause as usize) {
                let makes = &mut self.makes[literal.variable()];
                *makes = makes.wrapping_add_signed(change);
            }
        }
    }
}
