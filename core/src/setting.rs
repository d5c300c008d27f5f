//! Values that are checked once, when they are built or parsed.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{Error, Result};

/// A whole number from `MIN` to `MAX`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bounded<const MIN: u64, const MAX: u64>(u64);

/// The largest whole number that every JSON reader keeps exactly.
pub const MAX_EXACT: u64 = (1 << 53) - 1;

/// A seed, small enough that jq and JavaScript do not round it.
pub type Seed = Bounded<0, MAX_EXACT>;
/// A number of cases, evals, steps or restarts.
pub type Count = Bounded<0, MAX_EXACT>;
/// A count that cannot be zero.
pub type Positive = Bounded<1, MAX_EXACT>;
/// A number of threads.
pub type Threads = Bounded<1, 1024>;

impl<const MIN: u64, const MAX: u64> Bounded<MIN, MAX> {
    /// The smallest legal value.
    pub const MIN: Self = Self(MIN);

    /// Checks `value` against the bounds.
    pub fn new(value: u64) -> Result<Self> {
        (MIN..=MAX).contains(&value).then_some(Self(value)).ok_or_else(Self::refusal)
    }

    /// The legal value that is nearest to `value`.
    pub const fn clamped(value: u64) -> Self {
        Self(if value < MIN {
            MIN
        } else if value > MAX {
            MAX
        } else {
            value
        })
    }

    /// The number.
    pub const fn get(self) -> u64 {
        self.0
    }

    fn refusal() -> Error {
        Error::usage(format!("expected a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: u64, const MAX: u64> Default for Bounded<MIN, MAX> {
    fn default() -> Self {
        Self::MIN
    }
}

impl<const MIN: u64, const MAX: u64> FromStr for Bounded<MIN, MAX> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.parse().map_err(|_| Self::refusal())?)
    }
}

impl<const MIN: u64, const MAX: u64> Display for Bounded<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Threads {
    /// One thread for each core that this process may use.
    pub fn all_cores() -> Self {
        Self::clamped(std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64))
    }

    /// Fewer threads if states are huge, since each thread holds a board: four for the largest.
    pub(crate) fn for_states_of(self, numbers: usize) -> Self {
        self.min(Self::clamped(40_000_000 / numbers.max(1) as u64))
    }
}

/// Defines a real number that must pass a test. NaN fails every comparison, so it never does.
macro_rules! real {
    ($(#[$doc:meta])* $name:ident, |$value:ident| $legal:expr, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        pub struct $name(f64);

        impl $name {
            #[doc = concat!("Checks for ", $expected, ".")]
            pub fn new($value: f64) -> $crate::Result<Self> {
                // Adding zero turns -0 into 0.
                let checked = $legal.then_some(Self($value + 0.0));
                checked.ok_or_else(|| $crate::Error::usage(concat!("expected ", $expected)))
            }

            /// The number.
            pub fn get(self) -> f64 {
                self.0
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                Self::new(text.parse().unwrap_or(f64::NAN))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                // Both forms parse back to the same bits.
                if self.0 != 0.0 && !(1e-4..=1e18).contains(&self.0.abs()) {
                    write!(f, "{:e}", self.0)
                } else {
                    write!(f, "{}", self.0)
                }
            }
        }
    };
}
pub(crate) use real;

/// Defines an enum whose variants are read and written as the given words.
#[doc(hidden)]
#[macro_export]
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            /// How options and records spell it.
            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($word => Ok(Self::$variant),)+
                    _ => Err($crate::Error::usage(format!("expected one of {}", [$($word),+].join(", ")))),
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }
    };
}
