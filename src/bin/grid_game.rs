//! g

use wizards::input::bit_rows::{self, Alphabet};
use wizards::simd::Simd;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Nowcoder 2022 Multi-University Training 6, M: Z-Game on grid
Input:  T, the number of grids (1 to 10^6). For each, N M (1 to 20000), then N rows
        of M characters from '.AB'.
Output: a line for each grid, with yes or no three times: can Alice force a win, a
        draw, a loss?";

const CELLS: Alphabet = Alphabet { blank: b'.', letters: [b'A', b'B'] };
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

type Lanes = [u64; 4];

#[inline(always)]
fn forcible(
    letters: &[[u64; 2]],
    height: usize,
    width: usize,
    below: &mut Vec<Lanes>,
) -> [bool; 3] {
    let words = letters.len() / height;
    let mut alice = if (height + width) % 2 == 0 { EVEN_BITS } else { !EVEN_BITS };
    below.clear();
    below.resize(words, [!alice; 4]);
    below[0] = below[0].map(|w| w & !1);
    below[0][2] |= 1;
    let mut beyond = [0, 0, 1, 0];
    for row in letters.chunks_exact(words).rev() {
        let mut carry = beyond;
        for (forced, &[a, b]) in below.iter_mut().zip(row) {
            let (goal, open) = ([a, b, 0, 0], !(a | b));
            for lane in 0..4 {
                let generate = goal[lane] | open & alice & forced[lane];
                let pass = goal[lane] | open & (alice | forced[lane]);
                let sum = generate.wrapping_add(pass).wrapping_add(carry[lane]);
                forced[lane] = generate | pass & !sum;
                carry[lane] = forced[lane] >> 63;
            }
        }
        alice = !alice;
        beyond = [!alice & 1; 4];
    }
    let [win, loss, draw, _] = below[words - 1].map(|word| word >> ((width - 1) % 64) & 1 == 1);
    [win, draw, loss]
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (mut letters, mut below) = (Vec::new(), Vec::new());
    for _ in 0..input.int_in("number of grids T", 1..=1_000_000)? {
        let height = input.int_in("height N", 1..=20_000)?;
        let width = input.int_in("width M", 1..=20_000)?;
        letters.clear();
        let answers = Simd::best().run(
            #[inline(always)]
            |simd| {
                for _ in 0..height {
                    bit_rows::read_row(input, simd, CELLS, width, &mut letters)?;
                }
                Ok(forcible(&letters, height, width, &mut below))
            },
        )?;
        for (&forced, separator) in answers.iter().zip([" ", " ", "\n"]) {
            output.text(if forced { "yes" } else { "no" })?;
            output.text(separator)?;
        }
    }
    Ok(())
}

fn main() {
    wizards::run("grid_game", FORMAT, solve)
}
