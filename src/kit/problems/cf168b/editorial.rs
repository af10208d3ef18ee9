//! Codeforces 168B by the editorial's method: one pass over the lines, with one flag.
//!
//! A line is amplifying when its first character other than a space is `#`. Such lines stay as they
//! are. Each run of other lines becomes one line, without its spaces.
//!
//! Two faults of the published text are mended here. It tests a line's first character, not its
//! first other than a space. And it ends the joined line when the flag is clear, not when it is set.

use std::io::{Read, Write};

/// The lines, without their ends. The judge ends them with CR and LF.
pub fn lines(spell: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    for line in spell.split_inclusive(|&c| c == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        lines.push(line.strip_suffix(b"\r").unwrap_or(line));
    }
    lines
}

pub fn is_amplifying(line: &[u8]) -> bool {
    line.iter().find(|&&c| c != b' ') == Some(&b'#')
}

/// What a line adds to the answer, apart from line ends.
pub fn kept(line: &[u8]) -> Vec<u8> {
    let keeps_spaces = is_amplifying(line);
    line.iter().copied().filter(|&c| keeps_spaces || c != b' ').collect()
}

pub fn solve(spell: &[u8]) -> Vec<u8> {
    let mut answer = Vec::new();
    // Whether a joined line has been started, and has no line end yet.
    let mut open = false;
    for line in lines(spell) {
        let amplifying = is_amplifying(line);
        if amplifying && open {
            answer.push(b'\n');
        }
        answer.extend(kept(line));
        if amplifying {
            answer.push(b'\n');
        }
        open = !amplifying;
    }
    if open {
        answer.push(b'\n');
    }
    answer
}

fn main() {
    let mut spell = Vec::new();
    std::io::stdin().read_to_end(&mut spell).expect("the input can be read");
    let mut output = Vec::new();
    for c in solve(&spell) {
        // The judge runs Windows and compares bytes, so there each line must end in CR and LF.
        if cfg!(windows) && c == b'\n' {
            output.push(b'\r');
        }
        output.push(c);
    }
    std::io::stdout().write_all(&output).expect("the answer can be written");
}
