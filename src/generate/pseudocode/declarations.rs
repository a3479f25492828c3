//! `DECLARE` lines and signatures, wherever a variable keeps to one type.

use std::collections::{HashMap, HashSet};

use petgraph::visit::{Dfs, Walker};

use super::{Word, Writer, text};
use crate::analysis::Inference;
use crate::chart::{Block, BlockKind, Flow};
use crate::lang::Types;
use crate::syntax::{Domain, Expr, Input, InputKind};

#[derive(Debug, Default)]
pub(super) struct Declarations<'a> {
    variables: HashMap<&'a str, Holds>,
    result: Holds,
}

/// All that a variable is ever given, or found to hold.
#[derive(Debug, Clone, Copy, Default)]
struct Holds {
    types: Types,
    items: Types,
}

pub(super) fn gives_value(flow: &Flow) -> bool {
    flow.blocks().any(|(_, block)| matches!(block.kind, BlockKind::Return(Some(_))))
}

impl<'a> Declarations<'a> {
    pub fn of(flow: &'a Flow, inference: &Inference) -> Self {
        let mut this = Self::default();
        for block in Dfs::new(&flow.graph, flow.start()).iter(&flow.graph) {
            this.learn(&flow[block], inference);
        }
        this
    }

    fn learn(&mut self, block: &'a Block, inference: &Inference) {
        let holds = |expr: &Expr| Holds {
            types: inference.types(block, expr),
            items: inference.item_types(block, expr),
        };
        let mut add = |name: &'a str, more| self.variables.entry(name).or_default().add(more);
        for expr in block.walk() {
            expr.variable_name().into_iter().for_each(|name| add(name, holds(expr)));
        }
        match &block.kind {
            BlockKind::Set(assignments) => {
                for each in assignments.iter().filter(|each| each.target.indexes.is_empty()) {
                    add(&each.target.variable.text, holds(&each.whole_value()));
                }
            }
            BlockKind::Input(input) => {
                let given = Holds { types: declared_types(input), items: Types::NONE };
                block.assigned().into_iter().for_each(|name| add(&name.text, given));
            }
            BlockKind::Return(Some(value)) => self.result.add(holds(value)),
            _ => {}
        }
    }

    fn holds(&self, name: &str) -> Holds {
        self.variables.get(name).copied().unwrap_or_default()
    }
}

/// The types that an input declares. Any others are learnt where its variable is read.
fn declared_types(input: &Input) -> Types {
    match (input.kind, &input.domain) {
        (Some(InputKind::Real), _) => Types::REAL,
        (Some(InputKind::Text), _) => Types::TEXT,
        (Some(InputKind::Bool), _) => Types::BOOL,
        (Some(InputKind::Int), _) | (_, Some(Domain::Range { .. } | Domain::Digits { .. })) => {
            Types::INT
        }
        (None, Some(_)) => Types::NONE,
        (None, None) => Types::NUMBER.or(Types::TEXT),
    }
}

impl Holds {
    fn add(&mut self, more: Self) {
        *self = Self { types: self.types.or(more.types), items: self.items.or(more.items) };
    }

    fn name(self) -> Option<String> {
        let items = type_name(self.items).filter(|_| self.types == Types::LIST);
        Some(items.map_or(type_name(self.types)?.to_owned(), |items| format!("ARRAY OF {items}")))
    }
}

fn type_name(types: Types) -> Option<&'static str> {
    match types {
        Types::INT => Some("INTEGER"),
        Types::REAL | Types::NUMBER => Some("REAL"),
        Types::BOOL => Some("BOOLEAN"),
        Types::TEXT => Some("STRING"),
        Types::LIST => Some("ARRAY"),
        _ => None,
    }
}

impl Writer<'_> {
    pub(super) fn signature(&self, declarations: &Declarations) -> String {
        let parameters = self.flow.parameters.iter().map(|parameter| {
            let kind = declarations.holds(&parameter.text).name().map(|kind| format!(" : {kind}"));
            text::name(&parameter.text) + &kind.unwrap_or_default()
        });
        let parameters = Vec::from_iter(parameters).join(", ");
        let name = text::name(self.flow.name());
        let result = declarations.result;
        match (gives_value(self.flow), result.name()) {
            (false, _) if parameters.is_empty() => name,
            (true, Some(kind)) => format!("{name}({parameters}) RETURNS {kind}"),
            (true, None) if result.types != Types::NONE => {
                format!("{name}({parameters})  // returns {}", result.types)
            }
            _ => format!("{name}({parameters})"),
        }
    }

    pub(super) fn declare(&mut self, declarations: &Declarations) {
        let (variables, start) = (self.flow.variables(), self.lines.len());
        let folded: HashSet<String> = variables.iter().map(|it| it.text.to_lowercase()).collect();
        if folded.len() < variables.len() {
            self.uses(Word::LetterCase);
        }
        if declarations.variables.values().any(|holds| holds.types.contains(Types::LIST)) {
            self.uses(Word::Arrays);
        }
        for variable in variables.iter().skip(self.flow.parameters.len()) {
            let (name, holds) = (text::name(&variable.text), declarations.holds(&variable.text));
            match holds.name() {
                Some(kind) => self.line(&format!("DECLARE {name} : {kind}")),
                None if holds.types == Types::NONE => {}
                None => self.line(&format!("// {name} may hold {}", holds.types)),
            }
        }
        if self.flow.function.is_none() && self.lines.len() > start {
            self.line("");
        }
    }
}
