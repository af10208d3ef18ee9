//! `--interactor`: who is blamed for each way that a conversation can end.

use super::*;

static TALKERS: LazyLock<String> = LazyLock::new(|| {
    let source = root().join("tests/kit/attempts/talkers.rs");
    rustc(&source, &["--edition=2021", "-O"]).to_str().unwrap().to_owned()
});

/// Judges an attempt on so many copies of one test.
fn judged(interactor: &str, attempt: &str, copies: usize, options: &str) -> Reply {
    let sandbox = Sandbox::new(&format!("interactive-{interactor}-{attempt}"));
    (0..copies).for_each(|test| sandbox.write(&format!("tests/{test}.in"), interactor));
    sandbox.line(&format!("judge {options} --interactor {0} -- {0} {attempt}", *TALKERS))
}

/// Runs the cases side by side, so that each is under the load of the others.
fn assert_verdicts(cases: &[(&str, &str, &str)], copies: usize, options: &str) {
    std::thread::scope(|scope| {
        for &(interactor, attempt, verdict) in cases {
            scope.spawn(move || {
                let reply = judged(interactor, attempt, copies, options);
                let count = reply.stdout.lines().filter(|line| line.starts_with(verdict)).count();
                assert!(
                    count == copies && !reply.stdout.contains("repeat"),
                    "{interactor}, {attempt}: {reply:?}"
                );
            });
        }
    });
}

#[test]
fn the_order_of_the_endings_gives_the_verdict_every_time() {
    let cases = [
        ("plain", "right", "AC"),
        ("plain", "wrong-then-crash", "WA"),
        ("plain", "wrong-then-flood", "WA"),
        ("plain", "crash", "RE"),
        ("plain", "early", "WA"),
        ("strict", "endless", "WA"),
        ("strict", "unheeding", "WA"),
        ("chatty", "silent-and-right", "AC"),
    ];
    assert_verdicts(&cases, 25, "--time-limit 60");
}

#[test]
fn a_limit_counts_whatever_the_interactor_says() {
    let timeouts =
        [("plain", "endless"), ("plain", "unheeding"), ("deaf", "unheeding"), ("plain", "runs-on")];
    assert_verdicts(
        &timeouts.map(|(interactor, attempt)| (interactor, attempt, "TLE")),
        4,
        "--time-limit 0.3",
    );
    assert_verdicts(
        &[("plain", "floods-on", "OLE"), ("plain", "hoards-on", "MLE")],
        2,
        "--time-limit 60",
    );
}

#[test]
fn a_missing_flush_is_named_and_a_slow_interactor_costs_nothing() {
    let stuck = judged("plain", "unflushed", 2, "--time-limit 3");
    assert_verdict(&stuck, "TLE");
    if cfg!(target_os = "linux") {
        assert_says(&stuck, 1, "both programs were waiting for the other; flush");
    }
    let sandbox = Sandbox::with_format("interactive-unflushed", r#"mode;mode is one of "plain""#);
    let hunt =
        sandbox.line(&format!("stress p.format --interactor {0} -- {0} unflushed", *TALKERS));
    assert_says(&hunt, 1, "--- conversation\n");
    if cfg!(target_os = "linux") {
        assert_says(&hunt, 1, "flush the output");
        assert!(!hunt.stdout.contains("too slow"), "{hunt:?}");
    }
    assert_verdict(&judged("slow", "right", 1, "--time-limit 6"), "AC");
}

#[test]
fn an_interactor_s_own_failure_is_status_2() {
    assert_says(
        &judged("broken", "right", 1, "--time-limit 60"),
        2,
        "the interactor failed (exit status: 3)",
    );
    if cfg!(target_os = "linux") {
        let stillborn = judged("stillborn", "right", 1, "--time-limit 60");
        assert_says(&stillborn, 2, "before it read or wrote a byte");
    }
    assert_says(&judged("hanging", "early", 1, "--time-limit 60"), 2, "it did not end");
}

#[test]
fn a_failure_shows_the_conversation_and_a_checker_gets_the_interactor_s_file() {
    let wrong = judged("shown", "wrong-then-crash", 1, "--time-limit 60");
    assert_says(
        &wrong,
        1,
        "--- conversation\nattempt:    7\ninteractor: 7\nattempt:    wrong\ninteractor: rejected\n",
    );
    assert_says(&wrong, 1, "interactor: it said \"wrong\"");

    let sandbox = Sandbox::with_format("interactive-checker", "n;n == 1");
    sandbox.write("tests/1.in", "plain");
    for (answer, verdict) in [("42\n", "AC"), ("43\n", "WA")] {
        sandbox.write("tests/1.ans", answer);
        let line = format!(
            "judge --time-limit 60 --checker ./asserting --interactor {0} -- {0} right",
            *TALKERS
        );
        assert_verdict(&sandbox.with_others(&line), verdict);
        let unjudged = sandbox.line(&line.replace("--checker ./asserting", ""));
        match verdict {
            "AC" => assert_verdict(&unjudged, verdict),
            _ => assert_says(&unjudged, 2, "only a --checker"),
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactor_that_needs_the_answer_to_begin_leaves_an_input_unchecked() {
    let sandbox = Sandbox::new("interactive-needy");
    ["1.in", "1.ans", "2.in"]
        .iter()
        .for_each(|file| sandbox.write(&format!("tests/{file}"), "needy"));
    let line = format!("judge --time-limit 60 --interactor {0} -- {0} right", *TALKERS);
    assert_says(&sandbox.line(&line), 0, "1 more went unchecked, as judging them needs an answer");
}

#[test]
fn a_short_hunt_is_not_advised_to_use_smaller_inputs() {
    let sandbox = Sandbox::with_format(
        "interactive-short",
        r#"manner n;manner is one of "plain";1 <= n <= 10^9"#,
    );
    let line = format!(
        "stress p.format --seconds 0.001 --time-limit 60 --interactor {0} -- {0} right",
        *TALKERS
    );
    assert_says(
        &sandbox.line(&line),
        0,
        "100% to the attempt and the interactor; each input starts",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_python_interactor_gets_the_reference_s_answer_and_owns_its_slips() {
    let sandbox = Sandbox::with_format("interactive-python", "n;1 <= n <= 9");
    let interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n\
                      sys.exit(input() != open(sys.argv[3]).read().strip())";
    ["square.py", "b.py"].iter().for_each(|file| sandbox.write(file, "print(int(input()) ** 2)"));
    sandbox.write("a.py", "n = int(input())\nprint(n * n if n < 5 else 0)");
    let hunt = |attempt: &str| {
        sandbox.line(&format!("stress p.format --seconds 300 --time-limit 60 --reference square.py --interactor i.py {attempt}"))
    };
    sandbox.write("i.py", interactor);
    assert_says(&hunt("b.py"), 0, "no wrong answer in 9 inputs");
    assert_says(&hunt("a.py"), 1, "--- conversation\ninteractor: 5\nattempt:    0\n");
    sandbox.write("i.py", interactor.replace("sys.exit", "sis.exit"));
    assert_says(&hunt("b.py"), 2, "NameError");
}
