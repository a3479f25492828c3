//! Making a function of some steps. The values that they need become its parameters, and those
//! that later steps need become its result.

use std::collections::{BTreeSet, HashSet};

use super::rename::Heading;
use super::steps::neighbours;
use super::{LOST, Result, chart};
use crate::analysis::{Accesses, Liveness, Names, Scope};
use crate::chart::{BlockId, BlockKind, Branch, Flow};
use crate::syntax::edit::{Editor, Path};

pub fn function(editor: &mut Editor, steps: &[Path], typed: &str) -> Result<Vec<Path>> {
    let (chart, run) = (chart(editor)?, neighbours(editor, steps)?);
    let mut heading = Heading::new(typed, &chart, None)?;
    let sites = Vec::from_iter(editor.sites().into_iter().filter(|site| run.holds(&site.path)));
    if let Some(site) = sites.iter().find(|site| matches!(site.action, "return" | "start" | "end"))
    {
        return Err(format!("`{}` would mean something else in another function", site.action));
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
    let (needed, results) = interface(scope, &blocks.map(|(id, _)| id).collect())?;
    let more = Vec::from_iter(needed.into_iter().filter(|it| !heading.parameters.contains(it)));
    heading.parameters.extend(more);

    let (call, ending) = match &results[..] {
        [] => (format!("- call: {heading}\n"), String::new()),
        [only] => (format!("- set: {only} = {heading}\n"), format!("- return: {only}\n")),
        several => {
            let mut list = String::from("results");
            while scope.binding(&list).is_some() {
                list.push('_');
            }
            let items = several.iter().zip(chart.header.first_index..);
            let items =
                items.map(|(name, position)| format!("    - {name} = {list}[{position}]\n"));
            let call = format!("- set:\n    - {list} = {heading}\n{}", String::from_iter(items));
            (call, format!("- return: [{}]\n", several.join(", ")))
        }
    };
    let mut edit = || {
        let body = editor.copy(&run.list, run.positions.clone())? + &ending;
        editor.insert(&[&run.list[..], &[run.positions.end]].concat(), &call)?;
        editor.remove(&run.list, run.positions.clone())?;
        let flow = editor.add_function(&heading.to_string())?;
        editor.insert(&[flow, 0], &body).map(|()| flow)
    };
    let flow = edit().ok_or(LOST)?;
    // A `todo` becomes a function in order to be designed next.
    let is_todo = matches!(&sites[..], [only] if only.action == "todo");
    Ok(vec![if is_todo { vec![flow, 0] } else { run.first() }])
}

/// The variables whose values go into some blocks, and those whose values come out of them.
fn interface(scope: &Scope, blocks: &BTreeSet<BlockId>) -> Result<(Vec<String>, Vec<String>)> {
    let (flow, accesses, liveness) = (scope.flow, Accesses::new(scope), Liveness::of(scope));
    let Some(&entry) = blocks.first() else { return Ok(Default::default()) };
    let exits = blocks.iter().flat_map(|&block| flow.exits(block));
    let after = Vec::from_iter(exits.map(|exit| exit.to).filter(|to| !blocks.contains(to)));
    let used = || blocks.iter().flat_map(|&block| accesses.of(block));
    let (mut needed, mut results) = (Vec::new(), Vec::new());
    for (number, name) in scope.locals.iter().map(|name| &name.text).enumerate() {
        let mut own = used().filter(|access| access.variable == number).peekable();
        if own.peek().is_some() && liveness.is_live(entry, name) {
            if may_be_unset(flow, entry, name) {
                return Err(format!(
                    "`{name}` may have no value yet; give it one before these blocks"
                ));
            }
            needed.push(name.clone());
        }
        if own.any(|access| !access.is_read()) && after.iter().any(|&it| liveness.is_live(it, name))
        {
            results.push(name.clone());
        }
    }
    Ok((needed, results))
}

/// Whether some path reaches a block without setting a variable, which could then not be passed.
fn may_be_unset(flow: &Flow, target: BlockId, variable: &str) -> bool {
    let is_parameter = flow.parameters.iter().any(|name| name.text == variable);
    let mut waiting = Vec::from_iter((!is_parameter).then(|| flow.start()));
    let mut reached = HashSet::new();
    while let Some(block) = waiting.pop() {
        let sets_it = flow[block].assigned().iter().any(|name| name.text == variable);
        let exits = flow.exits(block).into_iter();
        let open = exits.filter(|exit| !sets_it || exit.arrow.branch == Branch::Done);
        waiting.extend(open.map(|exit| exit.to).filter(|&to| reached.insert(to)));
    }
    reached.contains(&target)
}
