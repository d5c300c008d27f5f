//! Sweeps a team of states at once, one in each lane of a vector.
//!
//! A variable is one word, with a bit for each state. Its fields are recounted from its links at each
//! visit, which takes no branch and nothing to be kept up.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdIntElement, dispatch, i16x32, i32x16, i64x8};

use super::Quadratic;
use super::model::Model;
use crate::Cost;
use crate::sweep::{Allowances, Lowest, Members, Sweeper, TABLE, TEAM};

/// A whole number that a lane holds.
trait Lane: SimdIntElement + Copy + Ord + Into<Cost> + 'static {
    /// The largest field that it serves. A sum that is no larger can take one more without overflow.
    const HALF: Cost;

    fn narrowed(number: Cost) -> Self;

    /// [`visit`], with as many vectors as hold a team.
    fn visit(level: Level, visits: Visits<Self>) -> Changes<Self>;
}

macro_rules! lanes {
    ($($lane:ty: $parts:literal of $vector:ident;)+) => {$(
        impl Lane for $lane {
            const HALF: Cost = Self::MAX as Cost / 2;

            #[inline(always)]
            fn narrowed(number: Cost) -> Self {
                number as Self
            }

            fn visit(level: Level, visits: Visits<Self>) -> Changes<Self> {
                dispatch!(level, simd => visit::<_, $vector<_>, $parts>(simd, visits))
            }
        }
    )+};
}

lanes! {
    i16: 1 of i16x32;
    i32: 2 of i32x16;
    i64: 4 of i64x8;
}

impl Sweeper for Quadratic {
    fn copies(&self, count: usize) -> Option<Box<dyn Members>> {
        let (size, links) = (self.values.len() as u64, self.model.couplings().len() as u64);
        let widest = self.model.widest_field();
        let vectors = 1 << (u32::from(widest > i16::HALF) + u32::from(widest > i32::HALF));
        // Rough cycles for a sweep. A board of its own works only on a flip, about once in ten visits.
        let in_lanes = count.div_ceil(TEAM) as u64 * (10 * size + links) * (2 + vectors) / 2;
        let flips = if self.model.matrix.is_some() { size * size / 40 } else { links / 5 };
        let apart = count as u64 * (10 * size + flips);
        (in_lanes < apart).then(|| self.in_lanes(count, widest))
    }
}

impl Quadratic {
    /// Copies in the narrowest lanes that hold a field of this size.
    fn in_lanes(&self, count: usize, widest: Cost) -> Box<dyn Members> {
        match widest {
            ..=i16::HALF => Box::new(Lanes::<i16>::new(self, count)),
            _ if widest <= i32::HALF => Box::new(Lanes::<i32>::new(self, count)),
            _ => Box::new(Lanes::<i64>::new(self, count)),
        }
    }
}

struct Lanes<L> {
    model: Arc<Model>,
    level: Level,
    teams: Vec<Team>,
    costs: Vec<Cost>,
    /// The latest turn's table of allowances.
    table: Box<[L; TABLE]>,
    /// For each proposal of that turn, a bit for each state that accepted it.
    flips: Vec<u32>,
}

#[derive(Clone)]
struct Team {
    words: Vec<u32>,
    /// The variable to visit next.
    next: usize,
}

impl<L: Lane> Lanes<L> {
    fn new(board: &Quadratic, count: usize) -> Self {
        let words = board.values.iter().map(|value| value.wrapping_neg()).collect();
        Self {
            model: board.model.clone(),
            level: board.level,
            teams: vec![Team { words, next: 0 }; count.div_ceil(TEAM)],
            costs: vec![board.cost; count],
            table: Box::new([L::narrowed(0); TABLE]),
            flips: vec![0; board.values.len()],
        }
    }
}

impl<L: Lane> Members for Lanes<L> {
    fn costs(&self) -> &[Cost] {
        &self.costs
    }

    fn copy(&mut self, from: usize, to: usize) {
        let (source, target) = (from % TEAM, to % TEAM);
        // There are no flips to remember between turns, so their room is free.
        for (bit, word) in self.flips.iter_mut().zip(&self.teams[from / TEAM].words) {
            *bit = word >> source & 1;
        }
        for (word, bit) in self.teams[to / TEAM].words.iter_mut().zip(&self.flips) {
            *word = *word & !(1 << target) | bit << target;
        }
        self.costs[to] = self.costs[from];
    }

    fn sweep(&mut self, team: Range<usize>, turn: &Allowances, best: &mut Lowest) -> u64 {
        let Team { words, next } = &mut self.teams[team.start / TEAM];
        let (costs, flips) = (&mut self.costs[team], &mut self.flips[..turn.proposals]);
        let (size, first) = (words.len(), *next);
        let seated = u32::MAX >> (TEAM - costs.len());
        dispatch!(self.level, _simd => {
            for (narrow, &allowance) in self.table.iter_mut().zip(&*turn.table) {
                *narrow = L::narrowed(allowance.min(L::HALF));
            }
        });

        // The least cost, the seat that had it, and after how many proposals.
        let (mut lowest, mut made) = ((best.cost, 0, 0), 0);
        while made < turn.proposals {
            let most = (turn.proposals - made).min(size - *next);
            let (model, table, flips) = (&*self.model, &*self.table, &mut flips[made..made + most]);
            let visits = Visits { model, words, first: *next, seated, turn, table, made, flips };
            let Changes { visits, total, least, least_after } = L::visit(self.level, visits);
            for (seat, cost) in costs.iter_mut().enumerate() {
                let after = made + least_after[seat].into() as usize;
                lowest = lowest.min((*cost + least[seat].into(), seat, after));
                *cost += total[seat].into();
            }
            (made, *next) = (made + visits, (*next + visits) % size);
        }

        if let (cost, seat, after) = lowest
            && cost < best.cost
        {
            best.cost = cost;
            best.state.clear();
            best.state.extend(words.iter().map(|word| word >> seat & 1));
            let (wrapped, rest) = best.state.split_at_mut((first + after) % size);
            for (value, flip) in rest.iter_mut().chain(wrapped).zip(&flips[after..]) {
                *value ^= flip >> seat & 1;
            }
        }
        dispatch!(self.level, _simd => flips.iter().map(|flip| u64::from(flip.count_ones())).sum())
    }
}

/// Visits to variables in a row, one for each of `flips`.
struct Visits<'a, L> {
    model: &'a Model,
    words: &'a mut [u32],
    first: usize,
    /// A bit for each lane that has a state in this turn.
    seated: u32,
    turn: &'a Allowances,
    table: &'a [L; TABLE],
    /// The proposals of the turn that came before.
    made: usize,
    flips: &'a mut [u32],
}

/// What some visits did to each state's cost.
struct Changes<L> {
    visits: usize,
    total: [L; TEAM],
    /// The least that the total was, and after how many visits it first was.
    least: [L; TEAM],
    least_after: [L; TEAM],
}

/// Makes the visits, but stops early if a total is in danger of overflow.
#[inline(always)]
fn visit<S: Simd, V: SimdInt<S, Element: Lane>, const PARTS: usize>(
    simd: S,
    Visits { model, words, first, seated, turn, table, made, flips }: Visits<V::Element>,
) -> Changes<V::Element> {
    let (zero, half) = (splat::<S, V>(simd, 0), splat::<S, V>(simd, V::Element::HALF));
    let (mut total, mut least, mut least_after) = ([zero; PARTS], [zero; PARTS], [zero; PARTS]);
    let mut visits = 0;
    for (variable, flip) in (first..).zip(flips) {
        let mut fields = [splat::<S, V>(simd, model.linear[variable]); PARTS];
        for (other, coupling) in model.links(variable) {
            let (word, coupling) = (words[other], splat::<S, V>(simd, coupling));
            for (part, field) in fields.iter_mut().enumerate() {
                *field = bits::<S, V>(simd, word, part).select(*field + coupling, *field);
            }
        }
        let allowances = &table[turn.place(made + visits)..][..TEAM];
        // No change of cost is as low as the other number.
        let declined = if turn.declines_tie(made + visits) { 0 } else { -V::Element::HALF - 1 };
        let (mut taken, mut farthest) = (0, zero);
        visits += 1;
        for (part, &field) in fields.iter().enumerate() {
            let delta = bits::<S, V>(simd, words[variable], part).select(zero - field, field);
            let allowance = V::from_slice(simd, &allowances[part * V::LEN..][..V::LEN]);
            let takes = delta.simd_le(allowance)
                & delta.simd_ne(splat::<S, V>(simd, declined))
                & bits::<S, V>(simd, seated, part);
            taken |= (takes.to_bitmask() as u32) << (part * V::LEN);
            total[part] = takes.select(total[part] + delta, total[part]);
            let is_lower = total[part].simd_lt(least[part]);
            least_after[part] = is_lower.select(splat(simd, visits as Cost), least_after[part]);
            least[part] = least[part].min(total[part]);
            farthest = farthest.max(total[part].abs());
        }
        (*flip, words[variable]) = (taken, words[variable] ^ taken);
        if farthest.simd_gt(half).any_true() {
            break;
        }
    }
    let [total, least, least_after] = [total, least, least_after]
        .map(|parts| std::array::from_fn(|seat| parts[seat / V::LEN].as_slice()[seat % V::LEN]));
    Changes { visits, total, least, least_after }
}

#[inline(always)]
fn splat<S: Simd, V: SimdInt<S, Element: Lane>>(simd: S, number: Cost) -> V {
    V::splat(simd, Lane::narrowed(number))
}

/// The bits of a word that belong to one of a team's vectors.
#[inline(always)]
fn bits<S: Simd, V: SimdInt<S>>(simd: S, word: u32, part: usize) -> V::Mask {
    V::Mask::from_bitmask(simd, (word >> (part * V::LEN)).into())
}

#[cfg(test)]
mod tests;
