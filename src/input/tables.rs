//! Grids, matrices and lists that count from 1, each in one call.

use super::{quote, Input, Readable};
use crate::Result;

impl Input<'_> {
    /// `rows` words of `columns` characters each. A row of another length is an error.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"#.\n..\n.\n"[..]);
    /// assert_eq!(input.grid(2, 2).unwrap(), [['#', '.'], ['.', '.']]);
    /// let error = input.grid(1, 2).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 3: expected a row of 2 characters, found ".""#);
    /// ```
    pub fn grid(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<char>>> {
        self.repeat(rows, |input| {
            let is_there = columns > 0 && !input.at_end()?;
            let row: Vec<char> = if is_there { input.read()? } else { Vec::new() };
            if row.len() == columns {
                return Ok(row);
            }
            let found = quote(row.iter().collect::<String>().as_bytes());
            Err(input.buffer().refuse(&format_args!("a row of {columns} characters"), &found))
        })
    }

    /// `rows` lists of `columns` values each. As everywhere, line ends are only white space.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"1 2 3\n4 5 6"[..]);
    /// assert_eq!(input.matrix::<u8>(2, 3).unwrap(), [[1, 2, 3], [4, 5, 6]]);
    /// ```
    pub fn matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        self.repeat(rows, |input| input.vec(columns))
    }

    /// `count` numbers from 1 to `most`, each less one.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"3 1 2"[..]);
    /// assert_eq!(input.indices(3, 3).unwrap(), [2, 0, 1]);
    /// ```
    pub fn indices(&mut self, count: usize, most: usize) -> Result<Vec<usize>> {
        self.repeat(count, |input| input.index(most))
    }

    /// `count` pairs of numbers from 1 to `vertices`, each less one.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"1 2\n3 1"[..]);
    /// assert_eq!(input.edges(2, 3).unwrap(), [(0, 1), (2, 0)]);
    /// ```
    pub fn edges(&mut self, count: usize, vertices: usize) -> Result<Vec<(usize, usize)>> {
        self.repeat(count, |input| Ok((input.index(vertices)?, input.index(vertices)?)))
    }

    /// The same, with a weight after each pair.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"1 2 -5"[..]);
    /// assert_eq!(input.weighted_edges::<i64>(1, 2).unwrap(), [(0, 1, -5)]);
    /// ```
    pub fn weighted_edges<T: Readable>(
        &mut self,
        count: usize,
        vertices: usize,
    ) -> Result<Vec<(usize, usize, T)>> {
        self.repeat(count, |input| {
            Ok((input.index(vertices)?, input.index(vertices)?, input.read()?))
        })
    }
}
