//! The editorial's tables for 168D, by the prizes and the bags that are won.

use super::super::ascii;
use super::super::picture::{faint, plain, Cell, Ink, Picture};
use super::editorial::{chance, read, tables, Tables};
use std::ops::Range;

const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 6;

/// The numbers of prizes, or of bags, that share one row or column.
type Band = Range<usize>;

/// At most `most` bands of one width, from 0 to below `count`.
fn bands(count: usize, most: usize) -> Vec<Band> {
    let width = count.div_ceil(most);
    (0..count).step_by(width).map(|start| start..count.min(start + width)).collect()
}

fn label(band: &Band) -> Cell {
    faint(match band.end - 1 {
        last if last == band.start => format!("{last} "),
        last => format!("{}..{last} ", band.start),
    })
}

fn figure(chance: f64) -> Cell {
    // A difference this small is only rounding.
    if chance > 1e-15 {
        plain(format!("{chance:.6} "))
    } else {
        faint("· ")
    }
}

fn marked(chance: f64) -> Cell {
    if chance > 1e-15 {
        (format!("{chance:.6}*"), Ink::Good)
    } else {
        faint("· ")
    }
}

/// The chance of each number of bags and each capacity, up to the last that is too little.
fn capacities(of_capacities: &[Vec<f64>], too_little: usize) -> Vec<Vec<Cell>> {
    let columns = bands(of_capacities.len(), MOST_COLUMNS);
    let titles = [faint("capacity\\bags")].into_iter().chain(columns.iter().map(label));
    let row = |held: Band| {
        let sum = |bags: &Band| {
            of_capacities[bags.clone()].iter().flat_map(|row| &row[held.clone()]).sum()
        };
        [label(&held)].into_iter().chain(columns.iter().map(sum).map(figure)).collect()
    };
    [titles.collect()]
        .into_iter()
        .chain(bands(too_little, MOST_ROWS).into_iter().map(row))
        .collect()
}

/// A table of some chance for each number of prizes and bags, with their own chances beside it.
fn grid(
    Tables { of_prizes, of_bags, .. }: &Tables,
    chance: impl Fn(usize, usize) -> f64,
    cell: fn(f64) -> Cell,
) -> Vec<Vec<Cell>> {
    let columns = bands(of_bags.len(), MOST_COLUMNS);
    let total = |chances: &[f64], band: &Band| figure(chances[band.clone()].iter().sum());
    let titles =
        [faint("prizes\\bags"), faint("chance ")].into_iter().chain(columns.iter().map(label));
    let chances_of_bags = [faint("chance "), faint("")]
        .into_iter()
        .chain(columns.iter().map(|bags| total(of_bags, bags)));
    let row = |prizes: Band| {
        let sum = |bags: &Band| {
            prizes
                .clone()
                .flat_map(|p| bags.clone().map(move |b| (p, b)))
                .map(|(p, b)| chance(p, b))
                .sum()
        };
        [label(&prizes), total(of_prizes, &prizes)]
            .into_iter()
            .chain(columns.iter().map(sum).map(cell))
            .collect()
    };
    [titles.collect(), chances_of_bags.collect()]
        .into_iter()
        .chain(bands(of_prizes.len(), MOST_ROWS).into_iter().map(row))
        .collect()
}

pub fn draw(input: &[u8], _: Option<usize>, picture: &mut Picture) {
    let (l, k, tours) = read(ascii(input));
    let tables = tables(&tours);
    let Tables { of_prizes, of_capacities, of_bags } = &tables;
    let too_little = |prizes: usize, bags: usize| {
        of_prizes[prizes] * of_capacities[bags][..prizes.saturating_sub(k)].iter().sum::<f64>()
    };
    let counted = |prizes, bags| {
        if prizes + bags >= l {
            of_prizes[prizes] * of_bags[bags] - too_little(prizes, bags)
        } else {
            0.0
        }
    };
    let (prizes, bags, alignment) =
        (of_prizes.len() - 1, of_bags.len() - 1, "r".repeat(MOST_COLUMNS + 2));

    picture.title(format!(
        "Prize tours {prizes}, bag tours {bags}, wins needed l = {l}, starting room k = {k}"
    ));
    if prizes >= MOST_ROWS || bags >= MOST_COLUMNS {
        picture.note("Neighbouring cells are added up into one.");
    }
    if prizes > k {
        picture.say(format!(
            "1. The chance to win so many bags, which hold so much in all. From {} on, every prize fits.",
            prizes - k
        ));
        picture.table(&alignment, &capacities(of_capacities, prizes - k));
    } else {
        picture.say(
            "1. Every prize fits in the starting room, so the bags' capacity does not matter.",
        );
    }
    picture.say("2. The chance of so many prizes and bags, with too little room. It is the chance of the prizes,");
    picture
        .say("   times the sum of the bags' column above, over the capacities below prizes - k.");
    picture.table(&alignment, &grid(&tables, too_little, figure));
    picture.say(format!(
        "3. What counts, marked *, where prizes + bags ≥ {l}: the two chances multiplied, less table 2."
    ));
    picture.table(&alignment, &grid(&tables, counted, marked));
    picture.title(format!("Answer, the sum of the marked cells: {:.12}", chance(l, k, &tables)));
}
