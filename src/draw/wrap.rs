//! Long labels as lines of even length, broken where a reader of code would break them.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Symbol, bidi};

/// Columns in a heading, and in the longest word that is kept whole.
pub(super) const MAX_COLUMNS: usize = 44;

impl Symbol {
    /// Columns in a line. A diamond grows twice as fast as its text, so it gets the fewest.
    pub(super) fn columns(self) -> usize {
        match self {
            Self::Decision => 22,
            Self::Each | Self::Annotation => 26,
            Self::Data => 32,
            _ => MAX_COLUMNS,
        }
    }
}

/// Breaks at spaces, and keeps the text's own line breaks. There is always one line at least.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    bidi::reopen_isolates(text.split('\n').flat_map(|line| balance(line, columns)))
}

/// The same, with a word joiner after each line that ends within a word. It does not show, and it
/// tells whatever reads the lines again that no space belongs there.
pub(super) fn wrap_with_joiners(text: &str, columns: usize) -> Vec<String> {
    let marked = text.split('\n').flat_map(|line| {
        let (parts, mut end) = (balance(line, columns), 0);
        parts.into_iter().map(move |part| {
            end += part.len();
            let is_in_word = line[end..].starts_with(|next| next != ' ');
            end += usize::from(!is_in_word);
            if is_in_word { format!("{part}\u{2060}") } else { part.to_owned() }
        })
    });
    bidi::reopen_isolates(Vec::from_iter(marked).iter().map(String::as_str))
}

/// Breaks a line into the fewest lines that fit, with the least raggedness and penalty.
fn balance(line: &str, columns: usize) -> Vec<&str> {
    if line.width() <= columns {
        return vec![line];
    }
    let words = words(line);
    let penalties = penalties(line, &words);
    // For each word, the best way to set those before it: its lines, its cost, and its last break.
    let mut best = vec![(0, 0, 0)];
    for end in 1..=words.len() {
        let widths = (0..end).rev().scan(0, |width, start| {
            let gap = if start + 1 < end { words[start + 1].start - words[start].end } else { 0 };
            *width += words[start].width + gap;
            (*width <= columns || start + 1 == end).then_some((start, *width))
        });
        let ways = widths.map(|(start, width)| {
            let (lines, cost, _) = best[start];
            (lines + 1, cost + penalties[start] + columns.saturating_sub(width).pow(2), start)
        });
        best.push(ways.min().unwrap_or_default());
    }
    let ends = std::iter::successors(Some(words.len()), |&end| Some(best[end].2));
    let ends = ends.take_while(|&end| end > 0);
    let mut lines =
        Vec::from_iter(ends.map(|end| &line[words[best[end].2].start..words[end - 1].end]));
    lines.reverse();
    lines
}

/// The penalty for a break before each word, in the units of raggedness: columns squared.
fn penalties(line: &str, words: &[Word]) -> Vec<usize> {
    let (mut depth, mut before) = (0_usize, "");
    let penalties = words.iter().map(|word| {
        let (quoted, word) = (usize::from(word.is_quoted), &line[word.start..word.end]);
        let penalty = 150 * depth.min(3) + 100 * quoted + penalty_between(before, word);
        depth += word.matches(['(', '[', '{']).count();
        depth = depth.saturating_sub(word.matches([')', ']', '}']).count());
        before = word;
        penalty
    });
    penalties.collect()
}

fn penalty_between(before: &str, after: &str) -> usize {
    let is_sum = |word| matches!(word, "+" | "-" | "&");
    let is_product = |word| matches!(word, "*" | "/" | "^" | "div" | "mod");
    let is_comparison = |word| matches!(word, "==" | "!=" | "<" | "<=" | ">" | ">=");
    match (before, after) {
        (_, "and" | "or") | ("=", _) => 0,
        _ if before.ends_with([',', '.', ':', '!']) => 0,
        _ if is_product(before) || is_product(after) || is_sum(before) || after == "=" => 300,
        _ if is_comparison(after) || is_sum(after) => 160,
        _ if is_comparison(before) => 120,
        _ => 40,
    }
}

struct Word {
    start: usize,
    end: usize,
    width: usize,
    /// Whether it begins inside a text.
    is_quoted: bool,
}

/// Splits at spaces. A word that is too long, such as a Chinese sentence, is split further.
fn words(line: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut word = Word { start: 0, end: 0, width: 0, is_quoted: false };
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, c) in line.char_indices() {
        let advance = c.width().unwrap_or(0);
        // At the end of a line, the space in `"Total: "` would not be seen.
        let is_at_quote = || line[..at].ends_with('"') || line[at + 1..].starts_with('"');
        let is_gap = c == ' ' && !(is_quoted && is_at_quote());
        if is_gap || word.width + advance > MAX_COLUMNS {
            let next = Word { start: at + usize::from(is_gap), end: 0, width: 0, is_quoted };
            words.push(Word { end: at, ..std::mem::replace(&mut word, next) });
        }
        word.width += if is_gap { 0 } else { advance };
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
    }
    words.push(Word { end: line.len(), ..word });
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_even() {
        assert_eq!(wrap("one two three four five", 20), ["one two three", "four five"]);
    }

    #[test]
    fn code_breaks_at_its_loosest_joint() {
        assert_eq!(
            wrap("i > 0 and items[i - 1] > item?", 24),
            ["i > 0 and", "items[i - 1] > item?"]
        );
        assert_eq!(
            wrap("x = pad(first + second, width)", 26),
            ["x =", "pad(first + second, width)"]
        );
        assert_eq!(
            wrap("n mod 400 == 0 or n mod 4 == 0?", 22),
            ["n mod 400 == 0", "or n mod 4 == 0?"]
        );
    }

    #[test]
    fn a_space_stays_with_its_quote() {
        assert_eq!(
            wrap(r#"OUTPUT "It is ", n, " now""#, 14),
            ["OUTPUT", r#""It is ","#, r#"n, " now""#]
        );
    }

    #[test]
    fn what_fits_is_left_alone() {
        assert_eq!(wrap(" a  b \n\nc", 20), [" a  b ", "", "c"]);
        assert_eq!(wrap("", 20), [""]);
    }

    #[test]
    fn only_a_word_past_the_widest_is_broken() {
        let word = "x".repeat(MAX_COLUMNS);
        assert_eq!(wrap(&word, 10), [word.as_str()]);
        assert_eq!(wrap(&format!("{word}y"), 10), [&word, "y"]);
        assert_eq!(wrap(&"字".repeat(23), 10), [&"字".repeat(22), "字"]);
    }
}
