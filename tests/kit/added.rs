//! A problem that is added to a checkout is its folder, and every subcommand knows it.

use super::*;

const THIRD: &str = "fn main() { wizards::contest(|input, output| {
    writeln!(output, \"{:.7}\", input.read::<f64>()? / 3.0) }) }";

/// A checkout with the problem `third`, whose solver gives seven decimals.
fn checkout(name: &str, solver: &str) -> Sandbox {
    let sandbox = Sandbox::new(&format!("added-{name}"));
    sandbox.write(solver, THIRD);
    sandbox.write("samples/third/1.in", "1\n");
    sandbox.write("samples/third/1.out", "0.333333333333\n");
    sandbox
}

#[test]
fn the_options_are_read_however_they_were_saved_and_the_command_line_wins() {
    let sandbox = checkout("options", "src/bin/third.rs");
    let bare = sandbox.line("judge third --time-limit 60");
    assert_says(
        &bare,
        1,
        &format!("add --tolerance 1e-6 to {}", Path::new("samples/third/options").display()),
    );

    let text = "# A third\r\n\r\n  --tolerance  1e-6 \r\n--time-limit=60";
    for (file, bytes) in [
        ("options.txt", utf16(text, u16::to_le_bytes)),
        ("options", format!("\u{FEFF}{text}").into()),
    ] {
        sandbox.write(&format!("samples/third/{file}"), bytes);
        let reply = sandbox.line("judge third");
        assert_says(&reply, 0, &format!("{file}\nAC   sample 1 "));
    }
    assert_says(
        &sandbox.line("list third"),
        0,
        "60 s, 256 MB, compared by absolute or relative error 1e-6",
    );
    for stricter in ["--tolerance 1e-9", "--exact"] {
        assert_verdict(&sandbox.line(&format!("judge third {stricter}")), "WA");
    }
}

#[test]
fn a_path_starts_from_the_folder_and_only_a_hunt_uses_the_generator() {
    let sandbox = checkout("paths", "src/bin/third.rs");
    sandbox.write("samples/third/my brute.rs", THIRD.replace("/ 3.0", "% 9.0 / 3.0"));
    sandbox.write("samples/third/step.txt", "3");
    let generator = "fn main() { let words = Vec::from_iter(std::env::args());
        let step: u64 = std::fs::read_to_string(&words[1]).unwrap().parse().unwrap();
        println!(\"{}\", step * words[2].parse::<u64>().unwrap()) }";
    sandbox.write("samples/third/gen.rs", generator);
    let options = "--time-limit 60\n--tolerance 1e-6\n--reference my brute.rs\n--generator 'gen.rs step.txt'\n";
    sandbox.write("samples/third/options", options);
    let mut hunt = sandbox.command(&["stress", "third", "--seed", "1", "--seconds", "300"]);
    assert_says(&reply(hunt.current_dir(sandbox.0.join("src")), b""), 1, "--- input\n9\n");
    sandbox.write("samples/third/gen.rs", "not Rust");
    assert_verdict(&sandbox.line("judge third"), "AC");
}

#[test]
fn a_slip_gets_the_file_the_line_and_the_cause() {
    let sandbox = checkout("slips", "src/bin/third.rs");
    for (slip, cause) in [
        ("--tolerence 1e-9", "there is no option \"--tolerence\"; choose from --time-limit"),
        ("tolerance 1e-9", "there is no option \"tolerance\""),
        ("--seed 1", "there is no option \"--seed\""),
        (
            "--time-limit 2 s",
            "--time-limit needs a number of seconds above 0, up to 1000000, not \"2 s\"",
        ),
        ("--time-limit", "--time-limit needs a value"),
        ("--ignore-case yes", "--ignore-case takes no value"),
        ("--tolerance 1e-9", "--tolerance is given after --exact"),
        ("--exact", "--exact is given after --exact"),
        ("--checker check.py", "cannot read samples"),
        ("--generator gen.py 5", "cannot read samples"),
        ("--input-file data/in", "--input-file needs the name of a file"),
    ] {
        sandbox.write("samples/third/options", format!("# A third\n--exact\n{slip}\n"));
        for line in ["judge third --time-limit 9", "list third", "list"] {
            assert_says(&sandbox.line(line), 2, &format!("options:3: {cause}"));
        }
    }
}

#[test]
fn it_is_known_everywhere_even_as_a_folder_or_by_a_short_name_of_ours() {
    let sandbox = checkout("known", "src/bin/third/main.rs");
    sandbox.write("samples/third/options", "--tolerance 1e-6\n--time-limit 60\n");
    assert_verdict(&sandbox.line("judge third"), "AC");
    assert!(sandbox.line("bundle third").stdout.starts_with(THIRD));
    assert_says(&sandbox.line("list"), 0, "\nthird\n  limits      third has no format");
    assert_says(&sandbox.line("judge thrid"), 2, "cf168e, third");
    for line in ["explain third", "editorial third", "bundle third --editorial"] {
        assert_says(&sandbox.line(line), 2, "third has no editorial");
    }
    for folder in ["src/bin", "samples"].map(|folder| sandbox.0.join(folder)) {
        fs::rename(folder.join("third"), folder.join("grid")).unwrap();
    }
    assert_says(&sandbox.line("judge grid"), 0, "passed 1 of 1 test\n");
}

#[test]
fn one_of_the_six_reads_its_folder_too() {
    let sandbox = Sandbox::new("added-six");
    sandbox.write("src/bin/cf168d.rs", "");
    sandbox.write("samples/cf168d/options", "--time-limit 7\n");
    sandbox.write(
        "samples/cf168d/cf168d.format",
        "n l k\np[n]\na[n]\nn == 300\n1 <= l, k, p, a <= 1\n",
    );
    assert_says(&sandbox.line("list cf168d"), 0, "7 s, 256 MB, compared by tokens");
    let line = format!("judge cf168d -- {} print 1", *UNRULY);
    assert_says(
        &sandbox.line(&line),
        1,
        "the editorial's method refuses it: line 1: expected n (1 to 200)",
    );
}

const MODULE: &str = r#"//! A module as its owner might type it.
mod shown;
pub use self::parts::{Left, Right};
mod parts {
  pub struct Left(pub u8);
  pub struct Right(pub u8);
}
pub const TEXT: &str = "a
    b \
      c

// d";
pub const RAW: &str = r"\
  e";
pub fn widened<T>(value: T) -> u64
where
  T: Into<u64>,
{
  value.into() as
  u64
}
#[cfg(test)]
mod tests { use some_crate::Thing; }
"#;

#[test]
fn a_new_module_of_the_library_needs_no_list() {
    let sandbox = Sandbox::new("added-module");
    sandbox.write("src/kit/bundle/library.rs", "");
    sandbox.write(
        "src/lib.rs",
        "#[cfg(doctest)]\n#[doc = include_str!(\"none\")]\nstruct Manual;\npub mod dsu;\n",
    );
    sandbox.write("src/dsu.rs", MODULE.replace('\n', "\r\n"));
    sandbox.write(
        "src/dsu/shown.rs",
        "impl std::fmt::Display for super::Left {\n\tfn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {\n\t\tself.0.fmt(f)\n\t}\n}\n",
    );
    let solver =
        "use wizards::dsu::*;\nfn main() { print!(\"{TEXT}{RAW}{}{}\", Left(1), widened(2_u8)) }";
    sandbox.write("src/bin/new.rs", solver);
    sandbox.write("samples/new/1.in", "");
    sandbox.write("samples/new/1.out", "a\n    b c\n\n// d\\\n  e12");
    assert_verdict(&sandbox.line("judge new --exact --time-limit 60"), "AC");
    assert_says(&sandbox.line("bundle new"), 0, "mod dsu{");
}
