//! A chart as a Python program that prints the same, and reads as if written by hand.
//!
//! Each construct becomes the plainest Python that means the same for its inferred types and
//! effects. A [`runtime`] helper is used only where there is none. Every flow is written twice: the
//! first pass finds the names that it needs, so that only real clashes are renamed.

mod blocks;
mod builtins;
mod comparisons;
mod declarations;
mod expressions;
mod files;
mod input;
mod loops;
mod names;
mod references;
mod runtime;
mod spelling;
mod statements;
mod texts;
mod writer;

use self::names::{Module, Usage, Variables};
use self::references::Signature;
use self::runtime::Runtime;
use self::spelling::INDENT;
use self::writer::{Program, Writer};
use super::handles::Handles;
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
    let flows = Vec::from_iter(chart.flows.iter().map(structure));
    let (handles, signatures) = (Handles::of(&resolved, &flows), Signature::all(&resolved));
    let mut program = Program {
        analysis: &analysis,
        handles,
        signatures,
        module: Module::of(&resolved, |_| false),
    };
    let scopes = &resolved.scopes;

    let mut usages = Vec::new();
    for (flow, statements) in flows.iter().enumerate() {
        let draft = Writer::new(&program, flow, Variables::default());
        usages.push(draft.function(statements, &Usage::default())?.1);
    }
    let prints_records = usages.iter().any(|usage| usage.prints_records);
    let (_, mut of_top) = Writer::new(&program, 0, Variables::default()).top(prints_records)?;
    of_top.calls.extend(0..flows.len());
    let globals = usages.iter().chain([&of_top]).flat_map(|usage| usage.globals.iter().copied());
    let closing = globals.clone().any(|name| name == "open_file").then_some("close_files");
    let runtime =
        Runtime::providing(globals.chain(calls.has_recursion().then_some("sys")).chain(closing));
    program.module = Module::of(&resolved, |name| runtime.uses(name));
    let writer = |flow: usize, usage| {
        Writer::new(&program, flow, Variables::of(&scopes[flow], usage, &program.module, &runtime))
    };

    let mut own = writer(0, &of_top).top(prints_records)?.0;
    for (flow, (statements, usage)) in flows.iter().zip(&usages).enumerate() {
        own.push(writer(flow, usage).function(statements, usage)?.0);
    }
    // Helpers come last, unless a constant needs one before that.
    let mut sections = [own, runtime.helpers().map(str::to_owned).collect()];
    if of_top.runs_helper_at_once {
        sections.reverse();
    }
    let start = start(&program.module.flows[0], calls.has_recursion(), &runtime);
    let parts = Vec::from_iter(sections.into_iter().flatten().chain([start]));
    // Python's style has two empty lines before a definition, and one before anything else.
    let is_definition = parts[0].starts_with("def ") || parts[0].contains("@dataclass\n");
    let gap = if is_definition { "\n\n\n" } else { "\n\n" };
    Ok(heading(chart, &runtime).map_or(String::new(), |it| it + gap) + &parts.join("\n\n\n"))
}

/// The docstring and the imports.
fn heading(chart: &Chart, runtime: &Runtime) -> Option<String> {
    let words = [&chart.header.title, &chart.header.about].into_iter().flatten();
    let words: Vec<_> = words.map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    let docstring = (!words.is_empty()).then(|| spelling::docstring(&words));
    let imports = Some(runtime.imports().join("\n")).filter(|imports| !imports.is_empty());
    docstring.into_iter().chain(imports).reduce(|above, below| format!("{above}\n\n{below}"))
}

fn start(main: &str, is_recursive: bool, runtime: &Runtime) -> String {
    let limit = format!("sys.setrecursionlimit({})", Limits::PLAYING.calls + SPARE_CALLS);
    let (main, draws) = (format!("{main}()"), runtime.uses("turtle"));
    let lines = [
        (is_recursive, limit.as_str()),
        (draws, "turtle.mode(\"logo\")  # The turtle starts heading up."),
        (draws, "turtle.speed(\"fastest\")"),
        (true, &main),
        (runtime.uses("open_file"), "close_files()"),
        (draws, "turtle.done()"),
    ];
    let wanted = lines.iter().filter(|(is_wanted, _)| *is_wanted);
    let lines = String::from_iter(wanted.map(|(_, line)| format!("{INDENT}{line}\n")));
    format!("if __name__ == \"__main__\":\n{lines}")
}
