//! Euclid's chain for a game of 168E, and who wins at each step.

use super::super::ascii;
use super::super::picture::{faint, heading, plain, width, Ink, Picture, WIDTH};
use super::editorial::{mover_wins, read, residue};

/// A longer chain is shown by its two ends.
const MOST_STEPS: usize = 16;

/// A position that the mover can reach from a >= b, and that is lost for the other player.
pub fn winning_move(a: u64, b: u64) -> Option<(u64, u64)> {
    let remainder = a.checked_rem(b)?;
    // The proof takes 1 or b from k, so b and b^2 are all the powers that are needed.
    let less_square = b.checked_mul(b).and_then(|square| a.checked_sub(square));
    let lefts = [remainder, a - b].into_iter().chain(less_square);
    lefts.map(|left| (left.max(b), left.min(b))).find(|&(a, b)| !mover_wins(a, b))
}

fn reason(a: u64, b: u64) -> String {
    let parity = |number: u64| if number % 2 == 0 { "even" } else { "odd" };
    match (a / b, a % b) {
        (_, r) if !mover_wins(b, r) => "next is lost".to_owned(),
        (k, _) if k <= b => format!("k is {}", parity(k)),
        (k, _) => format!("k mod {} = {}, {}", b + 1, residue(k, b), parity(residue(k, b))),
    }
}

/// Whether a step is won whatever lies below it.
fn is_decisive(&(a, b): &(u64, u64)) -> bool {
    b == 0 || a % b == 0 || residue(a / b, b) % 2 == 0
}

pub fn draw(input: &[u8], chosen: Option<usize>, picture: &mut Picture) {
    let games = read(ascii(input));
    picture.say("Write a = k·b + r. Every game passes through the next row, (b, r). If that is lost, go there.");
    picture.say("If it is won, both avoid it, and the mover wins just when k mod (b + 1) is even.");
    picture.say("That is because a move takes a power of b from k, and modulo b + 1 each of those is 1 or -1.");
    picture.cases("game", games.len(), chosen, |case, picture| {
        let (a, b) = games[case];
        picture.title(format!("Game {}: {a} {b}", case + 1));
        draw_chain(a, b, picture);
        picture.say(match winning_move(a, b) {
            Some((a, b)) => format!("  To win, move to {a} {b}."),
            None if b == 0 => "  The first player faces a zero.".to_owned(),
            None => "  Every move leaves a position that is won for the other player.".to_owned(),
        });
        if mover_wins(a, b) { "First" } else { "Second" }.to_owned()
    });
}

fn draw_chain(a: u64, b: u64, picture: &mut Picture) {
    let chain: Vec<_> =
        std::iter::successors(Some((a, b)), |&(a, b)| Some((b, a.checked_rem(b)?))).collect();
    let decisive = chain.iter().position(is_decisive).unwrap_or(0);
    // A long chain is shown only as far as it matters.
    let end = if chain.len() > MOST_STEPS { decisive + 2 } else { chain.len() };
    let skipped = MOST_STEPS / 2..end.saturating_sub(MOST_STEPS / 2);
    let left_out = |count: usize, why: &str| vec![faint(format!("({count} rows left out{why})"))];

    let mut rows = vec![heading(["a", "b", "k", "r", "mover", "why"])];
    for (step, &(a, b)) in chain.iter().enumerate().take(end) {
        let wins = mover_wins(a, b);
        let mover = (if wins { "wins" } else { "loses" }.to_owned(), Ink::of(wins));
        if !skipped.contains(&step) {
            let [k, r, why] = match a.checked_div(b) {
                Some(k) => [plain(k), plain(a % b), plain(reason(a, b))],
                None => ["-", "-", "faces a zero"].map(plain),
            };
            rows.push(vec![plain(a), plain(b), k, r, mover, why]);
        } else if step == skipped.start {
            rows.push(left_out(skipped.len(), ", where wins and losses take turns"));
        }
    }
    if end < chain.len() {
        rows.push(left_out(chain.len() - end, ": the last row but one is won whatever they hold"));
    }
    if width(&rows) <= WIDTH {
        return picture.table("rrrrll", &rows);
    }
    // Each r is the b of the next row, so that column is the one to spare.
    rows.iter_mut().filter(|row| row.len() > 1).for_each(|row| drop(row.remove(3)));
    picture.table("rrrll", &rows);
}
