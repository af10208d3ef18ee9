//! Help, names and wrong usage.

use super::*;

const SUBCOMMANDS: [&str; 9] =
    ["list", "bundle", "editorial", "explain", "generate", "validate", "run", "judge", "stress"];

#[test]
fn each_help_has_an_example() {
    let overview = wizards(&["--help"], "");
    assert!(overview.status == 0 && overview.stdout.contains("Example"));
    for name in SUBCOMMANDS {
        let help = wizards(&[name, "--help"], "");
        assert!(help.status == 0 && help.stdout.starts_with(&format!("Usage: wizards {name}")));
        assert!(help.stdout.split_once("Example").unwrap().1.contains(&format!("wizards {name}")));
        assert_eq!(wizards(&["help", name], "").stdout, help.stdout);
        assert!(overview.stdout.contains(name));
    }
    assert_eq!(
        wizards(&["--version"], "").stdout,
        format!("wizards {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn problems_answer_to_the_names_that_people_type() {
    for (typed, name) in [
        ("168E", "cf168e"),
        ("e", "cf168e"),
        ("CF168E", "cf168e"),
        ("167C", "cf168e"),
        ("168/A", "cf168a"),
        ("M", "grid_game"),
        ("grid-game", "grid_game"),
    ] {
        assert!(wizards(&["list", typed], "").stdout.starts_with(&format!("{name}: ")), "{typed}");
    }
}

#[test]
fn wrong_usage_exits_2_and_says_what_is_right() {
    let sandbox = Sandbox::new("usage");
    sandbox.write("Main.cs", "");
    sandbox.write("bad.format", "n\n1 <= m <= 2\n");
    for (arguments, message) in [
        ("", "a subcommand is needed"),
        ("jduge", "choose from list, bundle"),
        ("judge", "a problem is needed: grid_game"),
        ("judge z", "choose from grid_game, cf168a, cf168b"),
        ("bundle z", "choose from grid_game, cf168a, cf168b"),
        ("bundle", "a problem or a file is needed"),
        ("bundle missing.rs", "cannot read missing.rs"),
        ("bundle a -o no/such/folder.rs", "cannot write no/such/folder.rs"),
        ("generate e", "a shape is needed: fibonacci"),
        ("generate e round", "choose from fibonacci"),
        ("generate e random --seed -1", "--seed needs a whole number"),
        ("generate e random --seed", "--seed needs a value"),
        ("generate e random --seed 1 --seed=2", "--seed is given twice"),
        ("validate a input.txt", "did not expect \"input.txt\""),
        ("list -- x", "did not expect \"--\""),
        ("judge a --seed 1", "there is no option --seed"),
        ("judge a --time-limit 0", "--time-limit needs a number of seconds"),
        ("stress a --seconds NaN", "--seconds needs a number of seconds"),
        ("stress a --seconds 1e300", "--seconds needs a number of seconds"),
        ("judge a --", "a command is needed"),
        ("judge a x.py -- y", "not both"),
        ("judge a missing.cpp", "cannot read missing.cpp"),
        ("judge a Main.cs", "put -- before any other program"),
        ("judge a -- ./missing", "cannot start ./missing"),
        ("stress a -- ./missing", "cannot start ./missing"),
        ("judge a --crlf=1", "--crlf takes no value"),
        ("judge a --tolerance x", "--tolerance needs a number"),
        ("judge a --memory-limit 0", "--memory-limit needs a whole number"),
        ("judge --tests .", "an attempt is needed"),
        ("list missing.format", "cannot read missing.format"),
        ("list bad.format", "bad.format:2: there is no m"),
        ("generate a random --rule m<3", "--rule 'm<3': there is no m"),
        ("generate a random --rule n>10000", "no input can meet"),
        ("judge a --tests missing", "cannot read missing"),
        ("judge a --tests .", "no tests found"),
    ] {
        let reply = sandbox.run(&Vec::from_iter(arguments.split_whitespace()));
        assert!(
            reply.status == 2 && reply.stdout.is_empty() && reply.stderr.contains(message),
            "{arguments}: {reply:?}"
        );
    }
}
