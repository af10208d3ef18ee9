use super::*;

const SEVERAL: &str =
    "k b[k];c[2*k];s;0 <= k <= 2;0 <= b <= 9;1 <= c <= index(c);s is 0..3 of \"a \"";
const BRACKETS: &str = "s;s is 1..9 of \"()[]{}x\";s is balanced";
const OPEN: &str = "1..3 times;  \"go\" w;w is one of \"up\" \"down\"";
const PAIRED: &str = "a[2];k;b[2];0 <= a < b <= 9;a <= k <= 9;sum(a * b) != 2";
const SHARED: &str = "2 times;  either;    1 l;    2 l r;    3 k x[k];1 <= l <= r <= 5;0 <= k, x <= 2;sum(x) >= 1;l is distinct";

#[test]
fn legal_inputs_are_read_and_written_back() {
    for (text, input) in [
        (LIST, "2;-1000000000 0;"),
        (TREE, "1;"),
        (TREE, "3;3 1;2 3;"),
        (QUERIES, "2 2;5 6;2 1 2;1 2 -7;"),
        (MAZE, "2 2;S#;.T;"),
        (GRAPH, "3 3;1 2 1;2 3 1;3 1 1;"),
        (SEVERAL, "0;;;"),
        (SEVERAL, "1 7;1 2; a ;"),
        (OPEN, "go up;go down;"),
        (PAIRED, "0 1;1;1 3;"),
        (SHARED, "1 5;3 2 0 1;"),
        (BRACKETS, "x{[]x()};"),
        ("p[3] q[2];q >= 0;p, q are permutations", "3 1 2 1 0;"),
    ] {
        let (format, input) = (format(text), lines(input));
        for form in [input.clone(), input.replace('\n', "\r\n")] {
            assert_eq!(
                format.read(form.as_bytes()).map(|values| format.write(&values)),
                Ok(input.clone().into())
            );
        }
        assert_eq!(
            format.read(&input.as_bytes()[..input.len() - 1]).is_ok(),
            text != OPEN,
            "{input}"
        );
    }
}

#[test]
fn the_first_fault_is_named_with_its_line() {
    for (text, input, fault) in [
        (LIST, "2;1;", "line 2: expected a (-1000000000 to 1000000000), found a line end"),
        (LIST, "1;1 2;", "line 2: expected the end of the line, found \"·2\""),
        (LIST, "1;1;;", "line 3: expected the end of the input, found a line end"),
        (LIST, "\u{FEFF}1;1;", "line 1: expected n (1 to 200000), found a byte-order mark"),
        (LIST, "2;1  2;", "line 2: expected a (-1000000000 to 1000000000), found \"·2\""),
        (LIST, "1;1;x y", "line 3: expected the end of the input, found \"x\""),
        (LIST, "+1;1;", "line 1: expected n (1 to 200000), found \"+1\""),
        (LIST, "1\r1;", "line 1: expected the end of the line, found \"\\r1\""),
        (SEVERAL, "1 0;1 1;a b;", "line 3: expected s (0 to 3 of \" a\"), found \"a·b\""),
        ("n;1 <= n <= 9;a b;a <= b <= n;a >= 0", "3;x", "line 2: expected a (0 to 9), found \"x\""),
        ("n;-1 <= n <= 1;a[n];a == 0", "-1;;", "line 1: a count is below 0, or has no value"),
        ("2 times;  u v;0..1 times;  0;1 <= u, v <= 4;u v is a tree", "1 2;3 4;", "line 2: the vertices 1 to 4 fall into 2 parts, against the rule u v is a tree"),
        ("n;a[2*n];b[n*2];n == 1;0 <= a < b <= 9", "1;1 2;3 2;", "line 3: a = 2, b = 2 breaks the rule 0 <= a < b <= 9"),
        ("2 times;  a b;0 <= a, b <= 9;a b are increasing", "1 2;2 2;", "line 2: 2 is out of order, against the rule a b are increasing"),
        ("k;2 times;  a[k];0 <= k, a <= 1;sum(sum(a)) >= 1", "0;;;", "line 3: sum(sum(a)) = 0 breaks the rule sum(sum(a)) >= 1"),
        ("2..3 times;  0", "0;", "line 1: the number of repetitions = 1 breaks the rule 2..3 times"),
        ("a[2];0 <= a < 2^64;sum(a) >= 1", "0 0;", "line 1: sum(a) = 0 breaks the rule sum(a) >= 1"),
        (TREE, "3;1 4;x", "line 2: n = 3, v = 4 breaks the rule 1 <= u, v <= n"),
        (TREE, "3;1 0;", "line 2: expected v (1 to 3), found \"0\""),
        (TREE, "3;1 2;2 1;", "line 3: 2 1 closes a cycle, against the rule u v is a tree"),
        (GRAPH, "3 1;1 2 1;", "line 2: the vertices 1 to 3 fall into 2 parts, against the rule u v is a connected graph"),
        (GRAPH, "2 2;1 2 1;2 1 1;", "line 3: 2 1 is an edge already, against the rule u v is a connected graph"),
        (GRAPH, "2 1;2 2 1;", "line 2: 2 2 is a loop, against the rule u v is a connected graph"),
        (QUERIES, "1 1;0;3 1;", "line 3: expected \"1\" or \"2\", found \"3\""),
        (MAZE, "3 2;SS;..;.T;", "line 2: sum(count(row,\"S\")) = 2 breaks the rule sum(count(row, \"S\")) == 1"),
        (MAZE, "1 2;S.;", "line 2: sum(count(row,\"T\")) = 0 breaks the rule sum(count(row, \"T\")) == 1"),
        (MAZE, "1 2;Sx;", "line 2: expected row (2 of \"#.ST\"), found \"Sx\""),
        (SEVERAL, "1 0;2 1;;", "line 2: c = 2, index(c) = 1 breaks the rule 1 <= c <= index(c)"),
        (SEVERAL, "0", "line 1: expected the end of the line, found the end of the input"),
        (OPEN, "go up;go up;go up;go up;", "line 4: expected the end of the input, found \"go\""),
        (OPEN, "go left;", "line 1: expected w (one of \"up\" \"down\"), found \"left\""),
        (OPEN, "", "line 1: the number of repetitions = 0 breaks the rule 1..3 times"),
        (PAIRED, "3 0;2;", "line 2: a = 3, k = 2 breaks the rule a <= k <= 9"),
        (PAIRED, "0 1;1;1 1;", "line 3: a = 1, b = 1 breaks the rule 0 <= a < b <= 9"),
        (PAIRED, "0 1;1;1 2;", "line 3: sum(a*b) = 2 breaks the rule sum(a * b) != 2"),
        (SHARED, "1 6;", "line 1: expected l (1 to 5), found \"6\""),
        (SHARED, "1 2;2 2 3;", "line 2: 2 has come before, against the rule l is distinct"),
        (SHARED, "3 1 0;", "line 1: sum(x) = 0 breaks the rule sum(x) >= 1"),
        ("p[3];p is a permutation", "1 2 2", "line 1: 2 has come before, against the rule p is a permutation"),
        ("p[3];p is a permutation", "0 1 2", "line 1: expected p (1 to 3), found \"0\""),
        ("n;p[n];0 <= p;1 <= n <= 9;p is a permutation", "2;1 2", "line 2: n = 2, p = 2 breaks the rule p is a permutation"),
        (BRACKETS, "([)]", "line 1: \"([)]\" has a closing bracket that matches none, against the rule s is balanced"),
        (BRACKETS, "(x", "line 1: \"(x\" leaves a bracket open, against the rule s is balanced"),
        ("t s;0 <= t, s <= 2;t != 2 or s == 0", "2 1", "line 1: t = 2, s = 1 breaks the rule t != 2 or s == 0"),
        ("a[3];0 <= a <= 9;a is non-increasing", "2 2 3", "line 1: 3 is out of order, against the rule a is non-increasing"),
        ("a b;0 <= a, b <= 9;|a / b| >= 0", "1 0", "line 1: a = 1, b = 0 breaks the rule |a / b| >= 0"),
        ("a b;0 <= a, b <= 9;a / b >= 0", "1 0", "line 1: a = 1, b = 0 breaks the rule a / b >= 0"),
    ] {
        assert_eq!(format(text).read(lines(input).as_bytes()).err().as_deref(), Some(fault));
    }
}

#[test]
fn a_rule_binds_only_where_all_its_names_have_values() {
    let choices = "n;n times;  either;    1 l r;    2 l m r;    3 l;0 <= n <= 2;1 <= l <= 9";
    for (rules, legal, illegal) in [
        ("1 <= m, r <= 9;l <= m < r", "1;1 4 5;", "1;1 4 4;"),
        ("1 <= m, r <= 9;l <= m <= r", "1;1 4 4;", "1;1 5 4;"),
        ("1 <= m, r <= 9;l == m == r", "1;1 4 4;", "1;1 4 5;"),
        // Signs that point different ways say nothing of the two ends.
        ("1 <= m, r <= 9;l < m > r", "1;1 5 4;", "1;2 5 5 4;"),
        ("1 <= m, r <= 9;l != m != r", "1;1 4 4;", "1;2 4 4 5;"),
        ("1 <= m, r <= 5;l < r", "1;3 9;", "1;1 5 5;"),
        ("1 <= m, r <= 9;m + n <= 2", "2;3 1;1 1 9;", "2;3 1;2 1 1 1;"),
        ("1 <= m, r <= 9;m % 4 == 5", "1;3 1;", "1;2 1 1 1;"),
    ] {
        let format = format(&format!("{choices};{rules}"));
        assert_eq!(format.read(lines(legal).as_bytes()).err(), None, "{rules}");
        assert!(format.read(lines(illegal).as_bytes()).is_err(), "{rules}");
    }
}

#[test]
fn each_total_is_over_its_own_list() {
    let format = format("a[1];b[2];0 <= a, b <= 9;sum(a + 1) == 3;sum(b) == 5");
    assert_eq!(format.read(b"2\n1 4\n").err(), None);
    assert!(format.read(b"2\n1 3\n").is_err() && format.read(b"0\n1 4\n").is_err());
}

#[test]
fn an_untidy_input_is_written_back_tidy() {
    let format = format("n;1..2 times;  s;-9 <= n <= 9;s is 2 of \"AB\"");
    let tidied = |text: &str, in_capitals| {
        let values = format.read_untidy(&mut wizards::Input::new(text.as_bytes()), in_capitals)?;
        Ok(String::from_utf8(format.write(&values)).unwrap())
    };
    let fault = |cause: &str| Err(cause.to_owned());
    assert_eq!(tidied(" +07 aB\r\n\n\tBB ", true), Ok(lines("7;AB;BB;")));
    assert_eq!(tidied("-1 AB", false), Ok(lines("-1;AB;")));
    assert_eq!(tidied("1\n\naB", false), fault("line 3: expected s (2 of \"AB\"), found \"aB\""));
    assert_eq!(
        tidied("", false),
        fault("line 1: expected n (-9 to 9), found the end of the input")
    );
}
