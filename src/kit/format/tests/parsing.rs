use super::*;
use crate::format::generate::Aim;

#[test]
fn ranges_are_understood_as_a_statement_means_them() {
    for (rules, described) in [
        ("1 <= n <= 10, 2 <= m <= 20", "n  1 to 10;m  2 to 20"),
        ("(0 ≤ n,\u{A0}m < 2·10^5)", "n  0 to 199999;m  0 to 199999"),
        ("|n| <= 2e3;−10^2 <= m = −7 / 2 # rounds down", "n  -2000 to 2000;m  -4"),
        ("1 <= n < m <= 9", "n  1 to 8;m  2 to 9;and 1 <= n < m <= 9"),
        ("1 <= n, m <= 100;n * m <= 50", "n  1 to 50;m  1 to 50;and n * m <= 50"),
        ("9 >= n > max(-7 % 4, 2^2^0);m is one of -1 1", "n  3 to 9;m  one of -1 1"),
        (
            r#"1 <= n <= 3;m is n of "a-d+-0\x41-\x44""#,
            r#"n  1 to 3;m  1 to 3 of "+-0A-Da-d";and m is n of "a-d+-0\x41-\x44""#,
        ),
    ] {
        assert_eq!(format(&format!("n m;{rules}")).describe().join(";"), described);
    }
}

#[test]
fn a_power_that_a_page_has_flattened_gets_a_note() {
    let notes = format("n;1 <= n <= 2 * 105;n != 110;n <= 1018").notes;
    let notes: Vec<_> = notes.iter().map(|note| (note.line, &note.cause[..16])).collect();
    assert_eq!(notes, [(2, "105 may be 10^5,"), (4, "1018 may be 10^1")]);
}

#[test]
fn each_mistake_has_its_line_and_cause() {
    let deep = (0..40).map(|depth| " ".repeat(depth) + "1 times;").collect::<String>()
        + &" ".repeat(40)
        + "0";
    let brackets = format!("n;1 <= n <= {}9{}", "(".repeat(40), ")".repeat(40));
    for (text, line, cause) in [
        ("", 1, "there is no layout"),
        ("n;;1 <= N <= 5", 3, "there is no N in the layout, but there is n"),
        ("a[n];n", 1, "there is no n in the layout before this count"),
        ("n;1 <= n", 1, "n has no upper bound"),
        ("n m;n <= 5;1 <= m <= 5", 1, "n has no lower bound"),
        ("n;0 <= n <= 2^64", 1, "does not fit in 64 bits"),
        ("n n", 1, "n is in the layout twice"),
        ("2 times;    a;  b", 3, "uneven"),
        ("n;  m", 2, "uneven"),
        ("2 times;n", 1, "needs indented lines"),
        ("1..2 times;  a;b", 1, "outermost, and last"),
        ("either;  1 a;  1 b", 3, "a constant of its own"),
        ("a[2];b[a]", 2, "a has no single value"),
        ("n m;1 <= n, m <= 5;n m are distinct", 3, "n does not repeat"),
        ("n m;1 <= n <= m, n <= 5", 2, "n is twice in one chain"),
        ("n;1 <= n <= 100,000", 2, "no comma in it"),
        ("n;1 <= n <= 100 000", 2, "without spaces"),
        ("n;1 <= n <= 10⁵", 2, "write a power with ^"),
        ("n;1 <= n <= 2.5", 2, "only whole numbers"),
        ("n;5 <= n <= 9;n < 5", 3, "no input can meet"),
        ("a[2] b[3];0 <= a <= b <= 5", 2, "different lengths"),
        ("n;1 <= n <= 5;sum(n) <= 9", 3, "do not repeat"),
        ("s n;s is 0..3 of \"a\";n == 1", 1, "must end its line"),
        ("s;s is 1 of \"z-a\"", 2, "backwards"),
        ("s;s is 1 of \"a\";s <= 3", 3, "len(s)"),
        ("a[2];0 <= a <= 1;a is sorted", 3, "non-decreasing"),
        (&deep, 34, "nested more than 32"),
        (&brackets, 2, "nested more than 32"),
        (&"#".repeat(65_537), 1, "64 KB"),
        ("n;1 <= n <= 100;n * n == 50", 3, "can meet n * n == 50"),
        ("n;a[n];5 <= n <= 9;1 <= a <= 4;a is distinct", 5, "can meet a is distinct"),
        ("a[10^9];0 <= a <= 1", 1, "64 MB"),
    ] {
        let mistake = Format::parse(&lines(text), &[])
            .and_then(|format| format.generate(1, Aim::Smallest))
            .unwrap_err();
        assert!(mistake.line == line && mistake.cause.contains(cause), "{text:.60}: {mistake:?}");
    }
}

#[test]
fn further_rules_narrow_a_format_and_follow_its_lines() {
    let with = |rule: &str| Format::parse("s\ns is 1..9 of \"a-z\"\n", &[rule.to_owned()]);
    assert_eq!(with("s is 2 of \"ab1\"").unwrap().describe(), ["s  2 of \"ab\""]);
    assert_eq!(with("t").err().map(|mistake| mistake.line), Some(3));
}
