//! Where every random choice comes from. Seeded output depends on each detail here.

use std::convert::Infallible;

use rand::rand_core::{block::Generator, utils};
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Core;

use crate::Seed;

/// The words that ChaCha8 makes at a time.
pub(crate) const BUFFER: usize = 64;

/// The random numbers of one run of one case: the words of ChaCha8, in order.
///
/// It is a [`rand::Rng`]. It keeps its own buffer so that a tight loop can read words in place.
#[derive(Clone, Debug)]
pub struct Stream {
    core: ChaCha8Core,
    words: [u32; BUFFER],
    used: usize,
}

impl Stream {
    /// The buffer, and where in it the next word is.
    #[inline]
    pub(crate) fn peek(&mut self) -> (&[u32; BUFFER], usize) {
        if self.used >= BUFFER {
            self.refill();
        }
        (&self.words, self.used)
    }

    #[cold]
    fn refill(&mut self) {
        self.core.generate(&mut self.words);
        self.used = 0;
    }

    /// Uses up words that were peeked at.
    #[inline]
    pub(crate) fn skip(&mut self, words: usize) {
        self.used += words;
    }
}

impl TryRng for Stream {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        let (words, next) = self.peek();
        let word = words[next];
        self.skip(1);
        Ok(word)
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        if let Some(&[low, high]) = self.words.get(self.used..).and_then(<[_]>::first_chunk) {
            self.skip(2);
            return Ok(u64::from(high) << 32 | u64::from(low));
        }
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

/// The stream of a search. Cases and runs count from 1.
pub fn search_stream(seed: Seed, case: u64, run: u64) -> Stream {
    stream(b"search\0\0", seed, case, run)
}

/// The stream that generates a case, unrelated to any search's at the same seed.
pub fn case_stream(seed: Seed, case: u64) -> Stream {
    stream(b"generate", seed, case, 0)
}

/// The stream that draws the start of a run on an instance, which is the same for every search.
pub(crate) fn start_stream(seed: Seed, instance: u64, run: u64) -> Stream {
    stream(b"start\0\0\0", seed, instance, run)
}

fn stream(purpose: &[u8; 8], seed: Seed, case: u64, run: u64) -> Stream {
    let mut key = [0; 32];
    let parts = [*purpose, seed.get().to_le_bytes(), case.to_le_bytes(), run.to_le_bytes()];
    key.copy_from_slice(parts.as_flattened());
    Stream { core: ChaCha8Core::from_seed(key), words: [0; BUFFER], used: BUFFER }
}

/// One random word, read as a fraction of 1, from which several choices are made in turn.
///
/// Each choice keeps what it did not use for the next, so a single word picks a move and then
/// decides whether to accept it. The chance of any outcome is right to within 2⁻³².
#[derive(Clone, Copy, Debug)]
pub struct Draw(u64);

impl Draw {
    /// Up to this many outcomes take 32 bits of the stream; more take 64.
    const FEW: u64 = 1024;

    /// Draws a word that is wide enough to choose among `outcomes`.
    #[inline(always)]
    pub fn new(rng: &mut Stream, outcomes: u64) -> Self {
        Self(if outcomes <= Self::FEW { u64::from(rng.next_u32()) << 32 } else { rng.next_u64() })
    }

    /// Chooses uniformly from `0..count`.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        let product = u128::from(self.0) * u128::from(count);
        self.0 = product as u64;
        (product >> 64) as u64
    }

    /// What is left, as a fraction of 2⁶⁴.
    #[inline]
    pub fn rest(self) -> u64 {
        self.0
    }
}

impl From<u64> for Draw {
    fn from(word: u64) -> Self {
        Self(word)
    }
}

/// Chooses uniformly from `0..count` with a word of its own.
#[inline]
pub fn below(rng: &mut Stream, count: u64) -> u64 {
    Draw::new(rng, count).below(count)
}

/// Chooses an index of a slice of length `len`.
#[inline]
pub(crate) fn index(rng: &mut Stream, len: usize) -> usize {
    below(rng, len as u64) as usize
}

/// The place of one of `weights`, with a chance in proportion to it. `ticket` is told their sum, and
/// draws a number below it or declines.
#[inline(always)]
pub(crate) fn weighted(
    mut weights: impl Iterator<Item = u64> + Clone,
    ticket: impl FnOnce(u64) -> Option<u64>,
) -> Option<usize> {
    let (ticket, mut passed) = (ticket(weights.clone().fold(0, u64::wrapping_add))?, 0_u64);
    let mut is_passed = |weight: u64| {
        passed = passed.wrapping_add(weight);
        passed <= ticket
    };
    // Among a few, going on to the end is quicker than a branch that cannot be predicted.
    if weights.size_hint().1.is_some_and(|count| count <= 32) {
        Some(weights.filter(|&weight| is_passed(weight)).count())
    } else {
        weights.position(|weight| !is_passed(weight))
    }
}
