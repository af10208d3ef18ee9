//! Text for a person to look at: aligned, in colour if it is wanted, and as clear without.

/// A picture has at most this many lines and columns.
const HEIGHT: usize = 80;
pub const WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
}

impl Ink {
    pub fn of(is_good: bool) -> Self {
        if is_good {
            Self::Good
        } else {
            Self::Bad
        }
    }

    /// `text` between the escapes that a terminal takes.
    pub fn on(self, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Strong => format!("\x1b[1m{text}\x1b[0m"),
            Self::Faint => format!("\x1b[2m{text}\x1b[0m"),
            Self::Good => format!("\x1b[1;32m{text}\x1b[0m"),
            Self::Bad => format!("\x1b[1;31m{text}\x1b[0m"),
        }
    }
}

pub type Cell = (String, Ink);

pub fn plain(text: impl ToString) -> Cell {
    (text.to_string(), Ink::Plain)
}

pub fn faint(text: impl ToString) -> Cell {
    (text.to_string(), Ink::Faint)
}

/// The number of a row, from 1, which stands out if `--case` has chosen it.
pub fn row_number(place: usize, chosen: Option<usize>) -> Cell {
    ((place + 1).to_string(), if chosen == Some(place) { Ink::Strong } else { Ink::Plain })
}

pub fn heading<const N: usize>(titles: [&str; N]) -> Vec<Cell> {
    titles.map(faint).into()
}

/// The width of each column of a table. A row of one cell is a remark, and takes no part in that.
fn column_widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    let width_of = |column: usize| {
        let cells = rows.iter().filter(|row| row.len() > 1).filter_map(|row| row.get(column));
        cells.map(|(text, _)| text.chars().count()).max().unwrap_or(0)
    };
    (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width_of).collect()
}

/// How many columns of text a table takes.
pub fn width(rows: &[Vec<Cell>]) -> usize {
    column_widths(rows).iter().map(|width| 2 + width).sum()
}

pub struct Picture {
    pub lines: Vec<String>,
    in_colour: bool,
}

impl Picture {
    pub fn new(in_colour: bool) -> Self {
        Self { lines: Vec::new(), in_colour }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.lines.push(text.to_string());
    }

    pub fn cells(&mut self, cells: &[Cell]) {
        let painted = cells
            .iter()
            .map(|(text, ink)| if self.in_colour { ink.on(text) } else { text.clone() });
        self.lines.push(painted.collect::<String>().trim_end().to_owned());
    }

    pub fn title(&mut self, text: String) {
        self.cells(&[(text, Ink::Strong)]);
    }

    pub fn note(&mut self, text: impl ToString) {
        self.cells(&[faint(text)]);
    }

    /// Columns, each aligned as its letter in `alignments` says: `l` or `r`.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<Cell>]) {
        let widths = column_widths(rows);
        for row in rows {
            let mut padded = Vec::new();
            for (column, ((text, ink), side)) in row.iter().zip(alignments.chars()).enumerate() {
                let (width, is_last) = (widths[column], column + 1 == row.len());
                let text = match side {
                    _ if row.len() == 1 => format!("  {text}"),
                    'l' if is_last => format!("  {text}"),
                    'l' => format!("  {text:<width$}"),
                    _ => format!("  {text:>width$}"),
                };
                padded.push((text, *ink));
            }
            self.cells(&padded);
        }
    }

    /// Draws the `chosen` case, or else as many of the first few as fit. `draw` returns an answer.
    pub fn cases(
        &mut self,
        noun: &str,
        count: usize,
        chosen: Option<usize>,
        draw: impl Fn(usize, &mut Self) -> String,
    ) {
        const MOST_CASES: usize = 4;
        let first = chosen.unwrap_or(0);
        let mut shown = 0;
        for case in (first..count).take(if chosen.is_some() { 1 } else { MOST_CASES }) {
            let mut part = Self::new(self.in_colour);
            let answer = draw(case, &mut part);
            part.title(format!("Answer: {answer}"));
            if shown > 0 && self.lines.len() + part.lines.len() + 4 > HEIGHT {
                break;
            }
            self.lines.extend((shown > 0).then(String::new));
            self.lines.extend(part.lines);
            shown += 1;
        }
        if shown < count {
            let note = format!("This shows {shown} of {count} {noun}s. --case N shows any other.");
            let mut rest = std::mem::take(&mut self.lines);
            self.note(note);
            self.lines.append(&mut rest);
        }
    }

    /// For an input whose rows are its cases: the first `most`, or those up to the `chosen` one
    /// and a little beyond. It says what that leaves out.
    pub fn window(
        &mut self,
        noun: &str,
        count: usize,
        chosen: Option<usize>,
        most: usize,
    ) -> std::ops::Range<usize> {
        let end = chosen.map_or(most, |chosen| (chosen + 3).max(most)).min(count);
        let start = end.saturating_sub(most);
        if end - start < count {
            let first = start + 1;
            self.note(format!(
                "This shows {noun} {first} to {end} of {count}. --case N shows any other."
            ));
        }
        start..end
    }
}
