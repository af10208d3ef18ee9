//! Tests in the folders of other tools, and the ways to compare their answers.

use super::*;

/// Judges an attempt that prints `output`.
fn printing(sandbox: &Sandbox, options: &[&str], output: &str) -> Reply {
    sandbox.run(&[&["judge", "--tests", "t"], options, &["--", &UNRULY, "print", output]].concat())
}

#[test]
fn an_answer_is_found_in_each_layout() {
    for (input, answer) in [
        ("in/a_00.in", "out/a_00.out"),
        ("in/sample.txt", "out/sample.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/01", "out/01"),
        ("a.in", "a.sol"),
        ("2.IN", "2.OUT"),
        ("01/SUM.INP", "01/SUM.OUT"),
        ("a.in1", "a.ans1"),
        ("I.1", "O.1"),
        ("A_input0.txt", "A_output0.txt"),
        ("in_big.txt", "out_big.txt"),
        ("2.in.txt", "2.out.txt"),
        ("Input/log_in.in", "Output/log_in.ans"),
    ] {
        let sandbox = Sandbox::new("folders-layouts");
        sandbox.write(&format!("t/{input}"), "1\n");
        sandbox.write(&format!("t/{answer}"), "2\n");
        assert_says(&printing(&sandbox, &[], "2"), 0, "passed 1 of 1 test\n");
        assert_verdict(&printing(&sandbox, &[], "3"), "WA");
    }
}

#[test]
fn the_tests_of_validators_are_left_out() {
    let sandbox = Sandbox::new("folders-validators");
    for folder in ["secret", "invalid_input", "invalid_output", "validator-tests", "stresses"] {
        sandbox.write(&format!("t/{folder}/1.in"), "1\n");
        sandbox.write(&format!("t/{folder}/1.ans"), folder);
    }
    assert_says(&printing(&sandbox, &[], "secret"), 0, "passed 1 of 1 test\n");
}

#[test]
fn a_near_miss_names_the_option_that_accepts_it() {
    let sandbox = Sandbox::new("folders-remedies");
    sandbox.write("t/1.in", "1\n");
    sandbox.write("t/1.out", "YES 0.33333333\n");
    for (output, option) in
        [("yes 0.33333333", "--ignore-case"), ("YES 0.3333333", "--tolerance 1e-6")]
    {
        assert_says(&printing(&sandbox, &[], output), 1, &format!("add {option}\n"));
        assert_verdict(&printing(&sandbox, &Vec::from_iter(option.split(' ')), output), "AC");
    }
    assert!(!printing(&sandbox, &[], "NO 0.33333333").stdout.contains("add --"));
    assert_verdict(&printing(&sandbox, &["--exact"], "YES 0.33333333\n"), "AC");
    assert_verdict(&printing(&sandbox, &["--exact"], "YES  0.33333333\n"), "WA");
}

#[test]
fn an_answer_wins_over_an_old_output() {
    let sandbox = Sandbox::new("folders-old-output");
    [("1.in", ""), ("1.ans", "right"), ("1.out", "old")]
        .iter()
        .for_each(|(name, text)| sandbox.write(&format!("t/{name}"), text));
    assert_verdict(&printing(&sandbox, &[], "right"), "AC");
}

#[test]
#[cfg(unix)]
fn linked_folders_are_followed_once() {
    let sandbox = Sandbox::new("folders-links");
    for test in ["t/own/1", "far/1", "other/1"] {
        ["in", "out"].iter().for_each(|end| sandbox.write(&format!("{test}.{end}"), "1"));
    }
    for (link, target) in
        [("t/far", "../far"), ("t/again", "own"), ("t/up", ".."), ("far/back", "../t")]
    {
        std::os::unix::fs::symlink(target, sandbox.0.join(link)).unwrap();
    }
    let reply = printing(&sandbox, &[], "1");
    ["far/1.in", "own/1.in", "passed 2 of 2"]
        .iter()
        .for_each(|words| assert_says(&reply, 0, words));
}

#[test]
fn a_file_with_no_partner_is_named_and_an_unanswered_test_shows_its_output() {
    let sandbox = Sandbox::new("folders-strays");
    for file in ["1.in", "2.out", "in_big.txt", "notes.txt"] {
        sandbox.write(&format!("t/{file}"), "1\n");
    }
    let reply = printing(&sandbox, &[], "mine");
    assert_says(&reply, 0, "--- output\nmine\n");
    assert!(
        reply.stderr.replace('\\', "/").ends_with("pairs with it: t/2.out, t/in_big.txt\n"),
        "{reply:?}"
    );
}
