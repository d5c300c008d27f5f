//! Whether a problem's numbers are costs or values.

/// The statistics know only costs, so a value changes its sign as it goes in and as it comes out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sense {
    #[default]
    Minimised,
    Maximised,
}

impl Sense {
    /// Turns the user's number into a cost, or a cost into the user's number.
    pub fn turn(self, number: f64) -> f64 {
        self.pick(number, 0.0 - number)
    }

    pub fn pick<T>(self, for_costs: T, for_values: T) -> T {
        if self == Self::Minimised { for_costs } else { for_values }
    }

    pub fn word(self) -> &'static str {
        self.pick("cost", "value")
    }
}
