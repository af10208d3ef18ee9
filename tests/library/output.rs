//! The writer, against std's formatting.

use crate::common::{self, seeded};
use proptest::prelude::*;
use std::io::{self, Write};
use wizards::modular::{Mod, Mod32};
use wizards::Output;

fn written(write: impl FnOnce(&mut Output) -> wizards::Result<()>) -> String {
    let (bytes, outcome) = common::written(write);
    outcome.unwrap();
    String::from_utf8(bytes).unwrap()
}

fn by_std(value: f64, decimals: u8) -> String {
    let text = format!("{value:.*}", decimals.into());
    if text.parse() == Ok(0.0) {
        text.replace('-', "")
    } else {
        text
    }
}

#[track_caller]
fn check_fixed(value: f64, decimals: u8) {
    let got = written(|output| output.fixed(value, decimals));
    assert_eq!(got, by_std(value, decimals), "{value:e}");
}

proptest! {
    #![proptest_config(seeded(3000))]
    #[test]
    fn integers_match_std(signed: i64, unsigned: u64, shift in 0..64_u32) {
        prop_assert_eq!(written(|output| output.int(signed >> shift)), (signed >> shift).to_string());
        prop_assert_eq!(written(|output| output.int(unsigned >> shift)), (unsigned >> shift).to_string());
    }

    #[test]
    fn fixed_matches_std(mantissa: i64, exponent in -150..10_i32, bits: u64, decimals in 0..23_u8) {
        check_fixed(mantissa as f64 * 2_f64.powi(exponent), decimals);
        check_fixed(f64::from_bits(bits), decimals);
    }

    #[test]
    fn fixed_lines_match_std(
        values in prop::collection::vec((0.0..1.0_f64, -8..9_i32, any::<bool>()), 0..140),
        outlier in prop::option::weighted(0.2, (0..140_usize, prop_oneof![-5.0..0.0, 9.9e7..1e9, Just(f64::NAN)])),
        decimals in 0..9_u8,
    ) {
        let tie = |value: f64| (value * 256.0).round() / 256.0;
        let values = values.iter().map(|&(x, digits, is_tie)| (x * 10_f64.powi(digits), is_tie));
        let mut values: Vec<_> = values.map(|(x, is_tie)| if is_tie { tie(x) } else { x }).collect();
        outlier.into_iter().for_each(|(at, value)| values.insert(at.min(values.len()), value));
        check_fixed_lines(&values, decimals);
    }

    #[test]
    fn wide_integers_match_std(signed: i128, unsigned: u128, shift in 0..128_u32) {
        let (signed, unsigned) = (signed >> shift, unsigned >> shift);
        prop_assert_eq!(written(|output| output.line((signed, unsigned))), format!("{signed} {unsigned}\n"));
    }
}

#[track_caller]
fn check_fixed_lines(values: &[f64], decimals: u8) {
    let want: String = values.iter().map(|&value| by_std(value, decimals) + "\n").collect();
    assert_eq!(written(|output| output.fixed_lines(values, decimals)), want);
}

#[test]
fn integers_at_every_length() {
    for value in (0..20).map(|digits| 10_u64.pow(digits)).flat_map(|power| [power - 1, power]) {
        assert_eq!(written(|output| output.int(value)), value.to_string());
    }
    assert_eq!(written(|output| output.int(i64::MIN)), i64::MIN.to_string());
    assert_eq!(written(|output| output.int(u64::MAX)), u64::MAX.to_string());
}

#[test]
fn ties_carries_and_extremes() {
    let large = 2_f64.powi(52);
    let values = [
        0.0,
        0.5,
        1.5,
        2.5,
        0.125,
        0.375,
        0.999_999_6,
        99.95,
        1e-19,
        5e-324,
        large - 0.5,
        large,
        1e300,
    ];
    for value in values.into_iter().chain([f64::INFINITY, f64::NAN]) {
        (0..=21).chain([255]).for_each(|decimals| {
            [value, -value].into_iter().for_each(|v| check_fixed(v, decimals))
        });
    }
}

/// Below 2^-11, a fraction has more than 64 binary places.
#[test]
fn tiny_ties_go_to_even_and_their_neighbours_do_not() {
    for (decimals, odd) in (0..=19).flat_map(|decimals| [1.0, 3.0].map(|odd| (decimals, odd))) {
        let tie = odd / 2_f64.powi(i32::from(decimals) + 1);
        [tie.next_down(), tie, tie.next_up()].into_iter().for_each(|x| check_fixed(x, decimals));
    }
}

#[test]
fn fixed_lines_carry_and_spell_every_group_of_digits() {
    let below_a_tie = 1.0 - 5e-7 - f64::EPSILON;
    for value in [0.0, -0.0, below_a_tie, 0.999_999_6, 9_999_999.999_999_7, 99_999_999.999_999_9] {
        check_fixed_lines(&[value; 4], 6);
    }
    let groups = (0..10_000).map(f64::from);
    check_fixed_lines(&Vec::from_iter(groups.flat_map(|x| [x + x / 1e4, x * 1e4 + x / 1e6])), 6);
}

#[test]
fn the_same_without_avx2() {
    common::rerun_without_avx2("fixed_lines");
}

#[test]
fn a_line_has_one_space_between_items() {
    let got = written(|output| {
        output.line(-7)?;
        output.line(('é', "a b", String::from("c"), [1_u8, 2], &vec![(3, 4), (5, 6)], &[7][..]))?;
        output.line((Mod::<7>::from(-1), Mod32::<7>::new(9)))?;
        output.line(Vec::<u8>::new())?;
        output.line((&[0; 0], 1, vec![vec![], vec![2]], [0; 0]))?;
        output.line((i128::MIN, u128::MAX))
    });
    let widest = format!("{} {}", i128::MIN, u128::MAX);
    assert_eq!(got, format!("-7\né a b c 1 2 3 4 5 6 7\n6 2\n\n1 2\n{widest}\n"));
}

#[test]
fn write_macros_keep_their_place_and_report_failures() {
    struct Broken;
    impl std::fmt::Display for Broken {
        fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
            Err(std::fmt::Error)
        }
    }
    let got = written(|output| {
        write!(output, "{:>3}", 1)?;
        output.int(2)?;
        assert_eq!(write!(output, "x{Broken}").unwrap_err().to_string(), "cannot format a value");
        writeln!(output, " {:.1}", 0.75)
    });
    assert_eq!(got, "  12 0.8\n");
    assert!(write!(Output::new(&mut [0; 3][..]), "{:60000}{:60000}", 1, 2).is_err());
}

#[test]
fn each_kind_of_write_crosses_the_end_of_the_buffer() {
    for filled in (65_400..=65_540).chain([64_500, 200_000]) {
        let filler = "x".repeat(filled);
        let got = written(|output| {
            output.text(&filler)?;
            output.int(u64::MAX)?;
            output.fixed(-4e15, 18)?;
            output.line((i64::MIN, 'x'))?;
            output.fixed_lines(&[12_345_678.5; 64], 6)
        });
        let (fixed, lines) = (by_std(-4e15, 18), "12345678.500000\n".repeat(64));
        assert!(got == format!("{filler}{}{fixed}{} x\n{lines}", u64::MAX, i64::MIN));
    }
}

/// Notes each write and each flush.
struct Log<'a>(&'a mut Vec<String>);

impl Write for Log<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(format!("{} bytes", bytes.len()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.push("flush".to_owned());
        Ok(())
    }
}

#[test]
fn writes_are_large_and_a_flush_goes_through() {
    let mut log = Vec::new();
    let mut output = Output::new(Log(&mut log));
    (0..70_000).for_each(|_| output.text("x").unwrap());
    output.flush().unwrap();
    output.text("y").unwrap();
    drop(output);
    assert_eq!(log, ["65536 bytes", "4464 bytes", "flush", "1 bytes", "flush"]);
}

#[test]
fn a_full_sink_is_reported() {
    let mut sink = [0; 3];
    let mut output = Output::new(&mut sink[..]);
    output.text("four").unwrap();
    assert!(output.flush().unwrap_err().to_string().starts_with("cannot write the output: "));
    assert!(output.text([0; 200_000]).is_err());
}

#[test]
fn real_numbers_are_written_as_display_writes_them() {
    let values = [0.1, -2.0, 1e21, 1e-7, 0.0, f64::NAN, f64::INFINITY];
    let want = values.map(|value| value.to_string()).join(" ");
    assert_eq!(written(|output| output.line((values, 0.3_f32))), format!("{want} 0.3\n"));
}

#[test]
fn an_iterator_fills_one_line_or_a_line_for_each_item() {
    let pairs = || (1..=2).map(|x| (x, [x * 10]));
    assert_eq!(written(|output| output.line_of(pairs())), "1 10 2 20\n");
    assert_eq!(written(|output| output.lines(pairs())), "1 10\n2 20\n");
    assert_eq!(written(|output| output.line_of(pairs().skip(2))), "\n");
    assert_eq!(written(|output| output.lines(pairs().skip(2))), "");
}

#[test]
fn an_error_keeps_its_source() {
    let kind = |error: wizards::Error| {
        Some(std::error::Error::source(&error)?.downcast_ref::<io::Error>()?.kind())
    };
    let mut room = [0; 1];
    let mut output = Output::new(&mut room[..]);
    assert_eq!(
        output.text("ab").and(output.flush()).err().and_then(kind),
        Some(io::ErrorKind::WriteZero)
    );
    assert_eq!(kind(wizards::Error::new("mine")), None);
}

#[test]
fn a_real_zero_has_no_sign() {
    let empty_sum: f64 = std::iter::empty::<f64>().sum();
    assert_eq!(written(|output| output.line((empty_sum, -0.0_f32, -0.5))), "0 0 -0.5\n");
}
