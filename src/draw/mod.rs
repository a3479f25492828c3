//! A chart as a diagram.
//!
//! A [`Diagram`] settles which sub-charts are shown and the [`Face`] of each block, so that every
//! format says the same. SVG paints our own `layout`, PNG and PDF are made from that, and draw.io
//! gets the same layout to edit. DOT and Mermaid leave the geometry to another program, and steer
//! it with a grid that says which blocks stand under which.

mod bidi;
mod coverage;
mod diagram;
mod domain;
mod dot;
mod drawio;
mod face;
mod font;
mod grid;
mod language;
pub(crate) mod layout;
mod mermaid;
mod packing;
mod poster;
#[cfg(feature = "print")]
mod print;
mod svg;
mod text;
mod theme;
mod validation;
mod wording;
mod wrap;

pub use diagram::{Diagram, DiagramOptions, UnknownFunction};
pub(crate) use diagram::{SubChart, selected};
pub use face::{Face, Symbol};
pub use language::Language;
pub use mermaid::Mermaid;
#[cfg(feature = "print")]
pub use print::{Fonts, Paper, Print, PrintError, picture_png};
pub use theme::Theme;

pub use crate::compat::drawing::{Drawing, Options, coverage, dot, mermaid, svg, text};
#[cfg(feature = "print")]
pub use crate::compat::drawing::{pdf, png};
