//! `judge`: its verdicts, and the programs that must not hang it.

use super::*;

pub fn judge_unruly(sandbox: &Sandbox, time_limit: &str, mode: &str) -> Reply {
    sandbox.run(&[
        "judge",
        "a",
        "--tests",
        "tests",
        "--time-limit",
        time_limit,
        "--",
        &UNRULY,
        mode,
        "1",
    ])
}

#[test]
fn with_no_attempt_our_own_bundle_passes_samples_and_shapes() {
    let reply = Sandbox::new("judge-ours").run(&["judge", "e"]);
    let lines: Vec<_> = reply.stdout.lines().collect();
    assert_eq!(
        (reply.status, lines.last(), &*reply.stderr),
        (0, Some(&"passed 15 of 15 tests"), "")
    );
    assert!(
        lines[0].starts_with("no attempt was given, so this tests ")
            && lines[0].ends_with("cf168e.rs")
    );
    assert!(lines[1].starts_with("AC   sample statement-1 ") && lines[1].contains(" ms cpu "));
    assert!(lines[5].starts_with("AC   shape fibonacci ") && lines[16].starts_with("slowest: "));
}

#[test]
fn tests_are_found_under_any_usual_name_and_need_no_problem() {
    let sandbox = Sandbox::new("judge-names");
    for (path, text) in [
        ("01", "a"),
        ("01.a", "1"),
        ("b/in2.txt", "b"),
        ("b/out2.txt", "1.0"),
        ("b/c/3.in", ""),
        ("notes.txt", ""),
    ] {
        sandbox.write(&format!("t/{path}"), text);
    }
    let judge = |options: &str, says: &str| {
        sandbox.line(&format!("judge --tests t {options} -- {} print {says}", *UNRULY))
    };
    assert_says(&judge("", "1"), 1, "passed 1 of 2 tests; the answers to 1 more went unchecked");
    assert_says(&judge("--tolerance 1e-2", "1.009"), 0, "passed 2 of 2");
    sandbox.write("t/01.a", "YES");
    sandbox.write("t/b/out2.txt", "Yes");
    assert_says(&judge("--ignore-case", "yes"), 0, "passed 2 of 2");
}

#[test]
fn an_input_with_a_byte_order_mark_is_decoded() {
    let sandbox = one_test("judge-mark");
    sandbox.write("tests/1.in", utf16("7\r\n", u16::to_le_bytes));
    sandbox.write("tests/1.out", "7");
    assert_verdict(&sandbox.line(&format!("judge --tests tests -- {} echo", *UNRULY)), "AC");
}

#[test]
fn a_failed_test_says_how_to_get_its_input() {
    let reply = Sandbox::new("judge-input")
        .line(&format!("judge a --crlf --rule n<=9999 -- {} chatter x", *UNRULY));
    assert_says(&reply, 1, "      stderr: debug\n      input: wizards generate cf168a statement-1 --rule 'n<=9999' --crlf\n");
    assert_eq!(wizards(&["generate", "a", "statement-1", "--crlf"], "").stdout, "10 1 14\r\n");
    assert!(!reply.stdout.contains("sample largest"), "the rule leaves it out");
}

#[test]
fn a_timeout_with_the_processor_idle_gets_a_second_run() {
    let sandbox = one_test("judge-again");
    assert_verdict(&judge_unruly(&sandbox, "1", "sleep-once"), "AC");
}

#[test]
fn a_folder_s_answers_come_from_out_or_ans_or_the_editorial() {
    let sandbox = one_test("judge-folder");
    sandbox.write("tests/2.in", "1 1 1\n");
    sandbox.write("tests/2.ans", common::utf16("1\r\n", u16::to_le_bytes));
    sandbox.write("tests/10.in", "10 1 14\n");
    sandbox.write("tests/10.out", "1 2\n");
    sandbox.write("tests/11.in", "0 0 0\n");
    let reply = judge_unruly(&sandbox, "20", "print");
    let starts = [
        "AC   1.in ",
        "AC   2.in ",
        "WA   10.in ",
        "      line 1, token 2: expected \"2\", found the end of the output",
        "      input: tests/10.in",
        "--- input",
        "10 1 14",
        "--- expected, by the test",
        "1 2",
        "--- actual",
        "1",
        "???  11.in",
        "      it has no answer, and the editorial's method refuses it: line 1: expected n (1 to 10000)",
        "slowest: ",
        "passed 2 of 4 tests",
    ];
    assert!(
        reply.stdout.lines().zip(starts).filter(|(line, start)| line.starts_with(start)).count()
            == starts.len(),
        "{reply:?}"
    );
    assert_eq!(reply.status, 1);
}

#[test]
fn a_crash_shows_its_status_and_the_end_of_stderr() {
    let reply = judge_unruly(&one_test("judge-crash"), "60", "crash");
    assert_verdict(&reply, "RE");
    assert!(
        reply.stdout.contains(": 3\n") && reply.stdout.contains("stderr: line 100000\n"),
        "{reply:?}"
    );
    assert!(reply.stdout.lines().filter(|line| line.contains("stderr")).count() <= 10);
}

#[test]
fn no_program_hangs_the_judge() {
    let sandbox = one_test("judge-unruly");
    if cfg!(windows) {
        skipped("attempts that leave a child behind");
    }
    // More than a pipe holds, and none of these reads it.
    sandbox.write("tests/1.in", format!("10 1 14{}", " ".repeat(1 << 20)));
    for (mode, time_limit, verdict) in [
        ("chatter", "20", "AC"),
        ("sleep", "0.2", "TLE"),
        ("shout-and-doze", "0.5", "TLE"),
        ("flood", "20", "OLE"),
        ("flood-stderr", "60", "OLE"),
        // Windows cannot remove a file that a child left behind still holds.
        #[cfg(unix)]
        ("leave-child", "20", "AC"),
        #[cfg(unix)]
        ("escape", "20", "AC"),
    ] {
        assert_verdict(&judge_unruly(&sandbox, time_limit, mode), verdict);
    }
}

#[test]
fn a_rust_file_may_use_the_library_and_a_failed_build_says_why() {
    let sandbox = one_test("judge-rust");
    let solver = "fn main() {\n    wizards::run(\"\", \"\", |_, output| output.int(1))\n}\n";
    sandbox.write("my try.rs", solver);
    assert_verdict(&sandbox.run(&["judge", "a", "my try.rs", "--tests", "tests"]), "AC");
    sandbox.write("my try.rs", solver.replace("int(1)", "int(one)"));
    let reply = sandbox.run(&["judge", "a", "my try.rs"]);
    assert!(
        reply.status == 2
            && reply.stderr.contains("`one`")
            && reply.stderr.contains("my try.rs:2:"),
        "{reply:?}"
    );
}

#[test]
fn with_no_problem_the_usual_folder_of_tests_is_used_and_named() {
    let sandbox = Sandbox::new("judge-usual");
    sandbox.write("far/a.rs", "fn main() { print!(\"1\") }");
    for (line, advice) in [
        ("judge far/a.rs", "--tests DIR"),
        ("stress far/a.rs", "--generator"),
        ("bundle a.cpp", "as it is"),
    ] {
        let reply = sandbox.line(line);
        assert!(
            reply.status == 2 && reply.stderr.contains(advice) && !reply.stderr.contains("cf168a"),
            "{reply:?}"
        );
    }
    for (folder, used) in [
        ("samples", "samples"),
        ("tests", "tests and samples"),
        ("far/test", "far/test and tests and samples"),
    ] {
        ["in", "out"].iter().for_each(|end| sandbox.write(&format!("{folder}/1.{end}"), "1"));
        let reply = sandbox.line("judge far/a.rs");
        assert!(
            reply.stdout.replace('\\', "/").starts_with(&format!("using the tests in {used}\nAC ")),
            "{reply:?}"
        );
    }
}

#[test]
fn the_first_failure_is_shown_around_its_difference() {
    let sandbox = Sandbox::new("judge-shown");
    let lines = String::from_iter((1..=500).map(|line| format!("{line}\n")));
    for test in ["t/1", "t/2"] {
        sandbox.write(&format!("{test}.in"), lines.replace('\n', "\r\n"));
        sandbox.write(&format!("{test}.out"), lines.replace("300", "three hundred"));
    }
    let reply = sandbox.line(&format!("judge --tests t -- {} echo", *UNRULY)).with_plain_headings();
    for part in [
        "20\n... and 480 lines more\n--- expected\n... 291 lines before\n292\n",
        "299\nthree hundred\n",
        "299\n300\n",
    ] {
        assert_eq!(reply.stdout.matches(part).count(), 1, "{part}: {reply:?}");
    }
    assert!(reply.stdout.lines().count() < 80);
    let crash = sandbox.line(&format!("judge --tests t -- {} lose-a-thread so-far Error", *UNRULY));
    assert_says(&crash.with_plain_headings(), 1, "--- actual\nso-far\n");
}
