//! `judge`: its verdicts, and the programs that must not hang it.

use super::common::problems::compare::Comparison;
use super::*;

/// A sandbox with one test of 168A in `tests`, whose answer is 1.
fn one_test(name: &str) -> Sandbox {
    let sandbox = Sandbox::new(name);
    sandbox.write("tests/1.in", "10 1 14\n");
    sandbox
}

fn judge_unruly(sandbox: &Sandbox, time_limit: &str, mode: &str) -> Reply {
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
        "child",
    ])
}

#[track_caller]
fn assert_verdict(reply: &Reply, verdict: &str) {
    assert_eq!(reply.stdout.split(' ').next(), Some(verdict), "{reply:?}");
    assert_eq!(reply.status, i32::from(verdict != "AC"));
}

#[test]
fn with_no_attempt_our_own_bundle_passes_samples_and_shapes() {
    let reply = Sandbox::new("judge-ours").run(&["judge", "e"]);
    let lines: Vec<_> = reply.stdout.lines().collect();
    assert_eq!(
        (reply.status, lines.last(), &*reply.stderr),
        (0, Some(&"passed 10 of 10 tests"), "")
    );
    assert!(
        lines[0].starts_with("AC   sample statement-1 ")
            && lines[1].starts_with("AC   shape fibonacci ")
    );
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
        "???  11.in",
        "      it has no answer, and the editorial's method refuses it: line 1: expected number of people",
        "passed 2 of 4 tests",
    ];
    assert!(
        reply.stdout.lines().zip(starts).filter(|(line, start)| line.starts_with(start)).count()
            == 7,
        "{reply:?}"
    );
    assert_eq!(reply.status, 1);
}

#[test]
fn answers_are_compared_as_the_judges_do() {
    let (numbers, tokens, bytes) =
        (Comparison::Tolerance(1e-6), Comparison::Tokens, Comparison::Bytes);
    for (comparison, got, want) in [
        (numbers, "0.300001", "0.3"),
        (numbers, "0.299999", "0.3"),
        (numbers, "1000.001", "1000"),
        (numbers, "-0.0 3e-1\r\n", "0\n0.3"),
        (Comparison::Tolerance(1e-4), "1000.60005", "1000.5"),
        (tokens, " yes\tno\r\n\n", "yes no"),
        (bytes, "a \r\n\r\n", "a \n\n"),
    ] {
        assert_eq!(comparison.first_difference(got.as_bytes(), want.as_bytes()), None);
    }
    for (comparison, got, want, difference) in [
        (numbers, "0.3000011", "0.3", "line 1, token 1: expected \"0.3\", found \"0.3000011\""),
        (numbers, "NaN", "0", "line 1, token 1: expected \"0\", found \"NaN\""),
        (numbers, "inf", "inf", "line 1, token 1: expected \"inf\", found \"inf\""),
        (numbers, "1\n0", "1", "line 2, token 1: expected the end of the output, found \"0\""),
        (numbers, "", "0", "line 1, token 1: expected \"0\", found the end of the output"),
        (tokens, "a\nb YES", "a\nb yes", "line 2, token 2: expected \"yes\", found \"YES\""),
        (
            bytes,
            "x\n# a\n",
            "x\n# a \n",
            "line 2, column 4: expected \"#·a·\\n\", found \"#·a\\n\"",
        ),
        (bytes, "a\r", "a\n", "line 1, column 2: expected \"a\\n\", found \"a\\r\""),
    ] {
        assert_eq!(
            comparison.first_difference(got.as_bytes(), want.as_bytes()).unwrap(),
            difference
        );
    }
}

#[test]
fn a_crash_shows_its_status_and_the_end_of_stderr() {
    let reply = judge_unruly(&one_test("judge-crash"), "60", "crash");
    assert_verdict(&reply, "RE");
    assert!(
        reply.stdout.contains(": 3\n") && reply.stdout.contains("stderr: line 100000\n"),
        "{reply:?}"
    );
    assert!(reply.stdout.lines().count() < 15);
}

#[test]
fn no_program_hangs_the_judge() {
    let sandbox = one_test("judge-unruly");
    // More than a pipe holds, and none of these reads it.
    sandbox.write("tests/1.in", format!("10 1 14{}", " ".repeat(1 << 20)));
    for (mode, time_limit, verdict) in [
        ("chatter", "20", "AC"),
        ("sleep", "0.2", "TLE"),
        ("flood", "20", "OLE"),
        ("flood-stderr", "0.2", "TLE"),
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

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::Duration;

    fn megabytes(line: &str) -> f64 {
        line.split_whitespace().rev().nth(1).unwrap().parse().unwrap()
    }

    fn eventually<T>(what: &str, poll: impl Fn() -> Option<T>) -> T {
        let polls = (0..2000).map(|_| std::thread::sleep(Duration::from_millis(10)));
        polls.into_iter().find_map(|()| poll()).unwrap_or_else(|| panic!("never: {what}"))
    }

    fn child_id(sandbox: &Sandbox) -> String {
        let id = || {
            Some(fs::read_to_string(sandbox.0.join("child")).ok()?.strip_suffix('\n')?.to_owned())
        };
        eventually("the child starts", id)
    }

    fn assert_dies(id: &str) {
        let is_alive = || {
            fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
        };
        eventually("the child dies", || (!is_alive()).then_some(()));
    }

    #[test]
    fn resident_memory_is_limited_but_not_address_space_or_depth() {
        let sandbox = one_test("judge-memory");
        for (mode, verdict) in
            [("hoard", "MLE"), ("child-hoards", "MLE"), ("reserve", "AC"), ("recurse", "AC")]
        {
            assert_verdict(&judge_unruly(&sandbox, "30", mode), verdict);
        }
    }

    #[test]
    fn the_memory_shown_is_the_program_s_own() {
        let sandbox = one_test("judge-own-memory");
        // The judge holds all of this while the attempt runs.
        sandbox.write("tests/1.in", format!("10 1 14{}", " ".repeat(30 << 20)));
        let used =
            |mode| megabytes(judge_unruly(&sandbox, "30", mode).stdout.lines().next().unwrap());
        assert!(used("print") < 15.0 && (50.0..65.0).contains(&used("use-50-mb")));
    }

    #[test]
    fn the_group_dies_when_the_test_ends() {
        let sandbox = one_test("judge-group");
        assert_verdict(&judge_unruly(&sandbox, "20", "leave-child"), "AC");
        assert_dies(&child_id(&sandbox));
    }

    #[test]
    fn the_group_dies_with_the_judge() {
        for (subcommand, signal) in [("judge", 2), ("stress", 15), ("judge", 9)] {
            let sandbox = one_test("judge-signal");
            let arguments = [
                subcommand,
                "a",
                "--time-limit",
                "50",
                "--",
                &UNRULY,
                "leave-child-and-sleep",
                "",
                "child",
            ];
            let mut judge = sandbox.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
            let child = child_id(&sandbox);
            let kill = ["-c", "kill -$0 $1", &signal.to_string(), &judge.id().to_string()];
            assert!(Command::new("sh").args(kill).status().unwrap().success());
            assert_eq!(judge.wait().unwrap().signal(), Some(signal));
            assert_dies(&child);
            if signal != 9 {
                sandbox.assert_tidy();
            }
        }
    }
}
