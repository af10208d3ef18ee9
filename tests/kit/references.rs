//! A reference can add a failure, and excuses one only by refusing that input on purpose.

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
fn only_a_refusal_on_purpose_excuses_a_crash() {
    let sandbox = Sandbox::with_format("references-ends", "n;a[n];1 <= n <= 3;1 <= a <= 2");
    sandbox.write("a.rs", summing("std::hint::black_box(a[1])"));
    for (check, is_on_purpose) in [
        ("assert!(a.len() > 1)", true),
        ("assert!(a.len() > 1, \"too short\")", true),
        ("if a.len() < 2 { std::process::exit(3) }", true),
        ("a.get(1).expect(\"a second one\")", false),
        ("if a.len() < 2 { std::process::abort() }", false),
    ] {
        sandbox.write("brute.rs", summing(check));
        for reply in both_commands(&sandbox, "--reference brute.rs a.rs") {
            if is_on_purpose {
                assert_says(&reply, 0, "a refused input that the attempt failed on, from ");
                assert!(reply.last_line().contains("; the attempt failed on "), "{reply:?}");
            } else {
                assert_says(&reply, 2, "with an assert in the reference or with a --rule");
                assert_says(&reply, 2, "--- input\n1\n1\n--- brute.rs crashed, with ");
            }
        }
    }
    for reply in both_commands(&sandbox, "--reference brute.rs -- ./overflow-right") {
        assert_says(&reply, 0, "the smallest input that the reference crashed on\n1\n1\n");
        assert!(reply.last_line().contains("; the reference crashed on "), "{reply:?}");
    }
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
    let line = format!("judge p.format --reference ./wavering -- {} print 1", *UNRULY);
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
            compare::Strictness::Tokens.difference(got.as_bytes(), want.as_bytes(), false);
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
