//! A chart's tests: writing one, and finding the names in them, which no block has.

use super::Editor;
use super::outline::{Outline, TESTS, entries, entry};
use crate::base::Limits;
use crate::syntax::yaml::Node;
use crate::syntax::{Expr, Name, TestCase, code, write};

impl Editor {
    /// Adds a test after the others, and removes any earlier one of its name.
    pub fn set_test(&mut self, test: &TestCase) -> Option<()> {
        let has_name = |it: &Node| entry(it, "name").map(|it| it.value.joined()) == test.name;
        let namesake = self.outline.tests().iter().position(has_name);
        self.insert(&[TESTS, self.outline.tests().len()], &write::test_item(test))?;
        namesake.map_or(Some(()), |position| self.remove(&[TESTS], position..position + 1))
    }

    /// The `call` of each test that has one.
    pub fn tested_calls(&self) -> Vec<Expr> {
        let calls = self.outline.in_tests("call").filter_map(Node::scalar);
        calls.filter_map(|call| code::expression(call, &Limits::default()).ok()).collect()
    }

    /// The variables that tests name under a key, such as `rand`.
    pub fn tested_variables(&self, key: &str) -> Vec<Name> {
        let keys = self.outline.in_tests(key).flat_map(entries).map(|entry| &entry.key);
        keys.map(|key| Name { text: key.text.clone(), span: key.span_of(0..key.text.len()) })
            .collect()
    }
}

impl Outline {
    fn tests(&self) -> &[Node] {
        entry(&self.root, "tests").map_or(&[], |tests| tests.value.items())
    }

    fn in_tests(&self, key: &str) -> impl Iterator<Item = &Node> {
        self.tests().iter().filter_map(move |test| Some(&entry(test, key)?.value))
    }
}
