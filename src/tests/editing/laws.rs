//! Random commands on random charts, against the same commands on a tree of steps.

use std::collections::BTreeMap;

use super::edited;
use crate::base::{Limits, Source};
use crate::edit::{self, Command, KINDS, Offered, kind_of};
use crate::machine::{Chance, Machine, Program, Script};
use crate::syntax::edit::{Editor, Path, Site};
use crate::syntax::{self, Action, Document, StepNode};
use crate::tests::common::random::Dice;
use crate::tests::common::{chart, language_charts, sample};

fn document(text: &str) -> Option<Document> {
    syntax::parse(&Source::new("", text), &Limits::default()).value
}

fn meaning(text: &str) -> Option<String> {
    document(text).as_ref().map(syntax::write)
}

/// A chart with numbered comments above and beside its lines, wherever they change nothing.
fn commented(text: &str, dice: &mut Dice) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    for number in 0..8 {
        let (mut tried, at) = (lines.clone(), dice.below(lines.len()));
        let (line, code) = (&lines[at], lines[at].trim_start());
        match code.starts_with("- ") && dice.one_in(2) {
            true => {
                tried[at] = format!("{}# above {number}.\n{line}", &line[..line.len() - code.len()])
            }
            false => tried[at] += &format!(" # beside {number}."),
        }
        if meaning(&tried.join("\n")) == meaning(text) {
            lines = tried;
        }
    }
    lines.join("\n") + ["\n", ""][dice.below(2)]
}

/// Random charts, and the charts of the language's tests, which use every way to write a step.
pub(super) fn charts() -> impl Iterator<Item = (String, Dice)> {
    let mut written = language_charts();
    written.sort();
    let all = (0..24).map(|seed| sample(seed).yaml).chain(written.into_iter().map(|it| it.1));
    let all = all.chain([super::examples::ODD.into(), super::examples::JSON.into()]);
    all.zip(0..).map(|(text, seed)| (commented(&text, &mut Dice::new(seed)), Dice::new(seed)))
}

fn list<'a>(document: &'a mut Document, path: &[usize]) -> &'a mut Vec<StepNode> {
    let mut steps = match path[0] {
        0 => &mut document.steps,
        flow => &mut document.functions[flow - 1].steps,
    };
    for pair in path[1..].chunks(2) {
        steps = match &mut steps[pair[0]].action {
            Action::If { arms, otherwise } | Action::Case { arms, otherwise, .. } => {
                arms.get_mut(pair[1]).map_or(otherwise, |it| &mut it.then)
            }
            Action::While { body, .. } | Action::Repeat { body, .. } => body,
            Action::Count { body, .. } | Action::Each { body, .. } => body,
            other => panic!("{other:?} has no steps inside it"),
        };
    }
    steps
}

fn insert(document: &mut Document, gap: &[usize], step: StepNode) {
    let (&position, of) = gap.split_last().unwrap();
    list(document, of).insert(position, step);
}

fn step_at<'a>(document: &'a mut Document, path: &[usize]) -> &'a mut StepNode {
    let (&position, of) = path.split_last().unwrap();
    &mut list(document, of)[position]
}

fn step_of(yaml: &str) -> StepNode {
    document(&format!("steps:\n{yaml}")).unwrap().steps.remove(0)
}

/// Takes out the step that [`GONE`] stands for, wherever it has got to.
fn sweep(steps: &mut Vec<StepNode>) {
    steps.retain(|step| step.action != Action::Todo(GONE.into()));
    for step in steps {
        match &mut step.action {
            Action::If { arms, otherwise } | Action::Case { arms, otherwise, .. } => {
                arms.iter_mut().map(|it| &mut it.then).chain([otherwise]).for_each(sweep)
            }
            Action::While { body, .. } | Action::Repeat { body, .. } => sweep(body),
            Action::Count { body, .. } | Action::Each { body, .. } => sweep(body),
            _ => {}
        }
    }
}

const GONE: &str = "gone";

/// A command, and the document that it must give.
fn random_command(text: &str, dice: &mut Dice) -> Option<(Command, Document)> {
    let (editor, mut model) = (Editor::new(text).unwrap(), document(text).unwrap());
    let sites = editor.sites();
    let site = |dice: &mut Dice| sites.get(dice.below(sites.len().max(1))).cloned();
    let (Site { path, action, .. }, mut gap) = (site(dice)?, site(dice)?.path);
    match (gap.len() % 2, editor.count(&[&gap[..], &[0]].concat())) {
        (1, _) => gap.push(0),
        (_, Some(_)) if dice.one_in(2) => {
            let arms =
                (0..).take_while(|&arm| editor.count(&[&gap[..], &[arm]].concat()).is_some());
            gap.extend([dice.below(arms.count()), 0]);
        }
        _ => *gap.last_mut()? += dice.below(2),
    }
    // The label of an `else` is a step of the tree and not of the text.
    let is_alike = |model: &mut Document, path: &Path| {
        (1..path.len())
            .step_by(2)
            .all(|end| Some(list(model, &path[..end]).len()) == editor.count(&path[..end]))
    };
    if !is_alike(&mut model, &path) || !is_alike(&mut model, &gap) {
        return None;
    }
    if matches!(action, "elif" | "when") {
        let (&arm, of) = path.split_last()?;
        let (Action::If { arms, .. } | Action::Case { arms, .. }) =
            &mut step_at(&mut model, of).action
        else {
            unreachable!()
        };
        arms.remove(arm);
        return Some((Command::Delete { steps: vec![path] }, model));
    }
    let (steps, old) = (vec![path.clone()], step_at(&mut model, &path).clone());
    let gone = step_of(&format!("- todo: {GONE}"));
    let command = match (dice.below(7), action) {
        (0, _) => {
            let kinds = Vec::from_iter(KINDS.iter().filter(|it| it.offered == Offered::Anywhere));
            let kind = dice.pick(&kinds);
            insert(&mut model, &gap, step_of(&kind.template(" []")));
            Command::Insert { gap, kind: kind.name.into() }
        }
        (1, _) => {
            *step_at(&mut model, &path) = gone;
            Command::Delete { steps }
        }
        (2, _) if !gap.starts_with(&path) => {
            *step_at(&mut model, &path) = gone;
            insert(&mut model, &gap, old);
            Command::Move { steps, gap }
        }
        (3, _) => {
            insert(&mut model, &gap, old);
            Command::Paste { gap, yaml: edit::copy(text, &steps).unwrap() }
        }
        (4, _) => {
            let kind = dice.pick(&Vec::from_iter(KINDS.iter().filter(|it| it.body.is_some())));
            *step_at(&mut model, &path) = step_of(&kind.template(" []"));
            insert(&mut model, &[&path[..], &[0, 0]].concat(), old);
            Command::Wrap { steps, kind: kind.name.into() }
        }
        (5, "if") => {
            let Action::If { mut arms, .. } =
                step_of("- if: x\n- elif:\n  draft: true\n  then: []").action
            else {
                unreachable!()
            };
            let Action::If { arms: own, .. } = &mut step_at(&mut model, &path).action else {
                unreachable!()
            };
            own.extend(arms.pop());
            Command::Insert {
                gap: [&path[..], &[own.len() - 1, 0]].concat(),
                kind: "Else if".into(),
            }
        }
        (_, "output" | "set") if old.caption.draft.is_none() => {
            let (typed, mut new) = match action {
                "set" => ("a = \"x: #1\"; b = 2", step_of("- set: ['a = \"x: #1\"', b = 2]")),
                _ => ("\"Is {a}:\", f(a, b)", step_of("- output: ['Is {a}:', '{f(a, b)}']")),
            };
            if let (Action::Output(new), Action::Output(old)) = (&mut new.action, &old.action) {
                new.newline = old.newline;
            }
            let step = step_at(&mut model, &path);
            (step.action, step.caption.note) = (new.action, Some("so: #2".into()));
            let values =
                BTreeMap::from([(action.into(), typed.into()), ("note".into(), "so: #2".into())]);
            let kind = if action == "set" { "Set" } else { "Output" };
            Command::Change { step: path, kind: kind.into(), values }
        }
        _ => return None,
    };
    sweep(&mut model.steps);
    model.functions.iter_mut().for_each(|function| sweep(&mut function.steps));
    Some((command, model))
}

/// Each comment above a line, with the start of that line.
fn comments_above(text: &str) -> Vec<(&str, &str)> {
    let lines = Vec::from_iter(text.lines().map(str::trim_start));
    let pairs = lines.iter().enumerate().filter(|(_, line)| line.starts_with("# above"));
    let code = |at: usize| lines[at..].iter().find(|line| !line.starts_with('#')).unwrap_or(&"");
    pairs.map(|(at, &comment)| (comment, *code(at))).collect()
}

/// The lines of one text that the other lacks, without their indentation.
fn lost<'a>(old: &'a str, new: &str) -> Vec<&'a str> {
    let mut kept = Vec::from_iter(new.lines().map(str::trim_start));
    let is_lost = |line: &&str| {
        kept.iter().position(|it| it == line).map(|at| kept.swap_remove(at)).is_none()
    };
    old.lines().map(str::trim_start).filter(is_lost).collect()
}

#[test]
fn a_command_means_what_it_says_and_keeps_the_comments() {
    let (mut done, mut refused) = (0, 0);
    for (mut text, mut dice) in charts() {
        for _ in 0..12 {
            let Some((command, model)) = random_command(&text, &mut dice) else { continue };
            let mut errors = Vec::new();
            crate::chart::lower(&model, &mut errors);
            let context = format!("{command:?} on\n{text}");
            let new = match edited(&text, &command) {
                Ok(new) => new,
                Err(reason) => {
                    // Two labels of one name show only once each has a place of its own.
                    assert!(
                        !errors.is_empty() || reason.contains("two labels"),
                        "{reason}: {context}"
                    );
                    refused += 1;
                    continue;
                }
            };
            assert_eq!(meaning(&new).unwrap(), syntax::write(&model), "{context}\ngave\n{new}");
            if !matches!(command, Command::Delete { .. }) {
                for comment in text.split("# ").filter_map(|it| it.split_once('.')).map(|it| it.0) {
                    assert!(
                        !comment.starts_with(['a', 'b']) || new.contains(comment),
                        "{comment}: {context}\ngave\n{new}"
                    );
                }
            }
            if matches!(command, Command::Move { .. } | Command::Wrap { .. }) {
                let (now, lost) = (comments_above(&new), lost(&text, &new));
                let mut before =
                    comments_above(&text).into_iter().filter(|it| !lost.contains(&it.1));
                assert!(before.all(|it| now.contains(&it)), "{context}\ngave\n{new}");
            }
            (text, done) = (new, done + 1);
        }
    }
    assert!(done > 250 && refused * 5 < done, "{done} done, {refused} refused");
}

#[test]
fn deleting_what_was_inserted_gives_back_every_byte() {
    for bundled in crate::BUNDLED {
        let sites = Editor::new(bundled.text).unwrap().sites();
        for Site { path, .. } in sites
            .iter()
            .filter(|it| !matches!(it.action, "elif" | "when" | "start" | "const" | "record"))
            .step_by(5)
        {
            let more =
                edited(bundled.text, &Command::Insert { gap: path.clone(), kind: "If".into() });
            let same = edited(&more.unwrap(), &Command::Delete { steps: vec![path.clone()] });
            assert_eq!(same.unwrap(), bundled.text, "{path:?}");
        }
    }
}

#[test]
fn what_a_field_shows_can_be_typed_back() {
    for (text, mut dice) in charts() {
        let sites = Editor::new(&text).unwrap().sites();
        for site in (0..4).map(|_| &sites[dice.below(sites.len())]) {
            let Some(kind) = kind_of(site) else { continue };
            let values = edit::form(&text, &site.path, kind.name).unwrap().values;
            let change =
                Command::Change { step: site.path.clone(), kind: kind.name.into(), values };
            assert_eq!(edited(&text, &change).unwrap(), text, "{change:?}");
        }
    }
}

fn printed(text: &str, input: &[String]) -> (String, bool) {
    let mut script = Script::new(input.iter().map(String::as_str));
    let mut machine = Machine::new(Program::compile(chart(text)), Limits::STUDYING);
    let has_ended = machine.play(&mut script, &mut Chance::seeded(1)).is_ok();
    (script.output, has_ended)
}

#[test]
fn renaming_and_making_functions_change_nothing_that_a_run_prints() {
    let mut done = [0; 3];
    for seed in 0..40 {
        let (sample, mut dice) = (sample(seed), Dice::new(seed));
        let (mut text, expected) = (sample.yaml.clone(), printed(&sample.yaml, &sample.input));
        for round in 0..9 {
            let (chart, sites) = (chart(&text), Editor::new(&text).unwrap().sites());
            let (flow, name) = (dice.below(chart.flows.len()), format!("new_{round}"));
            let (own, path) = (&chart.flows[flow], sites[dice.below(sites.len())].path.clone());
            let command = match (round % 3, own.variables().as_slice(), own.signature()) {
                (0, all @ [_, ..], _) => {
                    Command::RenameVariable { flow, from: dice.pick(all).text.clone(), to: name }
                }
                (1, _, Some(old)) => {
                    Command::RenameFunction { flow, heading: old.replacen(own.name(), &name, 1) }
                }
                _ => {
                    let mut next = path.clone();
                    *next.last_mut().unwrap() += 1;
                    let steps = sites
                        .iter()
                        .map(|it| it.path.clone())
                        .filter(|it| [&path, &next].contains(&it));
                    Command::Extract { steps: steps.collect(), heading: name }
                }
            };
            let new = match (edited(&text, &command), &command) {
                (Err(_), Command::Extract { .. }) => continue,
                (new, _) => new.unwrap_or_else(|reason| panic!("{reason}: {command:?} on\n{text}")),
            };
            assert_eq!(
                printed(&new, &sample.input),
                expected,
                "{command:?} on\n{text}\ngave\n{new}"
            );
            done[match command {
                Command::RenameVariable { .. } => 0,
                Command::RenameFunction { .. } => 1,
                _ => 2,
            }] += 1;
            text = new;
        }
    }
    assert!(done.iter().all(|&count| count > 40), "{done:?}");
}
