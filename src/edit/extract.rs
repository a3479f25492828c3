//! Making a function of some steps. The values that they need become its parameters, and those
//! that later steps need become its result.

use std::collections::{BTreeSet, HashSet};

use super::steps::neighbours;
use super::{LOST, Result, chart, rename};
use crate::analysis::{Accesses, Liveness, Local, Names, Scope};
use crate::chart::{BlockId, BlockKind};
use crate::syntax::edit::{Editor, Path, Site};
use crate::syntax::{Name, joined};

pub fn function(editor: &mut Editor, steps: &[Path], typed: &str) -> Result<Vec<Path>> {
    let (chart, run) = (chart(editor)?, neighbours(editor, steps)?);
    let mut heading = rename::heading(typed, &chart, None)?;
    let sites = Vec::from_iter(editor.sites().into_iter().filter(|site| run.holds(&site.path)));
    if let Some(site) = sites.iter().find(|site| matches!(site.action, "return" | "start" | "end"))
    {
        return Err(format!("`{}` would mean something else in another function", site.action));
    }
    if sites.iter().any(|site| matches!(site.action, "const" | "declare" | "global" | "record")) {
        return Err("declarations must stay where they are, so select the blocks after them".into());
    }
    if sites.iter().any(|site| site.is_draft) {
        return Err(
            "finish these blocks first, so that it is clear which variables they use".into()
        );
    }
    let names = Names::resolve(&chart);
    let scope = names.scopes.get(run.list[0]).ok_or(LOST)?;
    let keys = HashSet::<usize>::from_iter(sites.iter().map(|site| site.key_at));
    let blocks = scope.flow.blocks().filter(|(_, block)| {
        keys.contains(&block.span.start) && !matches!(block.kind, BlockKind::Start | BlockKind::End)
    });
    let blocks = BTreeSet::from_iter(blocks.map(|(id, _)| id));
    keep_types_of_inputs(editor, scope, &blocks, &sites)?;
    let Interface { needed, results, references, globals } = interface(scope, &blocks)?;
    let is_new = |name: &String| heading.parameters.iter().all(|typed| typed.text != *name);
    let more = Vec::from_iter(needed.into_iter().filter(is_new));
    heading.parameters.extend(more.into_iter().map(|text| Name { text, ..Name::default() }));
    heading.references.extend(references);
    let arguments = joined(heading.parameters.iter().map(|name| &name.text), ", ");
    let invocation = format!("{}({arguments})", heading.name.text);
    let opening = if globals.is_empty() {
        String::new()
    } else {
        format!("- global: {}\n", globals.join(", "))
    };

    let (call, ending) = match &results[..] {
        [] => (format!("- call: {invocation}\n"), String::new()),
        [only] => (format!("- set: {only} = {invocation}\n"), format!("- return: {only}\n")),
        several => {
            let mut list = String::from("results");
            while scope.binding(&list).is_some() {
                list.push('_');
            }
            let items = several.iter().zip(chart.header.first_index..);
            let items =
                items.map(|(name, position)| format!("    - {name} = {list}[{position}]\n"));
            let call = format!("- set:\n    - {list} = {invocation}\n{}", String::from_iter(items));
            (call, format!("- return: [{}]\n", several.join(", ")))
        }
    };
    let mut edit = || {
        let body = [&opening, &editor.copy(&run.list, run.positions.clone())?, &ending]
            .map(String::as_str)
            .concat();
        editor.insert(&[&run.list[..], &[run.positions.end]].concat(), &call)?;
        editor.remove(&run.list, run.positions.clone())?;
        let flow = editor.add_function(&heading.signature())?;
        editor.insert(&[flow, 0], &body).map(|()| flow)
    };
    let flow = edit().ok_or(LOST)?;
    // A `todo` becomes a function in order to be designed next.
    let is_todo = matches!(&sites[..], [only] if only.action == "todo");
    Ok(vec![if is_todo { vec![flow, 0] } else { run.first() }])
}

/// An input takes its type from a `declare`, which the new function will not have.
fn keep_types_of_inputs(
    editor: &mut Editor,
    scope: &Scope,
    blocks: &BTreeSet<BlockId>,
    sites: &[Site],
) -> Result<()> {
    for block in blocks.iter().map(|&block| &scope.flow[block]) {
        let BlockKind::Input(input) = &block.kind else { continue };
        let mut kinds = Vec::from_iter(input.typed_targets().map(|(_, kind)| kind));
        kinds.dedup();
        match kinds[..] {
            [kind] if kind == input.kind => {}
            [Some(kind)] => {
                let site = sites.iter().find(|site| site.key_at == block.span.start).ok_or(LOST)?;
                editor
                    .set(&site.path, "as", Some(&kind.to_string()), &[site.action, "prompt"])
                    .ok_or(LOST)?;
            }
            _ => {
                return Err(
                    "an input here has variables of different types; give each a block of its own"
                        .into(),
                );
            }
        }
    }
    Ok(())
}

/// How some blocks share variables with the rest of their flow.
#[derive(Default)]
struct Interface {
    /// Those whose values go in, and those whose values come out.
    needed: Vec<String>,
    results: Vec<String>,
    /// Those of the needed ones that a call may set.
    references: Vec<String>,
    globals: Vec<String>,
}

fn interface(scope: &Scope, blocks: &BTreeSet<BlockId>) -> Result<Interface> {
    let (flow, accesses, liveness) = (scope.flow, Accesses::new(scope), Liveness::of(scope));
    let Some(&entry) = blocks.first() else { return Ok(Default::default()) };
    let exits = blocks.iter().flat_map(|&block| flow.exits(block));
    let after = Vec::from_iter(exits.map(|exit| exit.to).filter(|to| !blocks.contains(to)));
    let used = || blocks.iter().flat_map(|&block| accesses.of(block));
    let mut found = Interface::default();
    for (number, local @ &Local { text: name, .. }) in scope.locals.iter().enumerate() {
        let mut own = used().filter(|access| access.variable == number).peekable();
        if own.peek().is_none() || local.is_constant {
            continue;
        }
        if local.global.is_some() {
            found.globals.push(name.into());
            continue;
        }
        if local.is_shared {
            found.needed.push(name.into());
            found.references.push(name.into());
            continue;
        }
        if liveness.is_live(entry, name) {
            if flow.may_be_unset(entry, name) {
                return Err(format!(
                    "`{name}` may have no value yet; give it one before these blocks"
                ));
            }
            found.needed.push(name.into());
        }
        if own.any(|access| !access.is_read()) && after.iter().any(|&it| liveness.is_live(it, name))
        {
            found.results.push(name.into());
        }
    }
    Ok(found)
}
