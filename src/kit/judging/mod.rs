//! One trial: where its answer comes from, how an output is compared or checked, and the verdict.

pub mod answers;
mod checker;
pub mod compare;
pub mod experience;
pub mod folder;
pub mod verdict;
