//! A tour as an array, in which any part can be reversed or moved.

use std::hint::select_unpredictable;

/// The cities in order, and each one's place. Both are empty until a tour is set.
#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    pub cities: Vec<u32>,
    places: Vec<u32>,
    carried: Vec<u32>,
}

impl Order {
    /// Brings the places up to date after `cities` was changed.
    pub fn index(&mut self) {
        self.places.resize(self.cities.len() + 1, 0);
        self.renumber(0, self.cities.len());
    }

    #[inline]
    fn renumber(&mut self, from: usize, count: usize) {
        for (place, &city) in (from as u32..).zip(&self.cities[from..from + count]) {
            self.places[city as usize] = place;
        }
    }

    #[inline(always)]
    pub fn place(&self, city: u32) -> usize {
        self.places[city as usize] as usize
    }

    /// A place that may have gone round once.
    #[inline(always)]
    fn wrap(&self, place: usize) -> usize {
        place.min(place.wrapping_sub(self.cities.len()))
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> u32 {
        self.cities[self.wrap(place)]
    }

    /// The place that is `steps` on from `place`, or back from it.
    #[inline(always)]
    pub fn step(&self, place: usize, steps: usize, forward: bool) -> usize {
        self.wrap(place + select_unpredictable(forward, steps, self.cities.len() - steps))
    }

    /// The steps forward from one place to another.
    #[inline(always)]
    pub fn gap(&self, from: usize, to: usize) -> usize {
        self.wrap(to + self.cities.len() - from)
    }

    pub fn follows(&self, a: u32, b: u32) -> bool {
        self.at(self.place(a) + 1) == b
    }

    /// Reverses the cities from `first` on to `last`, or else the others if they are fewer.
    pub fn reverse(&mut self, first: u32, last: u32) {
        let (size, first, last) = (self.cities.len(), self.place(first), self.place(last));
        let count = self.gap(first, last) + 1;
        // A tie must go the same way when the move is undone.
        let (count, from) = (count, first).min((size - count, self.wrap(last + 1)));
        self.reverse_places(from, count);
    }

    /// Reverses `count` cities from a place on.
    #[inline]
    pub fn reverse_places(&mut self, from: usize, count: usize) {
        let size = self.cities.len();
        let wrapped = (from + count).saturating_sub(size);
        // Of a part that wraps round, swap the two ends until what is left is in one piece.
        let pairs = wrapped.min(count - wrapped);
        let (head, tail) = self.cities.split_at_mut(from);
        head[wrapped - pairs..wrapped]
            .iter_mut()
            .rev()
            .zip(tail)
            .for_each(|(a, b)| std::mem::swap(a, b));
        let rest = self.wrap(from + pairs);
        self.cities[rest..rest + count - 2 * pairs].reverse();
        self.renumber(from, count - wrapped);
        self.renumber(0, wrapped);
    }

    /// Moves the cities from `first` on to `last`, perhaps `turned` round, to follow `target`. The
    /// cities between make room, on whichever side they are fewer.
    pub fn shift(&mut self, first: u32, last: u32, target: u32, turned: bool) {
        let (size, from, last) = (self.cities.len(), self.place(first), self.place(last));
        let (count, ahead) = (self.gap(from, last) + 1, self.gap(last, self.place(target)));
        let behind = size - count - ahead;
        let mut carried = std::mem::take(&mut self.carried);
        carried.clear();
        carried.extend((from..from + count).map(|place| self.at(place)));
        if turned {
            carried.reverse();
        }
        // A tie must move the same cities when the move is undone.
        let forward = (ahead, target) < (behind, self.at(from + size - 1));
        let start = if forward { self.wrap(from + ahead) } else { self.step(from, behind, false) };
        if forward {
            self.slide(self.wrap(last + 1), from, ahead, true);
        } else {
            self.slide(start, self.wrap(start + count), behind, false);
        }
        (start..).zip(&carried).for_each(|(place, &city)| self.put(self.wrap(place), city));
        self.carried = carried;
    }

    /// Copies `count` cities to an earlier place or a later one, in pieces that do not wrap round.
    fn slide(&mut self, mut from: usize, mut to: usize, mut count: usize, earlier: bool) {
        let size = self.cities.len();
        while count > 0 {
            let (source, target, piece);
            if earlier {
                (source, target, piece) = (from, to, count.min(size - from.max(to)));
                (from, to) = (self.wrap(from + piece), self.wrap(to + piece));
            } else {
                let [from_end, to_end] = [from, to].map(|start| self.wrap(start + count - 1) + 1);
                piece = count.min(from_end).min(to_end);
                (source, target) = (from_end - piece, to_end - piece);
            }
            self.cities.copy_within(source..source + piece, target);
            self.renumber(target, piece);
            count -= piece;
        }
    }

    #[inline(always)]
    fn put(&mut self, place: usize, city: u32) {
        (self.cities[place], self.places[city as usize]) = (city, place as u32);
    }
}
