//! Any bytes are either refused as a drawing, or are a chart that runs as its YAML does. Those that
//! start with `<` go to the draw.io reader, and all others to Mermaid's.

#![no_main]

mod imported;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    imported::check(if bytes.starts_with(b"<") { "chart.drawio" } else { "chart.mmd" }, bytes);
});
