//! `DECLARE` lines and signatures, wherever a variable keeps to one type.

use std::collections::{HashMap, HashSet};

use petgraph::visit::{Dfs, Walker};

use super::blocks::has_result;
use super::{INDENT, Word, Writer, text};
use crate::analysis::{Inference, Names};
use crate::chart::{Block, BlockId, BlockKind, Flow};
use crate::lang::{Binary, Types, Unary};
use crate::syntax::{
    Declaration, Domain, Expr, ExprKind, Field, InputKind, Name, Record, Target, TypeName,
};

#[derive(Debug, Default)]
pub(super) struct Declarations<'a> {
    variables: HashMap<&'a str, Holds>,
    result: Holds,
    /// The results of `call` steps, if any has one.
    dropped: Option<Holds>,
}

/// All that a variable is ever given, or found to hold.
#[derive(Debug, Clone, Copy, Default)]
struct Holds {
    types: Types,
    items: Types,
}

impl<'a> Declarations<'a> {
    pub fn of(flow: &'a Flow, names: &Names, inference: &Inference) -> Self {
        let mut this = Self::default();
        for block in Dfs::new(&flow.graph, flow.start()).iter(&flow.graph) {
            this.learn(&flow[block], names, inference);
        }
        this
    }

    fn learn(&mut self, block: &'a Block, names: &Names, inference: &Inference) {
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
                for (target, kind) in input.typed_targets().filter(|(it, _)| it.indexes.is_empty())
                {
                    add(
                        &target.variable.text,
                        Holds {
                            types: declared_types(kind, input.domain.as_ref()),
                            items: Types::NONE,
                        },
                    );
                }
            }
            BlockKind::Call(call) if has_result(names, call) => {
                self.dropped.get_or_insert_default().add(holds(call))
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
fn declared_types(kind: Option<InputKind>, domain: Option<&Domain>) -> Types {
    match (kind, domain) {
        (Some(kind), _) => kind.types(),
        (None, Some(Domain::Range { .. } | Domain::Digits { .. })) => Types::INT,
        (None, Some(_)) => Types::NONE,
        (None, None) => Types::NUMBER.or(Types::TEXT),
    }
}

impl Holds {
    fn add(&mut self, more: Self) {
        *self = Self { types: self.types.or(more.types), items: self.items.or(more.items) };
    }

    /// `record` names the type of any record, if there is no doubt about that.
    fn name(self, record: Option<&str>) -> Option<String> {
        let type_name = |types| if types == Types::RECORD { record } else { type_name(types) };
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

impl<'a> Writer<'a> {
    fn name_of(&self, holds: Holds) -> Option<String> {
        let mut records = self.names.chart.records();
        let only = records.next().filter(|_| records.next().is_none());
        holds.name(only.map(|record| text::name(&record.name.text)).as_deref())
    }

    pub(super) fn signature(&mut self, declarations: &Declarations) -> String {
        self.used.extend((!self.flow.references.is_empty()).then_some(Word::References));
        // In the exam's style, `BYREF` holds for each later parameter until a `BYVAL`.
        let mut follows_reference = false;
        let parameters = self.flow.parameters.iter().zip(self.flow.by_reference()).map(
            |(parameter, is_reference)| {
                let mark =
                    match (is_reference, std::mem::replace(&mut follows_reference, is_reference)) {
                        (true, _) => "BYREF ",
                        (false, true) => "BYVAL ",
                        (false, false) => "",
                    };
                let kind = self
                    .name_of(declarations.holds(&parameter.text))
                    .map(|kind| format!(" : {kind}"));
                format!("{mark}{}{}", text::name(&parameter.text), kind.unwrap_or_default())
            },
        );
        let parameters = Vec::from_iter(parameters).join(", ");
        let mut heading = text::name(self.flow.name());
        heading.extend((!parameters.is_empty()).then(|| format!("({parameters})")));
        let result = declarations.result;
        match (self.flow.gives_value(), self.name_of(result)) {
            (true, Some(kind)) => format!("{heading} RETURNS {kind}"),
            (true, None) if result.types != Types::NONE => {
                format!("{heading}  // returns {}", result.types)
            }
            _ => heading,
        }
    }

    /// Declares the variables that no step of the flow does.
    pub(super) fn declare(&mut self, declarations: &Declarations) {
        let (variables, start) = (&self.scope.locals, self.lines.len());
        let folded: HashSet<String> = variables.iter().map(|it| it.text.to_lowercase()).collect();
        if folded.len() < variables.len() {
            self.uses(Word::LetterCase);
        }
        let is_declared = declared_by_steps(self.flow);
        let is_flexible = |(name, holds): (&&str, &Holds)| {
            holds.types.contains(Types::LIST) && !is_declared.contains(name)
        };
        if declarations.variables.iter().any(is_flexible) {
            self.uses(Word::Arrays);
        }
        let own = variables.iter().skip(self.flow.parameters.len());
        for variable in own.filter(|it| it.global.is_none() && !is_declared.contains(it.text)) {
            self.declare_one(variable.text, declarations.holds(variable.text));
        }
        if let Some(holds) = declarations.dropped {
            self.unused = self.fresh_name("unused");
            self.declare_one(&self.unused.clone(), holds);
        }
        if self.flow.function.is_none() && self.lines.len() > start {
            self.line("");
        }
    }

    fn declare_one(&mut self, name: &str, holds: Holds) {
        let name = text::name(name);
        match self.name_of(holds) {
            Some(kind) => self.line(&format!("DECLARE {name} : {kind}")),
            None if holds.types == Types::NONE => {}
            None => self.line(&format!("// {name} may hold {}", holds.types)),
        }
    }

    /// The types, constants and global variables. It is for the writer of the main chart.
    pub(super) fn top(mut self, of_flows: &[Declarations]) -> String {
        for (&block, declaration) in &self.flow.declarations {
            match declaration {
                Declaration::Constants(all) => {
                    self.enter(block);
                    for constant in all {
                        self.used.extend((!is_literal(&constant.value)).then_some(Word::Constants));
                        let value = self.expression(&constant.value);
                        self.line(&format!(
                            "CONSTANT {} ← {value}",
                            text::name(&constant.target.variable.text)
                        ));
                    }
                }
                Declaration::Record(record) => {
                    self.enter(block);
                    self.record(record);
                }
                Declaration::Variables { .. } | Declaration::Globals(_) => {}
            }
        }
        for (block, declaration) in self.flow.leading_declarations() {
            if self.is_at_top(block, declaration) {
                self.typed_variables(block, declaration);
            }
        }
        let declared = self.names.scopes.iter().flat_map(|scope| {
            let is_global =
                |name: &&str| scope.variable(name).is_some_and(|it| it.global.is_some());
            declared_by_steps(scope.flow).into_iter().filter(is_global)
        });
        let is_declared: HashSet<_> = declared.collect();
        let mut holds: HashMap<&str, Holds> = HashMap::new();
        for (scope, own) in self.names.scopes.iter().zip(of_flows) {
            for global in scope.global_variables() {
                holds.entry(global.text).or_default().add(own.holds(global.text));
            }
        }
        for global in self.scope.global_variables().filter(|it| !is_declared.contains(it.text)) {
            self.declare_one(global.text, holds[global.text]);
        }
        self.lines
    }

    fn record(&mut self, record: &Record) {
        self.uses(Word::Records);
        self.line(&format!("TYPE {}", text::name(&record.name.text)));
        self.indented(INDENT, |this| {
            for Field { name, kind } in &record.fields {
                let types = this.inference.field_types(&name.text);
                let inferred = || this.name_of(Holds { types, items: Types::NONE });
                let kind = kind.as_ref().map(written_type).or_else(inferred);
                let kind = kind.map_or(String::new(), |kind| format!(" : {kind}"));
                this.line(&format!("DECLARE {}{kind}", text::name(&name.text)));
            }
        });
        self.line("ENDTYPE");
    }

    /// Whether it is one of the main chart's first steps, and declares a variable that a function uses.
    fn is_at_top(&self, block: BlockId, declaration: &Declaration) -> bool {
        let is_global =
            |name: &&Name| self.scope.variable(&name.text).is_some_and(|it| it.global.is_some());
        self.flow.function.is_none()
            && declaration.names().iter().any(is_global)
            && self.flow.leading_declarations().any(|(own, _)| own == block)
    }

    fn typed_variables(&mut self, block: BlockId, declaration: &Declaration) {
        let Declaration::Variables { targets, kind: Some(kind) } = declaration else { return };
        self.enter(block);
        for Target { variable, indexes, .. } in targets {
            let bounds = Vec::from_iter(indexes.iter().map(|size| self.bounds(size))).join(", ");
            let array = if bounds.is_empty() { bounds } else { format!("ARRAY[{bounds}] OF ") };
            self.used
                .extend((!array.is_empty() && kind.simple().is_some()).then_some(Word::NewArrays));
            let (name, kind) = (text::name(&variable.text), written_type(kind));
            self.line(&format!("DECLARE {name} : {array}{kind}"));
        }
    }

    /// A declaration where it stands, unless it has been written at the top.
    pub(super) fn declaration(&mut self, block: BlockId, declaration: &Declaration) {
        match declaration {
            Declaration::Variables { kind: Some(_), .. } if self.is_at_top(block, declaration) => {}
            Declaration::Variables { kind: Some(_), .. } => {
                self.typed_variables(block, declaration)
            }
            Declaration::Variables { kind: None, .. } => self.enter(block),
            Declaration::Globals(names) => {
                self.enter(block);
                let names = Vec::from_iter(names.iter().map(|name| text::name(&name.text)));
                self.line(&format!("// Global: {}", names.join(", ")));
            }
            Declaration::Constants(_) | Declaration::Record(_) => {}
        }
    }

    /// `0:29` for a size of 30.
    fn bounds(&mut self, size: &Expr) -> String {
        let one = Expr { kind: ExprKind::Int(1), span: size.span };
        match (self.names.chart.header.first_index, size.as_int()) {
            (1, _) => format!("1:{}", self.expression(size)),
            (_, Some(size)) => format!("0:{}", size.saturating_sub(1)),
            _ => {
                format!("0:{}", self.expression(&Expr::binary(size.clone(), Binary::Subtract, one)))
            }
        }
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.ungrouped().kind {
        ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Bool(_) => true,
        ExprKind::Text(words) => text::literals(words).len() <= 1,
        ExprKind::Unary { operator, operand } => operator.kind != Unary::Not && is_literal(operand),
        _ => false,
    }
}

fn written_type(kind: &TypeName) -> String {
    match kind {
        TypeName::Record(name) => text::name(&name.text),
        TypeName::Simple(kind) => type_name(kind.types()).unwrap_or_default().to_owned(),
    }
}

fn declared_by_steps(flow: &Flow) -> HashSet<&str> {
    let is_typed = |it: &&Declaration| matches!(it, Declaration::Variables { kind: Some(_), .. });
    let typed = flow.declarations.values().filter(is_typed);
    typed.flat_map(Declaration::names).map(|name| &*name.text).collect()
}
