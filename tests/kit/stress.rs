//! `stress`, on the wrong solutions in `tests/wrong` and on slow and right ones.

use super::*;

/// All the wrong solutions as one program, which runs the one that its argument names.
static WRONG: LazyLock<String> = LazyLock::new(|| {
    let entries =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (mut modules, mut arms) = (String::new(), String::new());
    for (number, file) in entries(root().join("tests/wrong")).flat_map(entries).enumerate() {
        let source = fs::read_to_string(&file).unwrap();
        modules += &format!("mod m{number} {{\n{source}\npub fn run() {{ main() }} }}\n");
        let [name, problem] = [&*file.with_extension(""), file.parent().unwrap()]
            .map(|path| path.file_name().unwrap().display().to_string());
        arms += &format!("\"{problem}:{name}\" => m{number}::run(),\n");
    }
    let main = format!(
        "fn main() {{ match &*std::env::args().nth(1).unwrap() {{ {arms} _ => panic!() }} }}"
    );
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wrong.rs");
    fs::write(&source, modules + &main).unwrap();
    let options = ["--edition=2021", "-Copt-level=1", "-Cdebug-assertions=off"];
    rustc(&source, &options).to_str().unwrap().to_owned()
});

/// Each wrong solution of a problem must be caught, and shrunk to the given input or a shorter.
fn catches(problem: &str, smallest: &[(&str, &str)]) {
    let folder = root().join("tests/wrong").join(problem);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), smallest.len());
    let sandbox = Sandbox::new(&format!("stress-{problem}"));
    for (name, smallest) in smallest {
        // The generous times are for slow machines: the hunt ends at its first find.
        let options = "--seed 1 --seconds 300 --time-limit 60 --save bug.in";
        // One of each judge's is built from its source, which is what chooses the line ends.
        let attempt = match (*name, problem) {
            ("last-cell-draws" | "parity-only", _) => {
                vec![folder.join(format!("{name}.rs")).display().to_string()]
            }
            (_, "grid_game") => {
                ["--", &WRONG, &format!("{problem}:{name}")].map(String::from).into()
            }
            _ => ["--crlf", "--", &WRONG, &format!("{problem}:{name}")].map(String::from).into(),
        };
        let words = ["stress", problem].into_iter().chain(options.split(' '));
        let reply = sandbox.run(&Vec::from_iter(words.chain(attempt.iter().map(String::as_str))));
        assert_eq!(reply.status, 1, "{name}: {reply:?}");
        let found = sandbox.read("bug.in");
        assert_eq!(
            found.contains("\r\n"),
            problem != "grid_game",
            "Rust sees the CR on Codeforces"
        );
        let found = text(found.as_bytes());
        assert!(found.len() <= smallest.len(), "{name}: {found:?} is larger than {smallest:?}");
        assert_eq!(wizards(&["validate", problem], &found).status, 0, "{name}");
    }
}

#[test]
fn wrong_grid_game() {
    let wide = format!("1\n1 65\n{}A\n", ".".repeat(64));
    catches(
        "grid_game",
        &[
            ("last-cell-draws", "1\n1 1\nA\n"),
            ("off-the-edge", "1\n1 3\n...\n"),
            ("one-word", &wide),
        ],
    );
}

#[test]
fn wrong_cf168a() {
    catches(
        "cf168a",
        &[
            ("always-one-more", "1 1 100\n"),
            ("floating-point", "25 1 28\n"),
            ("negative", "2 2 1\n"),
        ],
    );
}

#[test]
fn wrong_cf168b() {
    let long = "a".repeat(1001) + "\n";
    catches(
        "cf168b",
        &[
            ("drops-blank-runs", " \n"),
            ("editorial-literally", "a\n"),
            ("first-character", " #\n"),
            ("short-buffer", &long),
        ],
    );
}

#[test]
fn wrong_cf168c() {
    catches(
        "cf168c",
        &[
            ("always-top-speed", "1 1 1\n0 2\n"),
            ("overflow", "1 1 1\n0 46341\n"),
            ("overtakes", "2 1 4\n0 1\n1 2\n"),
        ],
    );
}

#[test]
fn wrong_cf168d() {
    let past_the_cap = format!("122 0 0\n{}100\n121{}\n", "100 ".repeat(121), " -1".repeat(121));
    catches(
        "cf168d",
        &[
            ("low-cap", &past_the_cap),
            ("room-at-all-times", "2 0 0\n1 1\n-1 1\n"),
            ("spare-room", "2 2 0\n1 1\n-1 1\n"),
        ],
    );
}

#[test]
fn wrong_cf168e() {
    catches(
        "cf168e",
        &[
            ("floating-point", "1\n2 9007199254740995\n"),
            ("narrow", "1\n0 2147483648\n"),
            ("parity-only", "1\n2 7\n"),
        ],
    );
}

#[test]
fn the_report_has_the_input_both_answers_and_a_replay() {
    let sandbox = Sandbox::new("stress-report");
    let reply = sandbox
        .run(&["stress", "168A", "--seconds=300", "--", &UNRULY, "print", "1 it's"])
        .with_plain_headings();
    let report = "--- input\n1 1 1\n--- expected\n0\n--- actual\n1 it's\n--- line 1, token 1: expected \"0\", found \"1\"\n--- why\n";
    assert!(reply
        .stdout
        .starts_with("WA after 1 input, on 8 bytes from sample statement-1\nshrunk to 6 bytes"));
    assert!(
        reply.stdout.contains(report)
            && reply.stdout.contains("replay: wizards stress cf168a --seed "),
        "{reply:?}"
    );
    let quoted = if cfg!(windows) { "'1 it''s'" } else { "'1 it'\\''s'" };
    assert!(reply.stdout.ends_with(&format!(" print {quoted}\n0 inputs passed\n")), "{reply:?}");
    assert_eq!(fs::read_dir(&sandbox.0).unwrap().count(), 1, "only tmp is there");
}

#[test]
fn a_right_solution_passes_and_nothing_is_saved() {
    let (sandbox, solver) = (Sandbox::new("stress-right"), program("cf168e"));
    let reply = sandbox.run(&[
        "stress",
        "e",
        "--seconds",
        "0.5",
        "--time-limit",
        "20",
        "--save",
        "bug.in",
        "--",
        solver.to_str().unwrap(),
    ]);
    assert!(reply.status == 0 && reply.last_line().starts_with("no wrong answer in "), "{reply:?}");
    assert!(!sandbox.0.join("bug.in").exists());
}

#[test]
fn a_timeout_is_not_shrunk_and_the_hunt_goes_on_below_it() {
    let (sandbox, solver) = (Sandbox::new("stress-slow"), program("cf168e"));
    let stress = |mode, seconds| {
        let options = [
            "stress",
            "e",
            "--seed",
            "1",
            "--time-limit",
            "3",
            "--seconds",
            seconds,
            "--save",
            "bug.in",
        ];
        sandbox
            .run(&[&options[..], &["--", &UNRULY, mode, "20", solver.to_str().unwrap()]].concat())
    };
    let slow = stress("slow-from-bytes", "0.1");
    assert!(
        slow.status == 1 && slow.stdout.starts_with("TLE too slow at this size: 24 bytes"),
        "{slow:?}"
    );
    assert!(!slow.stdout.contains("shrunk"));
    assert_eq!(sandbox.read("bug.in").len(), 24);

    let both = stress("slow-and-wrong-on-7", "300");
    assert!(
        both.stdout.starts_with("TLE too slow") && both.stdout.contains("\nWA after "),
        "{both:?}"
    );
    assert_eq!(sandbox.read("bug.in"), "1\n0 7\n");
}

#[test]
fn the_readme_s_transcripts_are_real() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap().replace("\r\n", "\n");
    let interactive = fs::read_to_string(root().join("docs/interactive.md")).unwrap();
    let pages = if cfg!(unix) { &[&readme, &interactive][..] } else { &[&readme] };
    let transcripts = Vec::from_iter(pages.iter().flat_map(|page| page.split("$ cd ").skip(1)));
    assert_eq!(transcripts.len(), 1 + pages.len());
    for transcript in transcripts {
        let (folder, transcript) = transcript.split_once("\n$ wizards stress ").unwrap();
        let (arguments, shown) = transcript.split_once("```").unwrap().0.split_once('\n').unwrap();
        let mut stress = Command::new(program("wizards"));
        stress.arg("stress").args(arguments.split(' ')).current_dir(root().join(folder));
        // A loaded machine gets more time. The replay line repeats that, and nothing else changes.
        const TIME: &str = " --seconds 300 --time-limit 60";
        stress.args(TIME.split_whitespace());
        assert_eq!(
            reply(stress.env("XDG_CACHE_HOME", shared_cache()), b"").stdout.replace(TIME, ""),
            shown
        );
    }
    let format = fs::read_to_string(root().join("tests/example/list.format")).unwrap();
    assert!(readme.contains(&format.replace("\r\n", "\n")));
}

#[test]
fn a_rust_attempt_s_overflow_is_named_by_its_line() {
    let sandbox = Sandbox::new("stress-overflow");
    fs::copy(root().join("tests/wrong/cf168c/overflow.rs"), sandbox.0.join("mine.rs")).unwrap();
    let square =
        sandbox.read("mine.rs").replace("(v as i32).wrapping_mul(v as i32)", "v as i32 * v as i32");
    let line = 1 + square.lines().position(|line| line.contains("i32 * v")).unwrap();
    sandbox.write("mine.rs", square);
    let reply = sandbox.line("stress c --seed 1 --seconds 300 --time-limit 60 mine.rs");
    assert_says(&reply, 1, &format!("--- mine.rs:{line}: attempt to multiply with overflow\n"));
}
