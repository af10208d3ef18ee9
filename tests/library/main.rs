//! The library, against std and plain loops.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod kernels;
mod modular;
mod output;
mod reading;
mod simd;

/// A program that was written against each release. It must compile, and print the same, for ever.
mod released {
    mod first;
    mod second;
    mod third;
}
