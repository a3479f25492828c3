//! A cell's style, such as `rhombus;whiteSpace=wrap;html=1;`.

use super::geometry::Point;
use crate::import::drawn::drawing::Outline;

/// No real drawing is this large, and sums of such numbers stay finite.
const MAX_NUMBER: f64 = 1e9;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Style<'a>(pub &'a str);

impl<'a> Style<'a> {
    /// The last value that is given for a key.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.0.rsplit(';').find_map(|entry| entry.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn number(self, key: &str) -> Option<f64> {
        number(self.get(key)?)
    }

    pub fn is_on(self, key: &str) -> bool {
        self.get(key) == Some("1")
    }

    /// A shape is named by `shape=`, or else by an entry with no value.
    pub fn shape(self) -> &'a str {
        let bare = || self.0.split(';').find(|entry| !entry.is_empty() && !entry.contains('='));
        let name = self.get("shape").or_else(bare).unwrap_or_default();
        name.strip_prefix("mxgraph.flowchart.").unwrap_or(name)
    }

    /// Whether nothing shows but its words.
    pub fn is_text(self) -> bool {
        let is_text = matches!(self.shape(), "text" | "edgeLabel");
        let lacks = |key| self.get(key).map_or(is_text, |colour| colour == "none");
        lacks("strokeColor") && (is_text || lacks("fillColor"))
    }

    pub fn outline(self) -> Outline {
        match self.shape() {
            _ if self.is_text() => Outline::Annotation,
            "ellipse" | "doubleEllipse" | "terminator" | "start_1" | "start_2" => Outline::Oval,
            "on-page_reference" | "off-page_reference" | "offPageConnector" => Outline::Oval,
            "or" | "summing_function" | "orEllipse" | "sumEllipse" | "waypoint" => Outline::Oval,
            "rhombus" | "decision" => Outline::Diamond,
            "hexagon" | "preparation" | "loopLimit" | "loop_limit" => Outline::Hexagon,
            "parallelogram" | "data" => Outline::Data,
            "card" | "manualInput" | "manual_input" => Outline::Input,
            "document" | "document2" | "multi-document" | "display" => Outline::Output,
            "process" | "process2" if self.get("shape").is_some_and(|it| !it.contains('.')) => {
                Outline::Subroutine
            }
            "predefined_process" => Outline::Subroutine,
            "annotation_1" | "annotation_2" | "note" | "note2" => Outline::Annotation,
            "callout" | "curlyBracket" => Outline::Annotation,
            _ if self.is_on("dashed") => Outline::Dashed,
            _ if self.is_stadium() => Outline::Oval,
            _ => Outline::Box,
        }
    }

    /// A corner's radius is a percentage of the shorter side, so 50 makes a half circle.
    fn is_stadium(self) -> bool {
        let is_relative = self.is_on("rounded") && !self.is_on("absoluteArcSize");
        is_relative && self.number("arcSize") >= Some(40.0)
    }

    /// Whether an edge has an arrowhead at its start, and at its end.
    pub fn heads(self) -> [bool; 2] {
        let has = |key, usual| self.get(key).map_or(usual, |head| head != "none");
        [has("startArrow", false), has("endArrow", true)].map(|it| it && self.shape() != "link")
    }

    /// Where an edge's `exit` or `entry` is fixed: shares of its shape's size, and then pixels.
    pub fn port(self, end: &str) -> Option<(Point, Point)> {
        let [x, y, dx, dy] = ["X", "Y", "Dx", "Dy"].map(|key| self.number(&format!("{end}{key}")));
        Some((Point::new(x?, y?), Point::new(dx.unwrap_or_default(), dy.unwrap_or_default())))
    }

    /// How many quarter turns clockwise `rotation` gives, to the nearest.
    pub fn rotation(self) -> usize {
        (self.number("rotation").unwrap_or_default() / 90.0).round().rem_euclid(4.0) as usize
    }

    /// Likewise for `direction`, which turns a shape within its bounds.
    pub fn direction(self) -> usize {
        let directions = ["east", "south", "west", "north"];
        directions.iter().position(|&it| self.get("direction") == Some(it)).unwrap_or_default()
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER)
}
