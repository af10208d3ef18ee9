//! The kernels of the grid game and 168B, against reading and writing a byte at a time.

use crate::common::*;
use proptest::prelude::*;
use wizards::kernels::{grid_rows, spell_blocks};
use wizards::simd::{letters::Alphabet, Simd};
use wizards::Input;

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn blocks_cut_at_every_position(text in "[a\r\n]{0,140}") {
        for simd in both_routines() {
            for source in cuts(text.as_bytes()) {
                let mut read = Vec::new();
                spell_blocks::for_each(&mut Input::new(source), simd, |_, text| {
                    let marked = |mask: u64| (0..64).filter(move |at| mask >> at & 1 == 1);
                    read.extend(marked(text.present).map(|at| text.bytes[at]));
                    assert!(marked(text.line_ends).eq(marked(text.present).filter(|&at| text.bytes[at] == b'\n')));
                    Ok(())
                })
                .unwrap();
                prop_assert_eq!(read, text.replace("\r\n", "\n").replace('\r', "\n").into_bytes());
            }
        }
    }

    #[test]
    fn rows_cut_at_every_position(
        width in 1..140_usize,
        rows in prop::collection::vec(("[.ABab]{140}", "\n|\n|\n|\r\n|\r\n|\r| |\n\n|\u{A0}"), 1..5),
    ) {
        let text: String = rows.iter().map(|(row, end)| row[..width].to_owned() + end).collect();
        let line = 1 + text.replace("\r\n", "\n").matches(['\r', '\n']).count();
        // One row too many, which must be left unread.
        let text = text + &".".repeat(width) + "\n";
        let alphabet = Alphabet { blank: b'.', letters: *b"AB" };
        let mask = |cells: &[u8], letter| cells.iter().fold(0, |mask, c| mask << 1 | u64::from(c.eq_ignore_ascii_case(letter)));
        let words = rows.iter().flat_map(|(row, _)| row.as_bytes()[..width].rchunks(64).rev());
        let want: Vec<_> = words.map(|cells| [mask(cells, &b'A'), mask(cells, &b'B')]).collect();
        for simd in both_routines() {
            for source in cuts(text.as_bytes()) {
                let (mut input, mut store) = (Input::new(source), Vec::new());
                prop_assert_eq!(grid_rows::read(&mut input, simd, alphabet, (rows.len(), width), &mut store).unwrap(), &want);
                let error = input.int::<u8>().unwrap_err().to_string();
                prop_assert!(error.starts_with(&format!("line {line}:")), "{}", error);
            }
        }
    }
}

#[test]
fn a_header_alone_reserves_no_rows() {
    let (text, mut store) = (".".repeat(20_000) + "\n", Vec::new());
    let alphabet = Alphabet { blank: b'.', letters: *b"AB" };
    let mut input = Input::new(text.as_bytes());
    assert!(
        grid_rows::read(&mut input, Simd::best(), alphabet, (20_000, 20_000), &mut store).is_err()
    );
    assert_eq!((store.len(), store.capacity() < 1000), (313, true));
}

#[test]
fn blocks_are_written_across_the_end_of_the_buffer() {
    let block: [u8; 64] = std::array::from_fn(|at| b'0' + at as u8);
    for filler in (65_450..=65_540).map(|length| "x".repeat(length)) {
        let (got, outcome) = written(|output| {
            output.text(&filler)?;
            spell_blocks::write_kept(output, Simd::best(), &block, 0b1101 | 1 << 63)?;
            spell_blocks::write_repeated(output, b'-', 130)?;
            spell_blocks::write_repeated(output, b'?', 0)
        });
        assert!(outcome.is_ok() && text(&got) == format!("{filler}023o{}", "-".repeat(130)));
    }
}

#[test]
fn crlf_widens_every_line_end() {
    let text = "\n\na\nbc".repeat(30_000) + &"\n".repeat(140_000);
    let (got, outcome) = written(|output| {
        spell_blocks::end_lines_with_crlf(output);
        output.text(&text)
    });
    assert!(outcome.is_ok() && got == text.replace('\n', "\r\n").as_bytes());
}
