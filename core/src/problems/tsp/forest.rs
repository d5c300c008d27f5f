//! Kruskal's forest: which cities are joined, and by how long an edge at the least.

/// Sets of cities, joined by edges in order of their length.
pub(super) struct Forest {
    /// Each city's parent, itself at a root, and the length of the edge that joined them.
    up: Vec<(u32, f32)>,
    sizes: Vec<u32>,
}

impl Forest {
    pub fn new(cities: usize) -> Self {
        let up = (0..=cities as u32).map(|city| (city, f32::INFINITY)).collect();
        Self { up, sizes: vec![1; cities + 1] }
    }

    /// The city that stands for all that are joined to this one.
    pub fn root(&self, mut city: u32) -> u32 {
        while self.up[city as usize].0 != city {
            city = self.up[city as usize].0;
        }
        city
    }

    /// The cities that are joined to this one, with itself.
    pub fn size(&self, city: u32) -> u32 {
        self.sizes[self.root(city) as usize]
    }

    /// Adds an edge unless it would close a cycle, and says whether it did.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32, length: f32) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            self.up[small] = (large as u32, length);
            self.sizes[large] += self.sizes[small];
        }
        a != b
    }

    /// The longest edge on the way between two cities that are joined.
    pub fn longest_between(&self, mut a: u32, mut b: u32) -> f32 {
        let mut longest = f32::MIN;
        while a != b {
            // The smaller set cannot hold the other, and edges only get longer towards the root.
            if self.sizes[a as usize] > self.sizes[b as usize] {
                (a, b) = (b, a);
            }
            let (parent, length) = self.up[a as usize];
            (a, longest) = (parent, longest.max(length));
        }
        longest
    }
}
