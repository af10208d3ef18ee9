//! Text for a person to look at: aligned, in colour if it is wanted, and as clear without.

/// A picture has at most this many lines, of at most 100 columns.
const HEIGHT: usize = 80;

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

pub fn heading<const N: usize>(titles: [&str; N]) -> Vec<Cell> {
    titles.map(|title| (title.to_owned(), Ink::Faint)).into()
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
        self.cells(&[(text.to_string(), Ink::Faint)]);
    }

    /// Columns, each aligned as its letter in `alignments` says: `l` or `r`. A row of one cell is
    /// a remark, and takes no part in that.
    pub fn table(&mut self, alignments: &str, rows: &[Vec<Cell>]) {
        let full_rows = || rows.iter().filter(|row| row.len() > 1);
        let width = |column: usize| {
            full_rows()
                .filter_map(|row| row.get(column))
                .map(|(text, _)| text.chars().count())
                .max()
        };
        for row in rows {
            let padded = row.iter().zip(alignments.chars()).enumerate().map(
                |(column, ((text, ink), side))| {
                    let is_last = column + 1 == row.len();
                    let width = if row.len() == 1 || (is_last && side == 'l') {
                        0
                    } else {
                        width(column).unwrap_or(0)
                    };
                    (
                        if side == 'l' {
                            format!("  {text:<width$}")
                        } else {
                            format!("  {text:>width$}")
                        },
                        *ink,
                    )
                },
            );
            self.cells(&padded.collect::<Vec<_>>());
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
            self.note(format!(
                "This shows {noun} {} to {end} of {count}. --case N shows any other.",
                start + 1
            ));
        }
        start..end
    }
}
