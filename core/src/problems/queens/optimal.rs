//! The fewest moves to any solution: the queens that differ from the nearest one.

/// The largest board whose solutions are listed; it has 724.
pub(super) const MAX_SIZE: usize = 10;

const LANES: usize = 32;

/// Every solution of one size, laid out so that a board meets 32 of them in one addition a queen.
#[derive(Debug)]
pub(super) struct Solutions {
    /// For each group of solutions, column and row: which of the group have a queen there.
    groups: Vec<[[[u8; LANES]; MAX_SIZE]; MAX_SIZE]>,
}

impl Solutions {
    pub fn of(size: usize) -> Self {
        let mut solutions = Vec::new();
        backtrack(size, &mut Vec::new(), [0; 3], &mut solutions);
        let mut groups = vec![[[[0; LANES]; MAX_SIZE]; MAX_SIZE]; solutions.len().div_ceil(LANES)];
        for (n, solution) in solutions.iter().enumerate() {
            for (column, &row) in solution.iter().enumerate() {
                groups[n / LANES][column][row][n % LANES] = 1;
            }
        }
        Self { groups }
    }

    pub fn distance(&self, rows: &[u32]) -> u32 {
        let mut most = [0; LANES];
        for group in &self.groups {
            let mut shared = [0; LANES];
            for (column, &row) in group.iter().zip(rows) {
                let here = &column[row as usize - 1];
                shared = std::array::from_fn(|lane| shared[lane] + here[lane]);
            }
            most = std::array::from_fn(|lane| shared[lane].max(most[lane]));
        }
        rows.len() as u32 - u32::from(most.into_iter().fold(0, u8::max))
    }
}

/// Extends `rows` in every way. `attacked` has the next column's rows that each kind of line hits.
fn backtrack(
    size: usize,
    rows: &mut Vec<usize>,
    attacked: [u32; 3],
    solutions: &mut Vec<Vec<usize>>,
) {
    if rows.len() == size {
        return solutions.push(rows.clone());
    }
    let [across, down, up] = attacked;
    for row in (0..size).filter(|row| (across | down | up) >> row & 1 == 0) {
        let queen = 1 << row;
        rows.push(row);
        backtrack(size, rows, [across | queen, (down | queen) << 1, (up | queen) >> 1], solutions);
        rows.pop();
    }
}
