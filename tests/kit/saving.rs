//! What `--save` leaves is a test that `judge` runs, and a short name is never taken for another.

use super::*;

fn saved(sandbox: &Sandbox, path: &str, reference: &str) -> Reply {
    let options = format!("--seconds 300 --time-limit 60 --save {path}{reference}");
    sandbox.with_others(&format!("stress p.format {options} -- ./broken"))
}

#[test]
fn the_answer_goes_where_judge_looks_for_it() {
    for (input, old_answers) in [
        ("t/2.in", &[][..]),
        ("t/2.in", &["t/2.out"]),
        ("t/in/2.txt", &["t/out/2.txt"]),
        ("t/input2.txt", &[]),
        ("t/02", &[]),
        ("t/bug.txt", &[]),
    ] {
        let sandbox = Sandbox::with_format("saving-pairs", "n;4 <= n <= 5");
        old_answers.iter().chain([&input]).for_each(|file| sandbox.write(file, "old\n"));
        assert_says(&saved(&sandbox, input, " --reference ./echo"), 1, "with its answer in t");
        assert_says(&sandbox.with_others("judge --tests t -- ./echo"), 0, "passed 1 of 1 test\n");
        old_answers.iter().for_each(|file| assert_eq!(sandbox.read(file), "4\n"));

        assert_says(&saved(&sandbox, input, ""), 1, "was removed");
        assert_verdict(&sandbox.with_others(&format!("judge --tests {input} -- ./echo")), "RAN");
    }
}

#[test]
fn no_other_file_that_pairs_with_the_input_is_touched() {
    let sandbox = Sandbox::with_format("saving-others", "n;n == 4");
    let files = ["answers.txt", "expected.txt", "output.txt"];
    files.iter().for_each(|file| sandbox.write(file, "old"));
    assert_says(
        &saved(&sandbox, "input.txt", " --reference ./echo"),
        1,
        "its answer in answers.txt\n",
    );
    assert_eq!(files.map(|file| sandbox.read(file)), ["4\n", "old", "old"]);
    assert_says(&saved(&sandbox, "input.txt", ""), 1, "judge will now take expected.txt");
    assert_eq!([files[1], files[2]].map(|file| sandbox.read(file)), ["old", "old"]);
}

#[test]
fn the_answer_s_file_is_guarded_too() {
    let sandbox = Sandbox::with_format("saving-guards", "n;n == 1");
    for (input, answer, content) in [("a.in", "a.out", "\x7FELF\0"), ("in.py", "out.py", "kept")] {
        sandbox.write(answer, content);
        assert_says(&saved(&sandbox, input, ""), 2, &format!("{answer} would overwrite"));
        assert_eq!(sandbox.read(answer), content);
    }
}

#[test]
fn a_short_name_that_is_also_the_user_s_file_is_refused() {
    for (file, lines) in [
        ("d.rs", &["bundle d", "bundle D --editorial", "judge d", "stress d"][..]),
        ("src/bin/d.rs", &["bundle d"]),
        ("d.format", &["generate d largest", "validate d", "list d", "judge d x.py"]),
    ] {
        let sandbox = Sandbox::new("saving-names");
        sandbox.write(file, "");
        for line in lines {
            let reply = sandbox.line(line);
            assert_says(&reply, 2, "for your file, or cf168d for our problem");
            assert!(reply.stdout.is_empty() && reply.stderr.replace('\\', "/").contains(file));
        }
        assert_eq!(sandbox.line("bundle cf168d").status, 0);
    }
}
