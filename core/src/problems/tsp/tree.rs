//! A k-d tree that finds the nearest points in each quadrant, which the usual libraries cannot.

use super::map::{Bounds, Point};

const LEAF: usize = 8;

/// The nearest `K` so far, each as its squared distance and its city. A free place holds city 0.
#[derive(Clone, Copy)]
pub(super) struct Nearest<const K: usize>(pub [(f64, u32); K]);

impl<const K: usize> Nearest<K> {
    const NONE: Self = Self([(f64::INFINITY, 0); K]);

    fn wants(&self, square: f64) -> bool {
        square < self.0[K - 1].0
    }

    /// Of equally near cities the earliest offered stays.
    fn offer(&mut self, square: f64, city: u32) {
        if self.wants(square) {
            let mut place = K - 1;
            while place > 0 && square < self.0[place - 1].0 {
                self.0[place] = self.0[place - 1];
                place -= 1;
            }
            self.0[place] = (square, city);
        }
    }
}

/// What lies around one point.
pub(super) struct Around {
    pub nearest: Nearest<8>,
    pub by_quadrant: [Nearest<2>; 4],
}

/// Each of the four directions along the axes falls in a quadrant of its own.
fn quadrant([x, y]: Point) -> usize {
    usize::from((x > 0.0) | (x == 0.0) & (y > 0.0))
        + 2 * usize::from((y > 0.0) | (y == 0.0) & (x < 0.0))
}

/// Its shape depends only on the points and their cities, and so do the answers, ties included.
pub(super) struct Tree {
    /// Node 1 has them all, and the halves of node n are nodes 2n and 2n + 1.
    pub points: Vec<(Point, u32)>,
    bounds: Vec<Bounds>,
}

impl Tree {
    pub fn new(mut points: Vec<(Point, u32)>) -> Self {
        let mut bounds =
            vec![Bounds::default(); 2 * points.len().div_ceil(LEAF).next_power_of_two()];
        split(&mut points, 1, &mut bounds);
        Self { points, bounds }
    }

    /// What lies around `points[nth]`.
    pub fn around(&self, nth: usize) -> Around {
        let mut around = Around { nearest: Nearest::NONE, by_quadrant: [Nearest::NONE; 4] };
        self.search(nth, 1, 0..self.points.len(), &mut around);
        around
    }

    fn search(&self, nth: usize, node: usize, range: std::ops::Range<usize>, around: &mut Around) {
        let ([x, y], city) = self.points[nth];
        let Bounds { low, high } = self.bounds[node];
        let (left, right, bottom, top) = (low[0] - x, high[0] - x, low[1] - y, high[1] - y);
        let (across, up) = (left.max(-right).max(0.0), bottom.max(-top).max(0.0));
        let square = across * across + up * up;
        // A box reaches into a quadrant only if one of its corners does.
        let is_wanted = |corner: Point| {
            corner != [0.0; 2] && around.by_quadrant[quadrant(corner)].wants(square)
        };
        let corners = [[left, bottom], [left, top], [right, bottom], [right, top]];
        if !around.nearest.wants(square) && !corners.into_iter().any(is_wanted) {
            return;
        }
        if range.len() <= LEAF {
            for &(point, other) in self.points[range].iter().filter(|other| other.1 != city) {
                let offset = [point[0] - x, point[1] - y];
                let square = offset[0] * offset[0] + offset[1] * offset[1];
                around.nearest.offer(square, other);
                if square > 0.0 {
                    around.by_quadrant[quadrant(offset)].offer(square, other);
                }
            }
            return;
        }
        let middle = range.start + range.len() / 2;
        let mut halves = [(2 * node, range.start..middle), (2 * node + 1, middle..range.end)];
        let axis = longer_side(self.bounds[node]);
        let is_past = [x, y][axis] > self.bounds[2 * node].high[axis];
        if if range.contains(&nth) { nth >= middle } else { is_past } {
            halves.reverse();
        }
        halves.into_iter().for_each(|(node, range)| self.search(nth, node, range, around));
    }
}

fn longer_side(Bounds { low, high }: Bounds) -> usize {
    usize::from(high[1] - low[1] > high[0] - low[0])
}

fn split(points: &mut [(Point, u32)], node: usize, bounds: &mut [Bounds]) {
    bounds[node] = Bounds::of(points.iter().map(|(point, _)| *point));
    if points.len() <= LEAF {
        return points.sort_unstable_by_key(|(_, city)| *city);
    }
    let (axis, middle) = (longer_side(bounds[node]), points.len() / 2);
    points
        .select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    let (first, second) = points.split_at_mut(middle);
    split(first, 2 * node, bounds);
    split(second, 2 * node + 1, bounds);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::below;
    use crate::{Seed, case_stream};

    /// Small ranges give repeated points, rows and every kind of tie.
    #[test]
    fn it_finds_what_a_look_at_every_point_does() {
        for (case, [width, height]) in
            (1..).zip([[1, 1], [3, 3], [500, 1], [1, 500], [20, 20], [9999, 9999]])
        {
            let rng = &mut case_stream(Seed::MIN, case);
            let mut point = || [width, height].map(|side| below(rng, side) as f64);
            let tree = Tree::new((1..=300).map(|city| (point(), city)).collect());
            for (nth, &([x, y], city)) in tree.points.iter().enumerate() {
                let squares = |wanted: &dyn Fn(Point) -> bool, count| {
                    let others = tree.points.iter().filter(|other| other.1 != city);
                    let offsets =
                        others.map(|([a, b], _)| [a - x, b - y]).filter(|&offset| wanted(offset));
                    let mut squares: Vec<_> = offsets.map(|[a, b]| a * a + b * b).collect();
                    squares.sort_by(f64::total_cmp);
                    squares.resize(count, f64::INFINITY);
                    squares
                };
                let around = tree.around(nth);
                assert_eq!(squares(&|_| true, 8), around.nearest.0.map(|near| near.0));
                for (nth, found) in around.by_quadrant.into_iter().enumerate() {
                    let is_in = |offset| offset != [0.0; 2] && quadrant(offset) == nth;
                    assert_eq!(squares(&is_in, 2), found.0.map(|near| near.0));
                }
            }
        }
    }
}
