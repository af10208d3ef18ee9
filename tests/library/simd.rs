//! Each vector routine and its twin, against a plain loop.

use crate::common::{self, seeded};
use proptest::prelude::*;
use wizards::simd::letters::{letter_masks, Alphabet};
use wizards::simd::{self, lanes::Lanes, masks, numbers, packing, Block, Simd};

fn both(check: impl Fn(Simd)) {
    for simd in common::both_routines() {
        simd.apply(|inner| {
            assert_eq!(inner, simd);
            check(inner)
        });
    }
}

fn mask(bytes: &[u8], test: impl Fn(u8) -> bool) -> u64 {
    bytes.iter().enumerate().map(|(at, &byte)| u64::from(test(byte)) << at).sum()
}

fn block() -> impl Strategy<Value = Block> {
    let byte = prop_oneof![any::<u8>(), b'/'..=b':', Just(0), Just(0x80)];
    prop::collection::vec(byte, 64).prop_map(|bytes| bytes.try_into().unwrap())
}

#[test]
fn avx2_is_chosen_where_it_exists() {
    #[cfg(target_arch = "x86_64")]
    let expected =
        is_x86_feature_detected!("avx2") && std::env::var_os("WIZARDS_PORTABLE").is_none();
    #[cfg(not(target_arch = "x86_64"))]
    let expected = false;
    assert_eq!([Simd::best(), Simd::best()].map(|simd| simd != Simd::PORTABLE), [expected; 2]);
}

#[test]
fn the_variable_forces_the_portable_routines() {
    common::rerun_without_avx2("avx2_is_chosen");
}

#[test]
fn low_bits_saturate() {
    assert_eq!(
        [0, 1, 63, 64, 65].map(simd::masks::low_bits),
        [0, 1, u64::MAX / 2, u64::MAX, u64::MAX]
    );
}

#[test]
fn every_mask_of_every_word_is_packed() {
    let block: Block = std::array::from_fn(|at| 0xFF - at as u8);
    for keep in (0..256_u64).flat_map(|keep| [keep, keep << 24 | 5, keep << 56 | u64::MAX >> 8]) {
        check_pack(&block, keep);
    }
}

fn check_pack(block: &Block, keep: u64) {
    let want: Vec<_> = (0..64).filter(|at| keep >> at & 1 == 1).map(|at| block[at]).collect();
    both(|simd| {
        let mut packed = [0; 64];
        packing::pack(simd, block, keep, &mut packed);
        assert_eq!(packed[..want.len()], want);
    });
}

/// Checks that a batch of these spans takes just the first `count`, and where it says they end.
#[track_caller]
fn check_batch(spans: &[String], count: usize) {
    let (mut text, mut ends) = (vec![b'7'; numbers::LOOK_BACK], vec![0]);
    for span in spans {
        text.extend(span.bytes());
        ends.push((text.len() - numbers::LOOK_BACK) as u16);
    }
    text.push(b'\n');
    text.resize(numbers::TEXT, 0);
    both(|simd| {
        let count = if simd == Simd::PORTABLE { 0 } else { count };
        let want: Vec<i64> =
            spans[..count].iter().map(|span| span.trim().parse().unwrap()).collect();
        let mut batch = numbers::Batch { ends: [0; numbers::BATCH], values: [0; numbers::BATCH] };
        assert_eq!(numbers::parse(simd, text[..].try_into().unwrap(), &mut batch), count);
        assert_eq!(batch.values[numbers::BATCH - count..], want);
        assert_eq!(batch.ends[..=count], ends[..=count]);
    });
}

/// The reader gets the same answers from a batch that stops early, so only this shows a slow one.
#[test]
fn a_batch_takes_every_integer_as_their_lengths_change() {
    let lengths = (1..=19).flat_map(|first| (1..=19).map(move |then| (first, then)));
    for ((first, then), sign) in lengths.flat_map(|pair| [(pair, 1), (pair, -1)]) {
        let spans = (0..200).map(|place| {
            let length = if place < 101 { first } else { then };
            format!(" {}", sign * (10_i64.pow(length - 1) + place % 9))
        });
        check_batch(&Vec::from_iter(spans), 200);
    }
}

#[test]
fn a_batch_takes_integers_after_any_amount_of_white_space() {
    for width in 0..300 {
        let spans = (0..40).map(|place| format!("\t{:width$}", (-3_i64).pow(place)));
        check_batch(&Vec::from_iter(spans), 40);
    }
}

#[test]
fn a_batch_stops_before_the_four_with_an_integer_that_it_cannot_see_whole() {
    let padded = |zeros: usize| "0".repeat(zeros) + "5";
    let tokens = [(padded(22), 12), (padded(23), 8), ("9220000000000000000".to_owned(), 8)];
    let hidden_starts =
        (22..40).flat_map(|zeros| ["-", "1"].map(|x| (x.to_owned() + &padded(zeros), 8)));
    for (token, count) in tokens.into_iter().chain(hidden_starts) {
        let mut spans = Vec::from_iter((0..15).map(|place| format!(" {place}")));
        spans[9] = format!(" {token}");
        check_batch(&spans, count);
    }
}

#[test]
fn every_byte_is_classified_at_every_place() {
    let alphabet = Alphabet { blank: b'.', letters: *b"AB" };
    for (byte, at) in (0..=255).flat_map(|byte| (0..128).map(move |at| (byte, at))) {
        let mut row: Vec<_> = b".AB.B".iter().copied().cycle().take(128).collect();
        row[at] = byte;
        for spare in [0, 1, 40, 63] {
            let mut cells = row.to_ascii_uppercase();
            cells[..spare].fill(b'.');
            let masks =
                |cells| b"AB".map(|letter| mask(cells, |cell| cell == letter).reverse_bits());
            both(|simd| {
                let mut got = [[0; 2]; 2];
                let is_valid = letter_masks(simd, &row, spare, alphabet, &mut got);
                assert_eq!(
                    is_valid,
                    cells.iter().all(|cell| b".AB".contains(cell)),
                    "{byte} at {at}"
                );
                assert!(
                    !is_valid || got == [masks(&cells[..64]), masks(&cells[64..])],
                    "{byte} at {at}"
                );
            });
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]
    #[test]
    fn masks_and_replacement(block in block(), at in 0..64_usize, to: u8, keep: u64) {
        let byte = block[at];
        both(|simd| {
            assert_eq!(masks::equal(simd, &block, byte), mask(&block, |b| b == byte));
            assert_eq!(packing::replace(simd, &block, byte, to), block.map(|b| if b == byte { to } else { b }));
        });
        check_pack(&block, keep);
    }

    #[test]
    fn lanes_work_word_by_word(a: [u64; 4], b: [u64; 4]) {
        let each = |op: fn(u64, u64) -> u64| std::array::from_fn(|lane| op(a[lane], b[lane]));
        both(|simd| {
            let (x, y) = (Lanes::new(simd, a), Lanes::new(simd, b));
            let got = [x + y, x & y, x | y, !x, x.top_bits()].map(|lanes| lanes.words);
            let want: [[u64; 4]; 5] =
                [each(u64::wrapping_add), each(|a, b| a & b), each(|a, b| a | b), a.map(|a| !a), a.map(|a| a >> 63)];
            assert_eq!(got, want);
        });
    }
}
