//! The floor: it starts, reads its input, and writes as many bytes as its argument says.
//! The benchmark builds this with the options of the release profile.

use std::io::{self, Read, Write};

const PIECE: usize = 1 << 16;

fn main() -> io::Result<()> {
    let size: usize = std::env::args().nth(1).and_then(|size| size.parse().ok()).unwrap_or(0);
    // std hands a large piece straight to the system, if it ends a line.
    let mut piece = vec![0; PIECE];
    while io::stdin().read(&mut piece)? > 0 {}
    piece[PIECE - 1] = b'\n';
    for start in (0..size).step_by(PIECE) {
        io::stdout().write_all(&piece[PIECE.saturating_sub(size - start)..])?;
    }
    Ok(())
}
