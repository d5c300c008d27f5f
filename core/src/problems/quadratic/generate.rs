//! Random graphs and spin glasses, written in a form that announces itself.

use foldhash::HashSet;

use super::{Form, MAX_TERMS, MAX_VARIABLES};
use crate::generate::Generator;
use crate::random::below;
use crate::text::digits::write_number;
use crate::{Bounded, Count, Error, Label, Result, Stream, keywords};

keywords! {
    #[derive(Default)]
    enum Method {
        #[default]
        Uniform = "uniform",
        Torus = "torus",
    }
}

/// A case's numbers are three for each edge: its ends, from 0, and then 1 if its weight is −1.
pub(super) fn generator(form: Form, options: &Label) -> Result<Generator> {
    let size = options.get("size")?.map_or(100, Bounded::<2, MAX_VARIABLES>::get);
    let given = options.get("edges")?.map(Bounded::<0, MAX_TERMS>::get);
    let count = options.get("count")?.unwrap_or(Count::clamped(10));
    let (pairs, method) = (size * (size - 1) / 2, options.or_default("method")?);
    let (edges, rows) = match (method, given) {
        (Method::Uniform, Some(edges)) if edges > pairs => {
            return Err(Error::usage(format!("--size {size} allows at most {pairs} edges")));
        }
        (Method::Uniform, _) => (given.unwrap_or((3 * size).min(pairs.div_ceil(2))), None),
        (Method::Torus, Some(_)) => {
            return Err(Error::usage("--edges is only for --method uniform"));
        }
        (Method::Torus, None) => (2 * size, Some(rows_of_torus(size)?)),
    };
    // With positive weights alone, a QUBO would be least with every variable 0.
    let is_signed = method == Method::Torus || form != Form::MaxCut;
    let make = move |_, rng: &mut Stream, numbers: &mut Vec<u32>| {
        let ends =
            rows.map_or_else(|| any_pairs(pairs, edges, rng), |rows| torus(size, size / rows));
        for [i, j] in ends {
            numbers.extend([i, j, if is_signed { below(rng, 2) as u32 } else { 0 }]);
        }
    };
    // A term of 0 on the last variable gives the size, even if no edge reaches it.
    let top = match form {
        Form::MaxCut => format!("# maxcut\n{size} {edges}\n"),
        Form::Qubo => format!("# vartype=BINARY\n{0} {0} 0\n", size - 1),
        Form::Ising => format!("# vartype=SPIN\n{0} {0} 0\n", size - 1),
    };
    let cases = Generator::of_states(3 * edges as usize, count, options.or_default("seed")?, make);
    Ok(cases.written_by(move |numbers, text| {
        text.extend(top.bytes());
        for &[i, j, is_negative] in numbers.as_chunks().0 {
            for end in [i, j] {
                write_number(i64::from(end) + i64::from(form == Form::MaxCut), text);
                text.push(b' ');
            }
            text.extend(if is_negative == 1 { "-1\n" } else { "1\n" }.bytes());
        }
    }))
}

/// So many distinct pairs, by Floyd's sampling.
fn any_pairs(pairs: u64, count: u64, rng: &mut Stream) -> Vec<[u32; 2]> {
    let mut chosen = HashSet::with_capacity_and_hasher(count as usize, Default::default());
    for last in pairs - count..pairs {
        if !chosen.insert(below(rng, last + 1)) {
            chosen.insert(last);
        }
    }
    let ends = |nth: u64| {
        let high = (8 * nth + 1).isqrt().div_ceil(2);
        [(nth - high * (high - 1) / 2) as u32, high as u32]
    };
    let mut chosen: Vec<_> = chosen.into_iter().map(ends).collect();
    chosen.sort_unstable();
    chosen
}

/// The rows of the squarest grid with so many points.
fn rows_of_torus(size: u64) -> Result<u64> {
    (3..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows)).ok_or_else(|| {
        Error::usage(format!(
            "a torus needs 3 or more rows and columns, which --size {size} cannot fill"
        ))
    })
}

/// Each point with the one to its right and the one below, round the edges.
fn torus(size: u64, columns: u64) -> Vec<[u32; 2]> {
    let right = |point: u64| point - point % columns + (point + 1) % columns;
    let edges =
        (0..size).flat_map(|point| [[point, right(point)], [point, (point + columns) % size]]);
    edges.map(|ends| ends.map(|end| end as u32)).collect()
}
