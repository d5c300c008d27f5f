//! Which trials are of the same case, and which are the same result twice.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::trial::{Content, Trial};

/// Gives each trial its case, and sorts them by that. One that does not say what it searched is of
/// the only case that has its number, and its input and size if it gives those.
pub fn sort_into_cases(trials: &mut [Trial], has_instances: bool) {
    let is_vague = |trial: &Trial| {
        trial.content == Content::UNKNOWN || has_instances && !trial.content.is_instance()
    };
    let is_nameless = |trial: &Trial| trial.facts.input == "-";
    if trials.iter().any(is_vague) {
        trials.iter_mut().filter(|it| is_vague(it)).for_each(|it| it.content = Content::UNKNOWN);
        trials.sort_unstable_by_key(|trial| (trial.number, &trial.facts.input));
        for numbered in trials.chunk_by_mut(|a, b| a.number == b.number) {
            let inputs = numbered.chunk_by_mut(|a, b| a.facts.input == b.facts.input);
            inputs.filter(|trials| !is_nameless(&trials[0])).for_each(identify);
            identify(numbered);
        }
    }
    trials.sort_unstable_by(|a, b| {
        let by_result = || result(a).cmp(&result(b)).then(a.line.cmp(&b.line));
        a.case().cmp(&b.case()).then_with(by_result)
    });
}

/// Settles the vague ones among trials that agree in their number, and in their input or lack of one.
fn identify(trials: &mut [Trial]) {
    let vague = |trial: &&Trial| trial.content == Content::UNKNOWN;
    while let Some(&first) = trials.iter().filter(vague).min_by_key(|it| Reverse(it.facts.size)) {
        let size = first.facts.size;
        let fitting =
            trials.iter().filter(|it| !vague(it) && (size.is_none() || it.facts.size == size));
        let mut contents = fitting.map(|trial| trial.content);
        let only = contents.next().filter(|&one| contents.all(|other| other == one));
        let content = only.unwrap_or_else(|| Content::of_place(&first.facts.input, size));
        for trial in trials.iter_mut().filter(|it| vague(&&**it) && it.facts.size == size) {
            trial.content = content;
        }
    }
}

/// An algorithm, and an input that it read.
type Source = (usize, &'static str);

fn source(trial: &Trial) -> Source {
    (trial.facts.algorithm, &trial.facts.input)
}

/// What tells apart the trials of a case.
fn result(trial: &Trial) -> (usize, u64, u32, u64, &str) {
    (trial.facts.algorithm, trial.seed, trial.run, trial.number, &trial.facts.input)
}

/// The sorted trials under each number, or of each instance.
fn numbers(trials: &[Trial]) -> impl Iterator<Item = &[Trial]> {
    trials.chunk_by(|a, b| match a.content.is_instance() || b.content.is_instance() {
        true => a.content == b.content,
        false => a.number == b.number,
    })
}

/// The most cases that a source has under one number, where that is several.
pub fn count_sets(trials: &[Trial]) -> HashMap<Source, usize> {
    let mut sets = HashMap::default();
    let is_mixed = |trials: &&[Trial]| trials[0].content != trials[trials.len() - 1].content;
    for trials in numbers(trials).filter(is_mixed) {
        let cases: BTreeSet<_> = trials.iter().map(|it| (source(it), it.content)).collect();
        let cases = Vec::from_iter(cases);
        for cases in cases.chunk_by(|a, b| a.0 == b.0).filter(|cases| cases.len() > 1) {
            let most = sets.entry(cases[0].0).or_default();
            *most = cases.len().max(*most);
        }
    }
    sets
}

/// The lines of a result and of its duplicate. Boards may coincide between sets, so a result comes
/// twice only if its number has more records than there are sets.
pub fn first_duplicate(trials: &[Trial], sets: &HashMap<Source, usize>) -> Option<[u32; 2]> {
    let duplicate = |trials: &[Trial]| {
        let is_surplus = |again: &Trial| {
            let mut alike = trials.iter().filter(|trial| result(trial) == result(again));
            alike.nth(sets.get(&source(again)).copied().unwrap_or(1)).is_some()
        };
        let pair = trials.windows(2).find(|pair| {
            result(&pair[0]) == result(&pair[1])
                && pair[0].content == pair[1].content
                && is_surplus(&pair[1])
        })?;
        Some([pair[0].line, pair[1].line])
    };
    numbers(trials).filter_map(duplicate).min_by_key(|[_, again]| *again)
}
