//! `--input-file` and `--output-file`.

use super::*;

const NAMES: &str = "--time-limit 60 --input-file sq.in --output-file sq.out";

fn sandbox(name: &str) -> Sandbox {
    let sandbox = Sandbox::with_format(&format!("named-{name}"), "n;1 <= n <= 40");
    let program = |read: &str, write: &str| {
        format!("fn main() {{ let n: u32 = {read}.unwrap().trim().parse().unwrap(); {write} }}")
    };
    let (file, stdin) =
        ("std::fs::read_to_string(\"sq.in\")", "std::io::read_to_string(std::io::stdin())");
    let to_file = "print!(\"debug\"); std::fs::write(\"sq.out\", (n * n).to_string()).unwrap()";
    sandbox.write("files.rs", program(file, to_file));
    sandbox.write("twin.rs", program(file, to_file));
    sandbox.write("wrong.rs", program(file, &to_file.replace("n * n", "n * n % 400")));
    sandbox.write("streams.rs", program(stdin, "print!(\"{}\", n * n)"));
    sandbox.write("prints.rs", program(file, "print!(\"{}\", n * n)"));
    ["sq.in", "sq.out"].iter().for_each(|own| sandbox.write(own, "the user's"));
    sandbox
}

#[test]
fn jobs_have_private_folders_and_a_reference_may_use_either_way() {
    let sandbox = sandbox("hunt");
    let hunt = |reference: &str, attempt: &str| {
        sandbox.line(&format!(
            "stress p.format --seconds 300 --jobs 4 {NAMES} --reference {reference} {attempt}"
        ))
    };
    for reference in ["twin.rs", "streams.rs"] {
        let reply = hunt(reference, "files.rs");
        assert!(
            reply.last_line().starts_with("no wrong answer in 40 inputs")
                && !reply.stdout.contains("repeat"),
            "{reply:?}"
        );
    }
    assert_says(
        &hunt("files.rs", "wrong.rs"),
        1,
        "--- input\n20\n--- expected, by files.rs\n400\n--- actual, by wrong.rs\n0\n",
    );
    assert_eq!(["sq.in", "sq.out"].map(|own| sandbox.read(own)), ["the user's"; 2]);
}

#[test]
fn the_attempt_is_judged_on_the_named_file_alone() {
    let sandbox = sandbox("judge");
    sandbox.write("tests/1.in", "3\n");
    sandbox.write("tests/1.out", "9\n");
    let missing = sandbox.line(&format!("judge {NAMES} prints.rs"));
    assert_verdict(&missing, "WA");
    assert_says(&missing, 1, "it wrote no file sq.out");
    assert_verdict(&sandbox.line(&format!("judge {NAMES} streams.rs")), "RE");
    assert_verdict(&sandbox.line("judge --time-limit 60 --input-file sq.in prints.rs"), "AC");
    assert_says(&sandbox.line("judge --output-file ../sq.out files.rs"), 2, "with no folder");
    // A command's own path still leads to it from the private folder.
    assert_verdict(
        &sandbox.with_others("judge --time-limit 60 --input-file sq.in -- ./constant"),
        "WA",
    );
}
