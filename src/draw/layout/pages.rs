//! Cutting a tall layout into pages, which lettered connectors join.
//!
//! A cut can be at any height. A shape goes to the page that has its centre, with its note, its
//! labels and the ends of its lines. Every other point goes by its own height. So only vertical
//! segments cross a cut, and each of them gets a connector on both pages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use super::geometry::GRID;
use super::{Connector, Heading, Layout, Line, Point, Rect};

/// From centre to centre of two connectors in a row.
const PITCH: i32 = 2 * Connector::RADIUS + GRID;
/// The line between a connector and the rest of its page.
const STUB: i32 = 3 * GRID;
/// How much of a page may be left empty to avoid cutting one line, or passing one shape.
const CUT_PENALTY: i32 = 120;

impl Layout {
    /// Its parts from the top down. Each is within `height`, unless its first shape leaves no room.
    pub fn pages(self, height: i32) -> Vec<Self> {
        let used: BTreeSet<_> = self.connectors.iter().map(|each| each.letter.clone()).collect();
        let letters = (0..).map(|number| Connector::new(number, Point::default()).letter);
        let mut letters = letters.filter(|letter| !used.contains(letter));
        if self.height <= height {
            return vec![self];
        }
        let (mut pages, mut window, mut unread) = (Vec::new(), Self::default(), Unread::new(self));
        loop {
            unread.fill(&mut window, height);
            let is_too_tall = window.frame().height() > height;
            let Some(cut) = is_too_tall.then(|| Cut::best(&window, height)).flatten() else {
                pages.push(window.framed());
                return pages;
            };
            let letters: Vec<_> = letters.by_ref().take(cut.lanes.len()).collect();
            pages.push(cut.page(Heading::Up, &letters).framed());
            window = cut.page(Heading::Down, &letters);
        }
    }

    fn outlines(&self) -> impl Iterator<Item = Rect> {
        let circles = self.connectors.iter().map(|connector| connector.bounds);
        self.shapes.iter().map(|shape| shape.bounds).chain(circles)
    }
}

/// What no page has come near yet, each list from the bottom up. Cuts are tried on a window about a
/// page tall, since trying them on all that is left would be quadratic.
struct Unread(Layout);

impl Unread {
    fn new(mut layout: Layout) -> Self {
        layout.shapes.sort_by_key(|shape| Reverse(shape.with_note().top));
        layout.lines.sort_by_cached_key(|line| Reverse(line.with_label().top));
        layout.connectors.sort_by_key(|connector| Reverse(connector.bounds.top));
        layout.heads.sort_by_key(|(tip, _)| Reverse(tip.y));
        Self(layout)
    }

    /// Moves things into the window, as far as the first shape that is below any cut of this page.
    fn fill(&mut self, window: &mut Layout, height: i32) {
        let Layout { shapes, lines, connectors, heads, .. } = &mut self.0;
        let first = window.shapes.iter().chain(shapes.last()).map(|it| it.bounds.bottom).min();
        let reach = first.unwrap_or_default().saturating_add(height);
        let below = shapes.iter().rev().map(|it| it.with_note().top).find(|&top| top > reach);
        let bottom = below.unwrap_or(i32::MAX);
        window.shapes.extend(iter::from_fn(|| shapes.pop_if(|it| it.with_note().top <= bottom)));
        window.lines.extend(iter::from_fn(|| lines.pop_if(|it| it.with_label().top <= bottom)));
        window.connectors.extend(iter::from_fn(|| connectors.pop_if(|it| it.bounds.top <= bottom)));
        window.heads.extend(iter::from_fn(|| heads.pop_if(|(tip, _)| tip.y <= bottom)));
        window.shapes.sort_by_key(|shape| shape.block);
        // Arrows that have merged go on as one line.
        window
            .lines
            .sort_by(|one, other| (one.arrow, &one.points).cmp(&(other.arrow, &other.points)));
        window.lines.dedup();
    }
}

/// A page break. `Heading::Up` names the page above it, and `Heading::Down` the page below.
struct Cut<'a> {
    layout: &'a Layout,
    y: i32,
    straddling: Vec<Rect>,
    /// Each `x` at which a line changes page.
    lanes: BTreeSet<i32>,
}

impl<'a> Cut<'a> {
    fn new(layout: &'a Layout, y: i32) -> Self {
        let straddling = layout.outlines().filter(|it| it.top < y && y <= it.bottom).collect();
        let cut = Self { layout, y, straddling, lanes: BTreeSet::new() };
        let segments = layout.lines.iter().flat_map(|line| line.points.windows(2));
        let severed = segments.filter(|ends| cut.side(ends[0]) != cut.side(ends[1]));
        Self { lanes: severed.map(|ends| ends[0].x).collect(), ..cut }
    }

    /// The best cut that leaves a shape on each side, so that repeated cutting ends.
    fn best(layout: &'a Layout, height: i32) -> Option<Self> {
        let centres = || layout.shapes.iter().map(|shape| shape.bounds.centre().y);
        let (highest, lowest) = (centres().min()? + 1, centres().max()?);
        let foot = layout.frame().top + height;
        let heights = (highest..=lowest.min(foot)).step_by(GRID as usize);
        let mut cuts = Vec::from_iter(heights.map(|y| Self::new(layout, y)));
        cuts.sort_by_key(|cut| {
            CUT_PENALTY * (cut.lanes.len() + cut.straddling.len()) as i32 - cut.y
        });
        let fits = |cut: &Self| {
            cut.page(Heading::Up, &vec![String::new(); cut.lanes.len()]).frame().height() <= height
        };
        cuts.into_iter().find(fits).or((highest <= lowest).then(|| Self::new(layout, highest)))
    }

    fn side(&self, point: Point) -> Heading {
        let is_port =
            |it: &&Rect| it.centre().x == point.x && [it.top, it.bottom].contains(&point.y);
        let owner = self.straddling.iter().find(is_port).map_or(point, |it| it.centre());
        if owner.y < self.y { Heading::Up } else { Heading::Down }
    }

    fn page(&self, side: Heading, letters: &[String]) -> Layout {
        let Layout { shapes, connectors, heads, lines, .. } = self.layout;
        let is_here = |point| self.side(point) == side;
        let holds = |bounds: Rect| is_here(bounds.centre());
        let mut page = Layout {
            shapes: shapes.iter().filter(|it| holds(it.bounds)).cloned().collect(),
            connectors: connectors.iter().filter(|it| holds(it.bounds)).cloned().collect(),
            heads: heads.iter().filter(|(tip, _)| is_here(*tip)).copied().collect(),
            ..Layout::default()
        };
        let outward = if side == Heading::Up { Heading::Down } else { Heading::Up };
        let stubs = self.stubs(self.edge(&page, side), outward);
        for (stub, letter) in stubs.values().zip(letters) {
            let centre = stub[stub.len() - 1].moved(outward, Connector::RADIUS);
            page.connectors.push(Connector { letter: letter.clone(), ..Connector::new(0, centre) });
        }
        for line in lines {
            let mut passed = 0;
            for run in line.points.chunk_by(|&one, &next| self.side(one) == self.side(next)) {
                let (resumes, leaves) = (passed > 0, passed + run.len() < line.points.len());
                passed += run.len();
                if !is_here(run[0]) {
                    continue;
                }
                let stub = |at: Point, wanted| stubs.get(&at.x).filter(|_| wanted).into_iter();
                let before = stub(run[0], resumes).flat_map(|stub| stub.iter().rev());
                let after = stub(run[run.len() - 1], leaves).flatten();
                let points: Vec<_> = before.chain(run).chain(after).copied().collect();
                page.heads.extend(points.last().filter(|_| leaves).map(|&tip| (tip, outward)));
                let (arrow, label) = if resumes { (None, None) } else { (line.arrow, line.label) };
                page.lines.push(Line { arrow, to: line.to, points, label });
            }
        }
        page.heads.sort_unstable();
        page.heads.dedup();
        page
    }

    /// How far toward the cut, or past it, anything on one page reaches.
    fn edge(&self, page: &Layout, side: Heading) -> i32 {
        let lines = || self.layout.lines.iter();
        let notes = page.shapes.iter().filter_map(|shape| Some(shape.note.as_ref()?.bounds));
        let labels =
            lines().filter(|line| self.side(line.points[0]) == side).filter_map(|line| line.label);
        let corners = lines().flat_map(|line| &line.points).filter(|&&at| self.side(at) == side);
        let all = page.outlines().chain(notes).chain(labels.map(|label| label.bounds));
        let all = all.chain(corners.map(|&at| Rect::between(at, at))).reduce(Rect::union);
        all.map_or(self.y, |all| if side == Heading::Up { all.bottom } else { all.top })
    }

    /// For each lane, the path out to its connector. Lanes that are too close for their circles
    /// step to the right, the rightmost first so that none cross.
    fn stubs(&self, edge: i32, outward: Heading) -> BTreeMap<i32, Vec<Point>> {
        let mut free = i32::MIN;
        let places = self.lanes.iter().map(|&lane| {
            let place = lane.max(free);
            free = place + PITCH;
            (lane, place)
        });
        let places: Vec<_> = places.collect();
        let steps = places.iter().filter(|(lane, place)| lane != place).count() as i32;
        let at = |x, depth| Point::new(x, edge).moved(outward, depth);
        let mut depth = GRID * (steps + 2);
        let stubs = places.into_iter().map(|(lane, place)| {
            let tip = at(place, STUB + GRID * steps);
            if lane == place {
                return (lane, vec![tip]);
            }
            depth -= GRID;
            (lane, vec![at(lane, depth), at(place, depth), tip])
        });
        stubs.collect()
    }
}
