//! `lozenge export`, as the real binary does it.

use crate::support::{EVERY_SYMBOL, Folder, Ran, chain, read};

fn export(folder: &Folder, arguments: &str) -> Ran {
    let arguments: Vec<_> = ["export"].into_iter().chain(arguments.split(' ')).collect();
    folder.lozenge(&arguments, EVERY_SYMBOL)
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, message: &str, hint: &str) {
    let stderr = format!("error: {message}\n  = hint: {hint}\n");
    assert_eq!(export(folder, arguments), Ran { status: 2, stdout: String::new(), stderr });
}

#[test]
fn a_diagram_goes_to_standard_output() {
    for (flags, extension) in [("--to dot", "dot"), ("--to Mermaid -o -", "mmd")] {
        let printed = export(&Folder::new(), &format!("guess-the-number {flags}")).quietly();
        assert_eq!(printed, read(&format!("flowcharts/games/guess-the-number.{extension}")));
    }
}

#[test]
fn the_extension_implies_the_format_and_to_overrules_it() {
    let folder = Folder::new();
    for (file, flag, extension) in [
        ("a.dot", "", "dot"),
        ("a.GV", "", "dot"),
        ("a.mmd", "", "mmd"),
        ("b.mmd", " --to dot", "dot"),
    ] {
        assert_eq!(export(&folder, &format!("guess-the-number -o {file}{flag}")).quietly(), "");
        assert_eq!(
            folder.read(file),
            read(&format!("flowcharts/games/guess-the-number.{extension}"))
        );
    }
}

#[test]
fn flags_choose_what_is_drawn() {
    let words = ["Start", "RETURN who", "Smaller?", "x < y?", "hexagon"];
    let drawn = |flags: &str| {
        let dot = export(&Folder::new(), &format!("- --to dot{flags}")).quietly();
        words.into_iter().filter(|word| dot.contains(word)).collect::<Vec<_>>()
    };
    assert_eq!(drawn(""), ["Start", "RETURN who", "Smaller?", "hexagon"]);
    assert_eq!(drawn(" --function greet"), ["RETURN who"]);
    assert_eq!(drawn(" --function main --code"), ["Start", "x < y?", "hexagon"]);
    assert_eq!(drawn(" --exam"), ["Start", "RETURN who", "Smaller?"]);
}

#[test]
fn the_format_must_be_known() {
    let (folder, hint) = (
        Folder::new(),
        "add `--to` and one of: svg, png, pdf, text, dot, mermaid, drawio, python, yaml, pseudocode",
    );
    assert_refused(&folder, "-", "say which format to write", hint);
    assert_refused(
        &folder,
        "- -o a.xyz",
        "the name a.xyz does not tell which format to write",
        hint,
    );
    assert!(!folder.path("a.xyz").exists());
}

#[test]
fn a_forgotten_flag_is_not_taken_for_a_second_chart() {
    let message = "the file to write needs `-o` before it";
    assert_refused(&Folder::new(), "euclid a.pdf", message, "write `-o a.pdf`");
}

#[test]
fn the_function_must_exist() {
    for (name, hint) in [("gret", "did you mean `greet`?"), ("zzz", "choose `main` or `greet`")] {
        let message = format!("this chart has no function `{name}`");
        assert_refused(&Folder::new(), &format!("- --to dot --function {name}"), &message, hint);
    }
}

#[test]
fn a_chart_is_never_written_over() {
    let folder = Folder::new().with("a.yaml", EVERY_SYMBOL);
    let hint = "choose another name; nothing was changed";
    assert_refused(&folder, "a.yaml --to dot -o ./a.yaml", "./a.yaml is the chart itself", hint);
    assert_eq!(folder.read("a.yaml"), EVERY_SYMBOL);
}

#[test]
fn a_chart_that_does_not_load_leaves_the_old_diagram() {
    let folder = Folder::new().with("a.yaml", "steps:\n  - goto: nowhere\n").with("a.dot", "old");
    let ran = export(&folder, "a.yaml -o a.dot");
    assert_eq!((ran.status, folder.read("a.dot").as_str()), (1, "old"));
    assert!(ran.stderr.contains("a.yaml:2:"), "{}", ran.stderr);
}

#[test]
fn a_diagram_too_large_for_mermaid_is_written_with_a_warning() {
    let ran = export(&Folder::new().with("a.yaml", chain(501)), "a.yaml --to mermaid");
    let warning = "warning: this diagram has 501 links, and Mermaid shows none with more than 500
  = hint: use `--to svg`, which has no such limit\n";
    assert_eq!((ran.status, ran.stderr.as_str()), (0, warning));
    assert_eq!(ran.stdout.matches("-->").count(), 501);
}

#[test]
fn every_flag_changes_every_format_or_is_said_not_to() {
    let chart = "steps:\n  - {call: f(), text: Begin}\n  - {input: n, min: 1}\nfunctions:\n  f(): [output: 1]\n";
    let folder = Folder::new().with("a.yaml", chart);
    for format in lozenge::export::ExportFormat::ALL {
        let written = |flag: &str| {
            let ran = export(&folder, format!("a.yaml --to {} -o out {flag}", format.name).trim());
            (std::fs::read(folder.path("out")).unwrap(), ran.stderr)
        };
        let (plain, _) = written("");
        for flag in [
            "--function f",
            "--code",
            "--exam",
            "--name Ada",
            "--title Task",
            "--language es",
            "--theme print",
            "--scale 1",
            "--paper letter",
        ] {
            let (bytes, said) = written(flag);
            let is_said = said.contains(&format!("`{}`", flag.split(' ').next().unwrap()));
            assert_eq!(bytes == plain, is_said, "{} {flag}: {said}", format.name);
        }
    }
}

#[test]
fn pseudocode_can_be_of_one_function_and_say_whose_it_is() {
    let chart = "steps: [const: N = 2, call: f(), stop, output: 3]\nfunctions:\n  f(): [output: N]\n  g(): [pass]\n";
    let ran = export(
        &Folder::new().with("a.yaml", chart),
        "a.yaml --to pseudocode --function f --name Ada --title Task",
    );
    let expected =
        "// Task\n// By Ada\n\nCONSTANT N ← 2\n\nPROCEDURE f\n    OUTPUT N\nENDPROCEDURE\n";
    assert_eq!(ran.quietly(), expected);
}
