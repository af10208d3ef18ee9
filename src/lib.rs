//! Fast input, fast output and modular arithmetic for programming contests.
//!
//! ```no_run
//! use wizards::modular::{Binomials, Mod32};
//!
//! const P: u32 = 998_244_353;
//!
//! fn main() {
//!     wizards::contest(|input, output| {
//!         let (name, n, k): (String, usize, usize) = input.read()?;
//!         let values: Vec<Mod32<P>> = input.vec(n)?;
//!         let ways = Binomials::<P>::up_to(n).choose(n, k);
//!         output.line((name, values.iter().sum::<Mod32<P>>() + ways))?;
//!         output.line_of(values.iter().map(|value| 2 * value))?;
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
mod program;

#[doc(hidden)]
pub mod kernels;
pub mod modular;
#[doc(hidden)]
pub mod simd;

// A bundle leaves out what a program does not name, and needs each of these on a line of its own.
pub use self::error::Error;
pub use self::error::Result;
pub use self::input::Input;
pub use self::input::Readable;
pub use self::integer::Integer;
pub use self::output::Output;
pub use self::output::Printable;
pub use self::program::contest;
pub use self::program::run;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
