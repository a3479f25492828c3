//! Every figure of docs/performance.md, as Markdown tables. `cargo bench -- scale` prints one.
//!
//! A time is accepted only from a run that did what it should.

mod grade;
mod layout;
mod measure;
mod refusals;
mod scale;
mod speed;
mod stepping;
mod steps;
mod verify;

const SECTIONS: &[(&str, fn())] = &[
    ("start", speed::print_start),
    ("speed", speed::print),
    ("untuned", speed::print_untuned),
    ("scale", scale::print),
    ("layout", layout::print),
    ("refusals", refusals::print),
    ("grade", grade::print),
    ("stepping", stepping::print),
    ("steps", steps::print),
    ("verify", verify::print),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, print) in SECTIONS {
        if wanted == [*name] {
            println!("\n## {name}\n");
            print();
        } else if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            // A child's peak memory is never reported as less than its parent's, so each section starts afresh.
            let section =
                std::process::Command::new(std::env::current_exe().unwrap()).arg(name).status();
            assert!(section.unwrap().success(), "{name}");
        }
    }
}
