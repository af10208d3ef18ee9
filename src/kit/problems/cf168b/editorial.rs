//! The editorial's method for 168B: one pass over the lines, with one flag.
//!
//! Two faults of the published text are mended here. It tests a line's first character, not its
//! first other than a space. And it ends the joined line when the flag is clear, not when it is set.

/// The shortest form of a spell whose lines each end in LF.
pub fn shortest(spell: &[u8]) -> Vec<u8> {
    let mut result = Vec::new();
    // Whether a joined line has been started, and has no line end yet.
    let mut open = false;
    for line in spell.split_inclusive(|&c| c == b'\n') {
        let amplifying = line.iter().find(|&&c| c != b' ') == Some(&b'#');
        if amplifying {
            if open {
                result.push(b'\n');
            }
            result.extend(line);
        } else {
            result.extend(line.iter().filter(|&&c| c != b' ' && c != b'\n'));
        }
        open = !amplifying;
    }
    if open {
        result.push(b'\n');
    }
    result
}
