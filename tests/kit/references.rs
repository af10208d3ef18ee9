//! A reference can add a failure, and excuses one only by calling its input illegal.

use super::others::LIST;
use super::*;

/// A program that reads `a`, runs `body`, and prints the sum.
fn summing(body: &str) -> String {
    format!(
        "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a = Vec::from_iter(text.split_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap()));
        {body};
        println!(\"{{}}\", a.iter().sum::<i64>()) }}"
    )
}

fn both_commands(sandbox: &Sandbox, options: &str) -> [Reply; 2] {
    ["judge", "stress --seconds 300"].map(|command| {
        sandbox.with_others(&format!("{command} p.format --time-limit 60 {options}"))
    })
}

#[test]
fn only_the_words_illegal_input_excuse_a_crash() {
    let sandbox = Sandbox::with_format("references-ends", "n;a[n];1 <= n <= 3;1 <= a <= 2");
    sandbox.write("a.rs", summing("std::hint::black_box(a[1])"));
    for check in [
        "assert!(a.len() > 1, \"illegal input\")",
        "if a.len() < 2 { eprintln!(\"illegal input\"); std::process::exit(3) }",
        "assert!(a.len() > 1)",
        "if a.len() < 2 { std::process::exit(3) }",
        "if a.len() < 2 { std::process::abort() }",
    ] {
        sandbox.write("brute.rs", summing(check));
        for reply in both_commands(&sandbox, "--reference brute.rs a.rs") {
            if check.contains("illegal input") {
                assert_says(&reply, 0, "the reference called ");
                assert!(reply.last_line().contains(" illegal"), "{reply:?}");
            } else {
                assert_says(&reply, 2, "fail with the words \"illegal input\"");
                assert_says(&reply, 2, "--- input\n1\n1\n--- brute.rs failed, with ");
                assert_says(&reply, 2, "index out of bounds");
            }
        }
    }
    for reply in both_commands(&sandbox, "--reference brute.rs -- ./overflow-right") {
        assert_says(&reply, 0, "the smallest input that the reference failed on\n1\n1\n");
        assert!(reply.last_line().contains("; the reference failed on "), "{reply:?}");
    }
}

#[test]
fn a_short_answer_and_an_empty_one_are_answers() {
    let sandbox = Sandbox::with_format("references-short", "n;a[n];1 <= n <= 3;a == 1");
    sandbox.write("tests/1.in", "1\n1\n");
    sandbox.write("tests/2.in", "3\n1 1 1\n");
    sandbox.write("long.rs", summing("if a.len() > 2 { print!(\"YES 1 2 \") }"));
    sandbox.write("short.rs", summing(""));
    ["empty.rs", "twin.rs"]
        .iter()
        .for_each(|it| sandbox.write(it, summing("if a.len() > 2 { return }")));
    for command in ["judge", "judge p.format", "stress p.format --seconds 300"] {
        let run =
            |programs| sandbox.line(&format!("{command} --time-limit 60 --reference {programs}"));
        assert_says(&run("short.rs long.rs"), 1, "expected \"3\", found \"YES\"");
        assert_says(&run("empty.rs long.rs"), 2, "take that guard out");
        let agreeing = run("empty.rs twin.rs");
        assert!(agreeing.status == 0 && !agreeing.stdout.contains("unchecked"), "{agreeing:?}");
    }
}

#[test]
fn a_checker_that_needs_the_answer_only_at_times_still_finds_a_bad_construction() {
    let sandbox = Sandbox::with_format("references-at-times", "n;a[n];1 <= n <= 50;a == 2");
    // A list of odd length has no solution, and any even number solves the others.
    let solver = |slip| summing(&format!("if a.len() % 2 == 1 {{ return print!(\"-1\") }} {slip}"));
    sandbox.write("brute.rs", solver("while a.len() > 30 { std::thread::park() }"));
    sandbox.write("right.rs", solver(""));
    sandbox.write("wrong.rs", solver("if a.len() == 50 { return print!(\"7\") }"));
    sandbox.write("idle.rs", "fn main() { print!(\"-1\") }");
    sandbox.write(
        "check.rs",
        "fn main() { let [output, answer] = [2, 3].map(|at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap());
        let is_right = if output == \"-1\" { answer == output } else { output.trim().parse::<i32>().unwrap() % 2 == 0 };
        std::process::exit((!is_right).into()) }",
    );
    for command in ["judge", "stress --seconds 300"] {
        let run = |rest| {
            sandbox.line(&format!("{command} p.format --time-limit 3 --checker check.rs {rest}"))
        };
        assert_says(
            &run("--reference brute.rs right.rs"),
            0,
            "more went unchecked, as the reference is too slow",
        );
        assert_says(&run("--reference brute.rs wrong.rs"), 1, "the checker rejects it");
        assert_says(&run("idle.rs"), 2, "nothing was checked");
    }
}

#[test]
fn a_failure_stands_when_the_checker_fails_later() {
    let sandbox = Sandbox::new("references-stands");
    sandbox.write("tests/1.in", "0\n");
    sandbox.write("tests/2.in", "1\n1\n");
    let reply = sandbox.with_others("judge --time-limit 60 --checker ./broken -- ./short");
    assert_says(&reply, 1, "RE   1.in");
    assert_says(&reply, 1, "warning: on 2.in, the checker failed");
}

#[test]
fn a_checker_is_asked_beyond_the_reach_unless_it_needs_the_answer() {
    let sandbox = Sandbox::with_format("references-checker", "n;a[n];1 <= n <= 50;a == 2");
    sandbox.write("a.rs", summing("if a.len() == 50 { print!(\"-\") }"));
    let checker =
        "fn main() { let output = std::fs::read(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit((output[0] == b'-').into()) }";
    sandbox.write("lone.rs", checker);
    let options = |checker| format!("--reference ./slow-right --checker {checker} a.rs");
    let run = |command, checker| {
        sandbox.with_others(&format!("{command} p.format --time-limit 3 {}", options(checker)))
    };
    for command in ["judge", "stress --seconds 300"] {
        assert_says(&run(command, "lone.rs"), 1, "the checker rejects it");
        assert_says(&run(command, "./asserting"), 0, "more went unchecked");
    }
}

#[test]
fn a_run_that_can_check_nothing_is_an_error() {
    let sandbox = Sandbox::with_format("references-nothing", "n;a[n];n == 1;a == 1");
    sandbox.write("a.rs", summing(""));
    for options in ["--reference ./a.rs a.rs", "--reference ./echo -- ./echo"] {
        sandbox.link("./echo");
        for command in ["judge", "stress"] {
            assert_says(
                &sandbox.line(&format!("{command} p.format {options}")),
                2,
                "the same file",
            );
        }
    }
    sandbox.write("tests/1.in", "1\n1\n");
    let line = format!("judge --reference ./wavering -- {} print 0", *UNRULY);
    assert_says(&sandbox.with_others(&line), 2, "said something else the second time");
}

#[test]
fn an_answer_that_looks_cut_short_is_named() {
    let sandbox = Sandbox::with_format("references-cut", LIST);
    let hunt = |reference: &str, attempt: &str| {
        sandbox.with_others(&format!(
            "stress p.format --seconds 300 --time-limit 60 --reference {reference} -- {attempt}"
        ))
    };
    let sign =
        "--- the two differ by a multiple of 2^32, and the answer of ./overflow looks cut short\n";
    assert_says(&hunt("./overflow", "./overflow-right"), 1, sign);
    assert_says(&hunt("./overflow-right", "./overflow"), 1, sign);
    for (got, want, is_of_the_answer) in [
        ("2147483648", "-2147483648", Some(true)),
        ("2147483647", "2147483649", Some(false)),
        ("9007199254740993", "9007199254740992.0", Some(true)),
        ("999999999999999872", "999999999999999873", Some(false)),
        ("5", "6", None),
    ] {
        let difference =
            problems::Strictness::Tokens.difference(got.as_bytes(), want.as_bytes(), false);
        assert_eq!(
            difference.unwrap().places.cut.map(|cut| cut.is_of_the_answer),
            is_of_the_answer,
            "{got}"
        );
    }
}

#[test]
fn a_build_with_checks_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::with_format("references-unchecked", "n;a[n];n == 1;a == 1");
    sandbox.write("a.rs", summing("#[cfg(debug_assertions)] compile_error!(\"not with checks\")"));
    for reply in both_commands(&sandbox, "a.rs") {
        assert_says(&reply, 0, "the build with checks could not be made: error: not with checks");
    }
}

#[test]
#[ignore = "needs Python and g++"]
fn a_helper_s_own_error_is_shown_with_the_input() {
    let sandbox = Sandbox::with_format("references-errors", "n;a[n];1 <= n <= 3;1 <= a <= 2");
    sandbox.write("typo.py", "n = int(input())\nprint(m)");
    sandbox.write("deep.py", "def f(): f()\nf()");
    for (options, error) in
        [("--reference typo.py", "NameError"), ("--checker deep.py", "RecursionError")]
    {
        for reply in both_commands(&sandbox, &format!("{options} -- ./overflow-right")) {
            assert_says(&reply, 2, error);
            assert_says(&reply, 2, "--- input\n1\n1\n");
        }
    }
    let noise = "for (int i = 0; i < 99999; i++) fprintf(stderr, \"debug\\n\");";
    sandbox.write("a.cpp", format!("#include <cstdio>\nint main(int n, char **) {{ {noise}\nint big = 2147483647 + n;\n{noise} printf(\"%d\", big); }}"));
    assert_says(
        &sandbox.line("judge p.format --time-limit 60 a.cpp"),
        0,
        "a.cpp:3: signed integer overflow",
    );
}
