//! The editorial's tables for 168D, by the prizes and the bags that are won.

use super::super::ascii;
use super::super::picture::{faint, plain, Cell, Ink, Picture};
use super::editorial::{chance, read, tables, Tables};
use std::ops::Range;

const MOST_ROWS: usize = 16;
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

/// A table of the chance to win so many prizes and bags and something more, with dp1 and dp3 beside it.
fn grid(
    Tables { dp1, dp3, .. }: &Tables,
    chance: impl Fn(usize, usize) -> f64,
    cell: fn(f64) -> Cell,
) -> Vec<Vec<Cell>> {
    let columns = bands(dp3.len(), MOST_COLUMNS);
    let total = |chances: &[f64], band: &Band| figure(chances[band.clone()].iter().sum());
    let titles =
        [faint("prizes\\bags"), faint("dp1 ")].into_iter().chain(columns.iter().map(label));
    let of_bags =
        [faint("dp3 "), faint("")].into_iter().chain(columns.iter().map(|bags| total(dp3, bags)));
    let row = |prizes: Band| {
        let sum = |bags: &Band| {
            prizes
                .clone()
                .flat_map(|p| bags.clone().map(move |b| (p, b)))
                .map(|(p, b)| chance(p, b))
                .sum()
        };
        [label(&prizes), total(dp1, &prizes)]
            .into_iter()
            .chain(columns.iter().map(sum).map(cell))
            .collect()
    };
    [titles.collect(), of_bags.collect()]
        .into_iter()
        .chain(bands(dp1.len(), MOST_ROWS).into_iter().map(row))
        .collect()
}

pub fn draw(input: &[u8], _: Option<usize>, picture: &mut Picture) {
    let (l, k, tours) = read(ascii(input));
    let tables = tables(&tours);
    let Tables { dp1, dp2, dp3 } = &tables;
    let too_little = |prizes: usize, bags: usize| {
        dp1[prizes] * dp2[bags][..prizes.saturating_sub(k)].iter().sum::<f64>()
    };
    let counted = |prizes, bags| {
        if prizes + bags >= l {
            dp1[prizes] * dp3[bags] - too_little(prizes, bags)
        } else {
            0.0
        }
    };
    let (prizes, bags, alignment) = (dp1.len() - 1, dp3.len() - 1, "r".repeat(MOST_COLUMNS + 2));

    picture.title(format!(
        "Prize tours {prizes}, bag tours {bags}, wins needed l = {l}, starting room k = {k}"
    ));
    picture
        .say("dp1 is the chance to win so many prizes, and dp3 is the chance to win so many bags.");
    if dp1.len() > MOST_ROWS || dp3.len() > MOST_COLUMNS {
        picture.note("Neighbouring cells are added up into one.");
    }
    picture.say(
        "Too little room: dp1 times the part of dp2 in which the bags hold less than prizes - k.",
    );
    picture.table(&alignment, &grid(&tables, too_little, figure));
    picture.say(format!(
        "What counts, marked *, where prizes + bags ≥ {l}: dp1 times dp3, less the cell above."
    ));
    picture.table(&alignment, &grid(&tables, counted, marked));
    picture.title(format!("Answer, the sum of the marked cells: {:.12}", chance(l, k, &tables)));
}
