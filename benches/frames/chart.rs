//! The chart in the manual.

use std::fmt::Write;

/// A pair of bars for each scene's name, our milliseconds and the textbook's, on a logarithmic scale.
pub fn svg(scenes: &[(String, f64, f64)]) -> String {
    let (length, height) = (|ms: f64| 130.0 * (ms / 0.1).log10().max(0.0), 60 + 40 * scenes.len());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='24'>Milliseconds a frame, on a logarithmic scale: <tspan fill='#0b66c2'>hitmask</tspan> and \
         <tspan fill='#777'>a rebuilt grid with a test of each pixel</tspan></text>\n"
    );
    for (top, (name, ours, theirs)) in (44..).step_by(40).zip(scenes) {
        writeln!(svg, "<text x='135' y='{}' text-anchor='end'>{name}</text>", top + 20).unwrap();
        for (y, &ms, fill) in [(top, ours, "#0b66c2"), (top + 16, theirs, "#aaa")] {
            let width = length(ms);
            write!(svg, "<rect x='145' y='{y}' width='{width:.0}' height='14' fill='{fill}'/>").unwrap();
            writeln!(svg, "<text x='{:.0}' y='{}'>{ms:.1}</text>", 150.0 + width, y + 12).unwrap();
        }
    }
    svg + "</svg>\n"
}
