//! The writer, against std's formatting.

mod common;

use proptest::prelude::*;
use std::io::{self, Write};
use wizards::output::{choices, decimals, packed};
use wizards::simd::Simd;
use wizards::Output;

fn written(write: impl FnOnce(&mut Output) -> wizards::Result<()>) -> String {
    let (bytes, outcome) = common::written(write);
    outcome.unwrap();
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn check_fixed(value: f64, decimals: u8) {
    let want = format!("{value:.*}", decimals.into());
    let want = if want.parse() == Ok(0.0) { want.trim_start_matches('-') } else { &want };
    assert_eq!(written(|output| output.fixed(value, decimals)), want, "{value:e}");
}

proptest! {
    #![proptest_config(common::seeded(3000))]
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
    fn six_decimals_are_within_half_a_unit(
        values in prop::collection::vec((0.0..1.0_f64, 0..9_i32), 0..70),
        outlier in prop::option::weighted(0.1, prop_oneof![-5.0..-1.0, 9.9e7..1e9]),
    ) {
        let values: Vec<_> = values.iter().map(|(x, digits)| x * 10_f64.powi(*digits)).chain(outlier).collect();
        for simd in [Simd::PORTABLE, Simd::best()] {
            let text = written(|output| decimals::six_decimal_lines(output, simd, &values));
            prop_assert_eq!(text.lines().count(), values.len());
            for (line, value) in text.lines().zip(&values) {
                let printed: f64 = line.parse().unwrap();
                prop_assert_eq!(line, format!("{printed:.6}"));
                prop_assert!((printed - value).abs() < 6.3e-7, "{} for {}", line, value);
            }
        }
    }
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

#[test]
fn six_decimals_carry_into_the_integer_part() {
    let below_a_tie = 1.0 - 5e-7 - f64::EPSILON;
    for simd in [Simd::PORTABLE, Simd::best()] {
        for (value, want) in [
            (0.0, "0.000000\n"),
            (below_a_tie, "0.999999\n"),
            (0.999_999_6, "1.000000\n"),
            (9_999_999.999_999_7, "10000000.000000\n"),
            (99_999_999.999_999_9, "100000000.000000\n"),
        ] {
            assert_eq!(written(|output| decimals::six_decimal_lines(output, simd, &[value])), want);
        }
    }
}

#[test]
fn each_kind_of_write_crosses_the_end_of_the_buffer() {
    let block: [u8; 64] = std::array::from_fn(|at| b'0' + at as u8);
    for filled in (65_450..=65_540).chain([200_000]) {
        let filler = "x".repeat(filled);
        let got = written(|output| {
            output.text(&filler)?;
            output.int(u64::MAX)?;
            output.fixed(-1.25, 3)?;
            packed::kept_bytes(output, Simd::best(), &block, 0b1101 | 1 << 63)?;
            packed::repeated(output, b'-', 130)?;
            packed::repeated(output, b'?', 0)?;
            choices::either(output, &[true, false, true], ["no", "12345678"])
        });
        assert_eq!(
            got,
            format!("{filler}{}-1.250023o{}12345678no12345678", u64::MAX, "-".repeat(130))
        );
    }
    assert_eq!(
        written(|output| choices::either(output, &[true; 200], ["", "12345678"])),
        "12345678".repeat(200)
    );
}

#[test]
fn crlf_widens_every_line_end() {
    let text = "\n\na\nbc".repeat(30_000) + &"\n".repeat(140_000);
    let got = written(|output| {
        output.set_crlf(true);
        output.text(&text)
    });
    assert!(got == text.replace('\n', "\r\n"));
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
