//! `generate` and `validate`.

use super::*;

#[test]
fn a_further_rule_binds_every_shape() {
    for shape in ["smallest", "random", "largest", "convoy"] {
        let input =
            wizards(&["generate", "c", shape, "--rule", "n <= 8", "--rule=n >= 2"], "").stdout;
        assert!((3..=9).contains(&input.lines().count()), "{shape}: {input}");
    }
}

#[test]
fn a_format_may_be_saved_in_any_way_and_its_folder_has_its_samples() {
    let (sandbox, format) = (Sandbox::new("format-files"), "n\r\n1 ≤ n ≤ 105\r\n");
    sandbox.write("samples/new/new.format", utf16(format, u16::to_le_bytes));
    sandbox.write("samples/new/only.in", "4\n");
    sandbox.write("samples/new/only.out", "5\n");
    sandbox.write(
        "src/bin/new.rs",
        "fn main() { wizards::contest(|i, o| o.line(i.read::<u8>()? + 1)) }",
    );
    let list = sandbox.line("list samples/new/new.format");
    assert_says(&list, 0, "limits      n  1 to 105\n");
    assert_says(&list, 0, "new.format:2: 105 may be 10^5");
    assert_says(
        &sandbox.line("judge new"),
        0,
        "passed 1 of 1 test; the answers to 4 more went unchecked",
    );
}

/// Users keep seeds and pass them on, so these bytes must not change.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let digest = |arguments: &[&str]| {
        let text = wizards(&[&["generate"], arguments].concat(), "").stdout;
        text.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let digests =
        ["m", "a", "b", "c", "d", "e"].map(|name| digest(&[name, "random", "--seed", "7"]));
    assert_eq!(digests, [3679075926, 3586567528, 1076263811, 2416761508, 376025149, 56380677]);
    assert_eq!(digest(&["e", "random"]), digest(&["e", "random", "--seed=1"]));
    assert_ne!(digest(&["e", "random"]), digests[5]);
}

#[test]
fn validate_accepts_either_line_end() {
    for (name, input) in
        [("a", "10 1 14\n"), ("a", "10 1 14"), ("e", "1\r\n0 0\r\n"), ("b", "\x7F \r\n\n")]
    {
        assert_eq!(wizards(&["validate", name], input).status, 0, "{input:?}");
    }
    assert_eq!(wizards(&["validate", "b"], "a".repeat((1 << 20) - 2) + "\n").status, 0);
}

#[test]
fn validate_gives_the_first_fault_and_its_line() {
    let too_long = "aa\n".repeat(1 << 18) + "b\nc\n";
    for (name, input, fault) in [
        ("a", "", "line 1: expected n (1 to 10000), found the end of the input"),
        ("a", "5 6 1\n", "line 1: n = 5, x = 6 breaks the rule 1 <= x <= n"),
        ("a", "5 1\n1\n", "line 1: expected y (1 to 10000), found a line end"),
        ("a", "5 1 1 \n", "line 1: expected the end of the line, found \"·\""),
        ("a", "5  1 1\n", "line 1: expected x (1 to 5), found \"·1·1\""),
        ("a", "5 1 01\n", "found \"01\""),
        ("a", "5 1 +1\n", "found \"+1\""),
        ("a", "5 1 1\n\n", "line 2: expected the end of the input, found a line end"),
        ("a", "5 1 1\r", "line 1: expected the end of the line, found \"\\r\""),
        ("b", "", "line 1: the number of repetitions = 0"),
        ("b", "\n\n", "line 2: sum(len(line)) = 0 breaks"),
        ("b", "a\nb", "line 2: expected the end of the line, found the end"),
        (
            "b",
            "a\n\tb\n",
            "line 2: expected line (0 to 1048576 of \"\\x20-\\x7F\"), found \"\\tb\"",
        ),
        ("b", &too_long, "line 262145: sum(len(line)+2) = 1048579 breaks"),
        ("c", "2 1 1\r\n5 1\r\n5 1\r\n", "line 3: 5 is out of order"),
        ("d", "1 0 0\n0\n0\n", "line 3: a = 0 breaks the rule a != 0"),
        ("d", "1 -0 0\n0\n1\n", "line 1: expected l "),
        ("e", "1\n1 1000000000000000001\n", "line 2: expected b "),
        ("m", "1\n2 2\n..\n.a\n", "line 4: expected row (2 of \".AB\"), found \".a\""),
        ("m", "51\n", "line 1: expected T (1 to 50)"),
    ] {
        let reply = wizards(&["validate", name], input);
        assert!(reply.status == 1 && reply.stderr.contains(fault), "{fault}: {reply:?}");
    }
}
