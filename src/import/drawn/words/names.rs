//! The variables of a drawing: which words are names, and how each is spelled in the chart.
//!
//! Nothing declares them, so a word is judged by how the other blocks use it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::statements::LONGEST_NAME;
use super::tokens::{Kind, Token, phrase, written};
use crate::base::words;
use crate::import::drawn::vocabulary::fold;
use crate::syntax::InputKind;

/// Words of the language that a drawing may use as names.
const RESERVED: &[&str] = &["div", "mod", "in"];

type Blocks = HashMap<String, BTreeSet<usize>>;

#[derive(Default)]
pub struct Names {
    /// The blocks that have each phrase, those that compute with it, and those that print it alone.
    mentions: Blocks,
    formulas: Blocks,
    outputs: Blocks,
    /// The type of what each word is compared with, where any sum makes it a number.
    kinds: HashMap<String, InputKind>,
    /// The spellings of each variable, by its [`key`].
    variables: BTreeMap<String, Vec<Spelling>>,
}

struct Spelling {
    text: String,
    /// Whether it is given a value that does not depend on an earlier one.
    has_first_value: bool,
}

/// A variable, as a block refers to it.
pub struct Reference {
    pub name: String,
    /// How many tokens spell it.
    pub length: usize,
    /// Why it is not spelled as it was written.
    pub doubt: Option<String>,
}

/// `file size`, `fileSize` and `file_size` have one key.
fn key(name: &[Token]) -> String {
    phrase(name).replace([' ', '_'], "")
}

/// Each run of words at the start that could be one name, longest first.
fn runs(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let is_name = |token: &&Token| token.is_name();
    let words = tokens.iter().take(LONGEST_NAME).take_while(is_name).count();
    let is_word = tokens.first().is_some_and(Token::is_word);
    (1..=words.max(usize::from(is_word))).rev().map(|length| &tokens[..length])
}

impl Names {
    pub fn note_mentions(&mut self, block: usize, tokens: &[Token]) {
        note(&mut self.mentions, block, tokens);
    }

    pub fn note_uses(&mut self, block: usize, tokens: &[Token]) {
        note(&mut self.formulas, block, tokens);
        for three in tokens.windows(3) {
            let is_sum = three[1].is_any(&["+", "-", "*", "/", "%", "mod", "^"]);
            let is_test = three[1].is_comparison() || three[1].is_any(&["=", "is"]);
            for (name, other) in [(&three[..1], &three[2]), (&three[2..], &three[0])] {
                if is_sum && other.kind != Kind::Text || is_test && other.kind == Kind::Number {
                    self.kinds.insert(key(name), InputKind::Real);
                } else if is_test && other.kind == Kind::Text {
                    self.kinds.entry(key(name)).or_insert(InputKind::Text);
                } else if is_test && other.is_any(&["true", "false"]) {
                    self.kinds.entry(key(name)).or_insert(InputKind::Bool);
                }
            }
        }
    }

    /// The type to read it as. A digit that is compared with texts is a text too.
    pub fn kind(&self, name: &[Token]) -> Option<InputKind> {
        self.kinds.get(&key(name)).copied().filter(|&kind| kind != InputKind::Real)
    }

    pub fn is_number(&self, name: &[Token]) -> bool {
        self.kinds.get(&key(name)) == Some(&InputKind::Real)
    }

    pub fn is_mentioned_in(&self, key: &str, block: usize) -> bool {
        self.mentions.get(key).is_some_and(|all| all.contains(&block))
    }

    pub fn note_whole_use(&mut self, block: usize, name: &[Token]) {
        self.outputs.entry(key(name)).or_default().insert(block);
    }

    pub fn is_mentioned(&self, name: &[Token], except_in: usize) -> bool {
        is_elsewhere(&self.mentions, name, except_in)
    }

    pub fn is_used(&self, name: &[Token], except_in: usize) -> bool {
        is_elsewhere(&self.formulas, name, except_in)
            || is_elsewhere(&self.outputs, name, except_in)
    }

    pub fn is_in_formula(&self, name: &[Token]) -> bool {
        self.formulas.contains_key(&key(name))
    }

    /// Makes it a variable, and gives what all its spellings have in common.
    pub fn add(&mut self, name: &[Token], is_first_value: bool) -> String {
        let (text, spellings) = (written(name), self.variables.entry(key(name)).or_default());
        match spellings.iter_mut().find(|spelling| spelling.text == text) {
            Some(spelling) => spelling.has_first_value |= is_first_value,
            None => spellings.push(Spelling { text, has_first_value: is_first_value }),
        }
        key(name)
    }

    /// Whether a name in code that has been read is a variable's.
    pub fn has(&self, name: &str) -> bool {
        self.variables.contains_key(&fold(name).replace('_', ""))
    }

    pub fn key(&self, name: &[Token]) -> Option<String> {
        Some(key(name)).filter(|key| self.variables.contains_key(key))
    }

    /// The variable whose name these tokens start with.
    ///
    /// Two spellings are two variables only if each is given a first value of its own.
    pub fn reference(&self, tokens: &[Token]) -> Option<Reference> {
        let (run, spellings) =
            runs(tokens).find_map(|run| Some((run, self.variables.get(&key(run))?)))?;
        let typed = written(run);
        let mut own = spellings.iter().filter(|spelling| spelling.has_first_value);
        let meant = own.clone().find(|it| it.text == typed).or(own.clone().next());
        let meant = &meant.unwrap_or(&spellings[0]).text;
        let suffix = if RESERVED.contains(&&*meant.to_lowercase()) { "_" } else { "" };
        let name = meant.replace(' ', "_") + suffix;
        let doubt = match own.find(|other| other.text != *meant) {
            _ if name != typed => Some(format!("`{typed}` is taken for the variable `{name}`")),
            Some(other) => Some(format!("`{typed}` and `{}` are two variables", other.text)),
            None => None,
        };
        Some(Reference { name, length: run.len(), doubt })
    }

    /// The variable that these words may be a slip for.
    pub fn nearest(&self, name: &[Token]) -> Option<&str> {
        let nearest = words::nearest(&key(name), self.variables.keys().map(String::as_str))?;
        Some(&self.variables[nearest][0].text)
    }

    /// A variable that only one block mentions, which is the one that sets it.
    pub fn unused(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let is_lone = |key: &String| self.mentions.get(key).is_some_and(|all| all.len() == 1);
        self.variables
            .iter()
            .find(|(key, _)| is_lone(key) && is_wanted(key))
            .map(|(_, all)| all[0].text.clone())
    }
}

fn note(blocks: &mut Blocks, block: usize, tokens: &[Token]) {
    for run in (0..tokens.len()).flat_map(|start| runs(&tokens[start..])) {
        blocks.entry(key(run)).or_default().insert(block);
    }
}

fn is_elsewhere(blocks: &Blocks, name: &[Token], block: usize) -> bool {
    blocks.get(&key(name)).is_some_and(|all| all.iter().any(|&other| other != block))
}
