//! Names and numbers as messages, tables and plots spell them.

/// At most about `length` characters.
pub fn clip(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The first `most` items, and how many are left.
pub fn some_of(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let listed = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => listed,
        more => format!("{listed} and {} more", whole(more as u64)),
    }
}

/// `1,234,567`.
pub fn whole(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", whole(number / 1000), number % 1000),
    }
}

/// A number to nine digits, without the zeros that it does not need.
pub fn exact(value: f64) -> String {
    let size: f64 = format!("{:.8e}", value.abs()).parse().unwrap_or(0.0);
    let digits = match size {
        0.0 => "0".into(),
        ..1e-4 | 1e9.. => format!("{size:e}"),
        _ => {
            let plain = size.to_string();
            whole(size as u64) + plain.find('.').map_or("", |point| &plain[point..])
        }
    };
    if value < 0.0 { format!("-{digits}") } else { digits }
}

/// A mean, to three digits or more.
pub fn amount(value: f64) -> String {
    match value {
        ..0.0 => format!("-{}", amount(-value)),
        0.0 | 0.1..9.995 => format!("{value:.2}"),
        0.001..0.1 => format!("{value:.4}"),
        9.995..99.95 => format!("{value:.1}"),
        99.95..9_999_999.5 => whole(value.round() as u64),
        _ => format!("{value:.2e}"),
    }
}

/// The unit that suits a time, and the ns in one.
pub fn time_unit(ns: f64) -> (&'static str, f64) {
    let units = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)];
    units.into_iter().find(|&(_, size)| ns >= size).unwrap_or(("ns", 1.0))
}

/// A hash that is the same on every platform, so output may depend on it.
pub fn fingerprint(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(1, |hash: u64, byte| {
        (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}
