//! Writes numbers as text, which is most of the work of writing a board.

use core::fmt::NumBuffer;

/// Appends `numbers`, with `separator` between them.
#[inline]
pub(crate) fn write_numbers(numbers: &[u32], separator: u8, text: &mut Vec<u8>) {
    let most = numbers.iter().fold(0, |most, &number| number.max(most));
    let (start, digits) = (text.len(), most.checked_ilog10().unwrap_or(0) as usize + 1);
    let mut end = start;
    if digits == 1 {
        end += 2 * numbers.len();
        text.resize(end, separator);
        let (pairs, _) = text[start..].as_chunks_mut::<2>();
        pairs.iter_mut().zip(numbers).for_each(|(pair, &digit)| pair[0] = b'0' + digit as u8);
    } else if digits <= 8 {
        // A board's numbers vary in length at random, so each is written as one word, with no branch.
        text.resize(start + (digits + 1) * numbers.len() + 8, 0);
        for &number in numbers {
            let padded = eight_digits(number);
            let zeros = (padded | 1 << 56).trailing_zeros() as usize / 8;
            let place = &mut text[end..end + 9];
            place[..8].copy_from_slice(
                &((padded | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes(),
            );
            place[8 - zeros] = separator;
            end += 9 - zeros;
        }
    } else {
        for &number in numbers {
            write_number(number.into(), text);
            text.push(separator);
        }
        end = text.len();
    }
    text.truncate(end - numbers.len().min(1));
}

/// A byte for each digit of a number below 10⁸, the first lowest. It splits the number in halves
/// three times, all parts at once, and divides by multiplying.
#[inline]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

#[inline(always)]
pub(crate) fn write_number(number: i64, text: &mut Vec<u8>) {
    // Most counts of a small case are one digit, for which a copy would be a call.
    match number {
        0..=9 => text.push(b'0' + number as u8),
        _ => text.extend_from_slice(number.format_into(&mut NumBuffer::new()).as_bytes()),
    }
}

/// Appends `number` ÷ 10^`decimals`, exactly, with no zeros at the end.
#[inline(always)]
pub(crate) fn write_decimal(number: i64, decimals: u8, text: &mut Vec<u8>) {
    if decimals == 0 { write_number(number, text) } else { write_fraction(number, decimals, text) }
}

fn write_fraction(number: i64, decimals: u8, text: &mut Vec<u8>) {
    let digits = format!("{:0>1$}", number.unsigned_abs(), usize::from(decimals) + 1);
    let (whole, fraction) = digits.split_at(digits.len() - usize::from(decimals));
    let (sign, fraction) = (if number < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
    let point = if fraction.is_empty() { "" } else { "." };
    [sign, whole, point, fraction].iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        for (number, decimals, expected) in
            [(1250, 2, "12.5"), (-5, 3, "-0.005"), (700, 2, "7"), (0, 9, "0"), (-7, 0, "-7")]
        {
            let mut text = Vec::new();
            write_decimal(number, decimals, &mut text);
            assert_eq!(text, expected.as_bytes());
        }
    }

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let every_half: Vec<_> = (0..10_000).flat_map(|n| [n, n * 10_000, n * 10_001]).collect();
        for numbers in [
            &[][..],
            &[0],
            &[3, 0, 9],
            &[10, 0, 9],
            &[7, 99_999_999],
            &[1, 100_000_000, u32::MAX],
            &every_half,
        ] {
            let mut text = b"[".to_vec();
            write_numbers(numbers, b',', &mut text);
            assert_eq!(
                String::from_utf8(text).unwrap() + "]",
                format!("{numbers:?}").replace(' ', "")
            );
        }
    }
}
