//! No attempt passes unchecked, and none is blamed for another program's fault.

use super::others::LIST;
use super::*;

fn sandbox(name: &str) -> Sandbox {
    Sandbox::with_format(&format!("blame-{name}"), LIST)
}

#[test]
fn one_slow_run_of_the_reference_settles_nothing() {
    let line = "stress p.format --seconds 300 --time-limit 1 --reference ./slow-once -- ./constant";
    assert_says(&sandbox("slow-once").with_others(line), 1, "WA after");
}

#[test]
fn a_reference_that_never_answers_is_an_error() {
    let line = "stress p.format --seconds 0.1 --time-limit 1 --reference ./stuck -- ./constant";
    assert_says(&sandbox("stuck").with_others(line), 2, "the reference gave no answer");
}

#[test]
fn what_the_reference_refuses_is_counted() {
    let sandbox = sandbox("refused");
    sandbox.write("tests/even.in", "1\n2\n");
    sandbox.write("tests/odd.in", "1\n3\n");
    let files = sandbox.with_others("judge --tests tests --reference ./picky -- ./overflow-right");
    assert_says(&files, 1, "???  odd.in");
    assert_says(&files, 1, "passed 1 of 2 tests");

    let line = "judge p.format --rule n<=9 --reference ./picky -- ./overflow-right";
    let shapes = sandbox.with_others(line);
    let skipped = shapes.stdout.lines().filter(|line| line.starts_with("skip")).count();
    assert!(shapes.stdout.ends_with(&format!("the reference refused {skipped} shapes\n")));
}

#[test]
fn a_generator_that_gives_nothing_new_is_named() {
    for (generator, fault) in
        [("silent", "printed nothing"), ("constant", "printed the same input")]
    {
        let line = format!("stress --generator ./{generator} -- ./overflow-right");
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
        let options = "p.format --save bug.in --reference ./overflow-right";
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
    assert_verdict(&unanswered, "WA");
    assert_says(&unanswered, 1, "the answer was missing");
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
    let reply = sandbox.with_others("stress p.format --seconds 300 --reference ./root -- ./root");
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
