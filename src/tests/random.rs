//! The generator of random charts covers the language. If it did not, the tests that use it would
//! pass without testing much.

use std::sync::LazyLock;

use petgraph::algo::{dominators, is_cyclic_directed};
use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;
use strum::IntoEnumIterator;

use super::common as support;
use super::common::random::{Sample, Settings, chart};
use crate::lang::{Binary, Builtin};
use crate::machine::{Chance, Machine, Program, Script};
use crate::{Limits, Source, syntax};

fn samples() -> impl Iterator<Item = Sample> {
    (0..120).map(|seed| chart(seed, Settings::varied(seed)))
}

/// All that the reader found in the samples, which is surer than what their text seems to say.
static TREES: LazyLock<String> = LazyLock::new(|| {
    let tree = |sample: Sample| syntax::parse(&Source::new("", sample.yaml), &Limits::default());
    samples().map(|sample| format!("{:?}", tree(sample).value)).collect()
});

#[track_caller]
fn assert_covered(parts: impl IntoIterator<Item = String>) {
    let missing = Vec::from_iter(parts.into_iter().filter(|part| !TREES.contains(part)));
    assert!(missing.is_empty(), "no chart has {missing:#?}");
}

#[test]
fn most_charts_run_to_their_end_and_print_plenty() {
    let printed = samples().filter_map(|sample| {
        let program = Program::compile(support::chart(&sample.yaml));
        let mut script = Script::new(sample.input);
        let end =
            Machine::new(program, Limits::default()).play(&mut script, &mut Chance::seeded(1));
        end.ok().map(|()| script.output.lines().count())
    });
    let mut printed = Vec::from_iter(printed);
    printed.sort_unstable();
    assert!(printed.len() * 10 >= samples().count() * 9, "only {} ended", printed.len());
    assert!(printed[printed.len() / 2] >= 8, "lines printed: {printed:?}");
}

#[test]
fn every_step_domain_and_format_occurs() {
    let each = |field: &'static str, values: &'static str| {
        values.split(' ').map(move |value| format!("{field}: {value}"))
    };
    assert_covered(each("action", "Set Input Output If While Repeat Count Each Call Return(None"));
    assert_covered(each(
        "action",
        "Return(Some Goto Break Continue Stop Start End Assert Pass Todo",
    ));
    assert_covered(each("domain", "Some(Range Some(Digits Some(From Some(Shuffle"));
    assert_covered(each("kind", "Some(Int) Some(Real) Some(Text) Some(Bool)"));
    assert_covered(each("align", "Some(Left) Some(Right) Some(Centre)"));
    for flag in ["until", "down", "random", "distinct", "newline", "zeros"] {
        assert_covered(each(flag, "true false"));
    }
    for option in ["stride", "prompt", "trial", "places", "format", "note", "text"] {
        assert_covered(each(option, "Some None"));
    }
    assert_covered(each("first_index", "0 1"));
}

#[test]
fn every_operator_and_built_in_occurs() {
    let spellings = Binary::iter().flat_map(Binary::spellings);
    assert_covered(spellings.map(|spelling| format!("spelling: {spelling:?}")));
    assert_covered(["Not", "Minus", "Plus"].map(|unary| format!("kind: {unary},")));
    assert_covered(["+=", "-=", "*=", "/="].map(|sign| format!("sign: {sign:?}")));
    let calls = Builtin::all().map(|it| format!("Call {{ name: Name {{ text: {:?}", it.name));
    assert_covered(calls);
}

/// Whether a cycle is left once every arrow back to a block that must have been passed is gone.
fn has_loop_with_two_entrances(yaml: &str) -> bool {
    support::chart(yaml).flows.iter().any(|flow| {
        let arrows = flow.graph.edge_references().map(|arrow| (arrow.source(), arrow.target()));
        let dominators = dominators::simple_fast(&flow.graph, flow.start());
        let onward = arrows.filter(|&(from, to)| {
            dominators.dominators(from).is_some_and(|mut passed| passed.all(|block| block != to))
        });
        is_cyclic_directed(&DiGraph::<(), ()>::from_edges(onward))
    })
}

#[test]
fn only_jumps_make_loops_with_two_entrances() {
    let charts =
        |jumps| (0..20).map(move |seed| chart(seed, Settings { size: 25, jumps, awkward: false }));
    assert!(charts(true).any(|sample| has_loop_with_two_entrances(&sample.yaml)));
    for Sample { yaml, .. } in charts(false) {
        assert!(!["goto", "break", "continue"].iter().any(|jump| yaml.contains(jump)), "{yaml}");
        assert!(!has_loop_with_two_entrances(&yaml), "{yaml}");
    }
}
