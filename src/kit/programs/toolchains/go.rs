//! Go.

use super::{native, Language};
use crate::programs::compile::Tool;
use crate::programs::diagnose::{Cause, Signs};

pub const GO: Language = Language {
    extensions: &["go"],
    tool: Tool::named("go", "GO"),
    options: "build",
    // Go has a cache of its own, and takes some names of files for tests or for other systems.
    build: |job, start| {
        let copy = job.shop.scratch.write("main.go", job.text)?;
        native::link(job, [start, vec![copy.into()]], None, None)
    },
    signs: Signs {
        openings: &["os.Open", "os.Create"],
        cause: |said, _| said.contains("\ngoroutine ").then_some(Cause::Other),
        ..Signs::NONE
    },
    ..Language::PLAIN
};
