//! Type inference, liveness and effects.

use crate::analysis::{CallGraph, EffectAnalysis, Inference, Liveness, Names};
use crate::chart::BlockKind;
use crate::lang::Types;
use crate::tests::common::{chart, short_yaml as yaml};

#[test]
fn the_last_output_has_these_types() {
    let mixed = Types::INT.or(Types::TEXT);
    for (expected, short) in [
        (Types::INT, "- set: x = 'a' | - set: x = 2 ^ 3 | - output: x"),
        (Types::NUMBER, "- set: n = -1 | - output: 2 ^ n"),
        (Types::NUMBER, "- set: x = 1 | - while: x > 0.1 |   do: |   - set: x /= 2 | - output: x"),
        (Types::REAL, "- set: x = 1; x = x / 2; y = x; x = 'a' | - output: y"),
        (Types::INT, "- set: a = [1]; b = ['a'] | - output: a[0]"),
        (mixed, "- set: a = [1]; g = [a] | - set: g[0][0] = 'a' | - output: a[0]"),
        (
            mixed,
            "- set: a = [1] | - call: f([a] + []) | - output: a[0] || f(g): | - for: r in g |   do: |   - call: append(r, 'a')",
        ),
        (mixed, "- set: x = 1 | - for: x in '' |   do: pass | - output: x"),
        (
            Types::INT,
            "- output: f(3) || f(n): | - if: n == 0 |   then: |   - return: 1 | - return: n * f(n - 1)",
        ),
    ] {
        let chart = chart(&yaml(short));
        let mut blocks = chart.main().blocks().map(|(_, block)| block);
        let output = blocks.rfind(|block| matches!(block.kind, BlockKind::Output(_))).unwrap();
        assert_eq!(
            Inference::of(&Names::resolve(&chart)).types(output, output.expressions()[0]),
            expected,
            "{short}"
        );
    }
}

#[test]
fn a_type_gets_through_a_chain_that_takes_many_passes() {
    let each = |step: fn(usize) -> String| String::from_iter((0..100).map(step));
    let first = each(|n| format!("- set: v{n} = 0 | "));
    let shift = each(|n| format!("  - set: v{n} = v{} | ", n + 1));
    let chart = chart(&yaml(&format!(
        "{first}- set: v100 = 0.5 | - while: v0 == 0 |   do: | {shift}- output: v0"
    )));
    let (_, output) = chart.main().blocks().nth_back(1).unwrap();
    assert_eq!(
        Inference::of(&Names::resolve(&chart)).types(output, output.expressions()[0]),
        Types::NUMBER
    );
}

#[test]
fn a_value_is_live_until_its_last_read() {
    let chart = chart(&yaml("- set: x = 1 | - output: x | - set: x = 2"));
    let names = Names::resolve(&chart);
    let liveness = Liveness::of(&names.scopes[0]);
    let live = chart.main().blocks().map(|(id, _)| liveness.is_live(id, "x"));
    assert_eq!(Vec::from_iter(live), [false, false, true, false, false]);
}

#[test]
fn a_value_stays_live_down_a_long_chain_of_backward_jumps() {
    let link = |n: usize| {
        format!(
            "- label: l{n} |   output: v{n} | - if: x == {n} |   then: goto l{} | ",
            n.max(1) - 1
        )
    };
    let chart =
        chart(&yaml(&format!("{}- input: x, v0, v50, v99", String::from_iter((0..100).map(link)))));
    let names = Names::resolve(&chart);
    let liveness = Liveness::of(&names.scopes[0]);
    let (last_jump, _) = chart.main().blocks().nth_back(2).unwrap();
    assert!(["v0", "v50", "v99"].iter().all(|name| liveness.is_live(last_jump, name)));
}

#[test]
fn a_list_is_changed_through_a_long_chain_of_calls_that_each_change_their_own() {
    let link = |n: usize| {
        format!(
            "  f{n}(a):\n  - set: own = []\n  - call: append(own, 1)\n  - call: f{}(a)\n",
            n + 1
        )
    };
    let links = String::from_iter((0..100).map(link));
    let chart = chart(&format!(
        "steps:\n- set: a = []\n- call: f0(a)\n- output: a\nfunctions:\n{links}  f100(a):\n  - call: append(a, 1)\n"
    ));
    let names = Names::resolve(&chart);
    let analysis = EffectAnalysis::of(&names, &CallGraph::of(&names));
    let (_, output) = chart.main().blocks().nth_back(1).unwrap();
    let list = analysis.inference.alias_classes(output, output.expressions()[0]);
    assert!(analysis.of_flow(1).resizes(list.first()) && analysis.ever_changes(&list));
}
