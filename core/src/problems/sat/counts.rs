//! What a flip would do to the clauses, kept up to date flip by flip.
//!
//! Which clauses a flip changes cannot be predicted, so the loops over them have no branch: each clause
//! counts towards some variable, a spare one if need be, and is written to a list that may not grow.

use std::hint::select_unpredictable;

use super::formula::{Formula, Literal};

/// Counts that belong to no variable. There are several, so that no update waits for the last.
const SPARE: usize = 16;

/// A clause's true literals. The low bits have their number, and the high bits the sum of their
/// variables, which names the variable if there is just one. A false clause has its place in the list
/// of false clauses there instead.
trait Word: Copy {
    const LOW_BITS: u32;

    fn cut(bits: u64) -> Self;
    fn bits(self) -> u64;

    #[inline(always)]
    fn new(high: usize, count: u64) -> Self {
        Self::cut((high as u64) << Self::LOW_BITS | count)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::cut(self.bits().wrapping_add(other.bits()))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::cut(self.bits().wrapping_sub(other.bits()))
    }

    #[inline(always)]
    fn count(self) -> u64 {
        self.bits() % (1 << Self::LOW_BITS)
    }

    #[inline(always)]
    fn high(self) -> usize {
        (self.bits() >> Self::LOW_BITS) as usize
    }

    /// Where it is counted that flipping a variable would break this clause.
    #[inline(always)]
    fn breaker(self, clause: u32) -> usize {
        select_unpredictable(self.count() == 1, self.high(), clause as usize % SPARE)
    }
}

macro_rules! word {
    ($type:ty, $low_bits:literal) => {
        impl Word for $type {
            const LOW_BITS: u32 = $low_bits;

            #[inline(always)]
            fn cut(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn bits(self) -> u64 {
                self.into()
            }
        }
    };
}
word!(u32, 8);
word!(u64, 32);

/// A word for each clause. A large formula waits on memory, so they are narrow where they can be.
#[derive(Clone, Debug)]
enum Words {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// Everything that is counted. It is empty until an assignment is.
#[derive(Clone, Debug)]
pub(super) struct Counts {
    words: Words,
    lists: Lists,
}

#[derive(Clone, Debug, Default)]
struct Lists {
    /// After the spare ones, for each variable, the clauses in which it is the only true literal.
    breaks: Vec<u32>,
    /// For each variable, the false clauses that it is in. Empty if that is not kept.
    makes: Vec<u32>,
    /// The false clauses, and then room for any that a flip mends.
    list: Vec<u32>,
    false_count: usize,
}

impl Counts {
    pub fn new(formula: &Formula) -> Self {
        let is_narrow = formula.width < 1 << 8 && formula.clauses < 1 << 24;
        let words = if is_narrow { Words::Narrow(Vec::new()) } else { Words::Wide(Vec::new()) };
        Self { words, lists: Lists::default() }
    }

    pub fn recount(&mut self, formula: &Formula, values: &[u32]) {
        match &mut self.words {
            Words::Narrow(words) => self.lists.recount(words, formula, values),
            Words::Wide(words) => self.lists.recount(words, formula, values),
        }
    }

    /// Puts the false clauses in the order that a recount gives, so that no earlier state shows.
    pub fn sort_false_clauses(&mut self) {
        let list = &mut self.lists.list[..self.lists.false_count];
        list.sort_unstable();
        for (place, &clause) in list.iter().enumerate() {
            match &mut self.words {
                Words::Narrow(words) => words[clause as usize] = Word::new(place, 0),
                Words::Wide(words) => words[clause as usize] = Word::new(place, 0),
            }
        }
    }

    /// Notes that `literal` has become true.
    #[inline(always)]
    pub fn flip(&mut self, formula: &Formula, literal: Literal) {
        match &mut self.words {
            Words::Narrow(words) => self.lists.flip(words, formula, literal),
            Words::Wide(words) => self.lists.flip(words, formula, literal),
        }
    }

    #[inline(always)]
    pub fn false_clauses(&self) -> &[u32] {
        &self.lists.list[..self.lists.false_count]
    }

    #[inline(always)]
    pub fn breaks(&self, variable: usize) -> u32 {
        self.lists.breaks[SPARE + variable]
    }

    /// Each variable's breaks and makes, if the makes are kept.
    #[inline(always)]
    pub fn all(&self) -> Option<(&[u32], &[u32])> {
        let Lists { breaks, makes, .. } = &self.lists;
        (!makes.is_empty()).then(|| (&breaks[SPARE..], &makes[..]))
    }

    /// The false clauses that making `literal` true would mend.
    #[inline(always)]
    pub fn makes(&self, formula: &Formula, literal: Literal) -> u32 {
        self.lists
            .makes
            .get(literal.variable())
            .copied()
            .unwrap_or_else(|| self.count_makes(formula, literal))
    }

    #[inline(never)]
    fn count_makes(&self, formula: &Formula, literal: Literal) -> u32 {
        let is_false = |&&clause: &&u32| match &self.words {
            Words::Narrow(words) => words[clause as usize].count() == 0,
            Words::Wide(words) => words[clause as usize].count() == 0,
        };
        formula.occurrences().of(literal).iter().filter(is_false).count() as u32
    }

    pub fn forget_makes(&mut self) {
        self.lists.makes = Vec::new();
    }
}

impl Lists {
    fn recount<W: Word>(&mut self, words: &mut Vec<W>, formula: &Formula, values: &[u32]) {
        let with = |word: W, literal: &Literal| {
            let own = W::new(SPARE + literal.variable(), 1);
            select_unpredictable(literal.is_true(values), word.plus(own), word)
        };
        words.clear();
        words.extend(formula.all().map(|clause| clause.iter().fold(W::new(0, 0), with)));
        (self.breaks, self.makes) = (vec![0; SPARE + values.len()], vec![0; values.len()]);
        (self.list, self.false_count) = (vec![0; 2 * formula.clauses + 1], 0);
        for (clause, word) in (0..).zip(words) {
            self.breaks[word.breaker(clause)] += 1;
            if word.count() == 0 {
                (self.list[self.false_count], *word) = (clause, W::new(self.false_count, 0));
                self.false_count += 1;
            }
        }
        self.add_makes(formula, 0..self.false_count, 1);
    }

    #[inline(never)]
    fn flip<W: Word>(&mut self, words: &mut [W], formula: &Formula, literal: Literal) {
        let (occurrences, own) = (formula.occurrences(), W::new(SPARE + literal.variable(), 1));
        let (breaks, list, mut end) = (&mut self.breaks[..], &mut self.list[..], self.false_count);
        for &clause in occurrences.of(literal.negated()) {
            let word = words[clause as usize].minus(own);
            words[clause as usize] = select_unpredictable(word.count() == 0, W::new(end, 0), word);
            let breaks = &mut breaks[word.breaker(clause)];
            *breaks = breaks.wrapping_add(1);
            list[end] = clause;
            end += usize::from(word.count() == 0);
        }
        let broken = self.false_count..end;
        for &clause in occurrences.of(literal) {
            let word = words[clause as usize];
            words[clause as usize] = word.plus(own);
            let breaks = &mut breaks[word.breaker(clause)];
            *breaks = breaks.wrapping_sub(1);
            list[end] = clause;
            end += usize::from(word.count() == 0);
        }
        let (mended, mut count) = (broken.end..end, broken.end);
        // The clauses that it has mended are the ones that flipping it back would break.
        breaks[SPARE + literal.variable()] = mended.len() as u32;
        if !self.makes.is_empty() {
            self.add_makes(formula, broken, 1);
            self.add_makes(formula, mended.clone(), -1);
        }
        let list = &mut self.list[..];
        for nth in mended {
            count -= 1;
            let (clause, last) = (list[nth] as usize, list[count]);
            let place = words[clause].minus(own).high();
            list[place] = last;
            // The last one may be mended too, so only its place is changed.
            words[last as usize] = words[last as usize].minus(W::new(count - place, 0));
            words[clause] = own;
        }
        self.false_count = count;
    }

    #[inline]
    fn add_makes(&mut self, formula: &Formula, listed: std::ops::Range<usize>, change: i32) {
        for &clause in &self.list[listed] {
            for literal in formula.clause(clause as usize) {
                let makes = &mut self.makes[literal.variable()];
                *makes = makes.wrapping_add_signed(change);
            }
        }
    }
}
