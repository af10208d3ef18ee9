//! Builds programs, runs them on inputs, and decides what they have earned.

pub mod answers;
mod build;
pub mod compare;
mod complaints;
pub mod folder;
pub mod hunt;
mod languages;
pub mod program;
pub mod schedule;
mod sources;
mod static_data;
pub mod verdict;

pub use languages::is_source;
