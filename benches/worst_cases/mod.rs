//! The inputs of both benchmarks: every shape at the judge's limits.

#[allow(dead_code)]
#[path = "../../src/kit/problems/mod.rs"]
pub mod problems;

use problems::{dice::Size, Problem};

/// Each shape's name and a way to make its text. The first shape comes with CRLF too.
pub fn of(problem: &Problem) -> impl Iterator<Item = (String, impl Fn() -> Vec<u8> + '_)> {
    let with_lf = problem.shapes.iter().map(|shape| (shape, "", "\n"));
    with_lf.chain([(&problem.shapes[0], "-crlf", "\r\n")]).map(move |(shape, suffix, line_end)| {
        let text = move || (problem.write)(&shape.generate(1, Size::FULL)).replace('\n', line_end);
        (format!("{}{suffix}", shape.name), move || text().into_bytes())
    })
}
