//! The length of the longest stretch of a list that has no value twice, by trying every stretch.

fn main() {
    wizards::contest(|input, output| {
        let n: usize = input.read()?;
        let values: Vec<i64> = input.vec(n)?;
        let has_no_repeat =
            |stretch: &[i64]| (0..stretch.len()).all(|at| !stretch[..at].contains(&stretch[at]));
        let longest = (1..=n).take_while(|&length| values.windows(length).any(has_no_repeat));
        output.line(longest.count())
    })
}
