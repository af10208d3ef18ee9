//! A bundle is checked as a judge builds it, and a file in a Cargo package as Cargo means it.

use super::*;

#[test]
fn a_bundle_is_checked_in_its_release_form() {
    let sandbox = Sandbox::new("packages-release");
    for (debug, release, status) in [
        ("()", "output.line((1, 2))?", 0),
        ("()", "missing()", 2),
        ("my_debugger::show(1)", "()", 0),
    ] {
        let source = format!(
            "fn main() {{ wizards::contest(|_, output| {{
            #[cfg(debug_assertions)] {debug};
            #[cfg(not(debug_assertions))] {release};
            output.line(0) }}) }}"
        );
        sandbox.write("a.rs", source);
        let reply = sandbox.line("bundle a.rs -o release_form.rs");
        assert!(reply.status == status && reply.stderr.is_empty() == (status == 0), "{reply:?}");
        rustc(&sandbox.0.join("release_form.rs"), &["-O", "--edition=2021"]);
    }
}

/// It panics before edition 2024.
const BORROWING: &str = "fn main() { let cell = std::cell::RefCell::new(None::<u8>);
    if let Some(_) = *cell.borrow() {} else { *cell.borrow_mut() = Some(1) }
    print!(\"1\"); }";

#[test]
fn a_file_has_the_edition_of_its_package_and_a_bundle_says_so() {
    let sandbox = Sandbox::new("packages-editions");
    sandbox.write("src/bin/a.rs", BORROWING);
    for (edition, status) in [("2024", 0), ("2021", 101)] {
        let workspace = format!("[workspace]\npackage.edition = \"{edition}\"");
        sandbox.write(
            "Cargo.toml",
            format!("[package]\nname = \"round\"\nedition.workspace = true\n{workspace}"),
        );
        let [ran, bundled] =
            ["run", "bundle"].map(|it| sandbox.line(&format!("{it} src/bin/a.rs")));
        assert_eq!((ran.status, bundled.status), (status, 0), "{ran:?}");
        for said in [ran.stderr, bundled.stderr] {
            assert_eq!(
                said.contains("edition 2024, so submit it as that"),
                edition == "2024",
                "{said}"
            );
        }
    }
    sandbox.write("old.rs", "fn main() { let _: Option<&u8> = [1_u8].into_iter().next(); }");
    assert_says(&sandbox.line("bundle old.rs"), 0, "edition 2018, so submit it as that");
    assert!(!sandbox.0.join("Cargo.lock").exists());
}

#[test]
fn a_crate_on_disk_is_refused_however_the_manifest_names_it() {
    let sandbox = Sandbox::new("packages-crates");
    sandbox.write("lib/Cargo.toml", "[package]\nname = \"my-things\"\n[lib]\nname = \"mylib\"");
    sandbox.write("lib/src/lib.rs", "pub fn f() {}");
    for dependency in [
        "my-things = { path = \"lib\" }\n[workspace]",
        "[dependencies.my-things]\npath = \"lib\"\n[workspace]",
        "my-things.workspace = true\n[workspace.dependencies]\nmy-things.path = \"lib\"",
        "mylib = { package = \"my-things\", path = \"lib\" }\n[workspace]",
    ] {
        let start =
            "[package]\nname = \"round\"\nedition = \"2021\"\n[dependencies]\nproconio = \"0.4\"";
        sandbox.write("Cargo.toml", format!("{start}\n{dependency}"));
        for (main, status, said) in [
            ("fn main() { mylib::f() }", 2, "main.rs:1: no judge has your own crate mylib"),
            ("use proconio::*; fn main() { input!(); mylib::f() }", 2, "your own crate mylib"),
            ("use proconio::input; fn main() { input!(); mylib::f() }", 2, "your own crate mylib"),
            (
                "use proconio::input; fn main() { #[cfg(debug_assertions)] mylib::f(); }",
                0,
                "must have them: proconio\n",
            ),
        ] {
            sandbox.write("src/main.rs", main);
            assert_says(&sandbox.line("bundle src/main.rs"), status, said);
        }
    }
}
