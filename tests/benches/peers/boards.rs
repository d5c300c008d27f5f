//! The two problems as a careful user of another library would write them: fixed in size, on the
//! stack, cheap to copy, and with incremental costs.

pub trait Board: Copy + Send + Sync + 'static {
    type Move: Copy;

    fn new(state: &[u32]) -> Self;
    fn cost(&self) -> i32;
    /// A uniform move, given a way to choose uniformly below a number.
    fn propose(&self, below: impl FnOnce(usize) -> usize) -> Self::Move;
    fn delta(&self, mv: Self::Move) -> i32;
    fn apply(&mut self, mv: Self::Move);

    fn moved(mut self, mv: Self::Move) -> Self {
        self.apply(mv);
        self
    }
}

#[derive(Clone, Copy, Default)]
pub struct Queens {
    row_of: [u8; 8],
    rows: [u8; 8],
    diagonals: [u8; 16],
    antidiagonals: [u8; 16],
    cost: i32,
}

impl Queens {
    fn attacks(&self, column: usize, row: usize) -> i32 {
        let (column, row) = (column % 8, row % 8);
        i32::from(
            self.rows[row] + self.diagonals[row + column] + self.antidiagonals[row + 7 - column],
        )
    }

    fn add(&mut self, column: usize, row: usize, queens: i8) {
        let (column, row) = (column % 8, row % 8);
        for line in [
            &mut self.rows[row],
            &mut self.diagonals[row + column],
            &mut self.antidiagonals[row + 7 - column],
        ] {
            *line = line.wrapping_add_signed(queens);
        }
    }

    /// The first of the best neighbours.
    pub fn best_move(&self) -> (usize, usize) {
        let mut best = (i32::MAX, (0, 0));
        for (column, &own) in self.row_of.iter().enumerate() {
            let attackers = self.attacks(column, own.into()) - 3;
            for row in 0..8 {
                // The queen's own square scores +3, so it is never the best.
                let delta = self.attacks(column, row) - attackers;
                if delta < best.0 {
                    best = (delta, (column, row));
                }
            }
        }
        best.1
    }
}

impl Board for Queens {
    type Move = (usize, usize);

    fn new(state: &[u32]) -> Self {
        let mut board = Self::default();
        for (column, &row) in state.iter().enumerate() {
            board.row_of[column] = row as u8 - 1;
            board.cost += board.attacks(column, row as usize - 1);
            board.add(column, row as usize - 1, 1);
        }
        board
    }

    fn cost(&self) -> i32 {
        self.cost
    }

    fn propose(&self, below: impl FnOnce(usize) -> usize) -> Self::Move {
        let n = below(56);
        (n % 8, (usize::from(self.row_of[n % 8]) + 1 + n / 8) % 8)
    }

    fn delta(&self, (column, row): Self::Move) -> i32 {
        self.attacks(column, row) - self.attacks(column, self.row_of[column % 8].into()) + 3
    }

    fn apply(&mut self, (column, row): Self::Move) {
        self.cost += self.delta((column, row));
        self.add(column, self.row_of[column].into(), -1);
        self.add(column, row, 1);
        self.row_of[column] = row as u8;
    }
}

#[derive(Clone, Copy)]
pub struct Puzzle {
    tiles: [u8; 9],
    blank: u8,
    cost: i32,
}

/// Each cell's neighbours, repeated up to 12 so that choosing one needs no division by a variable.
const BESIDE: [[u8; 12]; 9] = {
    let lists: [&[u8]; 9] = [
        &[3, 1],
        &[4, 0, 2],
        &[5, 1],
        &[0, 6, 4],
        &[1, 7, 3, 5],
        &[2, 8, 4],
        &[3, 7],
        &[4, 6, 8],
        &[5, 7],
    ];
    let (mut table, mut n) = ([[0; 12]; 9], 0);
    while n < 9 * 12 {
        table[n / 12][n % 12] = lists[n / 12][n % 12 % lists[n / 12].len()];
        n += 1;
    }
    table
};

/// By tile, then cell.
const DISTANCE: [[u8; 9]; 9] = {
    let (mut table, mut n) = ([[0; 9]; 9], 9_usize);
    while n < 81 {
        let (home, cell) = (n / 9 - 1, n % 9);
        table[n / 9][cell] = ((home / 3).abs_diff(cell / 3) + (home % 3).abs_diff(cell % 3)) as u8;
        n += 1;
    }
    table
};

impl Board for Puzzle {
    type Move = u8;

    fn new(state: &[u32]) -> Self {
        let tiles: [u8; 9] = std::array::from_fn(|cell| state[cell] as u8);
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as u8;
        let cost = (0..9).map(|cell| i32::from(DISTANCE[usize::from(tiles[cell])][cell])).sum();
        Self { tiles, blank, cost }
    }

    fn cost(&self) -> i32 {
        self.cost
    }

    fn propose(&self, below: impl FnOnce(usize) -> usize) -> u8 {
        BESIDE[usize::from(self.blank)][below(12)]
    }

    fn delta(&self, cell: u8) -> i32 {
        let distances = &DISTANCE[usize::from(self.tiles[usize::from(cell)])];
        i32::from(distances[usize::from(self.blank)]) - i32::from(distances[usize::from(cell)])
    }

    fn apply(&mut self, cell: u8) {
        self.cost += self.delta(cell);
        self.tiles.swap(self.blank.into(), cell.into());
        self.blank = cell;
    }
}
