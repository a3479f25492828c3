//! A chart as a Python program that prints the same, and reads as if written by hand.
//!
//! Each construct becomes the plainest Python that means the same for its inferred types and
//! effects. A [`runtime`] helper is used only where there is none. Every flow is written twice: the
//! first pass finds the names that it needs, so that only real clashes are renamed.

mod blocks;
mod builtins;
mod comparisons;
mod expressions;
mod input;
mod loops;
mod names;
mod runtime;
mod spelling;
mod statements;
mod texts;
mod writer;

use self::names::Variables;
use self::runtime::Runtime;
use self::spelling::INDENT;
use self::writer::Writer;
use crate::analysis::structure::structure;
use crate::analysis::{CallGraph, EffectAnalysis, Names, undefined};
use crate::base::{Diagnostic, Limits};
use crate::chart::Chart;

/// Calls that Python makes beyond the chart's own: of helpers, and to print nested lists.
const SPARE_CALLS: usize = 1000;

/// One file for Python 3.9 or later. A chart is refused if it uses a name that does not exist, or
/// nests deeper than Python allows.
pub fn python(chart: &Chart) -> Result<String, Diagnostic> {
    let resolved = Names::resolve(chart);
    if let Some(unknown) = undefined::find(&resolved).into_iter().next() {
        return Err(unknown);
    }
    let calls = CallGraph::of(&resolved);
    let analysis = EffectAnalysis::of(&resolved, &calls);
    let flows: Vec<_> =
        resolved.scopes.iter().map(|scope| (scope, structure(scope.flow))).collect();

    let unnamed = vec![String::new(); flows.len()];
    let mut usages = Vec::new();
    for (scope, statements) in &flows {
        let draft = Writer::new(&analysis, scope, &unnamed, Variables::default());
        usages.push(draft.function("", statements, [])?.1);
    }
    let globals = usages.iter().flat_map(|usage| usage.globals.iter().copied());
    let runtime = Runtime::providing(globals.chain(calls.has_recursion().then_some("sys")));
    let functions = names::functions(chart, &runtime);

    let mut parts = Vec::from_iter(heading(chart, &runtime));
    for (((scope, statements), usage), name) in flows.iter().zip(&usages).zip(&functions) {
        let variables = Variables::of(scope.flow, usage, &functions, &runtime);
        let writer = Writer::new(&analysis, scope, &functions, variables);
        parts.push(writer.function(name, statements, &usage.read_early)?.0);
    }
    parts.extend(runtime.helpers().map(str::to_owned));
    parts.push(start(&functions[0], calls.has_recursion()));
    Ok(parts.join("\n\n\n"))
}

/// The docstring and the imports.
fn heading(chart: &Chart, runtime: &Runtime) -> Option<String> {
    let words = [&chart.header.title, &chart.header.about].into_iter().flatten();
    let words: Vec<_> = words.map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    let docstring = (!words.is_empty()).then(|| spelling::docstring(&words));
    let imports = Some(runtime.imports().join("\n")).filter(|imports| !imports.is_empty());
    docstring.into_iter().chain(imports).reduce(|above, below| format!("{above}\n\n{below}"))
}

fn start(main: &str, is_recursive: bool) -> String {
    let mut lines = String::from("if __name__ == \"__main__\":\n");
    if is_recursive {
        let limit = Limits::PLAYING.calls + SPARE_CALLS;
        lines += &format!("{INDENT}sys.setrecursionlimit({limit})\n");
    }
    lines + &format!("{INDENT}{main}()\n")
}
