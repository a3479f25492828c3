//! Lines of text: where they begin and end, their indentation, and their comments.

use std::ops::Range;

use crate::syntax::yaml::is_space;

pub fn start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |before| before + 1)
}

/// Just after the line break.
pub fn end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length + 1)
}

pub fn column(text: &str, at: usize) -> usize {
    text[start(text, at)..at].chars().count()
}

pub fn indentation(line: &str) -> usize {
    line.chars().take_while(|&c| is_space(c)).count()
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start_matches(is_space).starts_with('#')
}

/// Whole lines, with the comments that belong to them: those straight above, back as far as
/// `floor`, and those straight below that are indented further.
pub fn with_comments(text: &str, lines: Range<usize>, floor: usize) -> Range<usize> {
    let own = indentation(&text[lines.start..]);
    let above = text[floor.min(lines.start)..lines.start].split_inclusive('\n').rev();
    let above = above.take_while(|line| is_comment(line));
    let below = text[lines.end..].split_inclusive('\n');
    let below = below.take_while(|line| is_comment(line) && indentation(line) > own);
    lines.start - above.map(str::len).sum::<usize>()..lines.end + below.map(str::len).sum::<usize>()
}

/// The lines, each with its line break, moved so that what was at one column is at another.
pub fn shifted(lines: &str, from: usize, to: usize) -> String {
    let shift = |line: &str| {
        let dropped = indentation(line).min(from.saturating_sub(to));
        let kept = String::from_iter(line.chars().skip(dropped));
        let added = if line.is_empty() { 0 } else { to.saturating_sub(from) };
        format!("{:added$}{kept}\n", "")
    };
    lines.lines().map(shift).collect()
}

/// The comments in YAML that has no scalar in it, each with whether it is on the first line.
pub fn comments(between: &str) -> impl Iterator<Item = (&str, bool)> {
    let lines = between.lines().enumerate();
    lines.filter_map(|(number, line)| Some((&line[line.find('#')?..], number == 0)))
}
