//! Without `--tests`, every test is run unless it plainly belongs to another problem.

use super::*;

/// It prints 1, so a test fails if its answer is 2.
const PRINTING_ONE: &str = "fn main() { print!(\"1\") }";

fn sandbox(name: &str, sources: &str, inputs: &str) -> Sandbox {
    let sandbox = Sandbox::with_format(&format!("finding-{name}"), "n;1 <= n <= 3");
    sources.split(' ').for_each(|source| sandbox.write(source, PRINTING_ONE));
    for input in inputs.split_whitespace() {
        sandbox.write(input, "1\n");
        sandbox.write(&input.replace("input", "output").replace("in", "out"), "1\n");
    }
    sandbox
}

#[test]
fn only_a_test_of_another_problem_is_left_out_and_that_is_named() {
    for (sources, own, others) in [
        ("a.rs", "tests/a/1.in tests/bug.in tests/large/1.in", "tests/b/1.in tests/c2/1.in"),
        ("a.rs", "tests/a.in tests/1.in tests/b_1.in test/1.in", ""),
        ("1.rs", "tests/1.in tests/2.in", ""),
        (
            "c.rs d.cpp c1.py",
            "tests/C/1.in tests/c_1.in tests/cd_1.in",
            "tests/d_1.in tests/D2.in tests/c1_1.in",
        ),
        ("a.rs test.py big.py", "tests/1.in tests/test2.in tests/big.in", ""),
        ("a_slow.rs a.cpp sum.py", "tests/a/1.in", "tests/sum/1.in"),
        ("abc300_a.rs", "tests/abc300_a/1.in", "tests/abc300_b/1.in"),
        ("A.rs B.rs", "A.in1 A_input0.txt in1.txt tests/1.in", "B.in1"),
        ("far/a.rs", "far/tests/1.in far/in1.txt tests/bug.in", ""),
    ] {
        let sandbox = sandbox("owners", sources, &format!("{own} {others}"));
        sandbox.write("input.txt", "what an earlier run has left");
        sandbox.write("output.txt", "2");
        let reply = sandbox.line(&format!("judge {}", sources.split(' ').next().unwrap()));
        for other in others.split_whitespace().map(|it| it.trim_end_matches("/1.in")) {
            assert!(reply.last_line().replace('\\', "/").contains(other), "{reply:?}");
        }
        let [own, others] = [own, others].map(|tests| tests.split_whitespace().count());
        let left_out = format!("; left out {others} test");
        assert!(reply.status == 0 && reply.stdout.starts_with("using the tests in "), "{reply:?}");
        assert!(reply.last_line().starts_with(&format!("passed {own} of {own} ")), "{reply:?}");
        assert_eq!(reply.last_line().contains(&left_out), others > 0, "{reply:?}");
    }
}

#[test]
fn folders_for_other_problems_and_none_for_this_one_is_an_error() {
    for loose in ["", "tests/bug.in"] {
        let sandbox = sandbox("foreign", "c.rs", &format!("tests/a/1.in tests/b/1.in {loose}"));
        assert_says(&sandbox.line("judge c.rs"), 2, "and none for c.rs");
    }
}

#[test]
fn a_built_program_is_no_answer() {
    let sandbox = sandbox("built", "a.rs", "a.in");
    sandbox.write("a.out", "\x7FELF\0");
    assert_verdict(&sandbox.line("judge a.rs"), "RAN");
}

#[test]
fn a_hunt_starts_from_those_tests_and_what_it_saves_is_one_of_them() {
    let sandbox = sandbox("hunt", "a.rs", "tests/a/1.in tests/b/1.in");
    let line =
        "stress p.format --seconds 300 --time-limit 60 --reference ./echo --save tests/bug.in a.rs";
    let first = sandbox.with_others(line);
    assert_says(&first, 1, "starting from 1 test in tests\n");
    assert!(first.last_line().contains("left out 1 test of other problems"), "{first:?}");
    assert_says(&sandbox.with_others(line), 1, "from sample bug.in");
    assert_says(&sandbox.line("judge a.rs"), 1, "WA   bug.in");
}

#[test]
fn every_form_runs_the_same_tests_and_counts_what_a_rule_drops() {
    let sandbox = sandbox("forms", "a.rs", "tests/1.in");
    for (test, input) in [("misfit", "not a number"), ("three", "3")] {
        sandbox.write(&format!("tests/{test}.in"), input);
        sandbox.write(&format!("tests/{test}.out"), "2");
    }
    for command in ["judge p.format", "stress p.format --seconds 300"] {
        let reply = sandbox.line(&format!("{command} --time-limit 60 --rule n<3 a.rs"));
        assert_says(&reply, 1, "--- input\nnot a number\n");
        assert!(reply.last_line().ends_with("; a --rule left out 1 test"), "{reply:?}");
    }
}

#[test]
fn neither_a_backup_nor_a_stale_output_changes_a_verdict() {
    let backups = sandbox("backups", "a.rs", "tests/1.in");
    for backup in ["1.?~", "#1.?#", "1.?.bak", "1.?.~1~"] {
        ["in", "out"]
            .iter()
            .for_each(|end| backups.write(&format!("tests/{}", backup.replace('?', end)), "2"));
    }
    assert_says(&backups.line("judge a.rs"), 0, "passed 1 of 1 test\n");
    for answer in ["exp.txt", "correct.txt", "expected_output.txt", "expectedOutput.txt"] {
        let stale = sandbox("stale", "a.rs", "tests/in.txt");
        stale.write(&format!("tests/{answer}"), "2");
        assert_verdict(&stale.line("judge a.rs"), "WA");
    }
}

#[test]
fn saving_makes_the_folder() {
    let sandbox = sandbox("folder", "a.rs", "");
    let line = "stress p.format --seconds 300 --time-limit 60 --reference ./echo --save tests/new/bug.in a.rs";
    assert_says(&sandbox.with_others(line), 1, "saved: ");
    assert_eq!(sandbox.read("tests/new/bug.in"), "2\n");
}
