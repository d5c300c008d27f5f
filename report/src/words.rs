//! Names and numbers as messages, tables and plots spell them.

/// At most about `length` characters.
pub fn clip(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// Lines of up to `columns` bytes, but for a longer word.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < columns) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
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

/// `1 case` or `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", whole(count), if count == 1 { "" } else { "s" })
}

/// Every digit of a record's number, with an exponent if it is tiny or huge.
pub struct Verbatim(pub f64);

impl std::fmt::Display for Verbatim {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(format!("{:?}", self.0).trim_end_matches(".0"))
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
