//! Codeforces 168B, Wizards and Minimal Spell: <https://codeforces.com/problemset/problem/168/B>
//!
//! A line is *amplifying* when its first character other than a space is `#`. Print such lines
//! as they are. Print each run of other lines as one line, without its spaces.
//!
//! **Editorial** (`src/kit/problems/cf168b/editorial.rs`). Go line by line, with a flag for
//! "a joined line is still open". The published text is wrong twice. It looks only at a line's
//! first character, so it misses ` #x`. And it has the flag the wrong way round: taken
//! literally, it turns the two lines `a b` and `#x` into `ab#x` and an empty line.
//!
//! **Example.** The answer is the input with some bytes deleted. With `$` for a line end:
//!
//! ```text
//! text     a b$c$  # d$e $
//! heads    ........1......   each `#` that makes its line amplifying
//! bodies   ........1111...   from a head forward to its line end
//! indents  .....111.......   from a head back over spaces, and the line end before them
//! kept     1.1.11111111100   these, and every byte that is neither space nor line end
//! ```
//!
//! That leaves `abc$  # d$e`, and the end of the input closes the open line.
//!
//! **This solver** computes each of those rows as a 64-bit mask, for 64 bytes at once.
//!
//! - Heads: add 1 at each line start to the mask of spaces. The carry runs through the indent
//!   and stops on the first other byte. It is a head if that byte is `#`.
//! - Bodies: subtract the heads from the mask of line ends. Each borrow flips every bit from
//!   the head up to the next line end. A line has at most one head, so borrows never meet.
//! - Indents: no carry runs backwards, so the heads spread in six doubling steps.
//!
//! The carry and the borrow pass on to the next block. An indent that is cut by a block's end
//! is deleted for now and counted, and is written after all if a head follows. So the time is
//! O(bytes / 64) steps whatever the lines' lengths, and the memory is constant.

use wizards::input::blocks;
use wizards::output::bulk;
use wizards::simd::Simd;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168B, Wizards and Minimal Spell
Input:  any lines of text.
Output: each line whose first non-space is '#' unchanged, and each run of other
        lines as one line without spaces.";

/// The bytes of one block, by kind. A position in none of the masks holds no byte.
struct Masks {
    spaces: u64,
    line_ends: u64,
    hashes: u64,
    /// All that is neither space nor line end, hashes included.
    visible: u64,
}

/// What to write for one block: deleted bytes that proved to be needed, then the marked bytes.
struct Edit {
    restored: Option<Indent>,
    keep: u64,
}

/// The deleted bytes that end the text so far, and come back if the next byte is `#`.
#[derive(Clone, Copy, Default)]
struct Indent {
    line_end: bool,
    spaces: u64,
}

/// What one block must know of those before it.
struct Spell {
    /// The current line has nothing but spaces so far.
    indent: Option<Indent>,
    /// The current line is amplifying.
    in_body: bool,
}

impl Spell {
    #[inline(always)]
    fn edit(&mut self, Masks { spaces, line_ends, hashes, visible }: Masks) -> Edit {
        let blanks = !(visible | line_ends);
        let starts = line_ends << 1 | u64::from(self.indent.is_some());
        let (firsts, carry) = blanks.overflowing_add(starts);
        let heads = firsts & hashes;

        let (flipped, borrow) = line_ends.overflowing_sub(heads | u64::from(self.in_body));
        let bodies = flipped ^ line_ends;
        self.in_body = borrow;

        let indents = spread_down(heads, blanks);
        let restored = self.indent.filter(|_| indents & 1 == 1);
        let keep = visible | (bodies | indents) & spaces | (bodies | indents >> 1) & line_ends;

        let earlier = self.indent.unwrap_or_default();
        let last_end = 63 - (line_ends | 1).leading_zeros();
        let indent = if line_ends == 0 {
            Indent { spaces: earlier.spaces + u64::from(spaces.count_ones()), ..earlier }
        } else {
            let spaces = u64::from((spaces >> last_end).count_ones());
            Indent { line_end: bodies >> last_end & 1 == 0, spaces }
        };
        self.indent = Some(indent).filter(|_| carry | (line_ends >> 63 == 1));
        Edit { restored, keep }
    }

    /// Whether the output's last line still lacks its end, if the text ends here.
    fn is_open(&self) -> bool {
        self.indent.map_or(true, |indent| indent.line_end || indent.spaces > 0)
    }
}

/// Extends each seed to the run of `through` bits just below it.
#[inline(always)]
fn spread_down(mut seeds: u64, mut through: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> distance & through;
        through &= through >> distance;
    }
    seeds
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // The judge compares bytes, on Windows, with answers whose lines end in CRLF.
    output.set_crlf(cfg!(windows));
    let mut spell = Spell { indent: Some(Indent::default()), in_body: false };
    Simd::best().run(
        #[inline(always)]
        |simd| {
            blocks::for_each(
                input,
                simd,
                #[inline(always)]
                |block, present| {
                    let spaces = present & simd.equal(block, b' ');
                    let line_ends = present & simd.equal(block, b'\n');
                    let hashes = present & simd.equal(block, b'#');
                    let visible = present & !(spaces | line_ends);
                    let edit = spell.edit(Masks { spaces, line_ends, hashes, visible });
                    if let Some(indent) = edit.restored {
                        output.text(if indent.line_end { "\n" } else { "" })?;
                        (0..indent.spaces).try_for_each(|_| output.text(" "))?;
                    }
                    bulk::kept_bytes(output, simd, block, edit.keep)
                },
            )
        },
    )?;
    output.text(if spell.is_open() { "\n" } else { "" })
}

fn main() {
    wizards::run("cf168b", FORMAT, solve)
}
