//! Records, constants and global variables, which stand above the functions; and `declare`.

use super::names::Usage;
use super::runtime;
use super::spelling::Term;
use super::writer::Writer;
use crate::base::Diagnostic;
use crate::chart::BlockId;
use crate::lang::{Precedence, Types};
use crate::syntax::{Declaration, Expr, Field, InputKind, Record, TypeName};

impl<'a> Writer<'a> {
    /// Each dataclass, and then the constants. It is for the writer of the main chart.
    pub fn top(mut self, prints_records: bool) -> Result<(Vec<String>, Usage), Diagnostic> {
        let (flow, mut parts) = (self.flow, Vec::new());
        for (&block, declaration) in &flow.declarations {
            if let Declaration::Record(record) = declaration {
                self.begin(block);
                self.dataclass(record, parts.len(), prints_records);
                parts.push(self.take_lines());
            }
        }
        let of_records = std::mem::take(&mut self.usage.globals);
        for (&block, declaration) in &flow.declarations {
            let Declaration::Constants(all) = declaration else { continue };
            self.begin(block);
            for constant in all {
                let (value, name) =
                    (self.expression(&constant.value), self.place(&constant.target));
                self.line(format!("{name} = {value}"));
            }
        }
        self.usage.runs_helper_at_once = self.usage.globals.iter().any(|it| runtime::is_helper(it));
        self.usage.globals.extend(of_records);
        for global in self.globals_passed_by_reference() {
            self.line(format!("{} = None", self.program.module.globals[global]));
        }
        parts.extend(Some(self.take_lines()).filter(|lines| !lines.is_empty()));
        self.finish(parts)
    }

    pub fn is_at_top(&self, block: BlockId) -> bool {
        matches!(
            self.flow.declarations.get(&block),
            Some(Declaration::Constants(_) | Declaration::Record(_))
        )
    }

    fn dataclass(&mut self, record: &Record, position: usize, is_printed: bool) {
        let decorator = self.global("dataclass");
        self.line(format!("@{decorator}"));
        self.suite(format!("class {}", self.program.module.records[position]), |this| {
            for field in &record.fields {
                let annotation = this.annotation(field);
                this.line(format!("{}: {annotation}", this.field(&field.name.text)));
            }
            if is_printed {
                this.way_to_print(record);
            }
        });
    }

    fn annotation(&mut self, Field { name, kind }: &Field) -> &'static str {
        let inferred = || self.analysis.inference.field_types(&name.text);
        self.global(match kind.as_ref().map_or_else(inferred, TypeName::types) {
            Types::INT => "int",
            Types::REAL | Types::NUMBER => "float",
            Types::TEXT => "str",
            Types::BOOL => "bool",
            Types::LIST => "list",
            _ => "Any",
        })
    }

    fn way_to_print(&mut self, record: &Record) {
        let show = self.global("field_text");
        let fields = record.fields.iter().map(|Field { name, .. }| {
            format!("{}={{{show}(self.{})}}", name.text, self.field(&name.text))
        });
        let fields = Vec::from_iter(fields).join(", ");
        self.empty_line();
        self.suite("def __str__(self)", |this| {
            this.line(format!("return f\"{}({fields})\"", record.name.text))
        });
    }

    pub fn field<'f>(&self, name: &'f str) -> &'f str
    where
        'a: 'f,
    {
        self.program.module.fields.get(name).map_or(name, String::as_str)
    }

    /// Python needs one only for the variables that a function assigns.
    pub fn global_statement(&mut self, found: &Usage) {
        let assigned = self.scope.global_variables().filter(|it| found.assigned.contains(it.text));
        let names = Vec::from_iter(assigned.map(|it| self.variables.name(it.text)));
        if !names.is_empty() {
            self.line(format!("global {}", names.join(", ")));
        }
    }

    /// Whether it is a constant, or a part of one.
    pub fn is_constant(&self, expr: &Expr) -> bool {
        expr.root_variable()
            .and_then(|name| self.scope.variable(name))
            .is_some_and(|it| it.is_constant)
    }

    /// A copy of a constant's list or record, if the chart might otherwise change that.
    pub fn unshared(&mut self, value: Term, expr: &Expr) -> Term {
        let is_at_risk =
            self.is_constant(expr) && self.analysis.ever_changes(&self.alias_classes(expr));
        if is_at_risk { self.call("deep_copy", [value]) } else { value }
    }

    /// What `declare` gives an array or a record.
    pub fn blank(&mut self, sizes: &[Expr], kind: Option<&TypeName>) -> Term {
        let all = Vec::from_iter(sizes);
        let build = |this: &mut Self| this.array(sizes, kind);
        // Python would evaluate an inner size again for each row.
        if all.iter().all(|size| self.is_pure(size)) {
            build(self)
        } else {
            self.with_spilled(&all, build)
        }
    }

    fn array(&mut self, sizes: &[Expr], kind: Option<&TypeName>) -> Term {
        let Some((size, inner)) = sizes.split_first() else { return self.first_value(kind) };
        let (count, item) = (self.expression(size), self.array(inner, kind));
        if inner.is_empty() && kind.and_then(TypeName::simple).is_some() {
            return Term::new(
                format!("[{item}] * {}", count.at(Precedence::Sign)),
                Precedence::Product,
            );
        }
        // Python forbids `:=` in the iterable of a comprehension.
        if count.text.contains(":=") || item.text.contains(":=") {
            return self.call("copies", [count, item]);
        }
        let (unused, passes) = (self.variables.spare("_"), self.call("range", [count]));
        Term::atom(format!("[{item} for {unused} in {passes}]"))
    }

    fn first_value(&self, kind: Option<&TypeName>) -> Term {
        match kind {
            Some(TypeName::Simple(InputKind::Int)) => Term::int(0),
            Some(TypeName::Simple(InputKind::Real)) => Term::atom("0.0"),
            Some(TypeName::Simple(InputKind::Text)) => Term::string(""),
            Some(TypeName::Simple(InputKind::Bool)) => Term::atom("False"),
            Some(TypeName::Record(name)) => match self.analysis.names.record(&name.text) {
                Some((position, record)) => Term::call(
                    &self.program.module.records[position],
                    record.fields.iter().map(|_| self.first_value(None)),
                ),
                None => self.first_value(None),
            },
            None => Term::atom("None"),
        }
    }
}
