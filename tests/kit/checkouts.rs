//! In a checkout, a problem's name means the files on disk. Elsewhere it means the command's copies.

use super::*;

const PRINTING_ONE: &str = "fn main() { wizards::contest(|_, output| output.line(1)) }\n";

#[test]
fn the_solver_and_the_samples_on_disk_are_judged_and_bundled() {
    let sandbox = Sandbox::new("checkouts-broken");
    sandbox.write("src/bin/cf168a.rs", PRINTING_ONE);
    sandbox.write("samples/cf168a/statement-1.in", "10 1 14\n");
    sandbox.write("samples/cf168a/statement-1.out", "2\n");
    for (folder, file) in [("", "src/bin/cf168a.rs"), ("samples", "../src/bin/cf168a.rs")] {
        let run = |words: &[&str]| {
            let mut reply = reply(sandbox.command(words).current_dir(sandbox.0.join(folder)), b"");
            reply.stderr = reply.stderr.replace('\\', "/");
            reply
        };
        let judged = run(&["judge", "168A", "--time-limit", "60"]);
        assert!(judged
            .stdout
            .replace('\\', "/")
            .contains(&format!("tests {file}\nWA   sample statement-1")));
        assert!(judged.status == 1 && !judged.stdout.contains("statement-2"), "{judged:?}");
        let bundled = run(&["bundle", "168A"]);
        assert!(bundled.stdout.starts_with(PRINTING_ONE) && bundled.stderr.contains(file));
    }
}

#[test]
fn the_library_on_disk_is_part_of_a_solver() {
    let sandbox = Sandbox::new("checkouts-library");
    sandbox.write("src/kit/bundle/library.rs", "");
    sandbox.write("src/lib.rs", "pub fn answer() -> u8 {\n    7\n}\n");
    sandbox.write("src/bin/new.rs", "fn main() { print!(\"{}\", wizards::answer()) }");
    ["in", "out"].iter().for_each(|end| sandbox.write(&format!("samples/new/1.{end}"), "7"));
    for line in ["judge new", "judge new src/bin/new.rs"] {
        assert_says(&sandbox.line(line), 0, "passed 1 of 1 test");
    }
}

#[test]
fn an_added_problem_needs_no_format() {
    let sandbox = Sandbox::new("checkouts-added");
    sandbox.write("src/bin/cf167d.rs", PRINTING_ONE);
    assert_says(&sandbox.line("judge cf167d"), 2, "no tests found");
    sandbox.write("samples/cf167d/1.in", "5\n");
    for (answer, verdict) in [("1", "AC"), ("2", "WA")] {
        sandbox.write("samples/cf167d/1.out", answer);
        assert_verdict(&sandbox.line("judge cf167d --time-limit 60"), verdict);
    }
    assert_says(&sandbox.line("generate cf167d 1"), 0, "5\n");
    assert_says(&sandbox.line("list cf167d"), 0, "put one in samples/cf167d");
}

#[test]
fn outside_a_checkout_the_command_s_copies_are_the_same() {
    let name = format!("wizards-test-{}", std::process::id());
    let outside = Sandbox::at(std::env::temp_dir().join(name));
    let judged = outside.line("judge e --time-limit 60");
    let bundles = ["e", "m", "b", "d"].map(|name| (name, outside.line(&format!("bundle {name}"))));
    fs::remove_dir_all(&outside.0).unwrap();
    assert_says(&judged, 0, "so this tests the command's copy of src");
    assert_says(&judged, 0, "AC   sample statement-1");
    for (name, bundled) in bundles {
        assert!(bundled.stdout == wizards(&["bundle", name], "").stdout, "{name}");
    }
}
