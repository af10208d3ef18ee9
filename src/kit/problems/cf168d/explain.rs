//! The chances of 168D, by wins and by spare room.

use super::super::ascii;
use super::super::picture::{faint, plain, Cell, Ink, Picture};
use super::editorial::{chance, read, tables, Tables, MOST_PRIZES};
use std::ops::Range;

const MOST_ROWS: usize = 24;
const MOST_COLUMNS: usize = 7;

/// A stretch of wins, or of spare room, that has one row or column.
type Band = Range<i64>;

/// Entry `[wins][room + MOST_PRIZES]` is the chance to end so. The editorial does not follow a
/// large capacity, so all the room from `plenty` on counts as `plenty`.
fn chances(Tables { dp1, dp2, dp3 }: &Tables, k: usize, plenty: usize) -> Vec<Vec<f64>> {
    let last = MOST_PRIZES + plenty;
    let mut chances = vec![vec![0.0; last + 1]; dp1.len() + dp3.len() - 1];
    for prizes in 0..dp1.len() {
        for bags in 0..dp3.len() {
            let (row, mut followed) = (&mut chances[prizes + bags], 0.0);
            for (capacity, &exactly) in dp2[bags].iter().enumerate() {
                row[(MOST_PRIZES + k + capacity - prizes).min(last)] += dp1[prizes] * exactly;
                followed += exactly;
            }
            // A difference this small is only rounding.
            if dp3[bags] - followed > 1e-12 * dp3[bags] {
                row[last] += dp1[prizes] * (dp3[bags] - followed);
            }
        }
    }
    chances
}

/// Single values around `edge`, with all beyond them lumped at each end. No band straddles `edge`.
fn bands(all: Band, edge: i64, most: usize) -> Vec<Band> {
    let most = most as i64;
    let start = (edge - most / 2).min(all.end - most).max(all.start);
    let mut cuts: Vec<_> = (start + 1..(start + most).min(all.end)).collect();
    cuts.insert(0, all.start);
    cuts.push(all.end);
    cuts.windows(2).map(|two| two[0]..two[1]).collect()
}

fn label(band: &Band, is_open: bool) -> String {
    match band.end - 1 {
        _ if is_open => format!("≥ {}", band.start),
        last if last == band.start => last.to_string(),
        last => format!("{}..{last}", band.start),
    }
}

/// The spare room for a place in a row of `chances`.
fn room_at(place: usize) -> i64 {
    place as i64 - MOST_PRIZES as i64
}

fn table_row(chances: &[Vec<f64>], wins: &Band, columns: &[Band], wins_needed: usize) -> Vec<Cell> {
    let (mut row, mut counted) = (vec![faint(label(wins, false))], 0.0);
    let lines = &chances[wins.start as usize..wins.end as usize];
    for room in columns {
        let cells = lines.iter().flat_map(|line| line.iter().enumerate());
        let in_band = cells.filter(|&(place, _)| room.contains(&room_at(place)));
        let sum: f64 = in_band.map(|(_, chance)| chance).sum();
        let counts = wins.start >= wins_needed as i64 && room.start >= 0;
        counted += if counts { sum } else { 0.0 };
        row.push(match (sum > 0.0, counts) {
            (false, _) => faint("· "),
            (true, false) => plain(format!("{sum:.6} ")),
            (true, true) => (format!("{sum:.6}*"), Ink::Good),
        });
    }
    row.push(if counted > 0.0 { (format!("{counted:.6}"), Ink::Good) } else { faint("·") });
    row
}

pub fn draw(input: &[u8], _: Option<usize>, picture: &mut Picture) {
    let (l, k, tours) = read(ascii(input));
    let tables = tables(&tours);
    let (prizes, bags) = (tables.dp1.len() - 1, tables.dp3.len() - 1);
    let plenty = MOST_PRIZES + 1 + k - prizes;
    let chances = chances(&tables, k, plenty);
    let occurs = |place: &usize| chances.iter().any(|row| row[*place] > 0.0);
    let rooms: Vec<_> = (0..chances[0].len()).filter(occurs).map(room_at).collect();
    let columns = bands(rooms[0]..rooms[rooms.len() - 1] + 1, 0, MOST_COLUMNS);
    let rows = bands(0..chances.len() as i64, l as i64, MOST_ROWS);

    picture.title(format!(
        "Prize tours {prizes}, bag tours {bags}, wins needed l = {l}, starting room k = {k}"
    ));
    picture.say(
        "Spare room is k, plus what the bags that are won can hold, less the prizes that are won.",
    );
    picture.say(format!("Each cell is the chance to end so. It counts, marked *, with wins ≥ {l} and spare room ≥ 0."));
    if rows.iter().chain(&columns).any(|band| band.end - band.start > 1) {
        picture.note("Far from those two limits, cells are added up into one.");
    }
    let mut titles = vec![faint("wins\\room")];
    titles.extend(columns.iter().map(|band| faint(label(band, band.end > plenty as i64) + " ")));
    titles.push(faint("counted"));
    let mut table = vec![titles];
    table.extend(rows.iter().map(|wins| table_row(&chances, wins, &columns, l)));
    picture.table(&"r".repeat(MOST_COLUMNS + 2), &table);
    picture.title(format!("Answer, the sum of the marked cells: {:.12}", chance(l, k, &tables)));
}
