//! Commands on whole steps.

use std::ops::Range;

use super::{Kind, LOST, Result, open};
use crate::syntax::edit::{Editor, Path, Site};

pub fn insert(editor: &mut Editor, gap: &[usize], kind: &Kind) -> Result<Vec<Path>> {
    let step = kind.template(" []");
    if !kind.is_clause() {
        editor.insert(gap, &step).ok_or(LOST)?;
        return Ok(vec![gap.into()]);
    }
    // The new clause takes the number that the `else` arm had.
    let [choice @ .., arm, _] = gap else { return Err(LOST.into()) };
    editor.add_clause(choice, &step).ok_or(LOST)?;
    Ok(vec![[choice, &[*arm]].concat()])
}

pub fn replace(editor: &mut Editor, step: &[usize], kind: &Kind) -> Result<Vec<Path>> {
    if kind.is_clause() || is_clause(step) {
        return Err(LOST.into());
    }
    let made = insert(editor, step, kind)?;
    delete(editor, &[shifted(step, step, 1)]).map(|()| made)
}

pub fn delete(editor: &mut Editor, steps: &[Path]) -> Result<()> {
    // The last goes first, so that the paths of the others still hold.
    let (clauses, steps): (Vec<_>, Vec<_>) =
        outermost(steps.to_vec()).into_iter().partition(|path| is_clause(path));
    let mut doomed = Vec::from_iter(runs(&steps).into_iter().map(|run| (run.first(), Some(run))));
    doomed.extend(clauses.into_iter().map(|clause| (clause, None)));
    doomed.sort_by(|(one, _), (other, _)| other.cmp(one));
    let remove = |(path, run): (Path, Option<Run>)| match run {
        Some(Run { list, positions }) => editor.remove(&list, positions),
        None => editor.remove_clause(&path),
    };
    Ok(doomed.into_iter().try_for_each(remove).ok_or(LOST)?)
}

/// Steps as YAML for the clipboard, with their comments.
pub fn copy(text: &str, steps: &[Path]) -> Result<String> {
    copied(&open(text)?, &whole(steps))
}

fn copied(editor: &Editor, steps: &[Path]) -> Result<String> {
    let parts = runs(steps).into_iter().map(|run| editor.copy(&run.list, run.positions));
    Ok(Option::from_iter(parts).ok_or(LOST)?)
}

pub fn paste(editor: &mut Editor, gap: &[usize], yaml: &str) -> Result<Vec<Path>> {
    const NOT_STEPS: &str = "the clipboard does not hold steps; copy some blocks first";
    let yaml = yaml.replace("\r\n", "\n");
    let indented = String::from_iter(yaml.lines().map(|line| format!("  {line}\n")));
    let pasted = Editor::new(&format!("steps:\n{indented}")).ok_or(NOT_STEPS)?;
    let is_step = |site: &Site| !site.action.is_empty() || site.keys.contains(&"label");
    let count =
        pasted.count(&[0]).filter(|_| pasted.sites().iter().any(is_step)).ok_or(NOT_STEPS)?;
    let steps = pasted.copy(&[0], 0..count).ok_or(NOT_STEPS)?;
    editor.insert(gap, &steps).ok_or(LOST)?;
    Ok(row(gap, count))
}

pub fn move_to(editor: &mut Editor, steps: &[Path], gap: &[usize]) -> Result<Vec<Path>> {
    let steps = whole(steps);
    if steps.iter().any(|step| gap.starts_with(step) && gap.len() > step.len()) {
        return Err("a block cannot be moved inside itself".into());
    }
    if let ([run], Some((position, list))) = (&runs(&steps)[..], gap.split_last())
        && run.list == list
        && (run.positions.start..=run.positions.end).contains(position)
    {
        return Ok(steps);
    }
    editor.insert(gap, &copied(editor, &steps)?).ok_or(LOST)?;
    let count = steps.len() as isize;
    let old = Vec::from_iter(steps.iter().map(|step| shifted(step, gap, count)));
    delete(editor, &old)?;
    let new = old.iter().rev().fold(gap.to_vec(), |new, gone| shifted(&new, gone, -1));
    Ok(row(&new, steps.len()))
}

pub fn wrap(editor: &mut Editor, steps: &[Path], kind: &Kind) -> Result<Vec<Path>> {
    kind.body.ok_or(format!("{} has no steps inside it", kind.name))?;
    let run = neighbours(editor, steps)?;
    editor.wrap(&run.list, run.positions.clone(), &kind.template("\n{}")).ok_or(LOST)?;
    Ok(vec![run.first()])
}

/// Steps that follow one another in one list.
#[derive(Debug, Clone)]
pub struct Run {
    pub list: Path,
    pub positions: Range<usize>,
}

impl Run {
    pub fn first(&self) -> Path {
        [&self.list[..], &[self.positions.start]].concat()
    }

    /// Whether a path is of one of its steps, or of anything inside one.
    pub fn holds(&self, path: &[usize]) -> bool {
        let rest = path.strip_prefix(&self.list[..]);
        rest.and_then(<[_]>::first).is_some_and(|position| self.positions.contains(position))
    }
}

/// The steps as one run. Lone labels among them have no block to select, and so are taken in.
pub fn neighbours(editor: &Editor, steps: &[Path]) -> Result<Run> {
    const APART: &str = "select blocks that follow one another on the same arrow";
    let steps = whole(steps);
    let runs = runs(&steps);
    let (first, last) = runs.first().zip(runs.last()).ok_or(APART)?;
    let run =
        Run { list: first.list.clone(), positions: first.positions.start..last.positions.end };
    let mut within = editor.sites().into_iter().filter(|site| run.holds(&site.path));
    let is_whole = runs.iter().all(|each| each.list == run.list)
        && within.all(|site| {
            site.action.is_empty() || steps.iter().any(|step| site.path.starts_with(step))
        });
    if is_whole { Ok(run) } else { Err(APART.into()) }
}

fn is_clause(path: &[usize]) -> bool {
    path.len() % 2 == 1
}

/// In order, and without those that are inside others.
fn outermost(mut paths: Vec<Path>) -> Vec<Path> {
    paths.retain(|path| path.len() > 1);
    paths.sort();
    paths.dedup_by(|next, kept| next.starts_with(kept));
    paths
}

/// An `elif` cannot stand alone, so it stands for its whole `if`.
fn whole(paths: &[Path]) -> Vec<Path> {
    outermost(paths.iter().map(|path| path[..path.len() / 2 * 2].to_vec()).collect())
}

fn runs(steps: &[Path]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (&position, list) in steps.iter().filter_map(|step| step.split_last()) {
        match runs.last_mut() {
            Some(run) if run.list == list && run.positions.end == position => {
                run.positions.end += 1
            }
            _ => runs
                .push(Run { list: list.into(), positions: position..position.saturating_add(1) }),
        }
    }
    runs
}

/// The paths of so many steps from a gap on.
fn row(gap: &[usize], count: usize) -> Vec<Path> {
    (0..count as isize).map(|further| shifted(gap, gap, further)).collect()
}

/// A path, once the steps from a gap on have moved along their list.
fn shifted(path: &[usize], gap: &[usize], by: isize) -> Path {
    let mut path = path.to_vec();
    if let Some((position, list)) = gap.split_last()
        && path.starts_with(list)
        && let Some(own) = path.get_mut(list.len()).filter(|own| **own >= *position)
    {
        *own = own.saturating_add_signed(by);
    }
    path
}
