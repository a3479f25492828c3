use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{read, recognises};
use crate::base::{Diagnostic, Limits, Source};
use crate::draw::{Diagram, DiagramOptions};
use crate::import::drawn::drawing::{Drawing, Outline};
use crate::tests::common::{EVERY_SYMBOL, chart};

const TEXT: &str = "text;align=center;verticalAlign=middle";
const SQUARE: &str = "edgeStyle=orthogonalEdgeStyle";

/// A shape of 80 by 40 around this point, with its words as its id.
fn shape(words: &str, style: &str, (x, y): (i32, i32)) -> String {
    let (x, y) = (x - 40, y - 20);
    format!(
        r#"<mxCell id="{words}" value="{words}" style="{style}" vertex="1" parent="1">
        <mxGeometry x="{x}" y="{y}" width="80" height="40" as="geometry"/></mxCell>"#
    )
}

/// An edge through these stops. Each is `x,y`, or at either end the id of a cell.
fn edge(stops: &str, style: &str) -> String {
    let point = |stop: &str, role: &str| match stop.split_once(',') {
        Some((x, y)) => format!(r#"<mxPoint x="{x}" y="{y}" as="{role}"/>"#),
        None => String::new(),
    };
    let [from, between @ .., to] = &Vec::from_iter(stops.split(' '))[..] else { panic!() };
    let ends = point(from, "sourcePoint") + &point(to, "targetPoint");
    let between = String::from_iter(between.iter().map(|stop| point(stop, "")));
    format!(
        r#"<mxCell id="{stops}" style="{style}" edge="1" parent="1" source="{from}" target="{to}">
        <mxGeometry as="geometry">{ends}<Array as="points">{between}</Array></mxGeometry></mxCell>"#
    )
}

fn with(cell: String, attribute: &str) -> String {
    cell.replacen("<mxCell", &format!("<mxCell {attribute}"), 1)
}

fn inside(parent: &str, cell: String) -> String {
    cell.replace(r#"parent="1""#, &format!(r#"parent="{parent}""#))
}

fn model(cells: &[String]) -> String {
    let layer = r#"<mxCell id="0"/><mxCell id="1" parent="0"/>"#;
    format!("<mxGraphModel><root>{layer}{}</root></mxGraphModel>", cells.concat())
}

fn file(name: &str, page: &str) -> String {
    format!(r#"<mxfile><diagram name="{name}">{page}</diagram></mxfile>"#)
}

fn compressed(xml: &str) -> String {
    let encoded = utf8_percent_encode(xml, NON_ALPHANUMERIC).to_string();
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(encoded.as_bytes(), 6))
}

fn attempt(text: &str) -> (Result<Drawing, Diagnostic>, Vec<Diagnostic>) {
    let mut report = Vec::new();
    (read(&Source::new("a.drawio", text), &Limits::default(), &mut report), report)
}

fn drawing(text: &str) -> Drawing {
    attempt(text).0.unwrap()
}

/// Its arrows and then any warnings, or else its error.
fn reading(text: &str) -> String {
    let (Drawing { shapes, arrows, .. }, warnings) = match attempt(text) {
        (Ok(drawing), warnings) => (drawing, warnings),
        (Err(error), _) => return format!("error: {}", error.message),
    };
    let arrows = arrows.iter().map(|arrow| {
        let head = if arrow.has_head { '>' } else { '-' };
        format!("{} -{}{head} {}", shapes[arrow.from].text, arrow.label, shapes[arrow.to].text)
    });
    let warnings = warnings.iter().map(|warning| format!("warning: {}", warning.message));
    Vec::from_iter(arrows.chain(warnings)).join("; ")
}

/// With A above B, and C to the right of B.
fn among_boxes(cells: &[String]) -> String {
    let boxes = [shape("A", "", (0, 0)), shape("B", "", (0, 200)), shape("C", "", (200, 200))];
    reading(&model(&[&boxes, cells].concat()))
}

/// With a diamond Q that leads down to B, and to the right and then down to C.
fn around_diamond(cells: &[String]) -> String {
    let (down, right) = (edge("Q B", SQUARE), edge("Q C", SQUARE));
    let shapes =
        [shape("Q", "rhombus", (0, 0)), shape("B", "", (0, 200)), shape("C", "", (200, 200))];
    reading(&model(&[&shapes[..], &[down, right], cells].concat()))
}

fn two_blocks() -> String {
    model(&[shape("é%20", "", (0, 0)), shape("B", "", (0, 200)), edge("é%20 B", "")])
}

#[test]
fn a_page_is_read_bare_or_compressed_or_from_a_picture() {
    let packed = file("Page-1", &compressed(&two_blocks()));
    let content = html_escape::encode_double_quoted_attribute(&packed);
    let picture = format!(r#"<!DOCTYPE svg PUBLIC "a" "b"><svg content="{content}">&nbsp;</svg>"#);
    for text in [two_blocks(), file("Page-1", &two_blocks()), packed.clone(), picture] {
        assert!(recognises(&text), "{text}");
        assert_eq!(reading(&text), "é%20 -> B");
        let Drawing { shapes, arrows, .. } = drawing(&text);
        let spans = [shapes[0].span, shapes[1].span, arrows[0].span];
        assert!(spans.is_sorted_by(|one, next| one.end <= next.start), "{spans:?}");
    }
    assert!(!["<flowgorithm/>", "<svg/>", "steps: []", ""].into_iter().any(recognises));
}

#[test]
fn a_shape_is_where_its_words_are() {
    let text = two_blocks();
    let span = drawing(&text).shapes[0].span;
    assert_eq!(&text[span.start..span.end], "é%20");
}

#[test]
fn a_page_that_was_named_gives_the_title() {
    let title = |name| drawing(&file(name, &two_blocks())).title;
    assert_eq!(title("Exercise 2").as_deref(), Some("Exercise 2"));
    assert_eq!(["Page-1", "Página-12", "Страница 1", ""].map(title), [const { None }; 4]);
}

#[test]
fn styles_give_outlines() {
    for (style, outline) in [
        ("rounded=1;absoluteArcSize=1;arcSize=50", Outline::Box),
        ("shape=mxgraph.flowchart.process", Outline::Box),
        ("rounded=1;arcSize=50", Outline::Oval),
        ("ellipse;html=1", Outline::Oval),
        ("html=1;shape=mxgraph.flowchart.decision", Outline::Diamond),
        ("shape=hexagon", Outline::Hexagon),
        ("shape=parallelogram", Outline::Data),
        ("shape=card", Outline::Input),
        ("shape=document", Outline::Output),
        ("shape=process", Outline::Subroutine),
        ("strokeColor=none;fillColor=none", Outline::Annotation),
        ("text", Outline::Annotation),
        ("dashed=1", Outline::Dashed),
    ] {
        assert_eq!(
            drawing(&model(&[shape("A", style, (0, 0))])).shapes[0].outline,
            outline,
            "{style}"
        );
    }
}

#[test]
fn a_label_is_html_only_if_its_style_says_so() {
    let text = |style| drawing(&model(&[shape("a&lt;br>b", style, (0, 0))])).shapes.remove(0).text;
    assert_eq!([text("html=1"), text("")], ["a\nb", "a<br>b"]);
}

#[test]
fn a_wrapper_has_the_id_and_the_label() {
    for tag in ["object", "UserObject"] {
        let wrapped = format!(r#"<{tag} id="W" label="w">{}</{tag}>"#, shape("", "", (400, 0)));
        assert_eq!(among_boxes(&[wrapped, edge("A W", "")]), "A -> w");
    }
}

#[test]
fn coordinates_in_a_group_are_relative() {
    let groups = [shape("G", "group", (540, 20)), inside("G", shape("H", "group", (40, 120)))];
    let rest = [inside("H", shape("D", "", (40, 20))), edge("A 500,120", ""), edge("B H", "")];
    assert_eq!(among_boxes(&[&groups[..], &rest].concat()), "A -> D; B -> D");
}

#[test]
fn what_cannot_be_seen_is_left_out() {
    let layer = r#"<mxCell id="L" parent="0" visible="0"/>"#.into();
    let stub = edge("B B", "exitX=0.5;exitY=1");
    assert_eq!(
        among_boxes(&[layer, inside("L", edge("A C", "")), stub, edge("A B", ""), edge("A B", "")]),
        "A -> B"
    );
}

#[test]
fn a_stub_is_not_a_loop() {
    let warning = "warning: a tiny arrow from the block `A` to itself is left out";
    assert_eq!(among_boxes(&[edge("A 45,0", "")]), warning);
    assert_eq!(among_boxes(&[edge("A 0,50 70,50 70,0 A", "")]), "A -> A");
}

#[test]
fn a_frame_catches_no_ends() {
    let frame =
        shape("F", "", (-60, -60)).replace(r#""80""#, r#""500""#).replace(r#""40""#, r#""500""#);
    let cells = [frame, edge("A 0,100", "")];
    assert_eq!(among_boxes(&cells), "error: an arrow from the block `A` leads nowhere");
}

#[test]
fn a_free_end_snaps_to_a_shape_within_ten_pixels() {
    assert_eq!(among_boxes(&[edge("0,30 0,170", "")]), "A -> B");
    assert_eq!(
        among_boxes(&[edge("A 0,169", "")]),
        "error: an arrow from the block `A` leads nowhere"
    );
    assert_eq!(
        among_boxes(&[edge("0,31 B", "")]),
        "error: an arrow to the block `B` comes from nowhere"
    );
    assert_eq!(
        among_boxes(&[edge("400,0 400,90", "")]),
        "warning: this arrow joins no blocks, so it is left out"
    );
}

#[test]
fn an_end_between_two_shapes_goes_where_it_points() {
    let near = || shape("D", "", (0, 50));
    assert_eq!(among_boxes(&[near(), edge("0,22 0,25", "")]), "A -> D");
    assert_eq!(
        among_boxes(&[near(), edge("C 200,25 30,25", "")]),
        "error: one end of this arrow touches both the block `A` and the block `D`"
    );
}

#[test]
fn an_arrow_that_ends_on_another_leads_where_that_does() {
    let labelled = || with(edge("A B", SQUARE), r#"value="Yes""#);
    for join in
        [edge("C 3,100", &format!("{SQUARE};exitX=0.5;exitY=0")), edge("C 200,100 0,100", SQUARE)]
    {
        assert_eq!(among_boxes(&[labelled(), join]), "A -Yes> B; C -> B");
    }
    let by_id = edge("C X", "").replace(r#"target="X""#, r#"target="A B""#);
    assert_eq!(among_boxes(&[labelled(), by_id]), "A -Yes> B; C -> B");
}

#[test]
fn an_arrow_that_passes_under_a_shape_joins_the_arrow_there() {
    assert_eq!(
        among_boxes(&[edge("A B", ""), edge("C 200,28 0,28", "")]),
        "A -> B; C -> B; warning: this arrow is read as joining the arrow beside the block `A`"
    );
}

#[test]
fn an_end_on_a_crossing_is_refused() {
    let across = [shape("D", "", (-200, 100)), shape("E", "", (200, 100)), edge("D E", "")];
    let read = among_boxes(&[&across[..], &[edge("A B", ""), edge("C 0,100", "")]].concat());
    assert!(read.starts_with("error: an arrow from the block `C` ends on two others"), "{read}");
}

#[test]
fn an_arrow_that_starts_on_another_is_an_exit_of_the_same_block() {
    let fork = || with(edge("0,100 200,100 C", ""), r#"value="No""#);
    assert_eq!(among_boxes(&[edge("A B", ""), fork()]), "A -> B; A -No> C");
    let below = [shape("D", "", (-200, 140)), edge("D 0,140", ""), edge("A B", ""), fork()];
    assert_eq!(among_boxes(&below), "D -> B; A -> B; A -No> C");
}

#[test]
fn an_arrow_may_be_drawn_in_pieces_that_run_either_way() {
    for (first, second) in [("A 100,0", "100,0 100,100"), ("100,0 A", "100,100 100,0")] {
        let first = with(edge(first, "endArrow=none"), r#"value="No""#);
        let pieces = [first, edge(second, "endArrow=none"), edge("100,100 200,100 C", "")];
        assert_eq!(among_boxes(&pieces), "A -No> C");
    }
}

#[test]
fn heads_say_which_way_an_arrow_goes() {
    assert_eq!(among_boxes(&[edge("A B", "startArrow=classic;endArrow=none")]), "B -> A");
    assert_eq!(among_boxes(&[edge("A B", "endArrow=none")]), "A -- B");
    assert_eq!(
        among_boxes(&[edge("A B", "startArrow=classic")]),
        "A -> B; warning: an arrow with two heads is read as going from the block `A` to the block `B`"
    );
}

#[test]
fn a_label_may_be_a_child_or_loose_text() {
    let child = inside("Q B", shape("Yes", "edgeLabel", (0, 0)));
    assert_eq!(around_diamond(&[child, shape("No", TEXT, (90, -15))]), "Q -Yes> B; Q -No> C");
    let loose = [shape("Done", TEXT, (215, 100)), shape("Next", "", (-45, 100))];
    assert_eq!(around_diamond(&loose), "Q -Next> B; Q -Done> C");
    let remarks = [shape("maybe", TEXT, (20, 100)), shape("No", TEXT, (600, 0))];
    assert_eq!(around_diamond(&remarks), "Q -> B; Q -> C");
}

#[test]
fn two_exits_may_lead_to_one_block() {
    let exits = [edge("A B", ""), edge("A -99,0 -99,200 B", "")];
    let labels = [shape("Yes", TEXT, (15, 100)), shape("No", TEXT, (-115, 100))];
    assert_eq!(among_boxes(&[exits, labels].concat()), "A -Yes> B; A -No> B");
}

#[test]
fn a_label_between_two_exits_needs_the_other_to_be_taken() {
    let between = || shape("Yes", TEXT, (42, 42));
    assert!(around_diamond(&[between()]).starts_with("error: `Yes` is as near to the arrow from"));
    assert_eq!(around_diamond(&[between(), shape("No", TEXT, (-15, 100))]), "Q -No> B; Q -Yes> C");
}

#[test]
fn a_doubtful_label_is_reported() {
    let exit = "the arrow from the diamond `Q` to the block `B`";
    assert_eq!(
        around_diamond(&[shape("Yes", TEXT, (-70, 100))]),
        format!("Q -Yes> B; Q -> C; warning: `Yes` is read as the label of {exit}")
    );
    assert_eq!(
        around_diamond(&[shape("Yes", TEXT, (-15, 70)), shape("No", TEXT, (-15, 130))]),
        format!("error: `No` lies beside {exit}, which already says `Yes`")
    );
    let typed = [inside("Q B", shape("Yes", "edgeLabel", (0, 0))), shape("No", TEXT, (-15, 99))];
    assert!(around_diamond(&typed).ends_with("already says `Yes`, so it is left out"));
}

#[test]
fn an_arrow_may_run_through_its_label_or_start_from_it() {
    let through = [shape("Yes", TEXT, (0, 100)), edge("A Yes", ""), edge("Yes B", "")];
    let from = [shape("No", TEXT, (85, 0)), edge("No C", SQUARE)];
    assert_eq!(among_boxes(&[&through[..], &from].concat()), "A -Yes> B; A -No> C");
}

#[test]
fn text_on_a_shape_stands_for_it() {
    let cells = [shape("", "rhombus", (400, 0)), shape("x", TEXT, (402, 3)), edge("A x", "")];
    assert_eq!(among_boxes(&cells), "A -> x");
    let outlines = drawing(&model(&cells[..2])).shapes.into_iter().map(|shape| shape.outline);
    assert_eq!(Vec::from_iter(outlines), [Outline::Diamond]);
    assert_eq!(
        among_boxes(&[shape("x", TEXT, (0, 205)), edge("A x", "")]),
        "A -> B; warning: the text `x` lies on the block `B`, and is left out"
    );
}

#[test]
fn a_file_that_is_not_a_whole_diagram_is_refused() {
    let (whole, packed) = (file("", &two_blocks()), compressed(&two_blocks()));
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b' '; 5_000_000], 1);
    for (text, message) in [
        (&whole[..whole.len() - 4], "the file stops here, before the diagram has ended"),
        ("<flowgorithm/>", "this is XML, but it is not a draw.io diagram"),
        ("<!DOCTYPE html><html/>", "this is a web page, but it is not a draw.io diagram"),
        ("<svg/>", "this is only a picture, with no draw.io diagram in it"),
        ("<mxfile/>", "this file has no pages"),
        (&file("", &packed[..40]), "the page that is packed here is damaged"),
        (&file("", &compressed("<a>")), "the page that is packed here is damaged"),
        (
            &file("", &BASE64_STANDARD.encode(bomb)),
            "this page unpacks to more than the limit of 4 MB",
        ),
    ] {
        assert_eq!(reading(text), format!("error: {message}"));
    }
    (0..whole.len())
        .filter_map(|end| whole.get(..end))
        .for_each(|cut| assert!(attempt(cut).0.is_err()));
}

#[test]
fn deep_nesting_and_cycles_are_harmless() {
    assert_eq!(among_boxes(&["<a>".repeat(50_000), "</a>".repeat(50_000)]), "");
    let nested = |at: i32| inside(&(at - 1).to_string(), shape(&at.to_string(), "group", (0, 0)));
    let too_many = among_boxes(&Vec::from_iter((2..9_000).map(nested)));
    assert!(too_many.contains("more shapes or arrows than the limit"), "{too_many}");
    let parents = [inside("E", shape("D", "", (0, 0))), inside("D", shape("E", "", (0, 0)))];
    assert_eq!(among_boxes(&[&parents[..], &[edge("D E", "")]].concat()), "D -> E");
    let ring = [edge("A 0,90", ""), edge("0,90 90,90", ""), edge("90,90 50,140 0,90", "")];
    assert_eq!(among_boxes(&ring), "error: an arrow from the block `A` leads nowhere");
}

#[test]
fn no_number_and_no_id_causes_a_panic() {
    let cells = [
        shape("A", "rhombus;rotation=9", (49, 29)),
        shape("A", "", (49, 29)),
        shape("No", TEXT, (49, 29)),
    ];
    let edges = ["A 9,9", "9,9 9,9 A", "A A", "9,9 9,9", "No X"]
        .map(|it| edge(it, &format!("{SQUARE};exitX=9;exitY=9")));
    for number in ["NaN", "inf", "-1e308", "1e9", "1e-320", "0", ""] {
        let _ = attempt(&model(&[&cells[..], &edges].concat()).replace('9', number));
    }
}

/// Each block and arrow of the chart is in its export, and is read back with no warning.
fn assert_reads_back(yaml: &str) -> Drawing {
    let (chart, options) =
        (chart(yaml), DiagramOptions { code: true, ..DiagramOptions::default() });
    let diagram = Diagram::new(&chart, &options).unwrap();
    let (drawing, warnings) = attempt(&diagram.drawio());
    let drawing = drawing.unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");

    let text = |shape: usize| drawing.shapes[shape].text.as_str();
    let onward = |shape: usize| {
        let is_circle =
            drawing.shapes[shape].outline == Outline::Oval && text(shape).parse::<u32>().is_ok();
        let exit = drawing.arrows.iter().find(|it| is_circle && text(it.from) == text(shape));
        exit.map_or(shape, |exit| exit.to)
    };
    let arrows = drawing.arrows.iter().filter(|it| it.has_head && onward(it.from) == it.from);
    let mut read = Vec::from_iter(arrows.map(|it| [text(it.from), &it.label, text(onward(it.to))]));
    let (diagram, mut drawn) = (diagram.with_domains_inside(), Vec::new());
    for sub_chart in &diagram.sub_charts {
        for (block, face) in sub_chart.faces() {
            drawn.extend(sub_chart.flow.exits(block).iter().map(|exit| {
                let answer = sub_chart.answer(block, exit.arrow.branch).unwrap_or_default();
                [&face.text, answer, &sub_chart.faces[exit.to.index()].text]
            }));
        }
    }
    read.sort_unstable();
    drawn.sort_unstable();
    assert_eq!(read, drawn);
    drawing
}

#[test]
fn our_own_export_reads_back() {
    crate::BUNDLED.iter().for_each(|bundled| _ = assert_reads_back(bundled.text));
    assert_reads_back(EVERY_SYMBOL);
    let awkward = r#"{title: A & <b>, steps: [{output: '"  <br> &amp;   %20 "', note: "No"}]}"#;
    assert_eq!(assert_reads_back(awkward).title.as_deref(), Some("A & <b>"));
}

#[test]
fn what_no_shape_shows_is_kept_in_its_data() {
    let drawing = assert_reads_back(r#"steps: [{input: a, as: text, prompt: "é\t%20\n"}]"#);
    let keys = Vec::from_iter(drawing.shapes.iter().flat_map(|shape| &shape.keys));
    assert_eq!(keys[0], &("as".into(), "text".into()));
    assert!(keys[1].0 == "prompt" && keys[1].1.contains("%20"), "{keys:?}");
}

#[test]
fn a_long_jump_is_exported_with_connectors_that_no_other_function_has() {
    let filler = "output: a, ".repeat(60);
    let steps = format!("[label: top, input: a, {filler}{{if: a == 1, then: goto top}}]");
    let yaml = format!("steps: {steps}\nfunctions:\n  f(): {steps}");
    let Drawing { shapes, .. } = assert_reads_back(&yaml);
    let numbers = shapes.iter().filter_map(|shape| shape.text.parse::<u32>().ok());
    assert_eq!(Vec::from_iter(numbers), [1, 1, 2, 2]);
}
