//! The text files that a chart opens: on the disk, in copies, and in tests.

use crate::support::{Folder, short_yaml as yaml};

const DOUBLE: &str =
    "- open: 'in.txt' | - read: n | - open: 'out.txt' |   mode: append | - write: 2 * n";

/// The error of a run, which must leave these two files as they were.
#[track_caller]
fn refusal(folder: Folder, steps: &str) -> String {
    let folder = folder
        .with("task/chart.yaml", yaml(steps))
        .with("task/kept.txt", "mine")
        .with("secret.txt", "mine");
    let ran = folder.lozenge(&["run", "task/chart.yaml"], "");
    assert_eq!(
        (ran.status, ["task/kept.txt", "secret.txt"].map(|it| folder.read(it))),
        (1, ["mine"; 2].map(String::from))
    );
    ran.stderr.lines().next().unwrap().into()
}

#[test]
fn a_run_uses_the_charts_folder_or_the_one_that_is_named() {
    let folder = Folder::new()
        .with("task/a.yaml", yaml(DOUBLE))
        .with("task/in.txt", "1")
        .with("data/in.txt", "2")
        .with("in.txt", "3");
    folder.lozenge(&["run", "task/a.yaml"], "").quietly();
    folder.lozenge(&["run", "task/a.yaml", "--files", "data"], "").quietly();
    assert_eq!([folder.read("task/out.txt"), folder.read("data/out.txt")], ["2\n", "4\n"]);
    assert_eq!(folder.lozenge(&["run", "task/a.yaml", "--files", "none"], "").status, 2);
    assert!(!folder.path("out.txt").exists());
}

#[test]
fn a_file_is_read_however_it_was_saved_and_keeps_that_form() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    for (before, after) in [
        (b"21".to_vec(), b"21\n42\n".to_vec()),
        (b"21\r".to_vec(), b"21\n42\n".to_vec()),
        ("\u{feff}21\r\n".into(), "\u{feff}21\r\n42\r\n".into()),
        (utf16("21\r\n"), utf16("21\r\n42\r\n")),
    ] {
        let folder = Folder::new()
            .with("a.yaml", yaml(DOUBLE))
            .with("in.txt", &before)
            .with("out.txt", &before);
        folder.lozenge(&["run", "a.yaml"], "").quietly();
        assert_eq!(std::fs::read(folder.path("out.txt")).unwrap(), after);
    }
}

#[test]
fn a_name_that_could_reach_anything_else_is_refused() {
    for (name, reason) in [
        ("../secret.txt", "has a folder in it"),
        ("..\\secret.txt", "has a folder in it"),
        ("C:secret.txt", "every computer"),
        ("chart.yaml", "does not end in"),
        ("con.txt", "every computer"),
        (".txt", "every computer"),
    ] {
        let said =
            refusal(Folder::new(), &format!("- open: '{name}' |   mode: write | - write: 1"));
        assert!(said.contains(reason), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn no_link_is_followed() {
    for (target, mode) in
        [("../secret.txt", "read"), ("../secret.txt", "write"), ("../new.txt", "append")]
    {
        let folder = Folder::new().with("task/other.txt", "");
        std::os::unix::fs::symlink(target, folder.path("task/link.txt")).unwrap();
        assert!(
            refusal(folder, &format!("- open: 'link.txt' |   mode: {mode}"))
                .contains("it is a link")
        );
    }
}

#[test]
fn each_misuse_names_its_cause_and_loses_nothing() {
    for (steps, reason) in [
        ("- open: 'absent.txt'", r#"there is no file called "absent.txt""#),
        ("- open: 'kept.txt' | - open: 'kept.txt' |   mode: write", "is open already"),
        (
            "- open: 'kept.txt' | - read: n |   as: int",
            r#"line 1 of "kept.txt" is "mine", and not a whole number"#,
        ),
        ("- open: 'kept.txt' | - read: a, b", r#"there is no line 2 of "kept.txt""#),
        ("- open: 'kept.txt' | - write: 1", "no file is open for writing"),
        (
            "- open: 'kept.txt' |   mode: write | - open: 'b.txt' |   mode: write | - write: 1",
            "more than one file is open",
        ),
        ("- close: 'kept.txt'", "is not open"),
        ("- open: 'kept.txt' |   mode: write | - write: 1 | - output: 1 / 0", "divide by zero"),
        (
            "- open: 'kept.txt' |   mode: write | - while: true |   do: {write: '{1:9999}'}",
            "16 MB of files",
        ),
        ("- for: i = 1 to 999 |   do: {open: '{i}.txt', mode: write}", "100 files"),
    ] {
        let said = refusal(Folder::new(), steps);
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn an_empty_line_that_puts_the_reads_out_is_named() {
    let steps = "- open: 'in.txt' | - while: not eof() |   do: [read: name, {read: mark, as: int}]";
    for text in ["Ada\n70\n\n", "Ada\n70\n \n\n", "Ada\n70\n\nBo\n40\n"] {
        let folder = Folder::new().with("a.yaml", yaml(steps)).with("in.txt", text);
        let said = folder.lozenge(&["run", "a.yaml"], "").stderr;
        assert!(said.contains("hint: line 3 is empty"), "{said}");
    }
}

#[test]
fn a_run_that_fails_keeps_what_it_had_closed() {
    let steps = "- open: 'a.txt' |   mode: write | - write: 1 | - close | - open: 'b.txt' |   mode: write | - assert: false";
    let folder = Folder::new().with("a.yaml", yaml(steps));
    assert_eq!(folder.lozenge(&["run", "a.yaml"], "").status, 1);
    assert_eq!((folder.read("a.txt").as_str(), folder.path("b.txt").exists()), ("1\n", false));
}

#[test]
fn only_run_writes_and_a_test_reads_only_its_own_files() {
    let folder = Folder::new()
        .with("a.yaml", yaml(DOUBLE) + "\ntests: [{output: ''}]\n")
        .with("in.txt", "21");
    assert!(folder.lozenge(&["trace", "a.yaml"], "").quietly().contains("21"));
    assert!(folder.lozenge(&["step", "a.yaml"], "continue\n").stdout.contains("n = 21"));
    for command in ["test", "verify"] {
        assert!(
            folder.lozenge(&[command, "a.yaml"], "").stdout.contains("there is no file called")
        );
    }
    assert!(!folder.path("out.txt").exists());
}

#[test]
fn a_built_in_chart_plays_with_its_sample_or_with_the_users_file() {
    let folder = Folder::new();
    assert_eq!(folder.lozenge(&["run", "class-list"], "").quietly(), "Students ranked: 4\n");
    let folder = folder.with("class.txt", "Zed\n1\n");
    folder.lozenge(&["run", "class-list"], "").quietly();
    assert_eq!(folder.read("ranked.txt"), "Zed: 1\n");
}

#[test]
fn written_files_are_marked_by_tests_and_against_a_model() {
    let tests = "\ntests:\n- {files: {in.txt: '2'}, writes: {out.txt: '4'}}\n- {files: {in.txt: '3'}, writes: {out.txt: '6'}}\n";
    let folder = Folder::new()
        .with("model.yaml", yaml(DOUBLE) + tests)
        .with("class/a.yaml", yaml(&DOUBLE.replace("2 * n", "n + n")))
        .with("class/b.yaml", yaml(&DOUBLE.replace("2 * n", "n * n")))
        .with("class/c.yaml", yaml("- open: 'in.txt' | - read: n | - output: 2 * n"));
    for (how, b) in [("--cases", "1,2"), ("--against", "0,1")] {
        let marks = folder
            .lozenge(
                &["grade", "class", how, "model.yaml", "--match", "answers", "--format", "csv"],
                "",
            )
            .stdout;
        assert!(
            [",pass,", &format!("b.yaml,{b},fail"), "c.yaml,0,"]
                .iter()
                .all(|it| marks.contains(it)),
            "{marks}"
        );
    }
    let said = folder.lozenge(&["verify", "class/b.yaml", "--against", "model.yaml"], "").stdout;
    assert!(
        said.contains("in.txt:\n  | 3\n") && said.contains("written to out.txt:\n  | 9\n"),
        "{said}"
    );
}

#[test]
fn a_given_variable_needs_no_declaration_and_reaches_a_model() {
    let tests =
        "\ntests:\n- {given: {marks: [1, 2]}, output: 2}\n- {given: {marks: [9, 2]}, output: 9}\n";
    let folder = Folder::new()
        .with("model.yaml", yaml("- output: max(marks)") + tests)
        .with("last.yaml", yaml("- output: marks[1]"));
    assert!(folder.lozenge(&["test", "model.yaml"], "").quietly().contains("2 of 2 passed"));
    assert_eq!(
        ["model.yaml", "last.yaml"].map(|it| folder.lozenge(&["check", it], "").status),
        [0, 1]
    );
    assert!(folder.lozenge(&["run", "model.yaml"], "").stderr.contains("use `lozenge test`"));
    let folder = folder.with("in/last.yaml", yaml("- output: marks[1]"));
    folder.lozenge(&["grade", "in", "--cases", "model.yaml", "--feedback", "out"], "");
    assert!(!folder.read("out/last.html").contains("no variable"));
    assert!(
        folder
            .lozenge(&["verify", "last.yaml", "--against", "model.yaml"], "")
            .stdout
            .contains("given: marks = [9, 2]")
    );
}

#[test]
fn a_test_with_a_bad_name_or_value_is_refused() {
    for (test, reason) in [
        ("files: {a/b.txt: x}", "has a folder"),
        ("writes: {a.exe: x}", "does not end in"),
        ("given: {a: 1 +}", "`a` under `given`"),
        ("given: {1a: 1}", "not the name"),
    ] {
        let said = crate::support::complaints(&format!("steps: [pass]\ntests:\n- {test}\n"));
        assert!(said.contains(reason), "{said}");
    }
}
