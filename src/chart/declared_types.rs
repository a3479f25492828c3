//! The type that a variable, an item or a field is declared with.

use std::collections::HashMap;

use super::{BlockId, BlockKind, Chart};
use crate::base::Span;
use crate::lang::Types;
use crate::syntax::{Declaration, Domain, InputKind, Target, TypeName};

pub(crate) struct DeclaredTypes<'a> {
    /// By flow and name, in the order written. A `global` has those of the main chart first.
    variables: HashMap<(usize, &'a str), Vec<(BlockId, Declared<'a>)>>,
    /// Absent where two records disagree about a field's name.
    fields: HashMap<&'a str, Option<Declared<'a>>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub kind: &'a TypeName,
    /// How many positions lead to a value of that kind.
    pub dimensions: usize,
    pub span: Span,
}

impl<'a> DeclaredTypes<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let mut variables: HashMap<_, Vec<_>> = HashMap::new();
        for (position, flow) in chart.flows.iter().enumerate() {
            for name in flow.globals() {
                let of_main = variables.get(&(0, name.text.as_str())).and_then(|all| all.first());
                let of_main = of_main.map(|&(_, declared)| (flow.start(), declared));
                variables.insert((position, name.text.as_str()), Vec::from_iter(of_main));
            }
            for (&block, declaration) in &flow.declarations {
                let Declaration::Variables { targets, kind: Some(kind) } = declaration else {
                    continue;
                };
                for Target { variable, indexes, span } in targets {
                    let declared = Declared { kind, dimensions: indexes.len(), span: *span };
                    variables
                        .entry((position, &*variable.text))
                        .or_default()
                        .push((block, declared));
                }
            }
        }
        let mut fields = HashMap::new();
        for field in chart.records().flat_map(|record| &record.fields) {
            let own = field.kind.as_ref().map(|kind| Declared {
                kind,
                dimensions: 0,
                span: field.name.span,
            });
            let known: &mut Option<Declared> = fields.entry(&*field.name.text).or_insert(own);
            known.take_if(|known| own.map(Declared::types) != Some(known.types()));
        }
        Self { variables, fields }
    }

    /// The last declaration of a variable before a block, or else its first.
    pub fn variable(&self, flow: usize, block: BlockId, name: &str) -> Option<Declared<'a>> {
        let all = self.variables.get(&(flow, name))?;
        let before = all.partition_point(|&(own, _)| own < block);
        Some(all.get(before.saturating_sub(1))?.1)
    }

    pub fn target(&self, flow: usize, block: BlockId, target: &Target) -> Option<Declared<'a>> {
        let variable = self.variable(flow, block, &target.variable.text);
        target.indexes.iter().fold(variable, |whole, index| match index.field_name() {
            Some(field) => *self.fields.get(field)?,
            None => Some(Declared { dimensions: whole?.dimensions.checked_sub(1)?, ..whole? }),
        })
    }
}

impl Declared<'_> {
    pub fn types(self) -> Types {
        if self.dimensions == 0 { self.kind.types() } else { Types::LIST }
    }
}

/// Gives each target of an input its declared type, unless the input's domain rules that out.
pub(super) fn give_to_inputs(chart: &mut Chart) {
    let (types, mut found) = (DeclaredTypes::of(chart), Vec::new());
    for (position, flow) in chart.flows.iter().enumerate() {
        for (id, block) in flow.blocks() {
            let BlockKind::Input(input) = &block.kind else { continue };
            let kind = |target| {
                let declared =
                    types.target(position, id, target).filter(|it| it.dimensions == 0)?;
                declared.kind.simple().filter(|&kind| allows(input.domain.as_ref(), kind))
            };
            found.push((position, id, input.targets.iter().map(kind).collect()));
        }
    }
    for (flow, block, declared) in found {
        if let BlockKind::Input(input) = &mut chart.flows[flow].graph[block].kind {
            input.declared = declared;
        }
    }
}

fn allows(domain: Option<&Domain>, kind: InputKind) -> bool {
    match domain {
        None => true,
        Some(Domain::Range { .. }) => matches!(kind, InputKind::Int | InputKind::Real),
        Some(Domain::Digits { .. }) => matches!(kind, InputKind::Int | InputKind::Text),
        Some(Domain::From(_) | Domain::Shuffle(_)) => false,
    }
}
