//! The turtle, and its picture.

use crate::base::{Code, Line, PICTURE_LINES, Picture, Viewport, words};
use crate::lang::{Fault, Result};

/// Further out than this, a real cannot hold a position to 6 places.
const REACH: f64 = 1e9;

#[derive(Debug, Clone, Default)]
pub(crate) struct Turtle {
    pub position: [f64; 2],
    /// Degrees clockwise from up.
    pub heading: f64,
    pub colour: [u8; 3],
    pub picture: Picture,
}

impl Turtle {
    pub(super) fn advance(&mut self, distance: f64, draws: bool) -> Result<()> {
        let ((across, up), from) = (libm::sincos(self.heading.to_radians()), self.position);
        let to = [from[0] + distance * across, from[1] + distance * up];
        if to.iter().any(|coordinate| coordinate.abs() > REACH) {
            let reach = words::thousands(REACH as u64);
            return Err(Fault::bad_value(format!(
                "the turtle cannot go further than {reach} from home"
            )));
        }
        if draws && self.picture.lines.len() == PICTURE_LINES {
            let message = format!(
                "the picture has reached the limit of {}",
                words::plural(PICTURE_LINES, "line")
            );
            let hint =
                "look for a loop that never ends, or a function that calls itself too deeply";
            return Err(Fault::new(Code::PictureLimit, message).hint(hint));
        }
        self.picture.lines.extend(draws.then_some(Line { from, to, colour: self.colour }));
        self.position = to;
        Ok(())
    }

    pub(super) fn turn(&mut self, degrees: f64) {
        self.heading = (self.heading + degrees % 360.0).rem_euclid(360.0);
    }

    pub(super) fn home(&mut self) {
        (self.position, self.heading) = ([0.0; 2], 0.0);
    }

    /// The picture, with an arrowhead where the turtle is.
    pub fn to_svg(&self) -> String {
        let viewport = Viewport::around(self.picture.points().chain([self.position, [0.0; 2]]));
        let (mut svg, place) = (self.picture.paint(viewport), viewport.place(self.position));
        svg.open("path")
            .attribute("class", "turtle")
            .attribute("d", "M0 -18 12 13 0 6 -12 13z")
            .attribute("transform", format!("translate({place}) rotate({})", self.heading))
            .attribute("fill", "#f2b632")
            .attribute("stroke", "#263238")
            .attribute("stroke-width", 2);
        svg.finish()
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(self.picture.lines.as_slice())
    }
}
