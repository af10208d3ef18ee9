//! The reader, against std, with the input cut at every position.

use crate::common::*;
use proptest::prelude::*;
use std::io::{self, ErrorKind, Read};
use wizards::{Input, Integer};

fn words(source: impl Read) -> Vec<Vec<u8>> {
    let mut input = Input::new(source);
    std::iter::from_fn(|| (!input.at_end().unwrap()).then(|| input.word().unwrap())).collect()
}

fn lines(source: impl Read) -> Vec<Vec<u8>> {
    let mut input = Input::new(source);
    std::iter::from_fn(|| input.line().unwrap()).collect()
}

fn int<T: Integer>(source: impl Read) -> Result<T, String> {
    Input::new(source).int().map_err(|error| error.to_string())
}

fn bytes<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<Vec<u8>> {
    pieces.map(Vec::from).collect()
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn words_and_lines_match_std(text in "([a!~\u{7F}\u{0} \t\n\r\u{B}\u{C}\u{A0}à£😀]|\r\n|[a-z]{6,20}){0,20}") {
        let unified = text.replace("\r\n", "\n").replace('\r', "\n");
        let marked = format!("\u{FEFF}{text}");
        for encoded in [text.clone().into(), marked.into(), utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)] {
            for (first, second) in cuts(&encoded).zip(cuts(&encoded)) {
                prop_assert_eq!(words(first), bytes(text.split_whitespace()));
                prop_assert_eq!(lines(second), bytes(unified.lines()));
            }
            prop_assert_eq!(words(Trickle { text: &encoded, size: 1 }), bytes(text.split_whitespace()));
        }
    }

    #[test]
    fn integers_match_std(token in "[+-]?0{0,3}[0-9]{1,21}|[+-]?[0-9]{1,3}|[-+0-9.e,x/:]{1,4}") {
        let text = format!(" \n{token}\r\n");
        let wide = token.parse::<i128>().ok();
        for ((signed, unsigned), small) in cuts(text.as_bytes()).zip(cuts(text.as_bytes())).zip(cuts(text.as_bytes())) {
            prop_assert_eq!(int::<i64>(signed).ok(), token.parse().ok());
            prop_assert_eq!(int::<u64>(unsigned).ok(), wide.and_then(|wide| wide.try_into().ok()));
            prop_assert_eq!(int::<i8>(small).ok(), token.parse().ok());
        }
    }

    #[test]
    fn broken_utf16_matches_std(units in prop::collection::vec(prop::sample::select(&[0x61_u16, 0x20AC, 0xD83D, 0xDBFF, 0xDC00, 0xDE00][..]), 1..8)) {
        let encoded: Vec<_> = [0xFEFF].iter().chain(&units).flat_map(|unit| unit.to_le_bytes()).collect();
        for source in cuts(&encoded) {
            prop_assert_eq!(lines(source), [String::from_utf16_lossy(&units).into_bytes()]);
        }
    }

    #[test]
    fn an_error_names_its_line(before in "([ \t\n\r\u{A0}]|\r\n|7 ){0,20}") {
        let line = 1 + before.replace("\r\n", "\n").matches(['\r', '\n']).count();
        for source in cuts(format!("{before}x\n").as_bytes()) {
            let mut input = Input::new(source);
            let error = std::iter::repeat_with(|| input.int_in("n", 0..=9)).find_map(Result::err).unwrap();
            prop_assert_eq!(error.to_string(), format!("line {line}: expected n (0 to 9), found \"x\""));
        }
    }
}

#[test]
fn the_ends_of_each_type() {
    assert_eq!(int(&b"-9223372036854775808"[..]), Ok(i64::MIN));
    assert_eq!(int(&b"18446744073709551615"[..]), Ok(u64::MAX));
    assert_eq!(int(&b"-0"[..]), Ok(0_u8));
    for token in [
        "9223372036854775808",
        "-9223372036854775809",
        "18446744073709551617",
        "92233720368547758080",
    ] {
        assert!(int::<i64>(token.as_bytes()).is_err(), "{token}");
    }
}

#[test]
fn a_token_that_is_not_wholly_an_integer_is_shown() {
    for (token, found) in [
        ("1.5", "\"1.5\""),
        ("1e3", "\"1e3\""),
        ("10,000", "\"10,000\""),
        ("12abc", "\"12abc\""),
        ("1\x002", "\"1\\x002\""),
        ("-", "\"-\""),
        ("Input", "\"Input\""),
        ("\u{2212}1", "\"\\xe2\\x88\\x921\""),
        ("256", "\"256\""),
        ("abcdefghijklmnopqrstuvwx", "\"abcdefghijklmnopqrstuvwx\""),
        ("abcdefghijklmnopqrstuvwxy", "\"abcdefghijklmnopqrstuvwx\"..."),
        ("", "the end of the input"),
    ] {
        let want = format!("line 1: expected an integer (0 to 255), found {found}");
        assert_eq!(int::<u8>(format!("{token} ").as_bytes()), Err(want));
    }
}

#[test]
fn a_number_may_have_64_characters_and_no_more() {
    assert_eq!(int(format!("{:+064}", 7).as_bytes()), Ok(7));
    assert!(!int::<u8>(format!("{:064}", 256).as_bytes()).unwrap_err().contains("over 64"));
    let endless = Trickle { text: &[b'0'; 65], size: 1 }.chain(Silence);
    assert!(int::<u8>(endless).unwrap_err().ends_with("0\"... (over 64 characters)"));
    assert!(int::<u8>(io::repeat(b'1')).is_err());
}

#[test]
fn a_refused_token_can_be_read_again() {
    let mut input = Input::new(&b"end"[..]);
    assert!(input.int::<u8>().is_err());
    assert_eq!(input.word().unwrap(), b"end");
    assert_eq!(
        input.word().unwrap_err().to_string(),
        "line 1: expected a word, found the end of the input"
    );
}

#[test]
fn white_space_words_and_lines_have_no_length_limit() {
    let long = "x£".repeat(100_000);
    assert_eq!(int(io::repeat(b' ').take(1 << 22).chain(&b"5"[..])), Ok(5));
    assert_eq!(words(format!("{long}\u{A0}y").as_bytes()), bytes([&*long, "y"].into_iter()));
    assert_eq!(lines(format!("{long}\ry").as_bytes()), bytes([&*long, "y"].into_iter()));
    // Each of these grows by half in UTF-8.
    let euros = "€".repeat(100_000);
    assert_eq!(lines(&utf16(&euros, u16::to_le_bytes)[..]), [euros.into_bytes()]);
}

#[test]
fn lines_count_toward_an_error_s_line() {
    let mut input = Input::new(&b"a\r\nb\r\nc"[..]);
    assert_eq!(
        [input.line().unwrap(), input.line().unwrap()],
        [Some(b"a".into()), Some(b"b".into())]
    );
    assert!(input.int::<u8>().unwrap_err().to_string().starts_with("line 3:"));
}

#[test]
fn odd_starts_and_ends_are_kept() {
    for (text, want) in [
        (&b"\xEF\xBB"[..], &b"\xEF\xBB"[..]),
        (b"\xEF\xBBx", b"\xEF\xBBx"),
        (b"\xFF", b"\xFF"),
        (b"a\xC2", b"a\xC2"),
        (b"\xC2", b"\xC2"),
        (b"\xEF\xBB\xBF\xEF\xBB\xBF", b"\xEF\xBB\xBF"),
        (b"a\xFF\xFE", b"a\xFF\xFE"),
        (b"\xFF\xFEa\0b", "a\u{FFFD}".as_bytes()),
    ] {
        cuts(text).for_each(|source| assert_eq!(words(source), [want]));
    }
}

#[test]
fn nothing_is_read_that_is_not_needed() {
    for text in
        [b"1\n".to_vec(), b"1\r".to_vec(), b"1\xC2\xA0".to_vec(), utf16("1\n", u16::to_be_bytes)]
    {
        assert_eq!(int(Trickle { text: &text, size: 1 }.chain(Silence)), Ok(1));
    }
    assert_eq!(Input::new(b"ab ".chain(Silence)).word().unwrap(), b"ab");
    assert_eq!(Input::new(b"ab\r".chain(Silence)).line().unwrap().unwrap(), b"ab");
}

/// Notes how much each read asks for, and fills it with spaces.
struct Spaces<'a>(&'a mut Vec<usize>);

impl Read for Spaces<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.push(room.len());
        io::repeat(b' ').take(if self.0.len() < 36 { u64::MAX } else { 0 }).read(room)
    }
}

#[test]
fn reads_grow_once_the_encoding_is_known_and_again_after_2_mib() {
    let mut sizes = Vec::new();
    assert!(Input::new(Spaces(&mut sizes)).at_end().unwrap());
    assert_eq!(sizes, [&[1 << 15][..], &[1 << 16; 32], &[1 << 17; 3]].concat());
}

/// Gives each outcome in turn, and may not be asked again.
struct Script(Vec<io::Result<&'static str>>);

impl Read for Script {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.remove(0)?.as_bytes().read(room)
    }
}

#[test]
fn an_interrupted_read_is_retried_and_the_end_is_final() {
    let interrupted = || Err(ErrorKind::Interrupted.into());
    let mut input =
        Input::new(Script(vec![interrupted(), Ok("1"), interrupted(), Ok("2"), Ok("")]));
    assert_eq!(input.int::<u8>().unwrap(), 12);
    assert!(input.at_end().unwrap());
}

#[test]
fn a_failed_read_is_reported() {
    let source = Script(vec![Ok("1"), Err(io::Error::other("bad disk"))]);
    assert_eq!(int::<u8>(source), Err("cannot read the input: bad disk".to_owned()));
}

#[test]
fn symbols_among_many_integers_are_never_taken_for_one() {
    let text = "+ -7 ? 8 - 9\n".repeat(2000);
    let mut input = wizards::Input::new(text.as_bytes());
    for line in 1..2000 {
        assert_eq!(input.read::<(char, i64, char, u8)>().unwrap(), ('+', -7, '?', 8));
        if line % 500 == 0 {
            let error = input.read::<i64>().unwrap_err().to_string();
            assert!(
                error.starts_with(&format!("line {line}: ")) && error.ends_with("\"-\""),
                "{error}"
            );
        }
        assert_eq!(input.read::<(char, i128)>().unwrap(), ('-', 9));
    }
}
