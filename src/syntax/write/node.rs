//! The shapes of YAML, and their indentation.

use std::fmt::{self, Display, Formatter};

use crate::syntax::yaml::quoting::quoted;

const INDENT: usize = 2;

pub enum Node {
    /// One line, with whatever quotes it needs. It may be empty.
    Line(String),
    /// Text under a `|`.
    Block(String),
    /// A list that stays on one line if its items allow: `[1, 2]`.
    List(Vec<Node>),
    /// A list with a dash for each item.
    Rows(Vec<Node>),
    Map(Map),
}

#[derive(Default)]
pub struct Map(pub Vec<(String, Node)>);

impl Map {
    pub fn of(key: &str, value: Node) -> Self {
        Self::default().with(key, value)
    }

    /// With one more key, if there is a value for it.
    pub fn with(mut self, key: &str, value: impl Into<Option<Node>>) -> Self {
        self.0.extend(value.into().map(|value| (key.to_owned(), value)));
        self
    }

    /// With one more key, unless its list or map is empty.
    pub fn with_any(self, key: &str, value: Node) -> Self {
        self.with(key, (!value.is_empty()).then_some(value))
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The first key goes where the line has got to, which may be after a dash.
    fn write(&self, indent: usize, f: &mut Formatter<'_>) -> fmt::Result {
        for (place, (key, value)) in self.0.iter().enumerate() {
            write!(f, "{:1$}{key}:", "", if place == 0 { 0 } else { indent })?;
            value.write(indent + INDENT, f)?;
        }
        Ok(())
    }
}

impl Node {
    /// Its text, if it is one line.
    pub fn line(self) -> Option<String> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    pub fn blank() -> Self {
        Self::Line(String::new())
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Line(text) | Self::Block(text) => text.is_empty(),
            Self::List(items) | Self::Rows(items) => items.is_empty(),
            Self::Map(map) => map.0.is_empty(),
        }
    }

    /// A value on one line, so that a comment can follow it.
    pub fn inline(&self) -> String {
        let item = |item: &Self| match (item.in_brackets(), item) {
            (Some(line), _) => line,
            (None, Self::Line(code)) => quoted(&format!("{{{code}}}")),
            (None, _) => item.inline(),
        };
        match self {
            Self::Line(line) => line.clone(),
            Self::Block(text) => quoted(text),
            Self::List(items) | Self::Rows(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(item)).join(", "))
            }
            Self::Map(_) => "{}".into(),
        }
    }

    /// How it is written between square brackets, if it can be.
    fn in_brackets(&self) -> Option<String> {
        match self {
            Self::Line(line) if line.starts_with(['"', '\'']) => Some(line.clone()),
            Self::Line(line) if !line.contains([',', '[', ']', '{', '}', ':', '?']) => {
                Some(line.clone()).filter(|line| !line.ends_with('-'))
            }
            Self::List(items) => {
                let items: Option<Vec<_>> = items.iter().map(Self::in_brackets).collect();
                Some(format!("[{}]", items?.join(", ")))
            }
            _ => None,
        }
    }

    /// What follows a colon or a dash, to the end of its last line.
    fn write(&self, indent: usize, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) if line.is_empty() => writeln!(f),
            Self::Line(line) => writeln!(f, " {line}"),
            Self::Block(text) => write_block(text, indent, f),
            Self::Rows(items) if items.is_empty() => writeln!(f, " []"),
            Self::List(items) | Self::Rows(items) => match self.in_brackets() {
                Some(line) => writeln!(f, " {line}"),
                None => write_rows(items, indent, f),
            },
            Self::Map(map) if map.0.is_empty() => writeln!(f, " {{}}"),
            Self::Map(map) => {
                write!(f, "\n{:indent$}", "")?;
                map.write(indent, f)
            }
        }
    }
}

fn write_rows(items: &[Node], indent: usize, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f)?;
    for item in items {
        write!(f, "{:indent$}-", "")?;
        match item {
            Node::Map(map) if !map.0.is_empty() => {
                f.write_str(" ")?;
                map.write(indent + INDENT, f)?;
            }
            _ => item.write(indent + INDENT, f)?,
        }
    }
    Ok(())
}

fn write_block(text: &str, indent: usize, f: &mut Formatter<'_>) -> fmt::Result {
    // YAML takes the first line's spaces for indentation, unless it is told how much there is.
    match text.starts_with(' ') {
        true => writeln!(f, " |{INDENT}")?,
        false => writeln!(f, " |")?,
    }
    text.lines().try_for_each(|line| match line {
        "" => writeln!(f),
        _ => writeln!(f, "{:indent$}{line}", ""),
    })
}

impl Display for Map {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(0, f)
    }
}
