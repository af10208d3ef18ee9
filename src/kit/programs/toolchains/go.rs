//! Go.

use super::{native, Language};
use crate::programs::compile::Tool;
use crate::programs::diagnose::{Cause, Signs};
use crate::text::decoded;

pub const GO: Language = Language {
    extensions: &["go"],
    tool: Tool::named("go", "GO"),
    options: |_| "build".to_owned(),
    // Go has a cache of its own, and takes some names of files for tests or for other systems.
    build: |job, start| {
        // This comment makes both the compiler and a panic name the user's file.
        let name = format!("//line {}:1:1\n", std::path::absolute(job.context.path)?.display());
        let text = [name.into_bytes(), decoded(job.text.to_vec())].concat();
        let copy = job.context.scratch.write("main.go", &text)?;
        native::link(job, [start, vec![copy.into()]], None, None)
    },
    signs: Signs {
        openings: &["os.Open", "os.Create"],
        cause: |said| said.contains("\ngoroutine ").then_some(Cause::Other),
        ..Signs::NONE
    },
    ..Language::PLAIN
};
