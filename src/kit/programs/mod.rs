//! Turns a source file into something that runs: an attempt, a reference, a checker or a generator.
//! Each room imports only from those above it.
//!
//! | Room | Its job |
//! | --- | --- |
//! | `roles` | Says what a program is there for |
//! | `compile` | Runs compilers, and has the cache |
//! | `diagnose` | Reads what compilers and sanitizers say |
//! | `warm` | Keeps an interpreter running from one input to the next |
//! | `toolchains` | Has all that is particular to each language |
//! | `source` | Says what the user gave |
//! | `build` | Builds that |
//! | `run` | Starts what was built, with or without the compiler's checks |

mod build;
mod compile;
mod diagnose;
mod roles;
mod run;
mod source;
mod toolchains;
mod warm;

pub use build::{BuildRequest, Program};
pub use compile::words;
pub use diagnose::{complaints::Complaint, Cause};
pub use roles::{BuildMode, Role};
pub use run::checked::{Checked, Findings, UNFINISHED};
pub use run::{cause_of, Start, Worker};
pub use source::Given;
pub use toolchains::c_family::precompiled::{precompile_if_asked, start_precompiling};
pub use toolchains::rust::compile_check::{compile_check, CompileCheck};
pub use toolchains::rust::{package::Package, USUAL_EDITION};
pub use toolchains::{is_source, Language};
