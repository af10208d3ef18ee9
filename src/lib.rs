//! Fast input, fast output and modular arithmetic for programming contests.
//!
//! ```no_run
//! // A whole solver, which prints the product of n numbers modulo 998244353.
//! use wizards::{modular::Mod, Input, Output, Result};
//!
//! const FORMAT: &str = "Input: n, then n integers.\nOutput: their product modulo 998244353.";
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let count = input.int_in("count n", 1..=1_000_000)?;
//!     let mut product = Mod::<998_244_353>::new(1);
//!     for _ in 0..count {
//!         product *= Mod::from(input.int::<i64>()?);
//!     }
//!     output.int(product.value())?;
//!     output.text("\n")
//! }
//!
//! fn main() {
//!     wizards::run("product", FORMAT, solve)
//! }
//! ```

#![warn(missing_docs)]

mod error;
mod integer;
mod process;

#[doc(hidden)]
pub mod input;
pub mod modular;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod simd;

pub use self::error::{Error, Result};
#[doc(inline)]
pub use self::input::Input;
pub use self::integer::Integer;
#[doc(inline)]
pub use self::output::Output;
pub use self::process::run;
