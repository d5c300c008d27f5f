//! The proven optima of the symmetric instances of Gerhard Reinelt's TSPLIB, by their fingerprints.

use crate::Cost;

pub(super) fn of(fingerprint: u64) -> Option<Cost> {
    OPTIMA.iter().find(|(known, _)| *known == fingerprint).map(|(_, optimum)| *optimum)
}

const OPTIMA: &[(u64, Cost)] = &[];
