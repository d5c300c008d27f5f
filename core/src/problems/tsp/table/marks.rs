//! Whether `1,200` is a little over one, or over a thousand.

use super::row::Row;

/// What a file's numbers show of one mark, the comma or the point.
#[derive(Default)]
struct Mark {
    /// Whether it is in a number where it cannot part thousands.
    is_decimal: bool,
    /// The first number where it could, with its line.
    doubtful: Option<(u64, String)>,
}

#[derive(Default)]
pub(super) struct Marks {
    comma: Mark,
    point: Mark,
    has_semicolons: bool,
}

impl Marks {
    pub fn note(&mut self, row: &Row, column: usize) {
        self.has_semicolons |= row.separator == b';';
        for (byte, mark) in [(b',', &mut self.comma), (b'.', &mut self.point)] {
            if !mark.is_decimal && row.has_mark(column, byte) {
                let cell = row.cell(column);
                let (high, low) = cell.split_once(char::from(byte)).unwrap_or_default();
                let high = high.trim_start_matches(['-', '+', '−']);
                let could_part_thousands = (1..=3).contains(&high.len())
                    && !high.starts_with('0')
                    && (low.len() == 3 && low.bytes().all(|digit| digit.is_ascii_digit()));
                // Files have semicolons because their commas are decimal.
                mark.is_decimal = !could_part_thousands || byte == b',' && row.separator == b';';
                mark.doubtful.get_or_insert((row.line, cell));
            }
        }
    }

    /// The line and the cause, if nothing in the file tells what a mark means.
    pub fn doubt(self) -> Option<(u64, String)> {
        let point = self
            .point
            .doubtful
            .filter(|_| (self.comma.is_decimal || self.has_semicolons) && !self.point.is_decimal);
        let (line, cell) = self.comma.doubtful.filter(|_| !self.comma.is_decimal).or(point)?;
        let whole = cell.replace([',', '.'], "");
        let fraction = cell.replace(',', ".");
        Some((
            line,
            format!(
                "`{cell}` could be {whole} or {fraction}; save the numbers with nothing between the thousands, and with commas between the cells"
            ),
        ))
    }
}
