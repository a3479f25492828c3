//! A step as the fields of its kind: reading them, setting them, and the mistake in them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::palette::Field;
use super::{Kind, LOST, Result, fixes, load, open};
use crate::base::{Code, Diagnostic, Severity, Source, Span};
use crate::check;
use crate::syntax::edit::Editor;

/// What is in each field, by its key.
pub(crate) type Values = BTreeMap<String, String>;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Form {
    pub values: Values,
    pub is_draft: bool,
    pub mistake: Option<Mistake>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mistake {
    /// The key of the field that it is in.
    pub key: &'static str,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    /// What the field could hold instead.
    pub fix: Option<String>,
}

/// What is said about a field.
pub struct Finding {
    pub field: &'static Field,
    pub diagnostic: Diagnostic,
    /// The code that it points at.
    pub culprit: String,
    /// Whether it keeps the step a draft.
    pub is_unreadable: bool,
}

pub(crate) fn form(text: &str, step: &[usize], kind: &str) -> Result<Form> {
    let (editor, kind) = (open(text)?, Kind::named(kind)?);
    let values = read(&editor, step, kind);
    let mistake = examine(&editor, step, kind, &values).map(|found| {
        let with = |fix: &str| {
            let mut values = values.clone();
            values.insert(found.field.key.into(), fix.into());
            examine(&editor, step, kind, &values)
        };
        let fix = fixes::find(&values[found.field.key], &found, with);
        let Finding { field: Field { key, .. }, diagnostic, .. } = found;
        // A hint is worded for YAML, and the field holds only what follows the key.
        let hint = diagnostic.hint.map(|hint| hint.replace(&format!("`{key}: "), "`"));
        Mistake { key, severity: diagnostic.severity, message: diagnostic.message, hint, fix }
    });
    Ok(Form { values, is_draft: editor.is_draft(step), mistake })
}

pub fn read(editor: &Editor, step: &[usize], kind: &Kind) -> Values {
    let value = |field: &Field| editor.get(step, field.key, field.format).unwrap_or_default();
    kind.fields.iter().map(|field| (field.key.into(), value(field))).collect()
}

/// Sets fields. The step is a draft for as long as the chart would not load with it finished.
pub fn change(editor: &mut Editor, step: &[usize], kind: &Kind, changes: &Values) -> Result<()> {
    let mut values = read(editor, step, kind);
    values.extend(changes.clone());
    let is_unfinished = is_empty(kind, &values) || unreadable(kind, &values).is_some();
    let finished = (!is_unfinished).then(|| written(editor, step, kind, &values, false)).flatten();
    *editor = match finished {
        Some(finished) if kind.action.is_empty() || load(&finished).is_ok() => finished,
        _ => written(editor, step, kind, &values, true).ok_or(LOST)?,
    };
    Ok(())
}

fn is_empty(kind: &Kind, values: &Values) -> bool {
    kind.code().is_some_and(|field| values[field.key].trim().is_empty())
}

/// The editor with these values in the step. Only those that differ are written.
fn written(
    editor: &Editor,
    step: &[usize],
    kind: &Kind,
    values: &Values,
    is_draft: bool,
) -> Option<Editor> {
    let (old, was_draft) = (read(editor, step, kind), editor.is_draft(step));
    let (mut editor, mut earlier) = (editor.clone(), Vec::new());
    earlier.extend(Some(kind.action).filter(|action| !action.is_empty()));
    for field in kind.fields {
        let yaml = field.format.yaml(&values[field.key], is_draft).ok()?;
        let old_yaml = field.format.yaml(&old[field.key], was_draft).ok();
        if values[field.key] != old[field.key] || old_yaml.as_ref() != Some(&yaml) {
            let is_needed = [kind.action, "when"].contains(&field.key)
                || kind.code().is_some_and(|it| it.key == field.key);
            let yaml = Some(yaml.as_str()).filter(|_| is_needed || !values[field.key].is_empty());
            editor.set(step, field.key, yaml, &earlier)?;
        }
        earlier.push(field.key);
    }
    if is_draft != was_draft {
        editor.set(step, "draft", is_draft.then_some("true"), &earlier)?;
    }
    Some(editor)
}

/// The first field that cannot even be written as YAML.
fn unreadable(kind: &Kind, values: &Values) -> Option<Finding> {
    kind.fields.iter().find_map(|field| {
        let diagnostic = field.format.yaml(&values[field.key], false).err()?;
        let culprit = quoted(&values[field.key], diagnostic.span);
        Some(Finding { field, diagnostic, culprit, is_unreadable: true })
    })
}

/// The worst that is wrong with the step when it has these values. An empty one is not wrong yet.
fn examine(editor: &Editor, step: &[usize], kind: &Kind, values: &Values) -> Option<Finding> {
    if is_empty(kind, values) {
        return None;
    }
    if let Some(found) = unreadable(kind, values) {
        return Some(found);
    }
    let finished = written(editor, step, kind, values, false)?;
    let (mut all, is_unreadable) =
        load(&finished).map_or_else(|error| (vec![*error], true), |it| (check::all(&it), false));
    // These two are true of most blocks until the next one is added.
    all.retain(|it| !matches!(it.code, Code::Todo | Code::UnusedValue));
    all.sort_by_key(|it| !it.is_error());
    all.into_iter().find_map(|diagnostic| {
        let key = finished.key_at(step, diagnostic.span.start);
        let field = kind.fields.iter().find(|field| Some(field.key) == key);
        let field = field.or(kind.fields.first().filter(|_| is_unreadable))?;
        let culprit = quoted(finished.text(), diagnostic.span);
        Some(Finding { field, diagnostic, culprit, is_unreadable })
    })
}

fn quoted(text: &str, span: Span) -> String {
    text[Source::new("", text).range(span)].into()
}
