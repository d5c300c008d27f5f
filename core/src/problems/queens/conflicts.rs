//! What min-conflicts needs to know of a queens board, in constant expected time a step.

use std::collections::BTreeSet;

use super::{Move, Queens, lines_through};
use crate::problem::{Conflicts, Constrained, Ties};
use crate::random::{Stream, index};

impl Constrained for Queens {
    type Conflicts = Attacked;
}

/// The attacked queens and the empty rows of a board.
#[derive(Debug)]
pub struct Attacked {
    /// Every attacked queen's column. A queen that has come free leaves when it is next drawn.
    suspects: Set,
    /// For a line whose only queen is no suspect, that queen's column; elsewhere any column, or 0.
    /// So a move finds the queens that it newly attacks without a search.
    owners: Vec<u32>,
    empty_rows: Set,
    /// The same rows in order, once first ties have asked for them.
    empty_rows_in_order: Option<BTreeSet<u32>>,
}

impl Attacked {
    fn clear_of_suspicion(&mut self, board: &Queens, column: u32) {
        for line in lines_through(board.size, column, board.row_of(column)) {
            self.owners[line] = column;
        }
    }

    /// A row other than the queen's own with the fewest attacks. That is never above 3, since each
    /// of the other queens attacks at most three of as many rows.
    fn least_attacked(
        &mut self,
        board: &Queens,
        column: u32,
        ties: Ties,
        rng: &mut Stream,
    ) -> Option<u32> {
        let has = |attacks| move |row: &u32| board.attacks(column, *row) == attacks;
        // Only an empty row can be free of attacks.
        let empty = &self.empty_rows.members;
        let other_row = |nth: usize| board.move_to_other_row(column, nth as u32).row;
        let others = board.size - 1;
        match ties {
            Ties::First => {
                let in_order =
                    self.empty_rows_in_order.get_or_insert_with(|| empty.iter().copied().collect());
                in_order.iter().copied().find(has(0)).or_else(|| {
                    (1..=3).find_map(|attacks| (0..others).map(other_row).find(has(attacks)))
                })
            }
            Ties::Random => sample(empty.len(), |nth| empty[nth], has(0), rng).or_else(|| {
                (1..=3).find_map(|attacks| sample(others, other_row, has(attacks), rng))
            }),
        }
    }
}

/// A uniformly random one of `count` rows that passes `test`. Among many rows a few blind tries
/// nearly always find one, which saves reading them all.
fn sample(
    count: usize,
    row: impl Fn(usize) -> u32,
    test: impl Fn(&u32) -> bool,
    rng: &mut Stream,
) -> Option<u32> {
    (0..count / 8).map(|_| row(index(rng, count))).find(&test).or_else(|| {
        let mut passing = (0..count).map(&row).filter(&test);
        let found = passing.clone().count();
        if found == 0 { None } else { passing.nth(index(rng, found)) }
    })
}

impl Conflicts<Queens> for Attacked {
    fn of(board: &Queens) -> Self {
        let size = board.size;
        let mut index = Self {
            suspects: Set::new(size),
            owners: vec![0; 5 * size],
            empty_rows: Set::new(size),
            empty_rows_in_order: None,
        };
        // A bit for each line fits the cache, and so does one direction's part of the owners.
        let bit = |(bit, &queens): (usize, &u32)| u64::from(queens > 1) << bit;
        let crowded: Vec<u64> =
            board.lines.chunks(64).map(|lines| lines.iter().enumerate().map(bit).sum()).collect();
        let queens = || {
            (1..).zip(&board.rows).map(|(column, &row)| (column, lines_through(size, column, row)))
        };
        for (n, lines) in queens() {
            if lines.iter().fold(0, |any, line| any | crowded[line / 64] >> (line % 64)) % 2 == 1 {
                index.suspects.insert(n);
            }
            if board.lines[n as usize - 1] == 0 {
                index.empty_rows.insert(n);
            }
        }
        for direction in 0..3 {
            for (column, lines) in
                queens().filter(|(column, _)| index.suspects.places[*column as usize] == 0)
            {
                index.owners[lines[direction]] = column;
            }
        }
        index
    }

    fn random_variable(&mut self, board: &Queens, rng: &mut Stream) -> Option<usize> {
        loop {
            let suspects = &self.suspects.members;
            let column = *suspects.get(index(rng, suspects.len()))?;
            if board.attackers(column) > 0 {
                return Some(column as usize - 1);
            }
            self.suspects.remove(column);
            self.clear_of_suspicion(board, column);
        }
    }

    fn other_values(&self, board: &Queens, _variable: usize) -> u64 {
        board.size as u64 - 1
    }

    fn repair(
        &mut self,
        board: &Queens,
        variable: usize,
        ties: Ties,
        rng: &mut Stream,
    ) -> Option<Move> {
        let (column, left) = (variable as u32 + 1, *board.rows.get(variable)?);
        let row = self.least_attacked(board, column, ties, rng)?;
        for line in lines_through(board.size, column, row) {
            if board.lines[line] == 1 && self.owners[line] != 0 {
                self.suspects.insert(self.owners[line]);
            }
        }
        self.empty_rows.remove(row);
        self.empty_rows_in_order.as_mut().map(|rows| rows.remove(&row));
        if board.lines[left as usize - 1] == 1 {
            self.empty_rows.insert(left);
            self.empty_rows_in_order.as_mut().map(|rows| rows.insert(left));
        }
        Some(Move { column, row })
    }
}

/// A set of numbers from 1 to a limit, with a list of its members to draw from.
#[derive(Debug)]
struct Set {
    members: Vec<u32>,
    /// Each number's place in `members`, counted from 1, or 0.
    places: Vec<u32>,
}

impl Set {
    fn new(limit: usize) -> Self {
        Self { members: Vec::with_capacity(limit), places: vec![0; limit + 1] }
    }

    fn insert(&mut self, number: u32) {
        if self.places[number as usize] == 0 {
            self.members.push(number);
            self.places[number as usize] = self.members.len() as u32;
        }
    }

    fn remove(&mut self, number: u32) {
        let place = std::mem::take(&mut self.places[number as usize]);
        if let Some(index) = (place as usize).checked_sub(1) {
            self.members.swap_remove(index);
            if let Some(&moved) = self.members.get(index) {
                self.places[moved as usize] = place;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::Size;
    use crate::{Problem, Seed, case_stream};

    #[test]
    fn the_index_agrees_with_a_plain_look_at_the_board() {
        for (case, size) in (1..).zip([4, 5, 6, 8, 8, 8, 30, 100, 300]) {
            for ties in [Ties::Random, Ties::First] {
                let (mut board, rng) =
                    (Queens::new(Size::clamped(size)), &mut case_stream(Seed::MIN, case));
                board.randomize(rng);
                let mut index = Attacked::of(&board);
                for _ in 0..500 {
                    let Some(variable) = index.random_variable(&board, rng) else { break };
                    let mv = index.repair(&board, variable, ties, rng).unwrap();
                    assert!(board.attackers(mv.column) > 0);
                    let moves =
                        (0..size as u32 - 1).map(|nth| board.move_to_other_row(mv.column, nth));
                    let first_best = moves.min_by_key(|&mv| board.delta(mv)).unwrap();
                    assert_eq!(board.delta(mv), board.delta(first_best));
                    assert!(mv == first_best || ties == Ties::Random);
                    board.apply(mv);
                    for n in 1..=size as u32 {
                        assert!(board.attackers(n) == 0 || index.suspects.members.contains(&n));
                        assert_eq!(index.empty_rows.members.contains(&n), !board.rows.contains(&n));
                    }
                }
            }
        }
    }

    #[test]
    fn sampling_is_uniform_over_the_rows_that_pass() {
        let (mut hits, rng) = ([0_i32; 4], &mut case_stream(Seed::MIN, 1));
        for _ in 0..40_000 {
            hits[sample(40, |nth| nth as u32, |row| row % 10 == 9, rng).unwrap() as usize / 10] +=
                1;
        }
        assert!(hits.iter().all(|hits| (hits - 10_000).abs() < 350), "{hits:?}");
    }
}
