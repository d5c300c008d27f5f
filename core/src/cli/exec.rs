//! `--exec`: a problem that another program defines.

use super::starts::Starts;
use super::{Plan, Solver};
use crate::{Error, Result};

pub(super) fn solve(
    _solver: &Solver,
    _plan: Plan,
    _starts: Option<&Starts>,
    _command: &str,
) -> Result {
    Err(Error::usage("--exec is not built yet"))
}
