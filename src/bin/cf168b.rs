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
//! indents  ......111......   from a head back over its spaces
//! kept     1.1.111111111..   those, the line end before an indent, and every visible byte
//! ```
//!
//! That leaves `abc$  # d$e`, and the end of the input closes the open line.
//!
//! **This solver** computes each of those rows as a 64-bit mask, for 64 bytes at once. Byte i is
//! bit i, so carries and borrows run forward through the text.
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

use wizards::kernels::spell_blocks::{self, write_kept, write_repeated, Text};
use wizards::simd::{masks::equal, Simd};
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

/// What was deleted before a line's first visible byte, and comes back if that byte is `#`.
#[derive(Clone, Copy, Default)]
struct Indent {
    line_end: bool,
    spaces: u64,
}

/// What one block must know of the line in which it starts.
struct Spell {
    in_indent: bool,
    in_body: bool,
    indent: Indent,
}

impl Spell {
    /// The indent that earlier blocks deleted too soon, if any, and the bytes to keep of this one.
    #[inline(always)]
    fn edit(&mut self, masks: Masks) -> (Option<Indent>, u64) {
        let Masks { spaces, line_ends, hashes, visible } = masks;
        // Spaces, and positions with no byte, which must not stop a carry either.
        let blanks = !(visible | line_ends);
        let line_starts = (line_ends << 1) | u64::from(self.in_indent);
        let (firsts, carry) = blanks.overflowing_add(line_starts);
        let heads = firsts & hashes;
        let (flipped, borrow) = line_ends.overflowing_sub(heads | u64::from(self.in_body));
        let bodies = flipped ^ line_ends;
        let indents = spread_down(heads, blanks);

        let before_indents = indents >> 1;
        let kept_spaces = spaces & (bodies | indents);
        let kept_line_ends = line_ends & (bodies | before_indents);
        let keep = visible | kept_spaces | kept_line_ends;
        let starts_in_kept_indent = self.in_indent & has_bit(indents, 0);
        let restored = starts_in_kept_indent.then_some(self.indent);

        // Note what the next block needs to know of this one's last line.
        self.in_indent = carry | has_bit(line_ends, 63);
        self.in_body = borrow;
        let last_end = 63 - (line_ends | 1).leading_zeros();
        if line_ends != 0 {
            self.indent = Indent { line_end: !has_bit(keep, last_end), spaces: 0 };
        }
        self.indent.spaces += u64::from((spaces >> last_end).count_ones());
        (restored, keep)
    }

    /// Whether the output's last line still lacks its end, if the text ends here.
    fn is_open(&self) -> bool {
        !self.in_indent || self.indent.line_end || self.indent.spaces > 0
    }
}

#[inline(always)]
fn has_bit(mask: u64, place: u32) -> bool {
    (mask >> place) & 1 == 1
}

/// Extends each seed to the run of `through` bits just below it.
#[inline(always)]
fn spread_down(mut seeds: u64, mut through: u64) -> u64 {
    for distance in [1, 2, 4, 8, 16, 32] {
        seeds |= (seeds >> distance) & through;
        through &= through >> distance;
    }
    seeds
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    // The judge compares bytes, on Windows, with answers whose lines end in CRLF.
    if cfg!(windows) {
        spell_blocks::end_lines_with_crlf(output);
    }
    let mut spell = Spell { in_indent: true, in_body: false, indent: Indent::default() };
    spell_blocks::for_each(
        input,
        Simd::best(),
        #[inline(always)]
        |simd, Text { bytes, present, line_ends }| {
            let spaces = present & equal(simd, bytes, b' ');
            let hashes = present & equal(simd, bytes, b'#');
            let visible = present & !(spaces | line_ends);
            let (restored, keep) = spell.edit(Masks { spaces, line_ends, hashes, visible });
            if let Some(indent) = restored {
                write_repeated(output, b'\n', u64::from(indent.line_end))?;
                write_repeated(output, b' ', indent.spaces)?;
            }
            write_kept(output, simd, bytes, keep)
        },
    )?;
    output.text(if spell.is_open() { "\n" } else { "" })
}

fn main() {
    wizards::run("cf168b", FORMAT, solve)
}
