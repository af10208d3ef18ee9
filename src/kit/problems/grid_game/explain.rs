//! A grid beside the three tables of what Alice can force, with the moves that prove them.

use super::super::ascii;
use super::super::picture::{faint, Cell, Ink, Picture};
use super::editorial::{alice_moves, answer, read, table, Grid, OUTCOMES};
use std::collections::HashMap;
use std::ops::Range;

const MOST_ROWS: usize = 24;
const MOST_COLUMNS: usize = 11;
/// The width of each of the four panels.
const PANEL: usize = 2 * MOST_COLUMNS + 1;
const NAMES: [&str; 3] = ["win", "draw", "loss"];

type Place = (usize, usize);

/// How one outcome is forced by Alice, or prevented by Bob.
pub struct Strategy {
    pub can_force: Vec<Vec<bool>>,
    /// For each cell that the piece can reach, the move that the strategy makes there, if any.
    pub reached: HashMap<Place, Option<Place>>,
}

pub fn strategy(grid: &Grid, outcome: u8) -> Strategy {
    let can_force = table(grid, outcome);
    let alice_succeeds = can_force[0][0];
    let (mut reached, mut waiting) = (HashMap::new(), vec![(0, 0)]);
    while let Some((i, j)) = waiting.pop() {
        if reached.contains_key(&(i, j)) {
            continue;
        }
        let is_own_turn = alice_moves(i, j) == alice_succeeds;
        let chosen =
            moves(grid, i, j).find(|&(i, j)| is_own_turn && can_force[i][j] == alice_succeeds);
        reached.insert((i, j), chosen);
        waiting
            .extend(moves(grid, i, j).filter(|&next| chosen.is_none_or(|chosen| chosen == next)));
    }
    Strategy { can_force, reached }
}

impl Strategy {
    fn mark(&self, grid: &Grid, (i, j): Place) -> Cell {
        let ink = Ink::of(self.can_force[0][0]);
        let (mark, ink) = match self.reached.get(&(i, j)) {
            Some(&Some((row, _))) => (if row > i { '↓' } else { '→' }, ink),
            Some(None) if moves(grid, i, j).next().is_some() => ('+', ink),
            Some(None) => (if grid[i][j] == b'.' { '=' } else { grid[i][j].into() }, ink),
            None => (if self.can_force[i][j] { '1' } else { '0' }, Ink::Faint),
        };
        (format!("{mark} "), ink)
    }

    /// The last cell on one game that the strategy allows, where the other player goes down first.
    fn one_end(&self, grid: &Grid) -> Place {
        let next = |&(i, j): &Place| self.reached[&(i, j)].or_else(|| moves(grid, i, j).next());
        std::iter::successors(Some((0, 0)), next).last().unwrap_or((0, 0))
    }
}

pub fn draw(input: &[u8], chosen: Option<usize>, picture: &mut Picture) {
    let grids = read(ascii(input));
    picture.note(
        "In the grid, Alice moves from each . and Bob from each : and a letter stops the game.",
    );
    picture.note("A table has 1 where Alice can force its outcome, and 0 where she cannot. Drawn over it is the");
    picture.note("strategy: ↓ → its moves, + where the other player chooses, and A, B or = (a draw) where it ends.");
    picture.cases("grid", grids.len(), chosen, |case, picture| {
        let grid = &grids[case];
        picture.title(format!("Grid {}: {} × {}", case + 1, grid.len(), grid[0].len()));
        draw_grid(grid, picture);
        answer(grid)
    });
}

fn draw_grid(grid: &Grid, picture: &mut Picture) {
    let strategies = OUTCOMES.map(|outcome| strategy(grid, outcome));
    let (height, width) = (grid.len(), grid[0].len());
    let mut titles = vec![faint(format!("  {:PANEL$}", "grid"))];
    for (name, strategy) in NAMES.iter().zip(&strategies) {
        let is_forced = strategy.can_force[0][0];
        let title = format!("{name}: {}", if is_forced { "yes" } else { "no" });
        titles.push((format!("{title:PANEL$}"), Ink::of(is_forced)));
    }
    picture.cells(&titles);

    let (shown_rows, shown_columns) = (height.min(MOST_ROWS), width.min(MOST_COLUMNS));
    draw_part(grid, &strategies, (0..shown_rows, 0..shown_columns), picture);
    if (shown_rows, shown_columns) != (height, width) {
        picture.note(format!("  That is rows 1 to {shown_rows} and columns 1 to {shown_columns}."));
    }
    // The rest of a large grid matters where a game ends.
    let ends = strategies.iter().map(|strategy| strategy.one_end(grid));
    let (row, column) = ends.max_by_key(|(i, j)| i + j).unwrap_or((0, 0));
    if row >= shown_rows || column >= shown_columns {
        let up_to = |last: usize, most: usize| (last + 1).saturating_sub(most)..last + 1;
        let (rows, columns) = (up_to(row, MOST_ROWS / 2), up_to(column, MOST_COLUMNS));
        let [down, across] =
            [&rows, &columns].map(|part| format!("{} to {}", part.start + 1, part.end));
        picture.note(format!("  A game can end in rows {down} and columns {across}:"));
        draw_part(grid, &strategies, (rows, columns), picture);
    }
    for ((name, strategy), outcome) in NAMES.iter().zip(&strategies).zip(OUTCOMES) {
        picture.say(format!("  {}", summary(grid, name, strategy, outcome)));
    }
}

fn draw_part(
    grid: &Grid,
    strategies: &[Strategy],
    (rows, columns): (Range<usize>, Range<usize>),
    picture: &mut Picture,
) {
    let gap = (" ".repeat(PANEL - 2 * columns.len()), Ink::Plain);
    for i in rows {
        let cell = |j: usize| match grid[i][j] {
            b'.' => (if alice_moves(i, j) { ". " } else { ": " }.to_owned(), Ink::Plain),
            letter => (format!("{} ", char::from(letter)), Ink::Strong),
        };
        let mut line = vec![("  ".to_owned(), Ink::Plain)];
        line.extend(columns.clone().map(cell));
        for strategy in strategies {
            line.push(gap.clone());
            line.extend(columns.clone().map(|j| strategy.mark(grid, (i, j))));
        }
        picture.cells(&line);
    }
}

fn summary(grid: &Grid, name: &str, strategy: &Strategy, outcome: u8) -> String {
    let is_last = |&&(i, j): &&Place| moves(grid, i, j).next().is_none();
    let stops_on =
        |end: &u8| strategy.reached.keys().filter(is_last).any(|&(i, j)| grid[i][j] == *end);
    let ends = OUTCOMES.iter().zip(["on A", "in a draw", "on B"]).filter(|(end, _)| stops_on(end));
    let ends = ends.map(|(_, words)| words).collect::<Vec<_>>().join(" or ");
    let has_arrows = strategy.reached.values().any(Option::is_some);
    let how = |player: &str| {
        if has_arrows {
            format!(" if {player} follows the arrows,")
        } else {
            String::new()
        }
    };
    match stops_on(&outcome) {
        true => format!("Alice forces a {name}:{} every game ends {ends}.", how("she")),
        false => format!("Bob prevents a {name}:{} every game ends {ends}.", how("he")),
    }
}

/// Where the piece can go from row i and column j. The game stops where there is no move.
fn moves(grid: &Grid, i: usize, j: usize) -> impl Iterator<Item = (usize, usize)> {
    let goes_on = grid[i][j] == b'.';
    let down = if goes_on && i + 1 < grid.len() { Some((i + 1, j)) } else { None };
    let right = if goes_on && j + 1 < grid[0].len() { Some((i, j + 1)) } else { None };
    down.into_iter().chain(right)
}
