//! The rules of a textbook flowchart, checked on the geometry alone and with none of its code.

use std::collections::BTreeSet;

use crate::chart::{BlockKind, Branch, Flow, Part};
use crate::draw::layout::{
    FONT_SIZE, Heading, LINE_HEIGHT, Layout, Line, Point, Rect, SLANT, SMALL_FONT_SIZE, Shape,
};
use crate::draw::{Language, Symbol};

/// The first rule that is broken, and where.
type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+));
        }
    };
}

pub fn check(flow: &Flow, layout: &Layout, language: &Language) -> Verdict {
    every_arrow_has_a_line(flow, layout)?;
    for line in &layout.lines {
        runs_square(line)?;
        begins_at_a_port(flow, layout, line, language)?;
        ends_at_its_block(layout, line)?;
    }
    things_keep_apart(layout)?;
    lines_keep_apart(layout)?;
    let has_jumps = Part::walk(&flow.outline).any(|part| matches!(part, Part::Jump { .. }));
    require!(has_jumps || crossings(layout) == 0, "a crossing without a jump");
    require!(has_jumps || layout.connectors.is_empty(), "a connector without a jump");
    runs_from_top_to_bottom(flow, layout)?;
    arrowheads_lie_on_lines(layout)?;
    layout.shapes.iter().try_for_each(text_fits)
}

pub fn crossings(layout: &Layout) -> usize {
    let all = BTreeSet::from_iter(layout.lines.iter().flat_map(segments));
    let pairs = all.iter().flat_map(|one| all.iter().map(move |other| (*one, *other)));
    BTreeSet::from_iter(pairs.filter_map(|(one, other)| crossing(one, other))).len()
}

type Segment = [Point; 2];

fn segments(line: &Line) -> impl Iterator<Item = Segment> {
    line.points.windows(2).map(|pair| [pair[0], pair[1]])
}

fn span([from, to]: Segment) -> Rect {
    Rect::between(from, to)
}

fn length(segment: Segment) -> i32 {
    span(segment).width() + span(segment).height()
}

/// Where two segments cross, if that is at the end of neither.
fn crossing(level: Segment, upright: Segment) -> Option<Point> {
    let (level, upright) = (span(level), span(upright));
    let is_square = level.height() == 0 && upright.width() == 0;
    (is_square && overlap(level, upright)).then_some(Point::new(upright.left, level.top))
}

/// Whether they share more than an edge.
fn overlap(a: Rect, b: Rect) -> bool {
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

fn port(bounds: Rect, side: Heading) -> Point {
    let Point { x, y } = bounds.centre();
    match side {
        Heading::Up => Point::new(x, bounds.top),
        Heading::Down => Point::new(x, bounds.bottom),
        Heading::Left => Point::new(bounds.left, y),
        Heading::Right => Point::new(bounds.right, y),
    }
}

/// A parallelogram leans, so its sides are inside its bounds half way down.
fn solid(shape: &Shape) -> Rect {
    shape.bounds.grown(if shape.symbol == Symbol::Data { -SLANT / 2 } else { 0 }, 0)
}

fn every_arrow_has_a_line(flow: &Flow, layout: &Layout) -> Verdict {
    let blocks = flow.blocks().map(|(block, _)| block);
    require!(blocks.eq(layout.shapes.iter().map(|shape| shape.block)), "not one shape a block");
    let arrows = flow.blocks().flat_map(|(block, _)| flow.exits(block).to_vec());
    let mut arrows = Vec::from_iter(arrows.map(|exit| (exit.id, exit.to)));
    let mut drawn =
        Vec::from_iter(layout.lines.iter().filter_map(|line| Some((line.arrow?, line.to))));
    arrows.sort();
    drawn.sort();
    require!(arrows == drawn, "not one line an arrow: {arrows:?} and {drawn:?}");
    Ok(())
}

fn runs_square(line: &Line) -> Verdict {
    let all = Vec::from_iter(segments(line));
    require!(!all.is_empty(), "a line of no length: {line:?}");
    for (place, &[from, to]) in all.iter().enumerate() {
        require!((from.x == to.x) != (from.y == to.y), "a slanting line: {line:?}");
        let turns = |next: &Segment| (from.x == to.x) != (next[0].x == next[1].x);
        require!(all.get(place + 1).is_none_or(turns), "a line doubles back: {line:?}");
        for &later in all.iter().skip(place + 2) {
            let meets = span(later).intersection(span([from, to])).is_some();
            let crosses = crossing(later, [from, to]).or(crossing([from, to], later)).is_some();
            let is_curl = all.get(place + 3) == Some(&later) && length(all[place + 2]) < 16;
            require!(!meets || crosses && !is_curl, "a line meets itself: {line:?}");
        }
    }
    Ok(())
}

fn begins_at_a_port(flow: &Flow, layout: &Layout, line: &Line, language: &Language) -> Verdict {
    let (first, heading) = (line.points[0], line.points[0].heading_to(line.points[1]));
    let Some(arrow) = line.arrow else {
        let is_its = layout.connectors.iter().any(|circle| port(circle.bounds, heading) == first);
        require!(is_its, "a line begins nowhere: {line:?}");
        return Ok(());
    };
    let shape = &layout.shapes[flow.graph.edge_endpoints(arrow).unwrap().0.index()];
    let forks = matches!(shape.symbol, Symbol::Decision | Symbol::Each);
    let may_leave = heading != Heading::Up && (forks || heading != Heading::Left);
    require!(may_leave && first == port(solid(shape), heading), "a line misses its port: {line:?}");
    require!(line.label.is_some() == forks, "a label is missing or astray: {line:?}");
    let Some(label) = line.label else { return Ok(()) };
    let is_first = flow.exits(shape.block)[0].id == arrow;
    let branches = if is_first { [Branch::Yes, Branch::Next] } else { [Branch::No, Branch::Done] };
    let words = branches.map(|branch| language.answer(Symbol::Each, branch));
    require!(words.contains(&Some(label.word)), "a label has the wrong word: {line:?}");
    let is_near = overlap(label.bounds, Rect::around(first, 10, 10));
    require!(is_near, "a label is far from its corner: {line:?}");
    let shares = |other: &Line| other.arrow != line.arrow && other.points[0] == first;
    require!(!layout.lines.iter().any(shares), "two lines leave one corner: {line:?}");
    Ok(())
}

fn ends_at_its_block(layout: &Layout, line: &Line) -> Verdict {
    let [before, last] = segments(line).last().unwrap();
    let heading = before.heading_to(last);
    require!(layout.heads.contains(&(last, heading)), "a line has no arrowhead: {line:?}");
    // Only a Yes that runs straight from its diamond enters by the side.
    let is_level = heading == Heading::Right && line.points.len() == 2 && line.label.is_some();
    require!(heading == Heading::Down || is_level, "a line does not end downward: {line:?}");
    let side = if is_level { Heading::Left } else { Heading::Up };
    if last == port(solid(&layout.shapes[line.to.index()]), side) {
        return Ok(());
    }
    let circle = layout.connectors.iter().find(|circle| port(circle.bounds, Heading::Up) == last);
    let Some(entered) = circle.filter(|_| line.arrow.is_some()) else {
        return Err(format!("a line misses its block: {line:?}"));
    };
    let goes_on = |onward: &&Line| {
        let mut alike = layout.connectors.iter().filter(|circle| circle.letter == entered.letter);
        let start = Rect::around(onward.points[0], 1, 1);
        onward.arrow.is_none() && alike.any(|circle| overlap(circle.bounds, start))
    };
    let onward = layout.lines.iter().filter(goes_on).map(|onward| onward.to);
    require!(onward.eq([line.to]), "connector {} misleads: {line:?}", entered.letter);
    Ok(())
}

fn things_keep_apart(layout: &Layout) -> Verdict {
    let notes = layout.shapes.iter().filter_map(|shape| Some(shape.note.as_ref()?.bounds));
    let ties = layout.shapes.iter().filter_map(|shape| {
        let [from, to] = shape.tie()?;
        let from = port(solid(shape), from.heading_to(to));
        Some(span([from, to]).grown(0, 1))
    });
    let things: Vec<Rect> = (layout.shapes.iter().map(solid))
        .chain(layout.connectors.iter().map(|circle| circle.bounds))
        .chain(layout.lines.iter().filter_map(|line| Some(line.label?.bounds)))
        .chain(notes.chain(ties))
        .collect();
    let all = BTreeSet::from_iter(layout.lines.iter().flat_map(segments));
    let all = Vec::from_iter(all.into_iter().map(span));
    let frame = Rect { left: 0, top: 0, right: layout.width, bottom: layout.height };
    for (place, &thing) in things.iter().enumerate() {
        let under = things[..place].iter().find(|&&other| overlap(thing, other));
        require!(under.is_none(), "two things overlap: {thing:?} and {under:?}");
        let through = all.iter().find(|&&segment| overlap(thing, segment));
        require!(through.is_none(), "a line passes through {thing:?}: {through:?}");
    }
    let outside = things.iter().chain(&all).find(|&&part| frame.union(part) != frame);
    require!(outside.is_none(), "outside the frame: {outside:?}");
    Ok(())
}

/// Lines cross cleanly or stay clear, unless they have merged for good.
fn lines_keep_apart(layout: &Layout) -> Verdict {
    let reach = |line: &Line| segments(line).map(span).reduce(Rect::union).unwrap().grown(4, 4);
    let lines = Vec::from_iter(layout.lines.iter().map(|line| (line, reach(line))));
    for (place, &(one, reach)) in lines.iter().enumerate() {
        for (other, _) in lines[..place].iter().filter(|other| overlap(reach, other.1)) {
            if one.to == other.to && one.points.last() == other.points.last() {
                continue;
            }
            for (a, b) in segments(one).flat_map(|a| segments(other).map(move |b| (a, b))) {
                let is_clear = !overlap(span(a).grown(4, 4), span(b).grown(4, 4));
                let crosses = crossing(a, b).or(crossing(b, a)).is_some();
                require!(is_clear || crosses, "unrelated lines touch: {a:?} and {b:?}");
            }
        }
    }
    Ok(())
}

fn runs_from_top_to_bottom(flow: &Flow, layout: &Layout) -> Verdict {
    let start = layout.shapes[0].bounds;
    require!(start.top == 0, "Start is not at the top");
    for end in layout.shapes.iter().filter(|end| matches!(flow[end.block].kind, BlockKind::End)) {
        require!(end.bounds.bottom == layout.height, "End is not at the bottom");
        require!(end.bounds.centre().x == start.centre().x, "End is not under Start");
    }
    Ok(())
}

fn arrowheads_lie_on_lines(layout: &Layout) -> Verdict {
    for &(tip, heading) in &layout.heads {
        let head = span([tip.moved(heading, -8), tip]);
        let mut carriers = layout.lines.iter().flat_map(segments);
        let is_carried = carriers
            .any(|it| it[0].heading_to(it[1]) == heading && span(it).union(head) == span(it));
        require!(is_carried, "an arrowhead is on no line: {tip:?}");
    }
    Ok(())
}

fn text_fits(shape: &Shape) -> Verdict {
    let (half_width, half_height) = (shape.bounds.width() / 2, shape.bounds.height() / 2);
    let rows = shape.text.len() as i32;
    for (line, row) in shape.text.iter().zip(0..) {
        let from_middle = ((2 * row + 1 - rows).abs() * LINE_HEIGHT + FONT_SIZE) / 2;
        let room = match shape.symbol {
            Symbol::Decision => half_width * (half_height - from_middle) / half_height,
            Symbol::Data | Symbol::Each => half_width - SLANT,
            _ => half_width - 4,
        };
        let fits = from_middle < half_height && width(line, FONT_SIZE) <= 2 * room;
        require!(fits, "text sticks out: {shape:?}");
    }
    let Some(note) = &shape.note else { return Ok(()) };
    let fits = note.text.iter().all(|line| width(line, SMALL_FONT_SIZE) < note.bounds.width())
        && note.text.len() as i32 * LINE_HEIGHT <= note.bounds.height();
    require!(fits, "a note sticks out: {shape:?}");
    Ok(())
}

/// In the real font, where a character that it lacks counts for nothing.
fn width(text: &str, size: i32) -> i32 {
    static FACE: std::sync::LazyLock<ttf_parser::Face> = std::sync::LazyLock::new(|| {
        ttf_parser::Face::parse(dejavu::sans_condensed::regular(), 0).unwrap()
    });
    let advances = text.chars().filter_map(|it| FACE.glyph_hor_advance(FACE.glyph_index(it)?));
    advances.map(i32::from).sum::<i32>() * size / i32::from(FACE.units_per_em())
}
