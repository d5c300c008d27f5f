//! Which puzzle is meant: its shape and its goal.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, Result};

/// The most cells along a side.
pub const MAX_SIDE: usize = 32;
/// The most cells in a puzzle.
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// The rows and columns of a puzzle, 2 to 32 each. Reads as `3` or `3x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    rows: usize,
    columns: usize,
}

impl Shape {
    /// Checks both sides.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let legal = [rows, columns].iter().all(|side| (2..=MAX_SIDE).contains(side));
        let refusal =
            || Error::usage(format!("a puzzle has 2 to {MAX_SIDE} cells a side, as in 3 or 3x4"));
        legal.then_some(Self { rows, columns }).ok_or_else(refusal)
    }

    /// The square with that many cells, if there is one.
    pub fn square(cells: usize) -> Option<Self> {
        Self::new(cells.isqrt(), cells.isqrt()).ok().filter(|shape| shape.cells() == cells)
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The Manhattan distance between two cells, which count row by row from 0.
    pub fn distance(self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns)
            + (a % self.columns).abs_diff(b % self.columns)
    }

    /// The cells above, below, left and right of `cell`, where there are any.
    pub(super) fn beside(self, cell: usize) -> [Option<usize>; 4] {
        let column = cell % self.columns;
        [
            cell.checked_sub(self.columns),
            Some(cell + self.columns).filter(|&below| below < self.cells()),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.columns).then_some(cell + 1),
        ]
    }

    /// Says why `tiles` is not a board of this shape, if it is not.
    pub fn check(self, tiles: &[u32]) -> Result<(), String> {
        let cells = self.cells();
        if tiles.len() != cells {
            return Err(format!(
                "expected the {cells} numbers of a {self} puzzle, found {}",
                tiles.len()
            ));
        }
        let mut seen = [false; MAX_CELLS];
        for &tile in tiles {
            if tile as usize >= cells {
                return Err(format!("a {self} puzzle has tiles 0 to {}, and no {tile}", cells - 1));
            }
            if std::mem::replace(&mut seen[tile as usize], true) {
                return Err(format!("tile {tile} appears twice in a {self} puzzle"));
            }
        }
        Ok(())
    }

    /// Which half of all boards `tiles` is in. A move is one swap and takes the blank one cell on,
    /// so the sum of the permutation's parity and the blank's distance from a corner stays even or odd.
    fn parity(self, tiles: &[u32]) -> bool {
        let mut seen = [false; MAX_CELLS];
        let mut count = 0;
        for (first, &tile) in tiles.iter().enumerate() {
            if tile == 0 {
                count += self.distance(first, 0);
            }
            // A cycle takes one swap fewer than it has cells.
            let mut cell = tile as usize;
            while cell != first && !seen[cell] {
                seen[cell] = true;
                cell = tiles[cell] as usize;
                count += 1;
            }
            seen[first] = true;
        }
        count % 2 == 1
    }

    /// Moves a board to the other half, by swapping two tiles that are not the blank.
    pub(super) fn flip_parity(tiles: &mut [u32]) {
        let first = if tiles[..2].contains(&0) { 2 } else { 0 };
        tiles.swap(first, first + 1);
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self { rows: 3, columns: 3 }
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
        Self::new(rows.parse().unwrap_or(0), columns.parse().unwrap_or(0))
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The solved board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// 1 2 … 0.
    #[default]
    BlankLast,
    /// 0 1 2 ….
    BlankFirst,
    /// Clockwise from the top left, ending with the blank: 1 2 3 / 8 0 4 / 7 6 5.
    Spiral,
    /// The tiles, row by row.
    Tiles(Vec<u32>),
}

impl Goal {
    const NAMED: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Spiral];

    fn tiles(&self, shape: Shape) -> Vec<u32> {
        let cells = shape.cells() as u32;
        match self {
            Self::BlankLast => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Tiles(tiles) => tiles.clone(),
            Self::Spiral => {
                const CLOCKWISE: [usize; 4] = [3, 1, 2, 0];
                let (mut tiles, mut cell, mut turns) = (vec![0; shape.cells()], 0, 0);
                for tile in 1..cells {
                    tiles[cell] = tile;
                    let free = |turns: usize| {
                        shape.beside(cell)[CLOCKWISE[turns % 4]].filter(|&next| tiles[next] == 0)
                    };
                    turns += usize::from(free(turns).is_none());
                    cell = free(turns).unwrap_or(cell);
                }
                tiles
            }
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::NAMED.into_iter().find(|goal| goal.to_string() == text);
        named.or_else(|| crate::problems::tokens::tiles(text).map(Self::Tiles)).ok_or_else(|| {
            Error::usage(
                "expected blank-last, blank-first, spiral, or the tiles, as in 1,2,3,4,5,6,0,7,8",
            )
        })
    }
}

impl Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BlankLast => f.write_str("blank-last"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Spiral => f.write_str("spiral"),
            Self::Tiles(tiles) => {
                f.write_str(&tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// A shape and a goal that fits it. Reads and displays as its name in records: `puzzle-3x3 goal=blank-last`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    tiles: Vec<u32>,
    parity: bool,
}

impl Rules {
    /// Fails if `goal` lists tiles that are not a board of this shape.
    pub fn new(shape: Shape, goal: &Goal) -> Result<Self> {
        let tiles = goal.tiles(shape);
        shape.check(&tiles).map_err(|cause| Error::usage(format!("--goal: {cause}")))?;
        Ok(Self { shape, parity: shape.parity(&tiles), tiles })
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The goal's tiles, row by row.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The goal, by name if it has one.
    pub fn goal(&self) -> Goal {
        let named = Goal::NAMED.into_iter().find(|goal| goal.tiles(self.shape) == self.tiles);
        named.unwrap_or_else(|| Goal::Tiles(self.tiles.clone()))
    }

    /// Whether a board of this shape can reach the goal.
    pub(crate) fn is_solvable(&self, tiles: &[u32]) -> bool {
        self.shape.parity(tiles) == self.parity
    }

    /// A goal that every board can reach which cannot reach this one.
    pub fn opposite_goal(&self) -> Goal {
        let named = Goal::NAMED.into_iter().find(|goal| !self.is_solvable(&goal.tiles(self.shape)));
        named.unwrap_or_else(|| {
            let mut tiles = self.tiles.clone();
            Shape::flip_parity(&mut tiles);
            Goal::Tiles(tiles)
        })
    }
}

/// The 8-puzzle with the blank last.
impl Default for Rules {
    fn default() -> Self {
        let (shape, tiles) = (Shape::default(), Goal::default().tiles(Shape::default()));
        Self { shape, parity: shape.parity(&tiles), tiles }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let puzzle =
            name.strip_prefix("puzzle-").ok_or_else(|| Error::usage("not a puzzle's name"))?;
        let (shape, goal) = match puzzle.split_once("goal=") {
            Some((shape, goal)) => (shape.trim(), goal.trim().parse()?),
            None => (puzzle, Goal::default()),
        };
        Self::new(shape.parse()?, &goal)
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "puzzle-{} goal={}", self.shape, self.goal())
    }
}
