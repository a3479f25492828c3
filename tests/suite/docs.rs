//! The commands in the README and the docs are run, and must print what those pages show.
//!
//! Each page has one empty folder, and three kinds of fenced block are live:
//! - after `<!-- file: NAME -->`, the block is saved as that file;
//! - after `<!-- lozenge ARGUMENTS -->`, the block is that command's standard output;
//! - in a `console` block, what follows `$ lozenge …` is all that it prints.

use crate::support::{Folder, Ran, assert_current, read, repository};

fn command(folder: &Folder, arguments: &str) -> Ran {
    let words = shlex::split(arguments).unwrap();
    let (words, stdin) = match words.as_slice() {
        [words @ .., redirect, file] if redirect == "<" => (words, folder.read(file)),
        words => (words, String::new()),
    };
    folder.lozenge(&Vec::from_iter(words.iter().map(String::as_str)), stdin)
}

fn session(folder: &Folder, block: &str) -> String {
    let commands = block.lines().filter_map(|line| line.strip_prefix("$ "));
    let shown = commands.map(|line| {
        let ran = command(folder, line.strip_prefix("lozenge ").expect("only lozenge is run"));
        assert_ne!(ran.status, 2, "{line}: {}", ran.stderr);
        let gap = if ran.stdout.is_empty() || ran.stdout.ends_with('\n') { "" } else { "\n" };
        format!("$ {line}\n{}{gap}{}", ran.stdout, ran.stderr)
    });
    shown.collect()
}

fn refreshed(page: &str) -> String {
    let (mut folder, mut fresh) = (Folder::new(), String::new());
    let mut lines = page.split_inclusive('\n');
    let mut comment = None;
    while let Some(line) = lines.next() {
        fresh.push_str(line);
        let Some(language) = line.strip_prefix("```") else {
            comment = line.trim().strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->"));
            continue;
        };
        let mut block: String = lines.by_ref().take_while(|line| *line != "```\n").collect();
        match comment.take().and_then(|comment| comment.split_once(' ')) {
            Some(("file:", name)) => folder = folder.with(name, &block),
            Some(("lozenge", arguments)) => block = command(&folder, arguments).quietly(),
            _ if language.trim() == "console" => block = session(&folder, &block),
            _ => {}
        }
        fresh += &(block + "```\n");
    }
    fresh
}

fn pages() -> Vec<String> {
    let docs =
        std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs =
        docs.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    docs.chain(["README.md".into()]).collect()
}

#[test]
fn every_page_shows_what_its_commands_print() {
    for page in pages() {
        assert_current(&page, &refreshed(&read(&page)));
    }
}

#[test]
fn every_command_has_a_row() {
    let (help, page) = (command(&Folder::new(), "--help").quietly(), read("docs/commands.md"));
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let names = list.lines().map_while(|line| line.split_whitespace().next());
    let rows = page.lines().filter(|line| line.starts_with('|'));
    let listed = Vec::from_iter(rows.filter_map(|row| row.split('`').nth(1)?.split(' ').next()));
    for name in names.filter(|name| *name != "help") {
        assert!(listed.contains(&name), "docs/commands.md has no row for `{name}`");
    }
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    let is_dropped = |it: char| !it.is_alphanumeric() && !"-_".contains(it);
    headings
        .map(|(_, words)| words.to_lowercase().replace(' ', "-").replace(is_dropped, ""))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for page in pages() {
        let text = read(&page);
        let prose: String = text.split('`').step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let here = repository(&page);
            let target = if file.is_empty() { here } else { here.with_file_name(file) };
            assert!(target.exists(), "{page} links to {link}");
            if !anchor.is_empty() {
                let anchors = anchors(&std::fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|it| it == anchor), "{page} links to {link}");
            }
        }
    }
}

#[test]
fn every_step_has_an_example_that_is_run() {
    let schema: serde_json::Value = lozenge::syntax::schema().parse().unwrap();
    let forms = schema["definitions"]["step"]["anyOf"].as_array().unwrap();
    let steps = Vec::from_iter(forms.iter().filter_map(|form| form["title"].as_str()));
    let page = read("docs/language.md");
    let examples = page.split("<!-- file: ").skip(1).filter_map(|rest| rest.split("```").nth(1));
    let words = Vec::from_iter(examples.flat_map(str::lines).filter_map(|line| {
        line.rsplit_once("- ").or(line.split_once(": "))?.1.split([':', ' ']).next()
    }));
    assert!(steps.len() > 30);
    assert_eq!(Vec::from_iter(steps.into_iter().filter(|step| !words.contains(step))), [""; 0]);
}
