//! The reader's fast ways, and `read`, `vec` and `index`, against a model made of std.

use crate::common::*;
use proptest::prelude::*;
use std::io::Read;
use wizards::modular::{Mod, Mod32};
use wizards::{Input, Readable};

/// With this many numbers before it, a text is reached in the middle of a batch.
const RUN_UP: usize = 1100;

#[derive(Clone, Copy, Debug)]
enum Call {
    Signed,
    Unsigned,
    Small,
    Wide,
    Word,
    Character,
    Line,
    AtEnd,
}

/// What each call gave, or the start of its error: the line.
fn by_input(source: impl Read, run_up: usize, calls: &[Call]) -> Vec<String> {
    fn shown(outcome: wizards::Result<impl ToString>) -> String {
        let line = |error: wizards::Error| error.to_string().split(':').next().unwrap().to_owned();
        outcome.map_or_else(line, |value| value.to_string())
    }
    let mut input = Input::new(source);
    assert_eq!(input.vec::<u8>(run_up).unwrap(), vec![7; run_up]);
    let answer = |call: &Call| match call {
        Call::Signed => shown(input.int::<i64>()),
        Call::Unsigned => shown(input.read::<u64>()),
        Call::Small => shown(input.int_in("x", -5..=500_i16)),
        Call::Wide => shown(input.read::<i128>()),
        Call::Word => shown(input.read::<String>()),
        Call::Character => shown(input.read::<char>()),
        Call::Line => format!("{:?}", input.line().unwrap().map(|line| text(&line))),
        Call::AtEnd => shown(input.at_end()),
    };
    calls.iter().map(answer).collect()
}

fn by_std(text: &str, calls: &[Call]) -> Vec<String> {
    let mut rest = text;
    let answer = |call: &Call| {
        let consumed = |rest: &str| &text[..text.len() - rest.len()];
        if let Call::Line = call {
            if consumed(rest).ends_with('\r') {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let (line, after) = rest.split_once(['\r', '\n']).unwrap_or((rest, ""));
            let line = Some(line).filter(|_| !rest.is_empty());
            rest = after;
            return format!("{line:?}");
        }
        rest = rest.trim_start();
        let token = rest.split(char::is_whitespace).next().unwrap();
        let within = |least: i128, greatest: i128| {
            let value = token.parse().ok().filter(|value| (least..=greatest).contains(value))?;
            Some((i128::to_string(&value), token.len()))
        };
        let taken = match call {
            Call::Signed => within(i64::MIN.into(), i64::MAX.into()),
            Call::Unsigned => within(0, u64::MAX.into()),
            Call::Small => within(-5, 500),
            Call::Wide => within(i128::MIN, i128::MAX),
            Call::Word => Some((token.to_owned(), token.len())).filter(|_| !token.is_empty()),
            Call::Character => token.chars().next().map(|c| (c.to_string(), c.len_utf8())),
            Call::AtEnd | Call::Line => Some((rest.is_empty().to_string(), 0)),
        };
        let (shown, length) = taken.unwrap_or_else(|| {
            let lines = consumed(rest).replace("\r\n", "\n").matches(['\r', '\n']).count();
            (format!("line {}", lines + 1), 0)
        });
        rest = &rest[length..];
        shown
    };
    calls.iter().map(answer).collect()
}

/// Tokens, each with white space after it and calls that try it. `odds` favours plain integers.
fn script(most: usize, odds: u32) -> impl Strategy<Value = (String, Vec<Call>)> {
    use Call::*;
    // A bare string would be compiled again for each token.
    let like = |regex| prop::string::string_regex(regex).unwrap();
    let token = prop_oneof![
        odds => like("-?[0-9]{1,3}|-?[0-9]{1,18}"),
        2 => like("-?0{0,6}(92[12]|922337203685477580|1844674407370955161)[0-9]{1,16}|-?[0-9]{19,25}"),
        1 => like("-?922337203685477580[6-9]|1844674407370955161[4-7]|-0"),
        3 => like("[-+0-9a/:é\u{0}]{1,4}|[0-9]{7,17}[-.x][0-9]?"),
    ];
    let space = prop_oneof![odds => like(" |\n|\r\n"), 3 => like("[ \t\n\r\u{B}\u{C}\u{A0}]{1,5}| {60,70}")];
    let any_call =
        prop::sample::select(&[Signed, Unsigned, Small, Wide, Word, Character, Line, AtEnd][..]);
    let calls =
        prop_oneof![odds => Just(vec![Signed]), 5 => any_call.prop_map(|call| vec![call, Word])];
    prop::collection::vec((token, space, calls), 1..most).prop_map(|steps| {
        let text = steps.iter().map(|(token, space, _)| format!("{token}{space}")).collect();
        let unstuck = |(token, _, calls): &(String, _, Vec<Call>)| {
            calls
                .iter()
                .copied()
                .chain(token.parse::<i64>().is_err().then_some(Word))
                .collect::<Vec<_>>()
        };
        (text, steps.iter().flat_map(unstuck).chain([Small, Small]).collect())
    })
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn fast_ways_cut_at_every_position((text, calls) in script(12, 12), shift in 0..64_usize) {
        let text = format!(" {text}");
        let want = by_std(&text, &calls);
        // After a run-up of words, integers are parsed singly.
        for (before, run_up) in [(" 7".repeat(RUN_UP + shift), RUN_UP + shift), ("7".to_owned(), 1)] {
            let whole = before.clone() + &text;
            for cut in before.len()..=whole.len() {
                let source = whole.as_bytes()[..cut].chain(&whole.as_bytes()[cut..]);
                prop_assert_eq!(&by_input(source, run_up, &calls), &want, "cut at {}", cut);
            }
        }
    }

    #[test]
    fn fast_ways_over_many_batches(
        (text, calls) in prop_oneof![script(600, 10), script(4000, 3000)],
        size in 2000..70_000_usize,
    ) {
        let source = Trickle { text: text.as_bytes(), size };
        prop_assert!(by_input(source, 0, &calls) == by_std(&text, &calls));
    }
}

#[test]
fn fast_ways_take_any_byte_at_any_place_as_the_careful_way_does() {
    for (byte, at) in (0..=255).flat_map(|byte| (0..14).map(move |at| (byte, at))) {
        let mut text =
            format!("{}-123456789 12 5{}", "7 ".repeat(RUN_UP + 15), " 1".repeat(30)).into_bytes();
        text[2 * (RUN_UP + 15) + at] = byte;
        let calls = [Call::Signed; 6];
        let careful = by_input(Trickle { text: &text[2 * (RUN_UP + 15)..], size: 1 }, 0, &calls);
        assert_eq!(by_input(&text[..], RUN_UP + 15, &calls), careful, "{byte} at {at}");
    }
}

/// After 2 MiB the reads are longer, and reach further into the buffer than a batch may.
#[test]
fn fast_ways_over_several_megabytes() {
    let (mut text, mut calls) = (String::new(), Vec::new());
    for place in 0..400_000_i64 {
        text += &format!("{}\n", place * 7919 - 1_000_000);
        calls.push(Call::Signed);
        if place % 50_000 == 1 {
            text += &" ".repeat(70_000);
        } else if place % 9_000 == 1 {
            text += "? ";
            calls.push(Call::Character);
        }
    }
    calls.push(Call::Signed);
    assert!(by_input(text.as_bytes(), 0, &calls) == by_std(&text, &calls));

    let after_a_gap = "7 ".repeat(1 << 20) + &(" ".repeat(140_000) + "8 ").repeat(20);
    let values = Input::new(after_a_gap.as_bytes()).vec::<u8>((1 << 20) + 20).unwrap();
    assert_eq!(values[1 << 20..], [8; 20]);
}

/// A short read leaves the rest of a longer one in the buffer, where it looks like more integers.
#[test]
fn fast_ways_ignore_what_an_earlier_read_left() {
    for count in 1..70 {
        let (long, short) = ("7 ".repeat(RUN_UP), "8 ".repeat(count));
        let mut input = Input::new(long.as_bytes().chain(short.as_bytes()));
        assert_eq!(input.vec::<u8>(RUN_UP + count).unwrap()[RUN_UP..], vec![8; count]);
        assert!(input.int::<u8>().is_err(), "{count}");
    }
}

#[test]
fn fast_ways_never_wait_for_input() {
    for count in [1, 40, 3000] {
        let text = "12 ".repeat(count) + "é";
        let mut input = Input::new(text.as_bytes().chain(Silence));
        assert_eq!(input.vec::<u8>(count).unwrap(), vec![12; count]);
        assert_eq!(input.read::<char>().unwrap(), 'é');
    }
}

#[test]
fn the_same_without_avx2() {
    rerun_without_avx2("fast_ways");
}

fn read<T: Readable>(text: impl AsRef<[u8]>) -> Result<T, String> {
    Input::new(text.as_ref()).read().map_err(|error| error.to_string())
}

#[test]
fn each_type_is_read() {
    assert_eq!(read(format!("{} {} -0", i128::MIN, u128::MAX)), Ok((i128::MIN, u128::MAX, 0_u128)));
    assert_eq!(read(format!("-2 .5 1e-9 0.{}", "3".repeat(300))), Ok([-2.0, 0.5, 1e-9, 1.0 / 3.0]));
    assert_eq!(read("a😀1 bc d"), Ok(('a', '😀', 1, "bc".to_owned(), b"d".to_vec(), [0_u8; 0])));
    let residues = (Mod::<7>::new(6), Mod32::<7>::new(4), [Mod32::<7>::new(3); 2]);
    assert_eq!(read(format!("-1 1{0} -1{0} 10{1:40}", "0".repeat(40), "")), Ok(residues));
}

#[test]
fn each_type_names_the_line_of_bad_input() {
    let error =
        |wanted: &str, found: &str| Some(format!("line 2: expected {wanted}, found {found}"));
    assert_eq!(read::<u128>("\n-1").err(), error("an integer (u128)", "\"-1\""));
    assert_eq!(read::<f64>("\n1,5").err(), error("a real number", "\"1,5\""));
    assert_eq!(read::<f64>("\nNaN").err(), error("a real number", "\"NaN\""));
    assert_eq!(read::<char>("\n").err(), error("a character", "the end of the input"));
    assert_eq!(read::<char>(b"\n\xE2\x82").err(), error("a character", "\"\\xe2\\x82\""));
    assert_eq!(read::<String>(b"\na\xFF\n").err(), error("a word in UTF-8", "\"a\\xff\""));
    assert_eq!(read::<Mod32<7>>("\n1.5").err(), error("an integer", "\"1.5\""));
    assert_eq!(read::<[u8; 2]>("1\nx").err(), error("an integer (0 to 255)", "\"x\""));
    let index =
        |text: &str| Input::new(text.as_bytes()).index(3).map_err(|error| error.to_string());
    assert_eq!((index("1"), index("3")), (Ok(0), Ok(2)));
    assert_eq!(index("\n4").err(), error("an index (1 to 3)", "\"4\""));
}

#[test]
fn a_count_that_the_input_does_not_keep_is_an_error() {
    let error = Input::new(&b"1 2"[..]).vec::<[u64; 2]>(usize::MAX).unwrap_err();
    assert!(error.to_string().ends_with("found the end of the input"));
}
