//! The readers of pairs, blocks and rows, against reading one token or one byte at a time.

mod common;

use common::*;
use proptest::prelude::*;
use std::io::Read;
use wizards::input::pairs::{self, Column};
use wizards::input::{bit_rows, blocks};
use wizards::simd::{letters::Alphabet, Simd};
use wizards::Input;

/// The pairs before the first error, and that error. Reading on makes sure of one, and its line
/// shows that the lines were counted.
type Reading = (Vec<(u64, u64)>, String);

fn in_batches(source: impl Read, count: usize, greatest: u64) -> Reading {
    let (mut input, mut read) = (Input::new(source), Vec::new());
    let columns =
        [Column::new("x", 0..=u64::MAX).never_decreasing(), Column::new("y", 1..=greatest)];
    let outcome = pairs::for_each_batch(&mut input, count, columns, |xs, ys| {
        read.extend(xs.iter().copied().zip(ys.iter().copied()));
        Ok(())
    });
    (
        read,
        outcome.and_then(|()| input.int_where("nothing", |_: u8| false)).unwrap_err().to_string(),
    )
}

fn one_by_one(text: &[u8], count: usize, greatest: u64) -> Reading {
    let (mut input, mut read) = (Input::new(text), Vec::<(u64, u64)>::new());
    let outcome = (0..count).try_for_each(|_| {
        let least = read.last().map_or(0, |pair| pair.0);
        read.push((input.int_in("x", least..=u64::MAX)?, input.int_in("y", 1..=greatest)?));
        Ok(())
    });
    (
        read,
        outcome.and_then(|()| input.int_where("nothing", |_: u8| false)).unwrap_err().to_string(),
    )
}

fn pair_lines(most: usize) -> impl Strategy<Value = String> {
    let second = prop_oneof![
        300 => "[1-9][0-9]{0,18}",
        10 => "0{1,30}7|1844[0-6]{16}",
        1 => "0|\\+5|\t5|x|1844[7-9]{16}|9{20,25}|0{60,70}1",
    ];
    prop::collection::vec((0..3_u64, second, "\n|\r\n|\r| |\n\n|\n\r"), 1..most).prop_map(|lines| {
        let lines = lines.iter().scan(0, |first, (rise, second, end)| {
            *first += rise;
            Some(format!("{first} {second}{end}"))
        });
        lines.collect()
    })
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn pairs_cut_at_every_position(text in pair_lines(12), count in 1..14_usize) {
        let want = one_by_one(text.as_bytes(), count, u64::MAX);
        for source in cuts(text.as_bytes()) {
            prop_assert_eq!(&in_batches(source, count, u64::MAX), &want);
        }
    }

    #[test]
    fn pairs_over_several_windows(text in pair_lines(700), count in 1..700_usize, size in 50..9000_usize) {
        let source = Trickle { text: text.as_bytes(), size };
        prop_assert_eq!(in_batches(source, count, u64::MAX), one_by_one(text.as_bytes(), count, u64::MAX));
    }

    #[test]
    fn blocks_cut_at_every_position(text in "[a\r\n]{0,140}") {
        for simd in [Simd::PORTABLE, Simd::best()] {
            for source in cuts(text.as_bytes()) {
                let mut read = Vec::new();
                blocks::for_each(&mut Input::new(source), simd, |_, text| {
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
        for simd in [Simd::PORTABLE, Simd::best()] {
            for source in cuts(text.as_bytes()) {
                let (mut input, mut store) = (Input::new(source), Vec::new());
                prop_assert_eq!(bit_rows::read(&mut input, simd, alphabet, (rows.len(), width), &mut store).unwrap(), &want);
                let error = input.int::<u8>().unwrap_err().to_string();
                prop_assert!(error.starts_with(&format!("line {line}:")), "{}", error);
            }
        }
    }
}

#[test]
fn any_pair_in_a_long_list_may_be_the_bad_one() {
    for bad in (0..1100).step_by(7).chain(1020..1030) {
        for pairs in ["4 9", "5 0", "5 10", "5 0\n5 0", "4 9\n3 9"] {
            let text = format!("{}{pairs}\n{}", "5 9\n".repeat(bad + 1), "5 9\n".repeat(50));
            let (read, error) = in_batches(text.as_bytes(), bad + 50, 9);
            assert_eq!(
                (read.len(), &error),
                (bad + 1, &one_by_one(text.as_bytes(), bad + 50, 9).1)
            );
        }
    }
}

/// The careful path gives the same values, so only the size of a batch shows which path ran.
fn batch_sizes(source: impl Read, count: usize) -> Vec<usize> {
    let mut sizes = Vec::new();
    let columns = [Column::new("x", 1..=12).never_decreasing(), Column::new("y", 1..=3)];
    let outcome = pairs::for_each_batch(&mut Input::new(source), count, columns, |xs, _| {
        sizes.push(xs.len());
        Ok(())
    });
    outcome.map(|()| sizes).unwrap()
}

#[test]
fn only_untidy_or_cut_pairs_take_the_careful_path() {
    let plain = "1 3\n1 1\n".repeat(1500);
    assert_eq!(batch_sizes(plain.as_bytes(), 3000), [1024, 1024, 952]);
    assert_eq!(batch_sizes("12 1\r\n12 3\r\n".repeat(500).as_bytes(), 1000), [682, 318]);
    assert_eq!(batch_sizes(plain.replace(' ', "\t").as_bytes(), 600), [256, 256, 88]);
    assert_eq!(batch_sizes(b"1 1\n1 ".chain(&plain.as_bytes()[2..]), 900), [1, 1, 898]);
}

#[test]
fn a_header_alone_reserves_no_rows() {
    let (text, mut store) = (".".repeat(20_000) + "\n", Vec::new());
    let alphabet = Alphabet { blank: b'.', letters: *b"AB" };
    let mut input = Input::new(text.as_bytes());
    assert!(
        bit_rows::read(&mut input, Simd::best(), alphabet, (20_000, 20_000), &mut store).is_err()
    );
    assert_eq!((store.len(), store.capacity() < 1000), (313, true));
}
