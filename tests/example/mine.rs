//! The same in one pass, with a bug: the start of the stretch can move backwards.

use std::collections::HashMap;

fn main() {
    wizards::contest(|input, output| {
        let n: usize = input.read()?;
        let (mut latest, mut start, mut longest) = (HashMap::new(), 0, 0);
        for end in 1..=n {
            let value: i64 = input.read()?;
            if let Some(earlier) = latest.insert(value, end) {
                start = earlier;
            }
            longest = longest.max(end - start);
        }
        output.line(longest)
    })
}
