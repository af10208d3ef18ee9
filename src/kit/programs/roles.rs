//! What a program is there for, and how it is to be built for that.

#[derive(Clone, Copy, PartialEq)]
pub enum BuildMode {
    /// To be run a few times.
    Judging,
    /// To be run very often, by a warm runner where there is one.
    Hunting,
    /// To check itself as it runs.
    Checking,
}

/// What a program is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Attempt,
    /// A reference, a checker, an interactor or a generator.
    Helper,
}
