//! Any bytes are either refused as a Flowgorithm file, or are a chart that runs as its YAML does.

#![no_main]

mod imported;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| imported::check("chart.fprg", bytes));
