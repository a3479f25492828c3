//! Asking the teacher what students' words mean, and keeping each reply in the cases file.

use std::io::{self, BufRead};
use std::path::Path;

use lozenge::grade::Question;
use lozenge::syntax::Scheme;
use lozenge::{Limits, Source};

use crate::error::{CliError, Result};
use crate::{files, open, terminal};

/// How many students are named beside a question.
const MAX_NAMED: usize = 3;

pub enum Reply {
    Meaning(String),
    Later,
    /// The input has ended, so there is nobody to ask.
    Gone,
}

/// Asks until the reply is one of the choices, or is empty.
pub fn ask(question: &Question, students: &[&str]) -> Reply {
    let choices = (1..).zip(&question.choices).map(|(at, choice)| format!("  {at}  {choice}\n"));
    say(&format!("\n{}{}", posed(question, students), String::from_iter(choices)));
    loop {
        say("Type its number, or just press Enter to decide later: ");
        let Some(Ok(line)) = io::stdin().lock().lines().next() else {
            say("\n");
            return Reply::Gone;
        };
        let line = line.trim();
        let by_number =
            line.parse::<usize>().ok().and_then(|it| question.choices.get(it.checked_sub(1)?));
        match by_number.or(question.choices.iter().find(|it| it.eq_ignore_ascii_case(line))) {
            Some(choice) => return Reply::Meaning(choice.clone()),
            None if line.is_empty() => return Reply::Later,
            None => {}
        }
    }
}

/// Adds a reply to the cases file, which is made if it is not there.
pub fn keep(cases: &Path, question: &Question, meaning: &str) -> Result {
    let (bytes, source) = match cases.exists() {
        true => (files::read(cases, Limits::default().file_size)?, open::text(cases)?),
        false => (Vec::new(), Source::new("", "")),
    };
    let text = Scheme::with_meaning(&source, &question.words, meaning).ok_or_else(|| {
        CliError::usage(format!("cannot add the reply to {}", cases.display()))
            .hint("write its `meanings` one to a line, without braces")
    })?;
    files::write(cases, lozenge::encode_like(&text, &bytes))
}

/// The questions that are still open, and how to reply without being asked.
pub fn list<'a>(open: impl Iterator<Item = (&'a Question, Vec<&'a str>)>, how: &str) {
    let open = Vec::from_iter(open);
    for (question, students) in &open {
        say(&format!(
            "{}  It may be: {}\n",
            posed(question, students),
            question.choices.join("; ")
        ));
    }
    if let Some((first, _)) = open.first() {
        let example =
            Scheme::with_meaning(&Source::new("", ""), &first.words, "…").unwrap_or_default();
        say(&format!("{how} under `meanings` in the cases file:\n"));
        example.lines().for_each(|line| say(&format!("  {line}\n")));
    }
}

fn posed(question: &Question, students: &[&str]) -> String {
    let Question { words, line, input, .. } = question;
    let (named, rest) = students.split_at(students.len().min(MAX_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    let who =
        if named.is_empty() { String::new() } else { format!(" ({}{more})", named.join("; ")) };
    let given = if input.is_empty() {
        String::new()
    } else {
        format!(", for the input {}", input.join(", "))
    };
    format!("What does “{words}” mean?{who}\n  As in “{line}”{given}.\n")
}

/// On standard error. Students' names and words cannot control the terminal.
pub fn say(text: &str) {
    terminal::remark(&terminal::sanitize(text, &['\n']));
}
