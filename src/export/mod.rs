//! The formats that a chart can be written in, for the command and the page alike.

mod formats;

use std::collections::BTreeSet;

use crate::base::{Diagnostic, Source};
use crate::draw::Diagram;
#[cfg(feature = "print")]
use crate::draw::{Fonts, Paper};

#[derive(Debug)]
#[non_exhaustive]
pub struct ExportFormat {
    pub name: &'static str,
    /// The extensions that imply it. A file that we name gets the first.
    pub extensions: &'static [&'static str],
    pub is_binary: bool,
    /// Its position and its label in the page's menu.
    pub(crate) menu: (u8, &'static str),
    /// The options that make a difference to it.
    options: &'static [&'static [&'static str]],
    write: Writer,
}

type Writer = fn(&Job) -> Result<Exported, ExportError>;

/// One chart to write, and how.
#[derive(Debug)]
#[non_exhaustive]
pub struct Job<'a> {
    source: &'a Source,
    diagram: &'a Diagram<'a>,
    /// How many pixels of a PNG stand for one of the SVG.
    #[cfg(feature = "print")]
    pub scale: f32,
    #[cfg(feature = "print")]
    pub paper: Paper,
    /// Only PNG and PDF call it, so it may be slow.
    #[cfg(feature = "print")]
    pub fonts: fn(&Diagram) -> Fonts,
}

/// A finished file.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Exported {
    pub bytes: Vec<u8>,
    pub warning: Option<Warning>,
    /// The characters that no font had, which show as boxes.
    pub missing: BTreeSet<char>,
}

/// What the file has lost, and how to avoid that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Warning {
    pub message: String,
    pub hint: &'static str,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum ExportError {
    /// The chart has something that the format cannot express.
    Chart(Vec<Diagnostic>),
    /// The format cannot honour an option.
    Options {
        message: String,
        hint: &'static str,
    },
    TooLarge {
        message: String,
        hint: &'static str,
    },
}

impl ExportFormat {
    pub const ALL: &[Self] = formats::FORMATS;

    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        menu: (u8, &'static str),
        write: Writer,
    ) -> Self {
        Self { name, extensions, is_binary: false, menu, options: &[], write }
    }

    const fn with_options(self, options: &'static [&'static [&'static str]]) -> Self {
        Self { options, ..self }
    }

    #[cfg(feature = "print")]
    const fn binary(self) -> Self {
        Self { is_binary: true, ..self }
    }

    /// Whether an option, named as its flag is in `lozenge export`, makes a difference to it. Every
    /// format either obeys `function` or refuses it.
    pub fn uses(&self, option: &str) -> bool {
        option == "function" || self.options.iter().any(|group| group.contains(&option))
    }

    pub fn write(&self, job: &Job) -> Result<Exported, ExportError> {
        (self.write)(job)
    }
}

impl ExportError {
    /// As plain text, without any hint about the command's flags.
    pub fn render(&self, source: &Source) -> String {
        match self {
            Self::Chart(errors) => errors.iter().map(|it| it.render(source, false)).collect(),
            Self::Options { message, .. } | Self::TooLarge { message, .. } => message.clone(),
        }
    }
}

impl<'a> Job<'a> {
    /// With the settings that `lozenge export` has by default, and the bundled font alone.
    pub fn new(source: &'a Source, diagram: &'a Diagram<'a>) -> Self {
        Self {
            source,
            diagram,
            #[cfg(feature = "print")]
            scale: 2.0,
            #[cfg(feature = "print")]
            paper: Paper::default(),
            #[cfg(feature = "print")]
            fonts: |_| Fonts::default(),
        }
    }
}
