//! The type that a variable, an item or a field is declared with.

use std::collections::{BTreeMap, HashMap};

use super::{BlockId, BlockKind, Chart};
use crate::base::Span;
use crate::lang::Types;
use crate::syntax::{Declaration, Domain, ExprKind, Field, InputKind, Target, TypeName};

/// A declared type follows a variable through at least this many nested calls.
const MAX_CALL_DEPTH: usize = 4;

/// Keyed by the names of a record and its field. With `None` for the record, it is the type on
/// which all records with that field agree.
type Fields<'a> = HashMap<(Option<&'a str>, &'a str), Option<Declared<'a>>>;

pub(crate) struct DeclaredTypes<'a> {
    /// By flow and name, in the order written. A `global` has those of the main chart first.
    variables: HashMap<(usize, &'a str), Vec<(BlockId, Declared<'a>)>>,
    fields: Fields<'a>,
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
                for Target { variable, indexes, span, .. } in targets {
                    let declared = Declared { kind, dimensions: indexes.len(), span: *span };
                    variables
                        .entry((position, &*variable.text))
                        .or_default()
                        .push((block, declared));
                }
            }
        }
        let mut this = Self { variables, fields: fields(chart) };
        this.pass_to_parameters(chart);
        this
    }

    /// A parameter that shares its caller's variable has the type that all its arguments are declared
    /// with. So a function that reads into it reads what its caller expects.
    fn pass_to_parameters(&mut self, chart: &'a Chart) {
        if self.variables.is_empty() {
            return;
        }
        let flows = || chart.flows.iter().enumerate();
        let functions: HashMap<_, _> = flows().skip(1).map(|(at, it)| (it.name(), at)).collect();
        let mut passed: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (caller, flow) in flows() {
            for (id, call) in flow.blocks().flat_map(|(id, it)| it.walk().map(move |it| (id, it))) {
                let ExprKind::Call { name, arguments } = &call.kind else { continue };
                let Some(&callee) = functions.get(&*name.text) else { continue };
                for (parameter, argument) in chart.flows[callee].parameters.iter().zip(arguments) {
                    let all = passed.entry((callee, &*parameter.text)).or_default();
                    all.push((caller, id, Target::of(argument)));
                }
            }
        }
        // Each round takes the types one call further.
        for (&(callee, name), arguments) in (0..MAX_CALL_DEPTH).flat_map(|_| &passed) {
            let flow = &chart.flows[callee];
            let is_shared = |it: &Declared| {
                flow.references.contains(name) || it.types().overlaps(Types::COMPOUND)
            };
            let mut all =
                arguments.iter().map(|(caller, id, it)| self.target(*caller, *id, it.as_ref()?));
            if let Some(first) = all.next().flatten().filter(is_shared)
                && all.all(|other| other.is_some_and(|other| other.agrees(first)))
            {
                self.variables.insert((callee, name), vec![(flow.start(), first)]);
            }
        }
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
            Some(field) => *self.fields.get(&(whole.and_then(Declared::record), field))?,
            None => Some(Declared { dimensions: whole?.dimensions.checked_sub(1)?, ..whole? }),
        })
    }
}

impl<'a> Declared<'a> {
    pub fn types(self) -> Types {
        if self.dimensions == 0 { self.kind.types() } else { Types::LIST }
    }

    fn record(self) -> Option<&'a str> {
        if let TypeName::Record(name) = self.kind { Some(&name.text) } else { None }
    }

    fn agrees(self, other: Self) -> bool {
        let essence = |it: Self| (it.kind.simple(), it.record(), it.dimensions);
        essence(self) == essence(other)
    }
}

fn fields(chart: &Chart) -> Fields<'_> {
    let mut fields = Fields::new();
    for record in chart.records() {
        for Field { name, kind } in &record.fields {
            let own = kind.as_ref().map(|kind| Declared { kind, dimensions: 0, span: name.span });
            fields.insert((Some(&record.name.text), &name.text), own);
            let agreed = fields.entry((None, &name.text)).or_insert(own);
            agreed.take_if(|agreed| own.is_none_or(|own| !own.agrees(*agreed)));
        }
    }
    fields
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
