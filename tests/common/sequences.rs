//! Every tiny input.

/// Every sequence of `length` entries from `choices`.
pub fn sequences<T: Copy>(choices: &[T], length: u32) -> impl Iterator<Item = Vec<T>> + '_ {
    let base = choices.len();
    (0..base.pow(length))
        .map(move |code| (0..length).map(|place| choices[code / base.pow(place) % base]).collect())
}
