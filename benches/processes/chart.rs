//! Draws the manual's chart: each method on its slowest shape, on a logarithmic scale.

use super::Row;

type Series = (&'static str, &'static str, fn(&Row) -> f64);

const SERIES: [Series; 3] = [
    ("solver", "#1a6fb5", |row| row.solver),
    ("solver without AVX2", "#8fbfe3", |row| row.portable),
    ("editorial's method", "#c9772a", |row| row.editorial.unwrap_or(0.0)),
];
const LEFT: f64 = 100.0;
const PLOT_WIDTH: f64 = 560.0;
const TOP: usize = 64;
const BAR: usize = 14;
const GROUP: usize = 4 * BAR;

pub fn draw(rows: &[Row]) -> String {
    let problems: Vec<_> = rows.chunk_by(|a, b| a.problem == b.problem).collect();
    let slowest = |rows: &[Row], ratio| rows.iter().map(ratio).fold(0.0, f64::max);
    let doublings =
        SERIES.map(|series| slowest(rows, series.2)).into_iter().fold(2.0, f64::max).log2().ceil();
    let x = |ratio: f64| LEFT + PLOT_WIDTH * ratio.log2().max(0.0) / doublings;
    let bottom = TOP + GROUP * problems.len();

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{}" font-family="sans-serif" font-size="12">"#,
            bottom + 24
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(
            LEFT,
            20,
            "start",
            "Time on the slowest shape, as a multiple of only starting, reading and writing",
        ),
    ];
    for ((name, colour, _), place) in SERIES.iter().zip([0.0, 90.0, 260.0]) {
        parts.push(bar(LEFT + place, 32, 12.0, colour));
        parts.push(text(LEFT + place + 18.0, 42, "start", name));
    }
    for tick in (0..=doublings as i32).map(|power| 2_f64.powi(power)) {
        parts.push(format!(r##"<path d="M{:.1} {} V{bottom}" stroke="#ddd"/>"##, x(tick), TOP - 6));
        parts.push(text(x(tick), bottom + 14, "middle", &format!("{tick}")));
    }
    for (rows, top) in problems.iter().zip((TOP..).step_by(GROUP)) {
        parts.push(text(LEFT - 8.0, top + 2 * BAR - 4, "end", &rows[0].problem));
        for ((_, colour, ratio), y) in SERIES.into_iter().zip((top..).step_by(BAR)) {
            let worst = slowest(rows, ratio);
            parts.push(bar(LEFT, y, (x(worst) - LEFT).max(1.0), colour));
            parts.push(text(
                x(worst) + 5.0,
                y + 10,
                "start",
                &format!("{worst:.*}", if worst < 10.0 { 2 } else { 0 }),
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}

fn bar(x: f64, y: usize, width: f64, colour: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{}" fill="{colour}"/>"#, BAR - 2)
}

fn text(x: f64, y: usize, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
