//! No attempt passes unchecked, and none is blamed for another program's fault.

use super::others::LIST;
use super::*;

fn sandbox(name: &str) -> Sandbox {
    Sandbox::with_format(&format!("blame-{name}"), LIST)
}

#[test]
fn one_slow_run_of_the_reference_settles_nothing() {
    let line = "stress p.format --seconds 300 --time-limit 3 --reference ./slow-once -- ./constant";
    assert_says(&sandbox("slow-once").with_others(line), 1, "WA after");
}

#[test]
fn a_reference_that_never_answers_is_an_error() {
    let line = "stress p.format --seconds 0.1 --time-limit 3 --reference ./stuck -- ./constant";
    assert_says(&sandbox("stuck").with_others(line), 2, "the reference gave no answer");
}

#[test]
fn what_the_reference_refuses_is_counted() {
    let sandbox = sandbox("refused");
    sandbox.write("tests/even.in", "1\n2\n");
    sandbox.write("tests/odd.in", "1\n3\n");
    let files = sandbox.with_others("judge --tests tests --reference ./picky -- ./overflow-right");
    assert_says(&files, 0, "skip odd.in: the reference calls it illegal");
    assert_says(&files, 0, "passed 1 of 1 test; the reference called 1 input illegal");
    fs::remove_dir_all(sandbox.0.join("tests")).unwrap();

    let line = "judge p.format --rule n<=9 --reference ./picky -- ./overflow-right";
    let shapes = sandbox.with_others(line);
    let skipped = shapes.stdout.lines().filter(|line| line.starts_with("skip")).count();
    assert!(shapes.stdout.ends_with(&format!("that left {skipped} shapes with no input\n")));
}

#[test]
fn a_generator_that_gives_nothing_new_is_named() {
    for (generator, fault) in
        [("silent", "printed nothing"), ("constant", "printed the same input")]
    {
        let line = format!(
            "stress --seconds 300 --time-limit 60 --generator ./{generator} -- ./overflow-right"
        );
        assert_says(&sandbox("generators").with_others(&line), 2, &format!("{generator} {fault}"));
    }
}

#[test]
fn a_generator_gets_its_arguments_before_the_seed() {
    let line = "stress --seed 7 --seconds 0.1 --generator ./lister+5+-6 -- ./broken";
    assert_says(&sandbox("arguments").with_others(line), 1, "--- input\n3\n5 -6 7\n");
}

#[test]
fn a_checker_s_crash_is_told_from_its_rejection() {
    let sandbox = sandbox("checkers");
    let hunt = |checker: &str, attempt: &str| {
        let options =
            "p.format --seconds 300 --time-limit 60 --save bug.in --reference ./twin-overflow-right";
        sandbox.with_others(&format!("stress {options} --checker ./{checker} -- ./{attempt}"))
    };
    let crash = hunt("crashing", "overflow-right");
    assert_says(&crash, 2, "the checker failed");
    assert_says(&crash, 2, "checker: at frame 12");
    assert_says(&crash, 2, "--- input\n1\n0\n");

    let rejection = hunt("asserting", "silent");
    assert_says(&rejection, 1, "checker: AssertionError\n");
    assert_eq!(sandbox.read("bug.in"), "1\n0\n");

    sandbox.write("tests/1.in", "1\n2\n");
    let unanswered = sandbox.with_others("judge --tests tests --checker ./asserting -- ./overflow");
    assert_says(&unanswered, 2, "the answer was missing");
    let slipping = sandbox.with_others("judge --tests tests --checker ./slipping -- ./overflow");
    assert_says(&slipping, 2, "checker: NameError");
    for command in ["judge --tests tests", "stress p.format --rule n==1 --rule a==2 --seconds 300"]
    {
        let printing =
            sandbox.with_others(&format!("{command} --checker ./constant -- ./overflow"));
        assert_says(&printing, 0, "checker: 5 (it said so of 1 output, and accepted by exiting");
    }
}

#[test]
fn samples_run_first_and_catch_a_faulty_reference() {
    let sandbox = sandbox("samples");
    sandbox.write("tests/big.in", "3\n1000000000 1000000000 1000000000\n");
    sandbox.write("tests/big.out", "3000000000\n");
    let hunt = |reference: &str, attempt: &str| {
        let line =
            format!("stress p.format --tests tests --reference ./{reference} -- ./{attempt}");
        sandbox.with_others(&line)
    };
    assert_says(&hunt("overflow", "overflow-right"), 2, "the reference gets sample big.in wrong");
    assert_says(
        &hunt("overflow-right", "overflow"),
        1,
        "WA after 1 input, on 35 bytes from sample",
    );
}

#[test]
fn a_small_format_is_tried_whole() {
    let sandbox = Sandbox::with_format("blame-whole", "n;1 <= n <= 7");
    let reply =
        sandbox.with_others("stress p.format --seconds 300 --reference ./root-right -- ./root");
    assert_says(&reply, 0, "no wrong answer in 7 inputs");
    assert_says(&reply, 0, "the format gives no new inputs");
}

#[test]
fn a_seed_gives_the_same_report_for_any_number_of_jobs() {
    let sandbox = sandbox("jobs");
    let [one, five] = [1, 5].map(|jobs| {
        let options = format!("--seed 3 --seconds 300 --time-limit 60 --jobs {jobs}");
        let line = format!("stress p.format {options} --reference ./overflow-right -- ./overflow");
        sandbox.with_others(&line).stdout.split_once("replay").unwrap().0.to_owned()
    });
    assert!(one.starts_with("WA after") && one == five, "{one}{five}");
}

#[test]
fn a_failure_that_does_not_repeat_is_reported() {
    let sandbox = Sandbox::with_format("blame-flaky", "n;1 <= n <= 9");
    let run = |command: &str, mode: &str| {
        (1..99).for_each(|run| drop(fs::remove_dir(sandbox.0.join(format!("run-{run}")))));
        sandbox.write("one.rs", "fn main() { print!(\"1\") }");
        sandbox.line(&format!("{command} p.format --reference one.rs -- {} {mode} 1 2", *UNRULY))
    };
    let hunt = "stress --seed 1 --seconds 300 --jobs";
    for jobs in [1, 2] {
        let reply = run(&format!("{hunt} {jobs}"), "wrong-on-run");
        assert_says(&reply, 1, "it did not repeat, so it is not shrunk");
        assert_says(&reply.with_plain_headings(), 1, "--- actual\nwrong1\n");
    }
    assert_says(&run("judge", "wrong-on-run"), 1, "it did not repeat");
    for command in ["judge", &format!("{hunt} 2")] {
        assert_says(&run(command, "sleep-on-run"), 0, "1 timeout did not repeat");
    }
}

#[test]
fn the_reference_is_asked_before_a_crash_counts() {
    let options = "p.format --time-limit 3 --reference ./promised-right";
    let sandbox = sandbox("promised");
    // A hunt tries these however slow the machine is.
    sandbox.write("given/even.in", "1\n2\n");
    sandbox.write("given/odd.in", "1\n3\n");
    for command in ["judge --rule n<=999", "stress --seed 1 --seconds 2 --tests given"] {
        let reply = sandbox.with_others(&format!("{command} {options} -- ./promised"));
        assert_says(&reply, 0, " illegal");
    }
}

#[test]
fn empty_answers_check_nothing() {
    for command in ["judge --rule n<=9", "stress --seconds 0.3"] {
        for attempt in ["silent", "constant"] {
            let line = format!(
                "{command} p.format --time-limit 60 --reference ./twin-silent -- ./{attempt}"
            );
            assert_says(&sandbox("empty").with_others(&line), 2, "as with freopen");
        }
    }
}

#[test]
fn a_lost_thread_is_a_crash_unless_the_output_is_right() {
    let sandbox = one_test("blame-thread");
    sandbox.write("unanswered/1.in", "1\n");
    for (tests, output, exception, verdict) in [
        ("a --tests tests", "1", "Error", "AC"),
        ("a --tests tests", "2", "Error", "RE"),
        ("a --tests tests", "2", "java.lang.OutOfMemoryError", "MLE"),
        ("--tests unanswered", "1", "Error", "RE"),
    ] {
        let line = format!("judge {tests} -- {} lose-a-thread {output} {exception}", *UNRULY);
        assert_verdict(&sandbox.line(&line), verdict);
    }
}

#[test]
fn the_last_line_says_what_was_not_established() {
    let sandbox = sandbox("last-line");
    let last_line = |options: &str| {
        let reply = sandbox
            .with_others(&format!("judge p.format --time-limit 60 {options} -- ./overflow-right"));
        reply.stdout.lines().last().unwrap().to_owned()
    };
    let timing = last_line("--rule n<=99");
    assert!(timing.ends_with(
        "tests kept to the limits, but their answers went unchecked, as there is no --reference"
    ));
    let refused = last_line("--rule n<=999 --reference ./fussy");
    assert!(refused.contains("; no large input was run, as that left "), "{refused}");
}

#[test]
fn a_format_that_fits_no_sample_is_refused() {
    let sandbox = sandbox("misfit");
    sandbox.write("tests/1.in", "2 3\n1 1\n");
    sandbox.write("tests/1.out", "4\n");
    let line = "stress p.format --tests tests --seconds 0.1 --time-limit 60 -- ./overflow-right";
    assert_says(&sandbox.with_others(line), 2, "sample 1.in does not fit the format: line 1");
    sandbox.write("tests/2.in", "1\n1\n");
    assert_says(&sandbox.with_others(line), 0, "sample 1.in does not fit the format");
}

#[test]
fn a_format_with_other_lines_than_every_sample_gets_a_warning() {
    let sandbox = Sandbox::with_format("other-lines", "n;a[n];n == 2;1 <= a <= 2");
    let hunt = || sandbox.with_others("stress p.format --tests tests --seconds 300 -- ./silent");
    sandbox.write("tests/1.in", "2\n\n1\n2\n");
    assert_says(&hunt(), 0, "line 3 of sample 1.in has 1 token, and the format has 2; a program");
    sandbox.write("tests/2.in", "2 \r\n\r\n1  2");
    assert_eq!(hunt().stderr, "");
}

#[test]
fn points_pass_if_the_known_answer_gets_the_same() {
    let sandbox = sandbox("points");
    sandbox.write("tests/1.in", "1\n42\n");
    sandbox.write("tests/1.out", "17\n");
    let judged = |attempt| {
        sandbox.with_others(&format!("judge --tests tests --checker ./scoring -- ./{attempt}"))
    };
    assert_verdict(&judged("overflow"), "AC");
    assert_verdict(&judged("constant"), "WA");
    fs::remove_file(sandbox.0.join("tests/1.out")).unwrap();
    let unanswered = judged("overflow");
    assert!(unanswered.status == 1 && !unanswered.stdout.contains("was missing"), "{unanswered:?}");
}

#[test]
fn a_generator_that_ignores_its_seed_gets_no_replay() {
    for (generator, has_a_replay) in [("generator", true), ("constant", false), ("chance", false)] {
        let line = format!("stress p.format --seconds 300 --generator ./{generator} -- ./broken");
        let reply = sandbox("replay").with_others(&line);
        assert_says(&reply, 1, if has_a_replay { "replay: wizards" } else { "--save FILE keeps" });
        assert_eq!(reply.stdout.contains("replay: "), has_a_replay);
    }
}

#[test]
fn a_reference_s_overflow_is_its_own_fault() {
    let sandbox = Sandbox::with_format("blame-overflow", "n;a[n];n == 3;999999999 <= a <= 10^9");
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        print!(\"{}\", text.split_whitespace().skip(1).map(|a| a.parse::<i32>().unwrap()).sum::<i32>()) }";
    sandbox.write("brute.rs", source);
    for command in ["judge", "stress --seconds 300"] {
        let line =
            format!("{command} p.format --time-limit 60 --reference brute.rs -- ./overflow-right");
        let reply = sandbox.with_others(&line);
        assert_says(&reply, 2, "brute.rs:2: attempt to add with overflow");
        assert_says(&reply, 2, "--- input\n3\n");
    }
}

#[test]
#[ignore = "needs g++, Java and Python"]
fn real_brute_forces_are_asked_only_within_their_reach() {
    let masks = "#include <cstdio>\nlong long a[200000];\nint main() { int n; scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%lld\", a + i);
        long long last = 0; for (int mask = 0; mask < 1 << n; mask++) { long long sum = 0;
        for (int i = 0; i < n && i < 32; i++) if (mask >> i & 1) sum += a[i]; *(volatile long long *)&last = sum; } printf(\"%lld\", last); }";
    let start = "n = int(input())\na = list(map(int, input().split()))\n";
    let recursive = "def total(i): return a[i] + total(i + 1) if i < n else 0\nprint(total(0))";
    for (file, source) in [
        ("a.cpp", masks.to_owned()),
        ("a.py", format!("{start}assert n <= 20\nprint(sum(a))")),
        ("a.py", format!("{start}{recursive}")),
    ] {
        let sandbox = sandbox("brutes");
        sandbox.write(file, &source);
        let run = |command: &str, attempt: &str| {
            sandbox.with_others(&format!(
                "{command} p.format --time-limit 20 --reference {file} -- ./{attempt}"
            ))
        };
        for command in ["judge", "stress --seconds 3"] {
            assert_says(&run(command, "overflow-right"), 0, "checked up to n = ");
        }
        match source.contains("assert") {
            true => assert_says(&run("judge", "short"), 2, "???  shape largest"),
            false => assert_says(&run("judge", "short"), 1, "RE   shape largest"),
        }
        assert_says(&run("stress --seconds 300", "overflow"), 1, "WA after");
    }
    let sandbox = Sandbox::with_format("blame-ea", "n;1 <= n <= 3");
    sandbox.write("A.java", "class A { public static void main(String[] w) throws Exception { boolean local = false; assert local = true;
        System.out.print(new java.util.Scanner(local ? new java.io.FileInputStream(\"in\") : System.in).next()); } }");
    sandbox.link("./echo");
    let mut judge =
        sandbox.command(&["judge", "p.format", "--reference", "A.java", "--", "./echo"]);
    assert_says(&reply(&mut judge, b""), 2, "-ea, which some templates");
    assert_verdict(&reply(judge.env("JAVA", "java -da"), b""), "AC");
}
