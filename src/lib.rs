//! Fast input, fast output and modular arithmetic for programming contests.
//!
//! ```no_run
//! use wizards::modular::{Binomials, Mod32};
//!
//! const P: u32 = 998_244_353;
//!
//! fn main() {
//!     wizards::contest(|input, output| {
//!         let (n, k): (usize, usize) = input.read()?;
//!         let values: Vec<Mod32<P>> = input.vec(n)?;
//!         let ways = Binomials::<P>::up_to(n).choose(n, k);
//!         output.line(("total", values.iter().sum::<Mod32<P>>() * 2 + ways))?;
//!         writeln!(output, "{:.3}", 0.5)
//!     })
//! }
//! ```
//!
//! `wizards bundle mine.rs -o submit.rs` makes that one file, which any judge can build.

#![warn(missing_docs)]

mod error;
mod input;
mod integer;
mod output;
mod run;

#[doc(hidden)]
pub mod kernels;
pub mod modular;
#[doc(hidden)]
pub mod simd;

// Every module takes these with `use super::*`: a bundle has little room for lists of imports.
use self::simd::Simd;
#[allow(unused_imports)] // Edition 2018 lacks `TryFrom` and `TryInto` in its prelude.
use std::{convert::*, fmt, fmt::Display, io, io::Read, io::Write};

pub use self::{error::Error, error::Result, input::Input, input::Readable, integer::Integer};
pub use self::{output::Output, output::Printable, run::*};
