//! What a record has in common with many others, and so is stored and worked out once.

use std::hash::{Hash, Hasher};

use foothill_core::{Label, Outcome};

use super::record::{Kind, Record};
use super::sense::Sense;

/// Some texts of a record, as the key of a map. An empty one is `None`, since comparing empty strings
/// is many times slower on processors whose `memcmp` trips over their dangling pointers.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Texts<'a, const N: usize>([Option<&'a str>; N]);

impl<'a, const N: usize> Texts<'a, N> {
    pub fn of(texts: [&'a str; N]) -> Self {
        Self(texts.map(|text| Some(text).filter(|text| !text.is_empty())))
    }

    /// Keys are needed until the program ends.
    pub fn leak(&self) -> Texts<'static, N> {
        Texts(self.0.map(|text| Some(&*String::from(text?).leak())))
    }
}

/// Two records have the same facts if they have the same key.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key<'a>(Texts<'a, 5>, Claims);

impl<'a> Key<'a> {
    pub fn of(record: &'a Record) -> Self {
        let Record { problem, algorithm, settings, version, input, .. } = record;
        let cost = |number: Option<f64>| number.map(|number| record.sense.turn(number).to_bits());
        let claims = Claims {
            kind: record.kind,
            sense: record.sense,
            size: record.size,
            optimal: record.optimal,
            outcome: record.outcome,
            jumped: record.jumped,
            target: cost(record.target.flatten()),
            implies_target_zero: record.implies_target_zero(),
            best_known: cost(record.best_known),
            is_proven: record.is_proven,
        };
        Self(Texts::of([problem, algorithm, settings, version, input]), claims)
    }

    pub fn leak(&self) -> Key<'static> {
        Key(self.0.leak(), self.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claims {
    pub kind: Kind,
    pub(super) sense: Sense,
    size: Option<u64>,
    pub optimal: Option<u32>,
    pub outcome: Option<Outcome>,
    pub jumped: bool,
    target: Option<u64>,
    pub(super) implies_target_zero: bool,
    best_known: Option<u64>,
    pub(super) is_proven: bool,
}

impl Hash for Claims {
    /// The other fields take too few values to be worth the time.
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.optimal, self.target, self.best_known).hash(state);
    }
}

#[derive(Debug)]
pub struct Facts {
    /// Indices of the problem's experiment, and of the algorithm within it.
    pub(super) experiment: usize,
    pub algorithm: usize,
    /// It is `-` if the record names none.
    pub input: String,
    pub size: Option<u64>,
    pub claims: Claims,
    /// Whether foothill wrote the record.
    pub(super) has_version: bool,
    /// The label, and then the settings.
    pub(super) command: Label,
}

impl Facts {
    pub(super) fn of(record: &Record, experiment: usize, algorithm: usize) -> Self {
        Self {
            experiment,
            algorithm,
            input: record.named_input().unwrap_or("-").into(),
            size: record.size.or_else(|| Some(split_size(&record.problem)?.1)),
            claims: Key::of(record).1,
            has_version: !record.version.is_empty(),
            command: Label::parse(&record.algorithm).and(Label::parse(&record.settings)),
        }
    }

    pub(super) fn target(&self) -> Option<f64> {
        self.claims.target.map(f64::from_bits)
    }

    pub(super) fn best_known(&self) -> Option<f64> {
        self.claims.best_known.map(f64::from_bits)
    }
}

/// A problem's name without the size that ends its first word, as in `queens-8` or
/// `puzzle-3x4 goal=spiral`, and that size.
pub fn split_size(problem: &str) -> Option<(String, u64)> {
    let (first_word, rest) = problem.split_at(problem.find(' ').unwrap_or(problem.len()));
    let (kind, sides) = first_word.rsplit_once('-')?;
    let size = sides.split('x').try_fold(1_u64, |size, side| size.checked_mul(side.parse().ok()?));
    Some((format!("{kind}{rest}"), size?))
}
