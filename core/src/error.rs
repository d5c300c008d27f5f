//! What can go wrong, sorted by whose fault it is.

use std::fmt::{self, Display};
use std::io;

/// A failure, with a message for the user.
#[derive(Debug)]
pub enum Error {
    /// The settings are illegal, or cannot apply to the problem.
    Usage(String),
    /// The input is wrong, ambiguous or unreadable.
    Input(String),
    /// The output could not be written.
    Write(io::Error),
    /// A batch was told to stop, and has written the records that it had.
    Interrupted,
}

/// The result of anything in this crate that can fail.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    /// Illegal settings.
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    /// Bad input, as `FILE:LINE: cause`.
    pub fn at(file: &str, line: u64, cause: impl Display) -> Self {
        Self::Input(format!("{file}:{line}: {cause}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(message) | Self::Input(message) => f.write_str(message),
            Self::Write(cause) => write!(f, "cannot write the output: {cause}"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

/// So that `?` works on opening a file, in a function that returns this crate's [`Result`].
impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Input(cause.to_string())
    }
}

impl std::error::Error for Error {}
