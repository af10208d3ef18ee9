//! No file of the user's changes, and nothing around a run changes its verdict.

use super::*;
use proptest::prelude::*;
use std::collections::BTreeMap;

fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let contents = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => snapshot(&path).into_iter().chain([(path, Vec::new())]).collect(),
    };
    entries.flat_map(contents).collect()
}

const LITTER: [&str; 8] = [
    "input.txt",
    "output.txt",
    "a.in",
    "up",
    "3",
    "litterer/x",
    "tests/input.txt",
    "tests/1.in.bak",
];

proptest! {
    #![proptest_config(seeded(24))]
    #[test]
    fn the_folder_stays_as_it_was_and_litter_changes_no_verdict(
        litter in prop::sample::subsequence(&LITTER[..], 0..=LITTER.len()),
        is_a_hunt: bool,
        is_right: bool,
    ) {
        let sandbox = Sandbox::with_format("private-litter", "n;1 <= n <= 6");
        for file in ["1.in", "1.out", "2.in", "2.out"] {
            sandbox.write(&format!("tests/{file}"), if file.starts_with('1') { "1\n" } else { "3\n" });
        }
        litter.iter().for_each(|file| sandbox.write(file, "5\n"));
        let command = if is_a_hunt { "stress p.format --seconds 300 --save bug.in" } else { "judge" };
        let wrong_on = if is_right { 0 } else { 3 };
        let line = format!("{command} --tests tests --time-limit 60 --reference ./echo -- {} litterer {wrong_on}", *UNRULY);
        sandbox.link("./echo");
        let mut before = snapshot(&sandbox.0);
        let reply = sandbox.line(&line);
        prop_assert_eq!(reply.status, i32::from(!is_right), "{:?}", reply);
        prop_assert_eq!(reply.stdout.contains("WA "), !is_right);
        if is_a_hunt && !is_right {
            before.extend(["bug.in", "bug.out"].map(|file| (sandbox.0.join(file), b"3\n".to_vec())));
        }
        prop_assert_eq!(snapshot(&sandbox.0), before);
    }
}

#[test]
fn only_the_paths_that_the_user_gave_lead_out_of_the_private_folder() {
    let sandbox = one_test("private-paths");
    sandbox.write("data/one.txt", "1");
    for argument in ["data/one.txt", "--file=data/one.txt"] {
        let line = format!("judge a --tests tests -- {} show-file {argument}", *UNRULY);
        assert_verdict(&sandbox.line(&line), "AC");
    }
    sandbox.write("tests/1.out", "data");
    assert_verdict(&sandbox.line(&format!("judge --tests tests -- {} print data", *UNRULY)), "AC");
    fs::remove_dir_all(sandbox.0.join("tests")).unwrap();
    sandbox.write("list.txt", "1\n?\n");
    let line = "stress --seed 7 --seconds 0.1 --generator ./template+list.txt -- ./broken";
    assert_says(&sandbox.with_others(line), 1, "--- input\n1\n7\n");
}

#[test]
fn programs_that_never_read_their_input_check_nothing() {
    let sandbox = Sandbox::with_format("private-unread", "n;1 <= n <= 6");
    let run = |command: &str, attempt: &str| {
        let options = "p.format --time-limit 60 --reference ./constant";
        sandbox.link("./constant");
        let words = format!("{command} {options} -- {} {attempt}", *UNRULY);
        sandbox.run(&Vec::from_iter(words.split(' ').chain(["1 5"])))
    };
    if run("judge", "print").stdout.contains("every answer of the reference was the same") {
        return skipped("unread input, as this file system keeps no times of access");
    }
    for command in ["judge", "stress --seconds 300"] {
        assert_says(&run(command, "print"), 2, "--input-file");
        for attempt in ["open-stdin", "map-stdin"].iter().filter(|_| cfg!(target_os = "linux")) {
            assert_eq!(run(command, attempt).status, 0, "{attempt}");
        }
    }
    sandbox.write("b.rs", "fn main() {\nprint!(\"{}\", std::fs::read(\"input.txt\").is_ok()) }");
    let reply = sandbox.with_others("stress p.format --reference b.rs -- ./echo");
    assert_says(&reply, 2, "the reference did not read its input");
}

#[test]
fn a_test_reaches_a_program_alike_however_it_was_saved() {
    let sandbox = Sandbox::new("private-line-ends");
    let saved = [
        b"a\nb\n".to_vec(),
        b"a\r\nb\r\n".to_vec(),
        b"a\rb".to_vec(),
        utf16("a\r\nb", u16::to_be_bytes),
    ];
    for (option, length) in [("", "4"), ("--crlf", "6")] {
        for (number, input) in saved.iter().enumerate() {
            sandbox.write(&format!("tests/{number}.in"), input);
            sandbox.write(&format!("tests/{number}.out"), length);
        }
        let reply = sandbox.line(&format!("judge {option} -- {} length", *UNRULY));
        assert_says(&reply, 0, "passed 4 of 4 tests");
    }
}

#[test]
fn a_runtime_s_settings_are_dropped_and_its_libraries_are_still_found() {
    let sandbox = one_test("private-variables");
    #[cfg(unix)]
    let here = sandbox.0.canonicalize().unwrap().join("lib").display().to_string();
    for (name, seen) in [
        ("PYTHONUNBUFFERED", "unset"),
        ("JAVA_TOOL_OPTIONS", "unset"),
        ("MALLOC_PERTURB_", "unset"),
        ("MY_OWN", "lib"),
        #[cfg(unix)]
        ("PYTHONPATH", &here),
    ] {
        sandbox.write("tests/1.out", seen);
        let mut judge = sandbox.command(&["judge", "--", &UNRULY, "variable", name]);
        assert_verdict(&reply(judge.env(name, "lib"), b""), "AC");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_runs_from_a_copy_with_its_modules_and_warm_runs_share_no_file() {
    let sandbox = Sandbox::with_format("private-python", "n;1 <= n <= 40");
    // Each run breaks the user's two files, as an editor might, by their whole paths.
    let source = "import os, random, sys\nimport part\nassert os.listdir('.') == ['n.in']\n\
                  here = os.path.dirname(__file__)\n\
                  for name in 'a.py', 'part.py': open(os.path.join(here, name), 'w').write('def')\n\
                  open('note', 'w')\nout = open('n.out', 'w')\n\
                  out.write(str(part.twice(int(open('n.in').read())) + random.randrange(1)))";
    sandbox.write("far/a.py", source);
    sandbox.write("far/part.py", "def twice(n): return 2 * n");
    sandbox.write("far/random.py", "raise SystemExit(3)");
    sandbox.write("b.py", "print(2 * int(input()))");
    let options = "--seconds 300 --time-limit 60 --input-file n.in --output-file n.out";
    let reply = sandbox.line(&format!("stress p.format {options} --reference b.py far/a.py"));
    assert_says(&reply, 0, "no wrong answer in 40 inputs");
    assert_eq!(fs::read_dir(sandbox.0.join("far")).unwrap().count(), 3);
}

#[test]
#[ignore = "needs Java and g++"]
fn named_files_work_beside_a_folder_called_main_and_a_hidden_freopen_is_named() {
    let sandbox = Sandbox::with_format("private-named", "n;1 <= n <= 40");
    sandbox.write("Main/x", "");
    let java = r#"import java.io.*; public class Main { public static void main(String[] a) throws Exception {
        if (new File(".").list().length != 1) throw new Error();
        try (PrintWriter out = new PrintWriter("n.out")) { out.print(new java.util.Scanner(new File("n.in")).next()); } } }"#;
    sandbox.write("Main.java", java);
    let options =
        "p.format --time-limit 60 --input-file n.in --output-file n.out --reference ./echo";
    let reply = sandbox.with_others(&format!("stress {options} --seconds 300 Main.java"));
    assert_says(&reply, 0, "no wrong answer in 40 inputs");
    sandbox.write("a.cpp", "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"n.in\", \"r\", stdin); freopen(\"n.out\", \"w\", stdout);\n#endif\nputchar(getchar()); }");
    assert_says(&sandbox.line(&format!("judge {options} a.cpp")), 1, "outside any test for it");
}
