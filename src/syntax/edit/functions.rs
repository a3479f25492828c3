//! Adding, renaming and removing functions.

use super::outline::{Outline, entry};
use super::{Editor, lines};
use crate::base::{Diagnostic, Limits, Span};
use crate::syntax::yaml::{Node, Scalar};
use crate::syntax::{Function, code};

/// The name and the parameters in a heading such as `gcd(a, b)`. A name alone has none.
pub fn signature(heading: &str) -> Result<Function, Diagnostic> {
    let brackets = if heading.contains('(') { "" } else { "()" };
    code::signature(&Scalar::verbatim(&format!("{heading}{brackets}")), &Limits::default())
}

impl Editor {
    /// Adds a function with no steps after all the others, and gives the number of its flow.
    pub fn add_function(&mut self, heading: &str) -> Option<usize> {
        self.unfold(|outline| Some(outline.function_map().unwrap_or(&outline.root)))?;
        let (outline, root) = (&self.outline, &self.outline.root);
        let line = |column| format!("{:column$}{heading}: []\n", "");
        let (at, lines) = match (entry(root, "functions"), outline.functions().last()) {
            (Some(all), Some(last)) => {
                let end = outline.entry_lines(&all.value, last).end;
                (end, format!("\n{}", line(outline.key_column(last))))
            }
            (Some(all), None) => {
                (lines::end(self.text(), all.key.span.end), line(outline.key_column(all) + 2))
            }
            (None, _) => {
                let steps = entry(root, "steps")?;
                let column = outline.key_column(steps);
                let lines = format!("\n{:column$}functions:\n{}", "", line(column + 2));
                (outline.entry_lines(root, steps).end, lines)
            }
        };
        self.replace([self.insertion(at, &lines)])?;
        Some(self.outline.functions().len())
    }

    /// Removes a function with its comments, and `functions:` too if nothing else is under it.
    pub fn remove_function(&mut self, flow: usize) -> Option<()> {
        self.unfold(Outline::function_map)?;
        let (text, outline) = (self.text(), &self.outline);
        let (all, functions) = (entry(&outline.root, "functions")?, outline.functions());
        let mut range = outline.entry_lines(&all.value, functions.get(flow.checked_sub(1)?)?);
        let top = lines::start(text, all.key.span.start);
        if functions.len() == 1 && !text[top..range.start].contains('#') {
            range.start = top;
        }
        // The empty line that set it apart goes with it.
        match text[..range.start].ends_with("\n\n") {
            true => range.start -= 1,
            false => range.end += usize::from(text[range.end..].starts_with('\n')),
        }
        self.replace([(range, String::new())])
    }

    pub fn set_heading(&mut self, flow: usize, heading: &str) -> Option<()> {
        self.unfold(Outline::function_map)?;
        let Span { start, end } = self.outline.functions().get(flow.checked_sub(1)?)?.key.span;
        self.replace([(start..end, heading.into())])
    }
}

impl Outline {
    fn function_map(&self) -> Option<&Node> {
        Some(&entry(&self.root, "functions")?.value)
    }
}
