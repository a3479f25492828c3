//! A first pass over all the blocks, which finds the variables and what kind of step each block is.

mod inputs;

use std::collections::HashSet;

pub use self::inputs::{Targets, name_of};

use super::loops::{Header, header};
use super::names::Names;
use super::statements::{Form, Statement, is_keyword, items, statements};
use super::tokens::{Kind, Token, tokens, unbracketed};
use crate::import::drawn::drawing::{Outline, Role};
use crate::import::drawn::graph::{Block, Graph};
use crate::import::drawn::vocabulary::{PROPERTY, WHOLE};
use crate::lang::Builtin;

/// What is known of the whole drawing.
#[derive(Default)]
pub struct Survey {
    pub names: Names,
    pub functions: HashSet<String>,
    /// The variables that an assignment gives a first value, which need no input.
    computed: HashSet<String>,
    /// Each number that follows `%` or `mod`.
    pub moduli: HashSet<String>,
    pub declares_ints: bool,
    pub opens_files: bool,
    pub has_records: bool,
    has_references: bool,
    pub has_end: bool,
    /// A variable that is computed, and that no other block mentions.
    pub unused: Option<String>,
}

/// What is known of one block.
pub struct Surveyed<'t> {
    pub tokens: &'t [Token],
    pub content: Content<'t>,
    /// The variables that have a value after it, by [`Names::key`].
    pub sets: Vec<String>,
}

pub enum Content<'t> {
    Nothing,
    Test,
    Loop(Header<'t>),
    Statements(Vec<Statement<'t>>),
    /// Variables with no verb, to be read or printed.
    List(Vec<&'t [Token]>),
    /// Words with no verb, to be printed.
    Message {
        is_certain: bool,
    },
    /// Words that ask for what the next block reads.
    Prompt,
}

impl<'t> Content<'t> {
    pub fn statements(&self) -> &[Statement<'t>] {
        if let Self::Statements(all) = self { all } else { &[] }
    }
}

impl Survey {
    /// `texts` has the tokens of each block of each graph.
    pub fn of<'t>(
        graphs: &[Graph],
        texts: &'t [Vec<Vec<Token>>],
    ) -> (Self, Vec<Vec<Surveyed<'t>>>) {
        let mut this = Self::default();
        this.functions
            .extend(graphs.iter().filter_map(|it| Some(it.function.as_ref()?.name.text.clone())));
        this.has_references =
            graphs.iter().flat_map(|it| &it.function).any(|it| !it.references.is_empty());
        let blocks = || graphs.iter().flat_map(|graph| &graph.blocks);
        for (block, tokens) in blocks().zip(texts.iter().flatten()) {
            this.note_words(block, tokens);
        }
        let mut survey = |(graph, texts): (&Graph, &'t Vec<Vec<Token>>)| {
            Vec::from_iter(graph.blocks.iter().zip(texts).map(|(block, it)| this.survey(block, it)))
        };
        let mut all = Vec::from_iter(graphs.iter().zip(texts).map(&mut survey));
        // Each pass needs what the one before it found in every block.
        for pass in [Self::find_assigned, Self::find_lists, Self::find_inputs] {
            for (graph, surveyed) in graphs.iter().zip(&mut all) {
                (0..surveyed.len()).for_each(|position| pass(&mut this, graph, surveyed, position));
            }
        }
        this.unused = this.names.unused(|key| this.is_computed(key));
        (this, all)
    }

    fn note_words(&mut self, block: &Block, tokens: &[Token]) {
        self.names.note_mentions(block.id, tokens);
        let moduli = tokens.windows(2).filter(|pair| pair[0].is_any(&["%", "mod", "%="]));
        self.moduli.extend(moduli.map(|pair| pair[1].text.clone()));
        self.has_end |= block.role == Role::End;
        if let [first, next, ..] = tokens {
            self.declares_ints |= first.is_in(WHOLE) && next.is_word();
            if first.text == "RECORD" {
                self.has_records = true;
                self.functions.insert(next.text.clone());
            }
            self.opens_files |= first.text == "OPEN" && tokens.iter().any(|it| it.text == "FOR");
        }
    }

    fn survey<'t>(&mut self, block: &Block, tokens: &'t [Token]) -> Surveyed<'t> {
        let (id, outline) = (block.id, block.shape.outline);
        let content = match header(tokens, outline) {
            _ if block.role != Role::Step || outline == Outline::Dashed => Content::Nothing,
            Some(header) => Content::Loop(header),
            None if block.exits.len() > 1 => Content::Test,
            None => self.statements(block, tokens),
        };
        let is_code =
            |token: &Token| token.is_comparison() || token.is("=") || token.is_in(PROPERTY);
        match &content {
            Content::Test if tokens.len() > 2 && !tokens.iter().any(is_code) => {}
            Content::Test | Content::Loop(_) => {
                // The `even` of `n is even` is no use of a variable.
                let parts = tokens.split(|token| token.is_in(PROPERTY) && tokens.len() > 2);
                parts.for_each(|part| self.names.note_uses(id, part));
            }
            Content::Message { .. } if outline != Outline::Data => self.note_shown(id, tokens),
            Content::Message { .. }
                if tokens.iter().any(|it| it.kind == Kind::Text || it.is("=")) =>
            {
                self.note_shown(id, tokens);
            }
            Content::Statements(all) => all.iter().for_each(|it| self.note_statement(id, it)),
            _ => {}
        }
        Surveyed { tokens, content, sets: Vec::new() }
    }

    /// A block with no verb is judged by its outline.
    fn statements<'t>(&self, block: &Block, tokens: &'t [Token]) -> Content<'t> {
        let all = statements(tokens);
        if let [name, open, ..] = tokens
            && open.is("(")
            && self.is_function(&name.text)
            && tokens.iter().skip(1).filter(|it| it.depth == 0).count() == 2
            && all.len() == 1
        {
            return Content::Statements(vec![Statement { tokens, form: Form::Other }]);
        }
        let is_quoted = tokens.first().is_some_and(|first| first.kind == Kind::Text);
        // `Sum = s` in a parallelogram shows `s`, if no other block has a `Sum`.
        let is_caption = |name, value: &[Token]| {
            all.len() == 1
                && value.iter().any(Token::is_word)
                && !self.names.is_mentioned(name, block.id)
        };
        let is_certain = match (all.first().map(|first| first.form), block.shape.outline) {
            _ if tokens.first().is_some_and(is_keyword) => return Content::Statements(all),
            (Some(Form::Other), _) if is_quoted => true,
            (Some(Form::Ask(_)), Outline::Output) => return Content::Prompt,
            (Some(Form::Other | Form::Set(_) | Form::Declare(_)), Outline::Output) => true,
            (Some(Form::Other), Outline::Data | Outline::Hexagon) => false,
            (Some(Form::Set(set)), Outline::Data) if is_caption(set.name, set.value) => false,
            _ => return Content::Statements(all),
        };
        Content::Message { is_certain }
    }

    fn note_statement(&mut self, block: usize, statement: &Statement) {
        match statement.form {
            Form::Set(set) if set.is_first_value() => self.names.note_uses(block, set.value),
            Form::Set(_) => self.names.note_uses(block, statement.tokens),
            Form::Output(object) | Form::Return(object) => self.note_shown(block, object),
            Form::Other if statement.tokens.get(1).is_some_and(|next| next.is("(")) => {
                self.names.note_uses(block, statement.tokens);
            }
            _ => {}
        }
    }

    /// The words of a sentence say nothing about which names are variables.
    fn note_shown(&mut self, block: usize, tokens: &[Token]) {
        let is_code = |token: &Token| {
            token.kind == Kind::Text || token.is_any(&["+", "-", "*", "/", "=", "[", "("])
        };
        if tokens.iter().any(is_code) {
            return self.names.note_uses(block, tokens);
        }
        items(tokens).into_iter().for_each(|item| self.names.note_whole_use(block, item));
    }

    fn find_assigned(&mut self, graph: &Graph, all: &mut [Surveyed], position: usize) {
        let (id, Surveyed { content, sets, .. }) = (graph.blocks[position].id, &mut all[position]);
        if let Some(function) = graph.function.as_ref().filter(|_| position == 0) {
            sets.extend(
                function.parameters.iter().map(|it| self.names.add(&tokens(&it.text), true)),
            );
        }
        let statements = match content {
            Content::Loop(header) => return sets.push(self.names.add(header.name(), true)),
            Content::Statements(all) => all,
            _ => return,
        };
        for statement in statements {
            match statement.form {
                Form::Set(set) if set.name.len() > 1 && !self.names.is_mentioned(set.name, id) => {
                    statement.form = Form::Other;
                }
                Form::Set(set) => {
                    let (chained, _) = set.chain();
                    for name in [set.name].into_iter().chain(chained) {
                        let key = self.names.add(name, set.is_first_value());
                        self.computed.extend(set.is_first_value().then(|| key.clone()));
                        sets.push(key);
                    }
                }
                // A function may give a first value to what it is passed by reference.
                Form::Other
                    if self.has_references
                        && self.functions.contains(&statement.tokens[0].text) =>
                {
                    let arguments = items(unbracketed(&statement.tokens[1..])).into_iter();
                    let is_constant = |word: &Token| word.is_any(&["true", "false", "pi"]);
                    let names = arguments
                        .filter(|it| it.len() == 1 && it[0].is_word() && !is_constant(&it[0]));
                    sets.extend(names.map(|name| self.names.add(name, false)));
                }
                Form::Declare(object) => {
                    let is_exact = statement.tokens[0].text == "DECLARE";
                    for item in items(object).into_iter().filter(|item| item[0].is_word()) {
                        if is_exact || self.names.is_used(&item[..1], id) {
                            self.names.add(&item[..1], is_exact);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.functions.contains(name) || Builtin::named(name).is_some()
    }

    pub fn is_computed(&self, key: &str) -> bool {
        self.computed.contains(key)
    }
}
