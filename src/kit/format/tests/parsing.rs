use super::*;

#[test]
fn ranges_are_understood_as_a_statement_means_them() {
    for (rules, described) in [
        ("1 <= n <= 10, 2 <= m <= 20", "n  1 to 10;m  2 to 20"),
        ("(0 ≤ n,\u{A0}m < 2·10^5)", "n  0 to 199999;m  0 to 199999"),
        ("|n| <= 2e3;−10^2 <= m = −7 / 2 # rounds down", "n  -2000 to 2000;m  -4"),
        ("1 <= n < m <= 9", "n  1 to 8;m  2 to 9;and n < m"),
        ("1 <= n, m <= 100;n * m <= 50", "n  1 to 50;m  1 to 50;and n * m <= 50"),
        ("9 >= n > max(-7 % 4, 2^2^0);m is one of -1 1", "n  3 to 9;m  one of -1 1"),
        (
            "0 <= n, m <= 99;n / 4 == 2;3 * m <= 20",
            "n  8 to 11;m  0 to 6;and n / 4 == 2;and 3 * m <= 20",
        ),
        ("0 <= n <= 9;n != 0;n != 9;m == n % 4", "n  1 to 8;m  0 to 3;and m == n % 4"),
        ("-3 <= n <= -2;|m| <= 99;m == 7 % n", "n  -3 to -2;m  -3 to 3;and m == 7 % n"),
        ("-3 <= n <= 2;m == n ^ 2", "n  -3 to 2;m  0 to 9;and m == n ^ 2"),
        ("2 <= n <= 3;m == 2 ^ n", "n  2 to 3;m  4 to 8;and m == 2 ^ n"),
        (
            "1 <= n, m <= 9;min(n, 7) > 4;max(m, 1) < 3",
            "n  5 to 9;m  1 to 2;and 4 < min(n, 7);and max(m, 1) < 3",
        ),
        ("n == 9 - 3 - 2;m == 64 / 4 / 2", "n  4;m  8"),
        (&format!("n == {};m == 0", ["1"; 50].join(" + ")), "n  50;m  0"),
        ("n is one of 1 2 3;n is one of 3 4 2;m == 0", "n  one of 2 3;m  0"),
        ("n is one of 2, 4;m == n + 1", "n  one of 2 4;m  3 to 5;and m == n + 1"),
        (r#"n == |m|;m is 2..4 of "a""#, r#"n  2 to 4;m  2 to 4 of "a";and n == len(m)"#),
        (
            r#"n == count(m, "a");m is 4 of "\x21-\x24a-Z\x30-:""#,
            r#"n  0 to 4;m  4 of "\x21-\x24-0:Za";and n == count(m, "a")"#,
        ),
        (
            r#"1 <= n <= 3;m is n of "a-d+-0\x41-\x44""#,
            r#"n  1 to 3;m  1 to 3 of "+-0A-Da-d";and len(m) == n"#,
        ),
    ] {
        assert_eq!(format(&format!("n m;{rules}")).describe().join(";"), described);
    }
}

#[test]
fn a_comma_starts_a_new_chain_where_a_statement_means_one() {
    for (rules, understood) in [
        ("1 <= k <= m <= n, |x| <= 5", "and k <= m;and m <= n"),
        ("1 <= k <= n, k % 2 == 1", "and k <= n;and k % 2 == 1"),
        ("1 <= k <= n, n - 1 <= m <= 9", "and k <= n;and n - 1 <= m"),
        ("1 <= k <= n, m != x", "and k <= n;and m != x"),
        ("|k| <= n, |m| <= x", "and |k| <= n;and |m| <= x"),
        ("k <= m <= n, |x|, |y| <= k", "and k <= m;and m <= n;and |x| <= k;and |y| <= k"),
        // These are lists.
        ("k <= x, y < n", "and k <= x;and k <= y;and x < n;and y < n"),
        ("1 <= n, |s| <= k", "and n <= k;and len(s) <= k"),
        ("1 <= k <= |s|, |t| <= 9", "and k <= len(s);and k <= len(t)"),
        ("1 <= k, m + 1 <= n", "and 1 <= m + 1;and k <= n;and m + 1 <= n"),
        ("x != 0 or y != 0, k > m", "and x != 0 or y != 0;and m < k"),
        (
            "(|x| > k) or 1 <= y <= -(m - 9) ^ 2 + 9",
            "and k < |x| or (1 <= y and y <= -(m - 9) ^ 2 + 9)",
        ),
    ] {
        let text = format!("k m n x y s t;0 <= k, m, n, x, y <= 9;s, t are 1..9 of \"a\";{rules}");
        assert_eq!(format(&text).describe()[7..].join(";"), understood, "{rules}");
    }
}

#[test]
fn a_stored_format_may_use_the_new_words_as_names() {
    let format = format("or balanced;permutation[or];1 <= or <= balanced <= 2;|or| <= 2;0 <= permutation < or;or == 2 or or < balanced");
    assert_eq!(format.describe().last().unwrap(), "and or == 2 or or < balanced");
    assert!(format.read(b"2 2\n1 1\n").is_ok() && format.read(b"1 1\n0\n").is_err());
}

#[test]
fn a_set_with_two_dots_gets_a_note_and_keeps_its_meaning() {
    let format = format("s;s is 1..5 of \"a..z\"");
    assert!(
        format.notes[0].cause.contains("as in \"a-z\"")
            && format.read(b"a.z").is_ok()
            && format.read(b"b").is_err()
    );
}

#[test]
fn bounds_pass_through_lists_and_along_long_chains() {
    let described =
        format("n;a[n];s;1 <= n <= 5;-1 <= a <= 3;s == sum(a);a >= index(a) - 9").describe();
    assert_eq!(described[..3], ["n  1 to 5", "a  -1 to 3, 1 to 5 times", "s  -5 to 15"]);
    let names = Vec::from_iter((0..100).map(|place| format!("x{place}")));
    let described =
        format(&format!("{};0 <= {} <= 99", names.join(" "), names.join(" < "))).describe();
    assert_eq!([&described[0], &described[99]], ["x0   0", "x99  99"]);
}

#[test]
fn the_plainest_character_comes_first() {
    for (set, smallest) in [("ba", "b;"), (" #a", "#;"), (r"\x20-\x7E", "a;")] {
        let format = format(&format!("s;s is 1 of \"{set}\""));
        assert_eq!(generated(&format, 1, Aim::Smallest), lines(smallest).as_bytes());
    }
}

#[test]
fn a_power_that_a_page_has_flattened_gets_a_note() {
    let notes = format("n;1 <= n <= 2 * 105;n != 110;n <= 1018;1≤n≤1012").notes;
    let notes: Vec<_> = notes.iter().map(|note| (note.line, &note.cause[..16])).collect();
    assert_eq!(notes, [(2, "105 may be 10^5,"), (4, "1018 may be 10^1"), (5, "1012 may be 10^1")]);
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
        ("n m k;1 <= n;m <= 1", 1, "n has no upper bound; m has no lower bound; k has no lower"),
        ("n m;m <= n(n - 1)", 2, "a product needs its *"),
        ("n m;m <= (n - 1)(n - 2)", 2, "a product needs its *"),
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
        ("n;n <= 1e", 2, "neither a number nor a name"),
        ("n;n <= 2n", 2, "a product needs its *"),
        ("n;n <= 1e39", 2, "too large"),
        ("n;n <= $", 2, "has no meaning"),
        ("n;n <= (1", 2, "a ) is missing"),
        ("n;n <=", 2, "a value is missing"),
        ("n;n <= min(1)", 2, "two or more"),
        ("n;n <= log(1)", 2, "no function log"),
        ("n;n <= len(n)", 2, "n is no string"),
        ("n;n <= len(1)", 2, "takes a name"),
        ("n;n <= count(n)", 2, "a string and characters"),
        ("n;n <= index(n)", 2, "it has no index"),
        ("a[2];a[1] <= 1", 2, "write a alone"),
        ("a[2];n;sum(a * n) <= 1", 3, "needs n to come before"),
        ("a[2] b[3];sum(a * b) <= 1", 2, "lists of the same length"),
        ("a[2];b[sum(a)]", 2, "cannot use a sum"),
        ("a[2", 1, "a ] is missing"),
        ("a[2][2]", 1, "for a matrix"),
        ("a + b", 1, "did not expect +"),
        ("either;  1 k;  2 a[k]", 3, "k has no single value"),
        ("either;  1 k;either;  1 a[k]", 4, "k has no single value"),
        ("either;  1 k;either;  1 a;  2 k", 5, "k is in the layout twice"),
        ("either;  1 k;  2 k[2]", 3, "k is in the layout twice"),
        ("either;  1 k;    2 a", 3, "single lines"),
        ("either;  2 times", 2, "single lines"),
        ("\"a b\"", 1, "must be one word"),
        ("\"\"", 1, "must be one word"),
        ("\"a", 1, "not closed"),
        ("\"é\"", 1, "only ASCII"),
        (r#""\n""#, 1, "after \\ comes"),
        (r#""\xZ""#, 1, "two hexadecimal"),
        ("s;s is 1 of \"\"", 2, "needs some characters"),
        (r#"s;s is 1 of "\x0A""#, 2, "cannot hold a line end"),
        (r#"s;s is 1 of "\x0D""#, 2, "cannot hold a line end"),
        ("s[2];s is 1 of \"a \"", 1, "must end its line"),
        ("s;s is 1 of \"a\";s is 1 of \"b\"", 3, "the earlier rule about s"),
        ("s;s is one of \"a\";s == 1", 3, "s is a word"),
        ("s;s is one of 1 \"a\"", 2, "either numbers or words"),
        ("s;s is one of", 2, "either numbers or words"),
        ("s;s is one of t", 2, "plain numbers"),
        ("s;1 is one of 1", 2, "only names"),
        ("a[2] b[3];a b are distinct", 2, "do not repeat together"),
        ("a[2];a a is a tree", 2, "an edge is two integers"),
        ("a[2] s[2];s is 1 of \"a\";a s is a tree", 3, "an edge is two integers"),
        ("n;1 <= n <= min(9, 100,000)", 2, "write 100000 or 10^5"),
        ("n;1 <= n <= max(9, 998,244,353)", 2, "write 100000 or 10^5"),
        ("n;n is one of 1,000", 2, "write 100000 or 10^5"),
        ("n;n is one of 1-3", 2, "write 1 <= n <= 3"),
        ("n;n is one of 1 - 3", 2, "write 1 <= n <= 3"),
        ("n;n is one of 1..3", 2, "write 1 <= n <= 3"),
        ("n;a[n];1 <= n, a_i <= 9", 3, "write a in place of a_i"),
        ("n;a_1 ... a_n", 2, "write a list as a[n]"),
        ("n;a_1 \\ldots a_n", 2, "write a list as a[n]"),
        ("n;1 \\le n \\le 9", 2, "write <= for"),
        ("n;1 <= n <= 10^{9}", 2, "as in 10^9"),
        ("a[2];0 <= a <= 9;sum of a <= 9", 3, "as sum(a)"),
        ("a[2];0 <= a <= 9;The sum of a does not exceed 9", 3, "as sum(a)"),
        ("n;p[2..n]", 2, "write p[n - 1]"),
        ("A[2] x;0 <= A, x <= 9;x in A", 3, "write x is one of"),
        ("x;0 <= x <= 9;x in {1, 2}", 3, "write x is one of"),
        ("? x", 1, "in quotes, as in \"?\""),
        ("n;1 <= n <= 9;n is a permutation", 3, "n is no list of integers"),
        ("n;1 <= n <= 9;n is balanced", 3, "n is no string"),
        ("n;1 <= n <= 9;n < 2 or", 3, "needs a comparison"),
        ("n;1 <= n <= 9;n < 1 or n > 9", 3, "no input can meet"),
        ("s;s is 3 of \"()\";s is balanced", 3, "can meet s is balanced"),
        (&deep, 34, "nested more than 32"),
        (&brackets, 2, "nested more than 32"),
        (&"#".repeat(65_537), 1, "64 KB"),
        ("n;1 <= n <= 100;n * n == 50", 3, "can meet n * n == 50"),
        ("n;a[n];5 <= n <= 9;1 <= a <= 4;a is distinct", 5, "can meet a is distinct"),
        ("a[10^9];0 <= a <= 1", 1, "64 MB"),
    ] {
        let mistake = Format::parse(&lines(text), &[])
            .and_then(|format| format.generate(1, Aim::Smallest).map(drop))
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

#[test]
fn bounds_are_taken_from_the_other_rules() {
    for (text, described) in [
        ("h w;1 <= h, w;h * w <= 10^4", "h  1 to 10000;w  1 to 10000"),
        ("t;t times;  n;t >= 1;n >= 2;sum(n) <= 1000", "t  1 to 500;n  2 to 1000, 1 to 500 times"),
        ("x k;2 <= k <= 99;1 <= x <= 3^k / k <= 10^6", "x  1 to 1000000;k  2 to 99"),
        ("a b;1 <= a < b;a + b <= 9", "a  1 to 7;b  2 to 8"),
    ] {
        assert_eq!(format(text).describe()[..2].join(";"), described);
    }
}
