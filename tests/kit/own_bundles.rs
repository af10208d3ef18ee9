//! The solvers and the editorials as they are submitted. `.ci/platforms` builds the same bundles
//! with other compilers and for other systems.

use crate::common::*;
use crate::problems::{first_difference, Problem, THE_SIX};
use std::path::Path;
use std::process::Command;

#[test]
fn each_bundle_is_its_solver_and_then_plain_judge_code() {
    for problem in &THE_SIX.map(Problem::named) {
        let bundle = wizards(&["bundle", &problem.name], "").stdout;
        let solver = std::fs::read(root().join(format!("src/bin/{}.rs", problem.name))).unwrap();
        let library = bundle.strip_prefix(&text(&solver)).unwrap();
        assert!(bundle.len() <= 60_000 && bundle.is_ascii());
        assert_eq!(library.matches("crate::").count(), library.matches("crate::wizards").count());
        for banned in ["\r", "env!", "include_str!", "#[expect", "cfg(test)", "///"] {
            assert!(!library.contains(banned), "{} has {banned}", problem.name);
        }
    }
}

#[test]
fn each_bundle_builds_in_the_oldest_edition_and_passes_its_samples() {
    let sandbox = Sandbox::new("bundle-solvers");
    for problem in &THE_SIX.map(Problem::named) {
        let file = format!("solver_{}.rs", problem.name);
        assert_eq!(sandbox.run(&["bundle", &problem.name, "-o", &file]).status, 0);
        assert_passes_samples(problem, &rustc(&sandbox.0.join(&file), &["-Dwarnings"]));
    }
}

fn assert_passes_samples(problem: &Problem, program: &Path) {
    for sample in &problem.samples {
        let [input, answer] = sample.texts();
        let got = reply(&mut Command::new(program), input.as_bytes()).stdout;
        let difference = first_difference(problem.strictness, got.as_bytes(), answer.as_bytes());
        assert_eq!(difference, None, "{program:?} on {:?}", sample.input);
    }
}

#[test]
fn a_bundle_has_only_the_modules_that_it_needs() {
    let modules = ["mod modular{", "fn fixed(", "mod lanes{", "mod packing{", "fn glide("];
    for (name, needed) in
        [("a", &modules[..1]), ("d", &modules[1..2]), ("e", &modules[4..]), ("m", &modules[2..3])]
    {
        let bundle = wizards(&["bundle", name], "").stdout;
        let present = modules.into_iter().filter(|name| bundle.contains(name));
        assert_eq!(Vec::from_iter(present), needed, "{name}");
    }
}

#[test]
fn each_editorial_is_a_short_program_that_passes_its_samples() {
    let sandbox = Sandbox::new("bundle-editorials");
    for problem in &THE_SIX.map(Problem::named) {
        let file = format!("editorial_{}.rs", problem.name);
        assert_eq!(sandbox.run(&["bundle", &problem.name, "--editorial", "-o", &file]).status, 0);
        let source = sandbox.read(&file);
        assert!(source.lines().count() <= 105 && !source.contains("wizards::"), "{file}");
        let program = rustc(&sandbox.0.join(&file), &["-O", "-Dwarnings", "--edition=2021"]);
        assert_passes_samples(problem, &program);
    }
}
