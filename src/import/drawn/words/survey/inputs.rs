//! Which blocks read, and into which variables.

use super::{Content, Survey, Surveyed};
use crate::import::drawn::drawing::Outline;
use crate::import::drawn::graph::{Block, Graph};
use crate::import::drawn::words::input::{rand_targets, split_remark};
use crate::import::drawn::words::statements::{Form, LONGEST_NAME, Statement, items};
use crate::import::drawn::words::tokens::{Token, leading_text, phrase};

/// A longer list with no verb is taken for words to print.
const LONGEST_LIST: usize = 12;

/// The places that an input fills.
pub struct Targets<'t> {
    pub places: Vec<&'t [Token]>,
    /// Whether other words were passed over.
    pub is_partial: bool,
}

impl Survey {
    pub(super) fn find_lists(&mut self, graph: &Graph, all: &mut [Surveyed], position: usize) {
        let (block, own) = (&graph.blocks[position], &mut all[position]);
        let outline = block.shape.outline;
        let has_no_verb = matches!(own.content.statements(), [Statement { form: Form::Other, .. }]);
        let may_be_list = match outline {
            Outline::Data => matches!(own.content, Content::Message { is_certain: false }),
            Outline::Box => has_no_verb && own.tokens.iter().any(|token| token.is(",")),
            _ => false,
        };
        let Some(Targets { places, is_partial }) = self.targets(block.id, own.tokens) else {
            return;
        };
        let is_variable = |place: &&[Token]| {
            let name = name_of(place);
            self.names.is_used(name, block.id) || self.names.key(name).is_some()
        };
        let is_list = !is_partial && places.len() <= LONGEST_LIST && places.iter().any(is_variable);
        if has_no_verb && outline == Outline::Input {
            let form = Form::Input(own.tokens);
            own.content = Content::Statements(vec![Statement { tokens: own.tokens, form }]);
        } else if may_be_list && is_list {
            own.content = Content::List(places);
        }
    }

    pub(super) fn find_inputs(&mut self, graph: &Graph, all: &mut [Surveyed], position: usize) {
        let block = &graph.blocks[position];
        if self.is_prompt(graph, all, position) {
            all[position].content = Content::Prompt;
            return;
        }
        let is_list = matches!(all[position].content, Content::List(_));
        for place in self.filled(block, &all[position]) {
            let name = name_of(place);
            // A list may print a variable that is spelled otherwise where it is set.
            let is_first = !is_list || self.names.key(name).is_none();
            all[position].sets.push(self.names.add(name, is_first));
        }
    }

    /// `Enter your age` is a prompt if the next block reads all that it names.
    fn is_prompt(&self, graph: &Graph, all: &[Surveyed], position: usize) -> bool {
        let block = &graph.blocks[position];
        let ([exit], true) = (&block.exits[..], is_ask(&all[position])) else { return false };
        let spelled = |place: &[Token]| phrase(name_of(place));
        let next = self.filled(&graph.blocks[exit.to], &all[exit.to]);
        let next = Vec::from_iter(next.into_iter().map(spelled));
        let own = self.filled(block, &all[position]);
        let is_asked = |place: &&[Token]| {
            next.contains(&spelled(place)) || !self.names.is_used(name_of(place), block.id)
        };
        let is_followed = !next.is_empty() && !is_ask(&all[exit.to]) && own.iter().all(is_asked);
        is_followed || own.is_empty() && block.shape.outline == Outline::Hexagon
    }

    /// The places that a block may read into.
    fn filled<'t>(&self, block: &Block, surveyed: &Surveyed<'t>) -> Vec<&'t [Token]> {
        let read = |statement: &Statement<'t>| match statement.form {
            Form::Input(object) | Form::Ask(object) => self.targets(block.id, plain_input(object)),
            _ => None,
        };
        match &surveyed.content {
            Content::List(places) => places.clone(),
            Content::Statements(all) => {
                all.iter().filter_map(read).flat_map(|it| it.places).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The variables in `a, b and c`, `file size` or `two numbers x and y`, if it has any.
    pub fn targets<'t>(&self, block: usize, object: &'t [Token]) -> Option<Targets<'t>> {
        let mut found = Targets { places: Vec::new(), is_partial: false };
        for item in items(object) {
            let name = name_of(item);
            let is_known = self.names.is_used(name, block) || self.names.key(name).is_some();
            let is_indexed = item
                .get(name.len())
                .is_none_or(|next| next.is_any(&["[", "."]) && item.len() > name.len() + 1);
            if is_indexed
                && (name.len() == 1 || is_known && (1..=LONGEST_NAME).contains(&name.len()))
            {
                found.places.push(item);
                continue;
            }
            let is_used = |word: &[Token]| word[0].is_name() && self.names.is_used(word, block);
            let is_computed = |word| self.names.key(word).is_some_and(|key| self.is_computed(&key));
            let is_list = item.chunks(1).all(is_used);
            let is_wanted = |word: &&'t [Token]| is_list || is_used(word) && !is_computed(word);
            let before = found.places.len();
            found.places.extend(item.chunks(1).filter(is_wanted));
            found.is_partial |= found.places.len() - before < item.len();
        }
        (!found.places.is_empty()).then_some(found)
    }
}

fn is_ask(surveyed: &Surveyed) -> bool {
    matches!(surveyed.content.statements(), [Statement { form: Form::Ask(_), .. }])
}

/// The words of a place, without its indexes.
pub fn name_of(place: &[Token]) -> &[Token] {
    &place[..place.iter().take_while(|token| token.is_word()).count()]
}

/// What an input fills, without `rand( )` around it, or a file or a remark after it.
fn plain_input(object: &[Token]) -> &[Token] {
    let (object, _) = split_remark(object);
    let object = object.split(|token| token.text == "FROM").next().unwrap_or_default();
    let (_, object) = leading_text(object);
    rand_targets(object).unwrap_or(object)
}
