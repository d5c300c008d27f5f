//! The couplings of a dense model as whole rows, which a flip adds with vector instructions.

use fearless_simd::{Level, dispatch};

use super::model::Model;
use crate::Cost;

const MAX_BYTES: usize = 64 << 20;

/// Its entries are as narrow as they can be, since fetching a row takes longer than adding it.
#[derive(Debug)]
pub(super) enum Matrix {
    Short(Vec<i16>),
    Medium(Vec<i32>),
    Long(Vec<i64>),
}

impl Matrix {
    /// The matrix of a model in which a quarter of the pairs are coupled, unless it is tiny or huge.
    pub fn of(model: &Model) -> Option<Self> {
        let (size, links) = (model.linear.len() as u64, model.couplings().len() as u64);
        if size < 32 || 4 * links < size * size {
            return None;
        }
        (entries(model).map(Self::Short))
            .or_else(|| entries(model).map(Self::Medium))
            .or_else(|| entries(model).map(Self::Long))
    }

    /// Changes the fields for the flip of a variable that had `value`.
    pub fn add_row(&self, level: Level, variable: usize, value: u32, fields: &mut [Cost]) {
        #[inline(always)]
        fn add(row: &[impl Copy + Into<Cost>], value: u32, fields: &mut [Cost]) {
            // A vector that lies across two cache lines takes twice as long to store.
            let unaligned = fields.as_ptr().align_offset(64).min(fields.len());
            let (head, rest) = fields.split_at_mut(unaligned);
            for (fields, row) in [(head, row), (rest, &row[unaligned..])] {
                let pairs = fields.iter_mut().zip(row);
                match value {
                    0 => pairs.for_each(|(field, &coupling)| *field += coupling.into()),
                    _ => pairs.for_each(|(field, &coupling)| *field -= coupling.into()),
                }
            }
        }
        let first = variable * fields.len();
        dispatch!(level, _simd => match self {
            Self::Short(entries) => add(&entries[first..], value, fields),
            Self::Medium(entries) => add(&entries[first..], value, fields),
            Self::Long(entries) => add(&entries[first..], value, fields),
        });
    }
}

/// The rows one after another, if this type holds every entry and they are not too many.
fn entries<T: TryFrom<Cost> + Default + Clone>(model: &Model) -> Option<Vec<T>> {
    let size = model.linear.len();
    let mut entries =
        (size * size * size_of::<T>() <= MAX_BYTES).then(|| vec![T::default(); size * size])?;
    for (variable, row) in entries.chunks_mut(size).enumerate() {
        for (other, coupling) in model.links(variable) {
            row[other] = coupling.try_into().ok()?;
        }
    }
    Some(entries)
}
