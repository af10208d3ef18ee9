//! No file is lost: what `-o` and `--save` refuse, and how they write.

use super::*;

#[test]
fn a_file_that_the_run_reads_is_refused_before_any_work() {
    let sandbox = Sandbox::new("files-spared");
    let files = [
        "mine.py",
        "other.py",
        "a.format",
        "brute",
        "mine.c",
        "table.txt",
        "src/bin/cf168a.rs",
        "far/src/bin/cf168e.rs",
        "lib.rs",
        "part.rs",
    ];
    let content = |file: &str| match file {
        "a.format" => "n\nn == 1",
        "mine.c" => "#include \"table.txt\"",
        "lib.rs" => "mod part;",
        _ => "kept",
    };
    files.iter().for_each(|file| sandbox.write(file, content(file)));
    let mut lines = vec![
        "stress a --save mine.py mine.py",
        "stress a --save mine.py",
        "stress a --save other.py mine.py",
        "stress a.format --save a.format mine.py",
        "stress a --reference brute --save ./brute mine.py",
        "stress --generator brute --save brute mine.py",
        "stress a --save brute -- sh brute",
        "stress a --save table.txt mine.c",
        "bundle cf168a -o src/bin/cf168a.rs",
        "bundle e -o far/src/bin/cf168e.rs",
        "bundle lib.rs -o ./lib.rs",
        "bundle lib.rs -o part.rs",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("other.py", sandbox.0.join("soft.in")).unwrap();
        fs::hard_link(sandbox.0.join("mine.py"), sandbox.0.join("hard.in")).unwrap();
    }
    lines.extend(
        ["stress a --save soft.in mine.py", "stress a --save hard.in mine.py"]
            .iter()
            .filter(|_| cfg!(unix)),
    );
    for line in lines {
        let reply = sandbox.line(line);
        assert!(
            reply.status == 2
                && reply.stdout.is_empty()
                && reply.stderr.contains("would overwrite"),
            "{line}: {reply:?}"
        );
    }
    files.iter().for_each(|file| assert_eq!(sandbox.read(file), content(file)));
    assert_says(
        &sandbox.line("stress a --save brute/bug.in mine.py"),
        2,
        "cannot write brute/bug.in",
    );
}

#[test]
fn an_earlier_bundle_is_replaced_whole_or_not_at_all() {
    let sandbox = Sandbox::new("files-replaced");
    sandbox.write("submit.rs", "old");
    if cfg!(unix) {
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" bundle a -o submit.rs"])
            .arg(program("wizards"));
        assert_says(
            &reply(limited.env("RUSTC", "no-such-tool").current_dir(&sandbox.0), b""),
            2,
            "cannot write submit.rs",
        );
        assert_eq!(
            (&*sandbox.read("submit.rs"), fs::read_dir(&sandbox.0).unwrap().count()),
            ("old", 2)
        );
    } else {
        skipped("a write that fails halfway");
    }
    assert_eq!(sandbox.line("bundle a -o submit.rs").status, 0);
    assert_eq!(sandbox.read("submit.rs"), sandbox.line("bundle a").stdout);
}
