//! 168B against grouping the lines, as the rules say.

#[allow(dead_code)]
#[path = "../../src/kit/problems/cf168b/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/cf168b.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("cf168b"));

shared_tests!();

fn editorial(spell: &str) -> String {
    text(&editorial::solve(&crate::problems::text::as_lines(spell.as_bytes())))
}

fn brute_force(spell: &str) -> String {
    let spell = spell.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = spell.lines().collect();
    let amplifies = |line: &str| line.trim_start_matches(' ').starts_with('#');
    let runs = lines.chunk_by(|a, b| !amplifies(a) && !amplifies(b));
    runs.map(
        |run| if amplifies(run[0]) { run.concat() } else { run.concat().replace(' ', "") } + "\n",
    )
    .collect()
}

fn check(spell: &str) {
    let want = brute_force(spell);
    assert_eq!(answer(solve, spell), want, "{spell:?}");
    assert_eq!(editorial(spell), want, "{spell:?}");
}

fn tiny_spells(longest: u32) -> impl Iterator<Item = String> {
    (0..=longest)
        .flat_map(|length| sequences(&['a', '#', ' ', '\n', '\r'], length))
        .map(String::from_iter)
}

#[test]
fn every_tiny_input() {
    tiny_spells(6).for_each(|spell| check(&spell));
}

#[test]
fn every_tiny_input_across_the_end_of_a_block() {
    for spell in tiny_spells(4) {
        for (first, length) in
            ["a", "#", " ", "\n"].into_iter().flat_map(|f| (59..=63).map(move |l| (f, l)))
        {
            check(&format!("{first}{}{spell}", " ".repeat(length)));
        }
    }
}

#[test]
fn cut_at_every_position() {
    let spell = format!("a b\r\n{0}\r\n{0}# c \r\n\r  #\n d{0}#\r\n ", " ".repeat(70));
    for source in cuts(spell.as_bytes()) {
        assert_eq!(outcome(solve, source), (brute_force(&spell).into(), None));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]
    #[test]
    fn any_text(spell in "([a#\r\n\t\u{A0}\u{0}é]| {1,3}| {60,130}|\r\n){0,80}") {
        check(&spell);
    }
}

#[test]
fn indents_longer_than_any_buffer() {
    let spaces = " ".repeat(300_001);
    check(&format!("a\n{spaces}#b\n{spaces}c\n"));
    check(&format!("{spaces}\n#\n{spaces}"));
}

#[test]
fn any_byte_is_a_character() {
    let ordinary: Vec<u8> = (0..=255).filter(|byte| !b" \r\n".contains(byte)).collect();
    assert_eq!(outcome(solve, &ordinary[..]), ([&ordinary[..], b"\n"].concat(), None));
    assert_eq!(answer(solve, "\t# a\n\u{A0}# b\n"), "\t#a\u{A0}#b\n");
}

#[test]
fn lines_end_in_crlf_on_windows_alone() {
    let output = piped(&mut std::process::Command::new(program("cf168b")), b"a b\r\n#c\nd");
    let want = if cfg!(windows) { "ab\r\n#c\r\nd\r\n" } else { "ab\n#c\nd\n" };
    assert_eq!(output.stdout, want.as_bytes());
}
