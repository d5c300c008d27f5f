//! The cost at which a user wants runs to stop.

use crate::Cost;
use crate::problem::unit;
use crate::setting::real;

real! {
    /// A value of `--target`, in the user's unit.
    Target, |cost| cost.abs() <= 1e18, "a cost, up to 1e18"
}

impl Target {
    /// The greatest whole cost that is written as this or less.
    pub(crate) fn cost(self, decimals: u8) -> Cost {
        let (unit, nearest) = (unit(decimals), (self.0 * unit(decimals)).round());
        (if nearest / unit > self.0 { nearest - 1.0 } else { nearest }) as Cost
    }
}
