//! The sliding puzzle: move the blank until the tiles are in the goal's order.

mod builtin;
mod depths;
mod generate;
mod packed;
mod plain;
mod rules;

use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use rand::seq::SliceRandom;

pub(super) use builtin::FACTS;
pub use depths::Depths;
pub use generate::{Mix, MoveRange};
pub(super) use plain::referee;
pub use rules::{Goal, MAX_CELLS, MAX_SIDE, Rules, Shape};

use crate::problem::{MIN_DEFAULT_EVALS, nth_set_bit};
use crate::random::{Draw, Stream};
use crate::stretch::{MAX_DELTA, Stretch};
use crate::{About, Cost, Label, Problem, keywords};
use packed::{Nibbles, Slots};

keywords! {
    /// The cost of a board.
    #[derive(Default)]
    pub enum Heuristic {
        /// The sum of the tiles' distances from home, leaving the blank out.
        #[default]
        Manhattan = "manhattan",
        /// The number of tiles that are not home, leaving the blank out.
        Misplaced = "misplaced",
        /// Each tile's distance from home, and 3 more if it has any. Here the blank counts too.
        Blend = "blend",
    }
}

/// A move of the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the blank goes.
    cell: u16,
    /// Four times the cell that it leaves, plus its direction.
    edge: u16,
}

impl Move {
    fn new(from: usize, direction: usize, cell: usize) -> Self {
        Self { cell: cell as u16, edge: (4 * from + direction) as u16 }
    }

    /// Its direction: `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[usize::from(self.edge % 4)].into()
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.letter())
    }
}

/// A multiple of 2, 3 and 4, so a random move can be chosen before the blank's cell is known.
const SLOTS: usize = 12;

/// The moves from one cell.
#[derive(Debug)]
struct Exits {
    count: u8,
    /// The moves in order, repeated to fill the slots.
    slots: [Move; SLOTS],
}

/// What never changes, shared by every copy of a board.
#[derive(Debug)]
struct Tables {
    rules: Rules,
    heuristic: String,
    /// By cell, then tile: what that tile adds to the cost there.
    penalties: Vec<u8>,
    steepest_delta: i16,
    slots: OnceLock<Option<Box<Slots>>>,
    depths: OnceLock<Option<Depths>>,
}

/// A board. Its state is the tiles row by row, with 0 for the blank; its neighbours are the blank's
/// moves up, down, left and right.
#[derive(Clone, Debug)]
pub struct Puzzle {
    tiles: Vec<u32>,
    blank: usize,
    exits: Arc<[Exits]>,
    /// By edge, then tile: the change of cost when the blank swaps with that tile.
    deltas: Arc<[i16]>,
    tables: Arc<Tables>,
}

impl Puzzle {
    /// A solved board.
    pub fn new(rules: Rules, heuristic: Heuristic) -> Self {
        let shape = rules.shape();
        Self::with_penalty(rules, heuristic.word(), |tile, cell, home| {
            let (distance, misplaced) = (shape.distance(cell, home) as u8, u8::from(cell != home));
            match heuristic {
                Heuristic::Blend => distance + 3 * misplaced,
                _ if tile == 0 => 0,
                Heuristic::Manhattan => distance,
                Heuristic::Misplaced => misplaced,
            }
        })
    }

    /// A solved board with a heuristic of your own: the sum of `penalty(tile, cell, home)` over the
    /// tiles and the blank. Cells count row by row from 0. The sum must be 0 at the goal alone.
    pub fn with_penalty(
        rules: Rules,
        heuristic: &str,
        penalty: impl Fn(u32, usize, usize) -> u8,
    ) -> Self {
        let (shape, cells, tiles) = (rules.shape(), rules.shape().cells(), rules.tiles().to_vec());
        let mut penalties = vec![0; cells * cells];
        for (cell, penalties) in penalties.chunks_mut(cells).enumerate() {
            for (home, &tile) in tiles.iter().enumerate() {
                penalties[tile as usize] = penalty(tile, cell, home);
            }
        }
        let mut deltas = vec![0; 4 * cells * cells];
        let exits = (0..cells).map(|from| {
            let beside = shape.beside(from).into_iter().enumerate();
            let moves: Vec<_> = beside
                .filter_map(|(direction, cell)| Some(Move::new(from, direction, cell?)))
                .collect();
            for mv in &moves {
                let (here, there) =
                    (&penalties[from * cells..], &penalties[usize::from(mv.cell) * cells..]);
                let arriving = |tile: usize| i16::from(here[tile]) - i16::from(there[tile]);
                for (tile, delta) in
                    deltas[usize::from(mv.edge) * cells..][..cells].iter_mut().enumerate()
                {
                    *delta = arriving(tile) - arriving(0);
                }
            }
            Exits {
                count: moves.len() as u8,
                slots: std::array::from_fn(|slot| moves[slot % moves.len()]),
            }
        });
        let exits = exits.collect();
        let steepest_delta = deltas.iter().copied().fold(0, i16::max);
        let tables = Tables {
            rules,
            heuristic: heuristic.into(),
            penalties,
            steepest_delta,
            slots: OnceLock::new(),
            depths: OnceLock::new(),
        };
        Self { blank: blank_of(&tiles), tiles, exits, deltas: deltas.into(), tables: tables.into() }
    }

    /// The shape and the goal.
    pub fn rules(&self) -> &Rules {
        &self.tables.rules
    }

    /// Every solvable board by its fewest moves, for up to 9 cells. Computed on first use.
    pub fn depths(&self) -> Option<&Depths> {
        self.tables.depths.get_or_init(|| Depths::of(self.rules())).as_ref()
    }

    /// Moves the blank to `cell` if `take` is set. If not, the second store wipes out the first.
    #[inline(always)]
    fn slide(&mut self, cell: usize, take: bool) {
        self.tiles[self.blank] = self.tiles[cell];
        self.blank = select_unpredictable(take, cell, self.blank);
        self.tiles[self.blank] = 0;
    }
}

fn blank_of(tiles: &[u32]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap_or(0)
}

impl Problem for Puzzle {
    type Move = Move;

    fn name(&self) -> String {
        self.rules().to_string()
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.tiles
    }

    fn set_state(&mut self, tiles: &[u32]) -> Result<(), String> {
        self.rules().shape().check(tiles)?;
        self.tiles.copy_from_slice(tiles);
        self.blank = blank_of(tiles);
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        self.tiles.copy_from_slice(self.tables.rules.tiles());
        self.tiles.shuffle(rng);
        // The swap pairs each unsolvable board with one solvable one, so the result is uniform.
        if !self.solvable() {
            Shape::flip_parity(&mut self.tiles);
        }
        self.blank = blank_of(&self.tiles);
    }

    fn cost(&self) -> Cost {
        let by_cell = self.tables.penalties.chunks_exact(self.tiles.len());
        by_cell
            .zip(&self.tiles)
            .map(|(penalties, &tile)| Cost::from(penalties[tile as usize]))
            .sum()
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        self.exits[self.blank].count.into()
    }

    #[inline]
    fn nth_move(&self, n: u64) -> Move {
        self.exits[self.blank].slots[n as usize]
    }

    #[inline]
    fn delta(&self, mv: Move) -> Cost {
        let tile = self.tiles[usize::from(mv.cell)] as usize;
        self.deltas[usize::from(mv.edge) * self.tiles.len() + tile].into()
    }

    #[inline]
    fn apply(&mut self, mv: Move) -> Move {
        let undo = Move::new(mv.cell.into(), usize::from(mv.edge % 4) ^ 1, self.blank);
        self.slide(mv.cell.into(), true);
        undo
    }

    #[inline]
    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Move, Cost)> {
        // Always four, since a loop over two, three or four would be mispredicted.
        let exits = &self.exits[self.blank];
        let deltas: [Cost; 4] = std::array::from_fn(|n| self.delta(exits.slots[n]));
        let least = deltas.into_iter().fold(Cost::MAX, Cost::min);
        let ties = (0..4).fold(0, |ties, n| ties | u64::from(deltas[n] == least) << n)
            & ((1 << exits.count) - 1);
        let chosen = nth_set_bit(ties, choose(ties.count_ones().into()));
        Some((*exits.slots.get(chosen)?, least))
    }

    #[inline]
    fn random_move(&self, draw: &mut Draw) -> Move {
        self.nth_move(draw.below(SLOTS as u64))
    }

    #[inline]
    fn stretch(&mut self, stretch: Stretch) {
        if self.tables.steepest_delta > MAX_DELTA as i16 {
            return;
        }
        match self.tables.slots.get_or_init(|| Slots::of(self)) {
            Some(slots) => {
                self.blank =
                    stretch.on(Nibbles::new(&self.tiles, self.blank, slots)).unpack(&mut self.tiles)
            }
            None => _ = stretch.on(self),
        }
    }

    #[inline]
    fn placement(&self, mv: Move) -> u64 {
        u64::from(self.tiles[usize::from(mv.cell)]) << 32 | self.blank as u64
    }

    fn goal(&self) -> Option<&[u32]> {
        Some(self.rules().tiles())
    }

    fn solvable(&self) -> bool {
        self.rules().is_solvable(&self.tiles)
    }

    fn optimal(&self) -> Option<u32> {
        self.depths()?.of_board(&self.tiles)
    }

    fn about(&self) -> About {
        let name = &*self.tables.heuristic;
        let options = Label::default().unless("heuristic", name, Heuristic::default().word());
        About {
            heuristic: Some(name.into()),
            options,
            tenure: Some(super::BOARD_TENURE),
            ..About::default()
        }
    }

    fn default_max_evals(&self) -> u64 {
        (self.tiles.len() as u64).pow(5).saturating_mul(10).clamp(MIN_DEFAULT_EVALS, 1_000_000_000)
    }

    fn write_path(path: &[Move], json: &mut Vec<u8>) -> serde_json::Result<()> {
        json.push(b'"');
        json.extend(path.iter().map(|mv| mv.letter() as u8));
        json.push(b'"');
        Ok(())
    }
}
