//! A test: what goes into a run, and what must come out.

use regex_lite::Regex;

use super::{Hint, Match, Test};
use crate::base::{Span, words};

/// The successor of [`Test`], whose fields say what the shared ones mean.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct TestCase {
    pub span: Span,
    pub name: Option<String>,
    pub setup: Setup,
    pub rand: Vec<(String, Vec<String>)>,
    pub draws: Vec<String>,
    pub input: Vec<String>,
    pub output: Option<String>,
    /// What must be printed, in this order. Each item is a list of alternatives.
    pub says: Vec<Vec<Pattern>>,
    /// What must not be printed.
    pub never: Vec<Pattern>,
    /// The name and the text of each file that must be written.
    pub writes: Vec<(String, String)>,
    pub call: Option<String>,
    pub returns: Option<String>,
    pub points: f64,
    pub hidden: bool,
    pub matching: Option<Matching>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    /// The run may stop early, at a `todo` or for want of input. What it has printed by then counts.
    pub partial: bool,
    pub hints: Vec<Hint>,
}

/// What is there before a run starts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setup {
    /// The name and the text of each file.
    pub(crate) files: Vec<(String, String)>,
    /// Variables of the main chart, and their values as code.
    pub(crate) given: Vec<(String, String)>,
}

/// How what was printed is compared with what is expected. The first three are those of [`Match`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Matching {
    #[default]
    Lines,
    Contains,
    Numbers,
    /// The numbers and the words that change with the input, however they are worded.
    Answers,
}

/// One thing that `says` or `never` looks for.
#[derive(Debug, Clone)]
pub(crate) enum Pattern {
    /// Whole words and numbers, one straight after another.
    Phrase(String),
    Regex(Regex),
}

impl Pattern {
    /// The alternatives in `pass|passed`, or the one regular expression in `/pass(ed)?/`.
    pub(super) fn parse(written: &str) -> Result<Vec<Self>, String> {
        if let Some(regex) = written.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
            let broken = |error| format!("this regular expression cannot be read: {error}");
            return Ok(vec![Self::Regex(Regex::new(regex).map_err(broken)?)]);
        }
        let phrase = |phrase: &str| match phrase.trim() {
            "" => Err("there is nothing here to look for".to_owned()),
            phrase => Ok(Self::Phrase(phrase.into())),
        };
        written.split('|').map(phrase).collect()
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Phrase(phrase) => f.write_str(phrase),
            Self::Regex(regex) => write!(f, "/{regex}/"),
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Matching {
    /// There is none for `answers`, which compares many runs at once and not two texts.
    pub(crate) fn of_texts(self) -> Option<Match> {
        match self {
            Self::Lines => Some(Match::Lines),
            Self::Contains => Some(Match::Contains),
            Self::Numbers => Some(Match::Numbers),
            Self::Answers => None,
        }
    }
}

impl From<Match> for Matching {
    fn from(mode: Match) -> Self {
        match mode {
            Match::Lines => Self::Lines,
            Match::Contains => Self::Contains,
            Match::Numbers => Self::Numbers,
        }
    }
}

impl TestCase {
    /// What it wants printed, as a person would be told it.
    pub fn expectation(&self) -> Option<String> {
        let item = |any: &Vec<Pattern>| {
            words::series(&Vec::from_iter(any.iter().map(Pattern::to_string)), "or")
        };
        let says =
            (!self.says.is_empty()).then(|| Vec::from_iter(self.says.iter().map(item)).join(" … "));
        self.output.clone().or(says)
    }

    /// For a chart's header. There is none if a [`Test`] would ask less than this one does.
    pub fn released(self) -> Option<Test> {
        let matching = match self.matching {
            Some(matching) => Some(matching.of_texts()?),
            None => None,
        };
        let is_plain = self.says.is_empty() && self.never.is_empty() && self.writes.is_empty();
        (is_plain && !self.partial && self.setup == Setup::default()).then_some(Test {
            span: self.span,
            name: self.name,
            rand: self.rand,
            draws: self.draws,
            input: self.input,
            output: self.output,
            call: self.call,
            returns: self.returns,
            points: self.points,
            hidden: self.hidden,
            matching,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
        })
    }
}

impl From<&Test> for TestCase {
    fn from(test: &Test) -> Self {
        Self {
            span: test.span,
            name: test.name.clone(),
            rand: test.rand.clone(),
            draws: test.draws.clone(),
            input: test.input.clone(),
            output: test.output.clone(),
            says: Vec::new(),
            never: Vec::new(),
            writes: Vec::new(),
            setup: Setup::default(),
            call: test.call.clone(),
            returns: test.returns.clone(),
            points: test.points,
            hidden: test.hidden,
            matching: test.matching.map(Matching::from),
            tolerance: test.tolerance,
            ignore_case: test.ignore_case,
            partial: false,
            hints: Vec::new(),
        }
    }
}
