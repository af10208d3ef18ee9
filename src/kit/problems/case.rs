//! One form for the inputs of all problems, so that one shrinker can work on them.

use std::fmt::Write;

/// A rectangle of ASCII characters, row by row.
pub type Sheet = Vec<Vec<u8>>;

/// An input without its counts, which follow from the lengths here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// The numbers that stand alone.
    pub scalars: Vec<i64>,
    /// Lists of equal length. Item i of the input has entry i of each.
    pub columns: Vec<Vec<i64>>,
    pub sheets: Vec<Sheet>,
}

impl Case {
    /// A case whose items are pairs.
    pub fn of_pairs(scalars: &[i64], pairs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let (firsts, seconds) = pairs.into_iter().unzip();
        Self { scalars: scalars.to_vec(), columns: vec![firsts, seconds], ..Self::default() }
    }

    pub fn of_sheets(sheets: Vec<Sheet>) -> Self {
        Self { sheets, ..Self::default() }
    }

    pub fn items(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    pub fn pairs(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        self.columns[0].iter().copied().zip(self.columns[1].iter().copied())
    }

    /// A line with the number of items, and then the scalars.
    pub fn header(&self) -> String {
        line(&[&[self.items() as i64], &self.scalars[..]].concat())
    }

    /// The header, and then each pair on a line.
    pub fn header_and_pairs(&self) -> String {
        self.pairs().fold(self.header(), |mut text, (first, second)| {
            let _ = writeln!(text, "{first} {second}");
            text
        })
    }
}

/// The numbers on one line.
pub fn line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}
