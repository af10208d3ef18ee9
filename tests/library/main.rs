//! The library, against std and plain loops.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod kernels;
mod modular;
mod output;
mod reading;
mod simd;
mod tables;
