//! Layouts keep the rules of a textbook flowchart, whatever the chart.

mod rules;
pub mod tangle;

use crate::draw::layout::{Heading, Layout, Point, Rect};
use crate::draw::{Diagram, DiagramOptions, Language, SubChart};
use crate::tests::common::chart;
use crate::tests::common::random::{self, Settings};
use crate::{BUNDLED, Chart, Limits, Source};

/// Each sub-chart's layout, once it is seen to keep the rules at every spacing.
#[track_caller]
fn laid_out(chart: &Chart, exam: bool, yaml: &str) -> Vec<Layout> {
    // Charts take turns at the languages, whose words beside an arrow differ in width.
    let language = &Language::ALL[yaml.len() % Language::ALL.len()];
    let options = DiagramOptions { exam, language, ..DiagramOptions::default() };
    let checked = |sub_chart: &SubChart| {
        let mut layouts = vec![("usual", Layout::new(sub_chart))];
        match exam {
            true => layouts.push(("compact", Layout::compact(sub_chart))),
            false => layouts.push(("editable", Layout::editable(sub_chart))),
        }
        for (spacing, layout) in &layouts {
            if let Err(fault) = rules::check(&sub_chart.flow, layout, language) {
                let (name, code) = (sub_chart.flow.name(), language.code);
                panic!("{fault}\nin {name} ({spacing}, {code}, exam = {exam}) of:\n{yaml}");
            }
            assert!(!exam || layout.connectors.is_empty(), "a connector in an exam:\n{yaml}");
        }
        layouts.remove(0).1
    };
    Diagram::new(chart, &options).unwrap().sub_charts.iter().map(checked).collect()
}

/// How many charts there were, and how many of them had a crossing or a connector.
#[derive(Debug, Default)]
struct Tally {
    charts: usize,
    crossed: usize,
    connected: usize,
}

fn tally(charts: impl Iterator<Item = String>) -> Tally {
    let mut tally = Tally::default();
    for yaml in charts {
        let loaded = crate::load(&Source::new("chart.yaml", &yaml), &Limits::default());
        let Some(chart) = loaded.value else { continue };
        let layouts = laid_out(&chart, tally.charts % 5 == 0, &yaml);
        tally.charts += 1;
        tally.crossed += usize::from(layouts.iter().any(|it| rules::crossings(it) > 0));
        tally.connected += usize::from(layouts.iter().any(|it| !it.connectors.is_empty()));
    }
    println!("{tally:?}");
    tally
}

#[test]
fn bundled_charts_have_no_crossing_and_no_connector() {
    for (bundled, exam) in BUNDLED.iter().flat_map(|it| [(it, false), (it, true)]) {
        for layout in laid_out(&chart(bundled.text), exam, bundled.text) {
            let found = (rules::crossings(&layout), layout.connectors.len());
            assert_eq!(found, (0, 0), "{}", bundled.name);
        }
    }
}

#[test]
fn random_charts_keep_the_rules() {
    let found = tally((0..200).map(|seed| random::chart(seed, Settings::varied(seed)).yaml));
    assert_eq!(found.charts, 200);
}

#[test]
fn small_tangles_keep_the_rules_without_connectors() {
    let found = tally((0..2_100).map(tangle::chart));
    assert!(found.charts > 2_000 && found.crossed > 0 && found.connected == 0, "{found:?}");
}

#[test]
fn only_a_jump_too_long_to_follow_gets_connectors() {
    let filler = "- output: x\n".repeat(60);
    let yaml = format!(
        "steps:\n- label: top\n- input: x\n- if: x == 0\n  then: goto last\n{filler}\
         - if: x == 1\n  then: goto top\n- if: x == 2\n  then: goto last\n\
         - if: x == 3\n  then: [pass, goto top]\n- label: last\n- output: x\n"
    );
    let layout = &laid_out(&chart(&yaml), false, &yaml)[0];
    let mut letters = Vec::from_iter(layout.connectors.iter().map(|circle| circle.letter.as_str()));
    letters.sort_unstable();
    assert_eq!(letters, ["A", "A", "B", "B", "B"]);
    laid_out(&chart(&yaml), true, &yaml);
}

#[test]
fn in_an_exam_many_long_jumps_to_one_block_share_a_lane() {
    let exits = "  - input: x\n  - if: x == 0\n    then: break\n".repeat(80);
    let yaml = format!("steps:\n- while: true\n  do:\n{exits}- output: x\n");
    assert_eq!(rules::crossings(&laid_out(&chart(&yaml), true, &yaml)[0]), 0);
}

#[test]
fn in_an_exam_long_jumps_get_connectors_only_when_the_lanes_are_full() {
    const JUMPS: usize = 60;
    let jump =
        |n| format!("- label: l{n}\n  if: x == {n}\n  then: goto l{}\n", (n + JUMPS / 2) % JUMPS);
    let chart = chart(&format!("steps:\n- input: x\n{}", String::from_iter((0..JUMPS).map(jump))));
    let options = DiagramOptions { exam: true, ..DiagramOptions::default() };
    let diagram = Diagram::new(&chart, &options).unwrap();
    let layout = Layout::new(&diagram.sub_charts[0]);
    assert_eq!(rules::check(chart.main(), &layout, Language::ENGLISH), Ok(()));
    let connected = layout.connectors.len() / 2;
    assert!((1..JUMPS - 8).contains(&connected), "{connected}");
}

#[test]
fn plain_jumps_cross_nothing() {
    let loops =
        ["while: x < 9, do:", "for: i = 1 to 9, do:", "for: i in x, do:", "until: x, repeat:"];
    let arms = ["break", "continue", "[pass, break]", "[pass, continue]", "goto top", "goto out"];
    for (head, arm) in loops.iter().flat_map(|head| arms.map(|arm| (head, arm))) {
        let head = head.replace(", ", "\n  ");
        let yaml = format!(
            "steps:\n- label: top\n- input: x\n- {head}\n  - input: y\n  - if: y == 0\n    \
             then: {arm}\n  - output: y\n- output: x\n- label: out\n- output: y\n"
        );
        let layout = &laid_out(&chart(&yaml), false, &yaml)[0];
        assert_eq!((rules::crossings(layout), layout.connectors.len()), (0, 0), "{yaml}");
    }
}

#[test]
fn the_arms_of_a_ladder_run_level_to_one_straight_rail() {
    let yaml = "steps:\n- input: x\n- if: x < 1\n  then: [{output: x}]\n\
                - elif: x < 2\n  then: [{set: a_much_longer_name = x * x * x}]\n\
                - elif: x < 3\n  then: [{output: x}]\n- output: x\n";
    let layout = &laid_out(&chart(yaml), false, yaml)[0];
    let leaving = |block: usize| {
        let Rect { top, bottom, left, .. } = layout.shapes[block].bounds;
        let starts_here = |at: Point| at.x > left && (top..=bottom).contains(&at.y);
        &layout.lines.iter().find(|line| starts_here(line.points[0])).unwrap().points
    };
    let [first, second, third] = [3, 5, 7].map(leaving);
    for points in [first, second, third] {
        assert_eq!((points[0].y, points[1].x), (points[1].y, first[1].x), "{points:?}");
        assert_eq!(points[2..], first[2..]);
    }
}

#[test]
fn a_spoilt_layout_is_found_out() {
    let yaml = "steps:\n- while: x\n  do:\n  - output: x\n";
    let chart = chart(yaml);
    let sound = Layout::new(&Diagram::new(&chart, &Default::default()).unwrap().sub_charts[0]);
    type Spoil = fn(&mut Layout);
    let cases: [(&str, Spoil); 10] = [
        ("not one line an arrow", |it| it.lines.truncate(3)),
        ("a slanting line", |it| it.lines[0].points[1].x += 1),
        ("a line misses its port", |it| it.lines[0].points[0].y += 1),
        ("a line misses its block", |it| it.shapes[3].bounds.top += 2),
        ("a line has no arrowhead", |it| it.heads.clear()),
        ("an arrowhead is on no line", |it| it.heads.push((Point::new(1, 1), Heading::Up))),
        ("a label is far", |it| {
            it.lines
                .iter_mut()
                .flat_map(|line| &mut line.label)
                .for_each(|label| label.bounds += Point::new(40, 0))
        }),
        ("a line passes through", |it| it.shapes[2].bounds = it.shapes[2].bounds.grown(80, 0)),
        ("End is not at the bottom", |it| it.height += 8),
        ("text sticks out", |it| it.shapes[1].text[0] = "a much longer question?".into()),
    ];
    for (expected, spoil) in cases {
        let mut layout = sound.clone();
        spoil(&mut layout);
        let fault = rules::check(&chart.flows[0], &layout, Language::ENGLISH).unwrap_err();
        assert!(fault.starts_with(expected), "{expected}: {fault}");
    }
}
