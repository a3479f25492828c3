//! Every integration test, in one binary so that it links once.

mod addition_puzzle;
mod browser;
mod cases;
mod causes;
mod checks;
mod classics;
#[path = "../common/mod.rs"]
mod common;
mod diagrams;
mod docs;
mod export;
mod faults;
mod flowgorithm;
mod grade;
mod guess_the_number;
mod language;
mod layers;
mod limits;
mod pictures;
mod properties;
mod pseudocode;
mod python;
mod reading;
mod releases;
mod run;
mod schema;
mod serve;
mod session;
mod slips;
mod step;
mod support;
mod trace;
mod verify;
mod writing;
