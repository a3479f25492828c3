//! Asking the teacher what a student's words mean, and using the reply.
//!
//! The question is about the words and not about the student, so one reply marks everyone who used
//! them: those who used them rightly, and those who swapped them.

use super::printout::Printout;
use super::words;
use crate::base::words::shorten;

/// Words that a chart printed, and that only a person can understand.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The key for its reply, under `meanings` in the cases file.
    pub words: String,
    /// A line that has them, and the input for which it was printed.
    pub line: String,
    pub input: Vec<String>,
    /// What they could mean, in the model's words. The last is `no answer`.
    pub choices: Vec<String>,
}

impl Question {
    /// The reply for words that mean none of the model's answers.
    const NO_ANSWER: &str = "no answer";

    /// Adds those of `more` that are about other words.
    pub fn merge(all: &mut Vec<Self>, more: impl IntoIterator<Item = Self>) {
        for question in more {
            if all.iter().all(|asked| asked.words != question.words) {
                all.push(question);
            }
        }
    }

    pub(super) fn new(
        terms: &[String],
        printout: &Printout,
        run: usize,
        row: usize,
        mut choices: Vec<String>,
    ) -> Self {
        choices.push(Self::NO_ANSWER.into());
        let line = shorten(printout.lines[run][row].text.trim(), 200);
        Self { words: terms.join(" "), line, input: printout.runs[run].input.to_vec(), choices }
    }
}

/// The replies, those to the longest phrases first: `bukan prima` is not `prima`.
pub(super) struct Meanings<'a>(Vec<(Vec<String>, &'a str)>);

impl<'a> Meanings<'a> {
    pub fn new(replies: &'a [(String, String)]) -> Self {
        let replies =
            replies.iter().map(|(phrase, meaning)| (words::of_line(phrase), meaning.as_str()));
        let mut replies = Vec::from_iter(replies.filter(|(phrase, _)| !phrase.is_empty()));
        replies.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
        Self(replies)
    }

    /// The terms of a line, with the model's in place of each phrase that has a meaning.
    pub fn apply(&self, mut terms: Vec<String>) -> Vec<String> {
        let mut meant = Vec::new();
        for (phrase, meaning) in &self.0 {
            if phrase.iter().all(|term| terms.contains(term)) {
                terms.retain(|term| !phrase.contains(term));
                meant.extend(
                    words::of_line(meaning).into_iter().filter(|_| *meaning != Question::NO_ANSWER),
                );
            }
        }
        [terms, meant].concat()
    }

    /// The choice that was made. A reply that is none of the choices, such as a slip of the keys,
    /// leaves the question open.
    pub fn choice(&self, question: &Question) -> Option<usize> {
        let asked = words::of_line(&question.words);
        let (_, meaning) = self.0.iter().find(|(phrase, _)| *phrase == asked)?;
        question.choices.iter().position(|choice| words::of_line(choice) == words::of_line(meaning))
    }
}
