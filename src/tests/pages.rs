//! A layout that is cut into pages says all that it said whole. Seeded random charts are cut.

use crate::draw::layout::{Layout, Line, Point, Rect, Shape};
use crate::draw::{Diagram, Paper};
use crate::tests::common::random::{self, Settings};
use crate::tests::common::{bundled_text, chain, chart};

fn layouts(yaml: &str) -> Vec<Layout> {
    let chart = chart(yaml);
    Diagram::new(&chart, &Default::default()).unwrap().sub_charts.iter().map(Layout::new).collect()
}

/// As far as the lines at its sides reach.
fn solid(shape: &Shape) -> Rect {
    shape.bounds.grown(-shape.symbol.inset(), 0)
}

#[test]
fn pages_fit_and_keep_every_shape_and_arrow() {
    let mut cuts = 0;
    for seed in 0..120 {
        let height = 500 + 37 * (seed as i32 % 20);
        for whole in layouts(&random::chart(seed, Settings::varied(seed)).yaml) {
            let pages = whole.clone().pages(height);
            cuts += pages.len() - 1;
            let mut blocks: Vec<_> =
                pages.iter().flat_map(|page| &page.shapes).map(|shape| shape.block).collect();
            blocks.sort();
            assert!(blocks.into_iter().eq(whole.shapes.iter().map(|it| it.block)), "seed {seed}");
            assert_eq!(arrows(&pages), arrows(&[whole]), "seed {seed}");
            for page in &pages {
                assert!(page.height <= height, "seed {seed}: {} > {height}", page.height);
                nothing_is_run_over(page, seed);
                page.lines.iter().for_each(|line| leads_on(&pages, page, line, seed));
            }
        }
    }
    assert!(cuts > 150, "only {cuts} cuts were tried");
}

#[test]
fn each_guessing_game_fits_one_page() {
    for game in ["guess-the-number", "guess-the-number-basic"] {
        let chart = chart(bundled_text(game));
        let pages = Diagram::new(&chart, &Default::default()).unwrap().page_svgs(Paper::A4);
        assert_eq!(pages.len(), 1, "{game}");
    }
}

#[test]
fn a_layout_that_fits_is_left_alone() {
    let whole = layouts(&chain(10)).remove(0);
    assert_eq!(whole.clone().pages(whole.height), std::slice::from_ref(&whole));
    assert_eq!(whole.clone().pages(whole.height - 1).len(), 2);
}

#[test]
fn pages_too_short_for_any_shape_get_one_each() {
    let whole = layouts(&chain(30)).remove(0);
    let pages = whole.clone().pages(0);
    assert_eq!(pages.len(), whole.shapes.len());
    assert_eq!(pages[pages.len() - 1].connectors[0].letter, "AD");
}

#[test]
fn the_rail_of_a_long_ladder_enters_each_page_as_one_line() {
    let rungs = "- elif: x == 1\n  then: [{output: x}]\n".repeat(60);
    let whole =
        layouts(&format!("steps:\n- input: x\n- if: x == 0\n  then: pass\n{rungs}")).remove(0);
    let pages = whole.pages(800);
    let resumed = |page: &Layout| page.lines.iter().filter(|line| line.arrow.is_none()).count();
    assert!(pages.len() > 4 && pages[1..].iter().all(|page| resumed(page) == 2));
}

fn arrows(pages: &[Layout]) -> Vec<(usize, usize, Option<&str>)> {
    let lines = pages.iter().flat_map(|page| &page.lines);
    let mut arrows: Vec<_> = lines
        .filter_map(|line| {
            Some((line.arrow?.index(), line.to.index(), line.label.map(|it| it.word)))
        })
        .collect();
    arrows.sort_unstable();
    arrows
}

fn meet(one: Rect, other: Rect) -> bool {
    one.intersection(other).is_some()
}

fn letter_at(page: &Layout, at: Point) -> Option<&str> {
    let connector = page.connectors.iter().find(|it| meet(it.bounds, Rect::between(at, at)));
    connector.map(|connector| connector.letter.as_str())
}

/// A line ends with an arrowhead: at its block, or at a letter from which only lines to it go on.
fn leads_on(pages: &[Layout], page: &Layout, line: &Line, seed: u64) {
    let end = line.points[line.points.len() - 1];
    assert!(page.heads.iter().any(|&(tip, _)| tip == end), "seed {seed}: no head on {line:?}");
    let Some(letter) = letter_at(page, end) else {
        let bounds = solid(page.shapes.iter().find(|shape| shape.block == line.to).unwrap());
        let Point { x, y } = bounds.centre();
        let ports = [Point::new(x, bounds.top), Point::new(bounds.left, y)];
        return assert!(ports.contains(&end), "seed {seed}: {line:?}");
    };
    let lines = pages.iter().flat_map(|page| page.lines.iter().map(move |line| (page, line)));
    let mut onward =
        lines.filter(|(page, it)| letter_at(page, it.points[0]) == Some(letter)).peekable();
    assert!(onward.peek().is_some(), "seed {seed}: nothing leaves {letter}");
    assert!(onward.all(|(_, next)| next.to == line.to), "seed {seed}: {letter} is ambiguous");
}

fn nothing_is_run_over(page: &Layout, seed: u64) {
    let shapes =
        page.shapes.iter().flat_map(|it| [Some(solid(it)), it.note.as_ref().map(|it| it.bounds)]);
    let labels = page.lines.iter().map(|line| line.label.map(|label| label.bounds));
    let mut solids: Vec<_> = shapes.chain(labels).flatten().collect();
    for circle in &page.connectors {
        assert!(!solids.iter().any(|&it| meet(it, circle.bounds)), "seed {seed}: {circle:?}");
        solids.push(circle.bounds);
    }
    for ends in page.lines.iter().flat_map(|line| line.points.windows(2)) {
        assert!((ends[0].x == ends[1].x) != (ends[0].y == ends[1].y), "seed {seed}: {ends:?}");
        let segment = Rect::between(ends[0], ends[1]);
        let hit = solids.iter().find(|it| meet(it.grown(-1, -1), segment));
        assert_eq!(hit, None, "seed {seed}: {ends:?}");
    }
}
