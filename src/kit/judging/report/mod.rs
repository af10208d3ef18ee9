//! What the user is told. All of it follows from the statistics.

pub mod conclusion;
mod shortage;
pub mod show;
pub mod summary;
