//! Flowcharts that were drawn in Mermaid or draw.io: how their words and arrows are read, and how
//! each command takes them. The draw.io reader's geometry is tested beside it.

use lozenge::machine::{Chance, Machine, Program, Script};
use lozenge::{Limits, Source, syntax};

use crate::support::Folder;

/// The YAML on one line, or nothing after an error, and each message with its notes.
fn read(name: &str, text: &str) -> (String, String) {
    let loaded = lozenge::read(&Source::new(name, text), &Limits::default());
    let said = loaded.diagnostics.iter().map(|it| {
        format!(
            "{}: {} {}\n",
            if it.is_error() { "error" } else { "warning" },
            it.message,
            it.notes.join(" ")
        )
    });
    let yaml = loaded.value.as_ref().map(syntax::write).unwrap_or_default();
    let words = yaml.split_whitespace().skip_while(|word| *word == "steps:");
    (Vec::from_iter(words).join(" "), said.collect())
}

fn mermaid(lines: &str) -> (String, String) {
    read("chart.mmd", &format!("flowchart TD\n{lines}\n"))
}

/// These blocks in a row, from Start to End.
fn row(blocks: &str) -> String {
    let nodes = blocks.split(" | ").enumerate().map(|(at, block)| format!("n{at}{block} --> "));
    format!("S([Start]) --> {}E([End])", String::from_iter(nodes))
}

/// A diamond after one block, which prints 1 for Yes.
fn decision(before: &str, test: &str) -> String {
    format!(
        "S([Start]) --> A{before} --> D{{\"{test}\"}} -->|Yes| Y[/Print 1/] --> E([End])\nD -->|No| E"
    )
}

fn run(lines: &str, input: &[&str]) -> String {
    let text = format!("flowchart TD\n{lines}\n");
    let chart = lozenge::open("chart.mmd", text.as_bytes(), &Limits::default()).1.value.unwrap();
    let mut script = Script::new(input.iter().copied());
    let mut machine = Machine::new(Program::compile(chart), Limits::default());
    let end = machine.play(&mut script, &mut Chance::seeded(1));
    script.output + if end.is_ok() { "" } else { "(stopped)" }
}

/// An empty `warning` means that nothing at all is said.
#[track_caller]
fn assert_reads(lines: &str, expected: &str, warning: &str) {
    let (yaml, said) = mermaid(lines);
    assert!(yaml.contains(expected), "{lines}\ngave {yaml}\n{said}");
    assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{lines}\n{said}");
}

#[track_caller]
fn assert_refused(lines: &str, error: &str) {
    let (yaml, said) = mermaid(lines);
    assert!(yaml.is_empty() && said.contains(&format!("error: {error}")), "{lines}\n{said}");
}

#[test]
fn clear_words_are_read_with_no_warning() {
    for (blocks, expected) in [
        ("[/Read a and b/] | [/Print a+b/]", "- input: a, b - output: a + b"),
        ("[/Input a b/] | [c = a * b] | [/c/]", "- input: a, b - set: c = a * b - output: c"),
        ("[/n/] | [Calculate m = n + 1] | [/m/]", "- input: n - set: m = n + 1 - output: m"),
        (
            "[Set i to 0] | [i++] | [Add 2 to i] | [/Output: i/]",
            "i = 0 - set: i = i + 1 - set: i += 2",
        ),
        (
            "[a = 1, b = 2; c = 3<br>d = 4] | [/Print a, b, c, d/]",
            "- a = 1 - b = 2 - c = 3 - d = 4",
        ),
        ("[a = 1 +<br>2] | [/Print a/]", "set: a = 1 + 2"),
        ("[/Print Even/]", "output: \"Even\""),
        ("[s = 1] | [/Print \"Sum: \", s/]", "output: [\"Sum:\", s]"),
        ("[s = 1] | [/Print \"Sum: \" + s/]", "output: \"Sum: {s}\""),
        ("[/Leer r/] | [\"a = π × r²\"] | [/Mostrar a/]", "set: a = pi × r ^ 2"),
        ("[/x oku/] | [\"y = pow(x + 1, 2)\"] | [/y yaz/]", "x - set: y = (x + 1) ^ 2 - output: y"),
        (
            "{{Digite a idade}} | [\\idade\\] | [/Escreva idade/]",
            "\"Digite a idade\" - input: idade",
        ),
        ("[int i, n = 0] | [\"int a[3]\"] | [/Print n, a/]", "set: n = 0 - declare: a[3] as: int"),
        (r#"[s = 1] | [/Mostrar s . " es" . s/]"#, "output: \"{s} es{s}\""),
        (r#"[s = 1] | ["printf('%d, %.2f', s, s)"]"#, "output: \"{s}, {s:.2}\""),
        (r#"[s = 1] | [cout << "Sum " << s << endl]"#, "output: \"Sum {s}\""),
        (
            "[/Leer int n/] | [\"p = n * 22 / 7\"] | [/In ra p/]",
            "input: n - set: p = n * 22 / 7 - output: p",
        ),
        (r"[a = 1\nb = a <s>+ 1</s>] | [/b/]", "- a = 1 - b = a - output: b"),
        ("[/Read x, y/] | [p = pow x, y] | [r = sqrt p] | [/r/]", "p = x ^ y - set: r = sqrt(p)"),
        ("[área = pow 2.5, 2] | [r = sqrt área] | [/r/]", "2.5 ^ 2 - set: r = sqrt(área)"),
        ("[output = 1] | [/Print output/]", "set: output = 1 - output: output"),
        ("[\"n = int(input())\"] | [\"console.log(n)\"]", "input: n - output: n"),
    ] {
        assert_reads(&row(blocks), expected, "");
    }
}

#[test]
fn a_reading_that_could_be_another_is_shown() {
    for (blocks, expected, warning) in [
        ("[total = 5] | [/Print totl/]", "output: \"totl\"", "not the variable `total`"),
        ("[s = 5] | [/Print result/]", "output: \"result\"", "no block gives `result` a value"),
        ("[s = 5] | [/Print Done/]", "output: \"Done\"", "no block uses `s`"),
        (
            "[/Read n/] | [/Print n is odd/]",
            "\"{n} is odd\"",
            "is read as `output: \"{n} is odd\"`",
        ),
        ("[sum = 1] | [/Print sum = sum/]", "\"sum = {sum}\"", "put quotes around the text"),
        ("[/a, b/] | [/Read a, b/] | [c = a + b]", "text: a, b - input: a, b", "only declares"),
        ("[a = 0, b = 0] | [/a, b/] | [c = a + b]", "- input: a, b", "an input or an output"),
        ("[n, i = 1] | [/Read n/] | [/Print n + i/]", "set: i = 1", "taken to be declared"),
        ("[s = 1] | [/Print \"Sum $s\"/]", "Sum $s", "printed as it is"),
        ("[s = 1] | [/\"Print Sum: {s}\"/]", "\"Sum: {s}\"", "put quotes around the text"),
        ("[n = 2, i = 3] | [/Print n x i = 6/]", "\"{n} x {i} = 6\"", "put quotes around the text"),
        ("[/Even/]", "output: \"Even\"", "it has no verb"),
        ("[/Read n/] | [d = n % 10] | [n = n / 10]", "n = n / 10", "write `div`"),
        ("[/Read r/] | [c = 2 x r]", "c = 2 * r", "times sign"),
        ("[/Read n/] | [\"s = n(n+1)\"]", "s = n * (n + 1)", "side by side"),
        ("[/Read file size/] | [t = file size * 2]", "t = file_size * 2", "variable `file_size`"),
        ("[Total = 0] | [total = total + 1]", "Total = Total + 1", "variable `Total`"),
        ("[i = 0] | [/Print İ/]", "output: i", "`İ` is taken for the variable `i`"),
        ("[a = 0] | [A = 1]", "A = 1", "are two variables"),
        ("[div = 1] | [/Print div/]", "output: div_", "variable `div_`"),
        ("[a = b = 0]", "- a = 0 - b = a", "several variables"),
        ("[grade = B+]", "grade = \"B+\"", "taken for text"),
        ("[price = 5.000]", "price = 5.0", "thousands"),
        ("{x = 1}", "set: x = 1", "it has one arrow out"),
        ("[/Enter the value of x/] | [y = x]", "input: x", "passed over"),
        ("[Get sum] | [y = sum]", "input: sum", "working the value out"),
        ("[m = (1+2)/2]", "m = (1 + 2) / 2", "Mermaid cannot show"),
        ("[Calculate the tax]", "todo: Calculate the tax", "is not code"),
        ("[x = 1 +]", "todo: x = 1 +", "a value is missing"),
    ] {
        assert_reads(&row(blocks), expected, warning);
    }
}

#[test]
fn a_test_is_read_without_its_filler() {
    for (before, test, expected, warning) in [
        ("[/Read n/]", "Is n mod 2 = 0?", "if: n mod 2 = 0", ""),
        ("[/Read n/]", "¿n > 1 y n < 9?", "if: n > 1 and n < 9", ""),
        ("[/Read n/]", "n is less than or equal to 5", "if: n <= 5", ""),
        ("[/Read c/]", "c >= '0'", "input: c as: text - if: c >= \"0\"", ""),
        ("[/Read n/]", "Is n even?", "if: n mod 2 == 0", ""),
        ("[/Read n/]", "n > 1 & n < 9", "if: n > 1 and n < 9", ""),
        ("[/Read c/]", "c = true", "input: c as: bool", ""),
        ("[/Read c/]", "c == yes", "if: c == \"yes\"", "taken for text"),
        ("[/Read n/]", "Is it raining?", "if: Is it raining? draft: true", "is not code"),
        ("[/Read n/]", "Male or Female", "draft: true", "is not code"),
    ] {
        assert_reads(&decision(before, test), expected, warning);
    }
}

#[test]
fn each_way_of_labelling_a_diamond_says_which_arrow_is_yes() {
    for (no, yes) in [
        ("--no-->", "--yes-->"),
        ("-- n -->", "-- y -->"),
        ("-->|FALSE|", "-. true .->"),
        ("== Não ==>", "--->|\"Sim\"|"),
        ("-->|T|", "-->|Y|"),
        ("-->|S|", "-->|B|"),
        ("-->|Hayır|", "-->"),
    ] {
        let lines =
            format!("Start --> A[/Read n/] --> D{{n > 0}} {no} End\nD {yes} B[/Print n/] --> End");
        assert_reads(&lines, "if: n > 0 then: - output: n", "");
    }
}

#[test]
fn what_cannot_be_read_says_what_to_mend() {
    for (lines, error) in [
        (
            "Start --> D{n > 0} --> A & B",
            "nothing says which arrow out of the diamond `n > 0` is Yes",
        ),
        ("Start --> D{n > 0} -->|Yes| A & B", "both arrows out of the diamond `n > 0` say Yes"),
        ("Start --> D{n > 0} -->|Yes| End", "the diamond `n > 0` lacks an arrow"),
        ("Start --> D{n} --> A & B & C", "the diamond `n` has more than two arrows out"),
        ("Start --> X[x = 1] --> A & B", "the block `x = 1` has two arrows out"),
        ("Start --> End --> A", "the block `End` has an arrow out"),
        ("Start --> A[x = 1] -->", "this arrow leads nowhere"),
        ("Start --> A[x = 1] --> B[ ]", "an arrow from the block `x = 1` stops at an empty shape"),
        ("Start --> A(( )) --> B(( )) --> A", "an arrow from the block `Start` leads nowhere"),
        ("Start <--> End", "this arrow points both ways"),
        (
            "Start --> H{{i = 1, 9, 1}} --> End",
            "the block `i = 1, 9, 1` starts a loop, but no arrow",
        ),
        ("Start --> A[i =+ 1] --> End", "in the block `i =+ 1`, `=+` could mean two things"),
        ("Start --> A[p = 3,14] --> End", "in the block `p = 3,14`, the number `3,14` has a comma"),
        ("Start --> A[x = 1", "a bracket on this line is never closed"),
        ("A[x = 1]", "this drawing is not a flowchart"),
    ] {
        assert_refused(lines, error);
    }
}

#[test]
fn what_is_left_out_or_taken_on_trust_is_warned_of() {
    for (lines, expected, warning) in [
        ("Start --> A[x = 1] --> A[x = 2] --> End", "", "takes the place of the block `x = 1`"),
        ("Start --> End\nA[x = 1] --> End", "", "the block `x = 1` is left out"),
        ("Start --> D{1 > 0} -->|T| End\nD --> End", "", "`T` is taken for Yes"),
        ("Start --> A[x = 1]", "x = 1", "no arrow leaves the block `x = 1`"),
        ("Start --- A[x = 1] --> End", "x = 1", "a line is taken to lead from"),
        ("Start --> A[x = 1] -->|x++| End", "x = 1", "says `x++`, which is passed over"),
    ] {
        assert!(mermaid(lines).0.contains(expected), "{lines}");
        assert!(mermaid(lines).1.contains(warning), "{lines}\n{}", mermaid(lines).1);
    }
}

#[test]
fn a_name_with_no_verb_is_read_again_in_a_loop_that_tests_it() {
    let lines =
        "Start --> A[/n/] --> D{n > 0} -->|Yes| B[/Print n/] --> C[/n/] --> D\nD -->|No| End";
    assert_reads(lines, "while: n > 0 do: - output: n - input: n", "an input or an output");
}

#[test]
fn loops_and_decisions_are_nested() {
    let counted =
        "Start --> A[i = 1] --> D{i <= 3} -->|Yes| B[/Print i/] --> C[i++] --> D\nD -->|No| End";
    assert_reads(counted, "- for: i = 1 to 3 do: - output: i", "");
    let repeated = "Start --> A[/Read n/] --> D{n > 0} -->|No| A\nD -->|Yes| End";
    assert_reads(repeated, "- repeat: - input: n until: n > 0", "");
    let ladder = "Start --> A[/Read n/] --> D{n > 0} -->|Yes| P[/Print 1/] --> End
        D -->|No| F{n < 0} -->|Yes| M[/Print 2/] --> End\nF -->|No| Z[/Print 3/] --> End";
    assert_reads(ladder, "if: n > 0 then: - output: 1 - elif: n < 0 then: - output: 2 else:", "");
}

#[test]
fn a_continue_keeps_a_while_from_becoming_a_for() {
    let lines = "Start --> A[i = 1] --> D{i <= 2} -->|No| End
        D -->|Yes| R[/Read n/] --> F{n < 0} -->|Yes| D
        F -->|No| G{n > 5} -->|Yes| H{n > 9} -->|Yes| D
        G -->|No| I[i++] --> D\nH -->|No| P[/Print n/] --> I";
    assert_eq!(run(lines, &["-1", "10", "6", "7", "8"]), "6\n7\n");
}

#[test]
fn a_loop_with_two_entrances_keeps_one_goto() {
    let lines = "Start --> A[/Read n/] --> D{n > 0} -->|Yes| X[n--] --> Y[/Print n/] --> F{n > 3}
        D -->|No| Y\nF -->|Yes| X\nF -->|No| End";
    assert_eq!(mermaid(lines).0.matches("goto").count(), 1);
    assert_eq!([run(lines, &["6"]), run(lines, &["0"])], ["5\n4\n3\n", "0\n"]);
}

#[test]
fn one_shape_may_count() {
    for (header, expected) in [
        ("{{i = 1, 3, 1}}", "1\n2\n3\n"),
        ("{{i = 0, i < 3, i++}}", "0\n1\n2\n"),
        ("{{i = 5, 1, -2}}", "5\n3\n1\n"),
        ("{For i = 1 to 5 step 2}", "1\n3\n5\n"),
        ("[\"for (int i = 3; i > 1; i--)\"]", "3\n2\n"),
        ("{{\"for i in range(1, 3)\"}}", "1\n2\n"),
        ("{{\"for each i in [7, 8]\"}}", "7\n8\n"),
    ] {
        let left_at_top = format!("Start --> H{header} --> End\nH --> P[/Print i/] --> H");
        let left_at_foot = format!("Start --> H{header} --> P[/Print i/] --> C(( )) --> End & H");
        let closed = format!("Start --> H{header} --> P[/Print i/] --> C(( )) --> End");
        for lines in [left_at_top, left_at_foot, closed] {
            assert_eq!(run(&lines, &[]), expected, "{lines}");
        }
    }
    let nested =
        "Start --> I{{i = 1, 2}} --> J{{j = 1, i}} --> P[/Print i * j/] --> J --> I --> End";
    assert_eq!(run(nested, &[]), "1\n2\n4\n");
}

#[test]
fn connectors_functions_and_the_newer_shapes_are_read() {
    let lines = r#"A@{ shape: circle, label: "Start" } --> One((1))
        Again((1)) --> B@{ shape: lean-r, label: "Output: \"Twice:\", twice(4)" } --> C@{ shape: stop }
        F(["twice(n)"]) --> G(["Return 2 * n"])"#;
    assert_eq!((run(lines, &[]), mermaid(lines).1), ("Twice: 8\n".into(), String::new()));
}

#[test]
fn a_run_gets_as_far_as_the_prose() {
    let lines = row("[/Print 1/] | [Work out the tax] | [total = 5 + tax] | [/Print total/]");
    let folder = Folder::new().with("a.mmd", format!("graph TD\n{lines}"));
    let ran = folder.lozenge(&["run", "a.mmd"], "");
    assert_eq!((ran.status, &*ran.stdout), (1, "1\n"));
    assert!(ran.stderr.contains("error: this part is still to do: Work out the tax"));
    assert!(!ran.stderr.contains("`todo`"));
    assert!(folder.lozenge(&["check", "a.mmd"], "").stderr.ends_with("a.mmd: 1 warning\n"));
}

const DOUBLE: &str = "graph TD\nStart --> A[/Read n/] --> B[/Print n * 2/] --> End\n";

fn fenced(heading: &str, diagram: &str) -> String {
    format!("## {heading}\n### Flowchart\n```mermaid\n{diagram}```\n")
}

#[test]
fn every_command_takes_a_diagram_by_its_number() {
    let notes = fenced("Pets", "pie\n") + "````\n```mermaid\n````\n" + &fenced("Double", DOUBLE);
    let cases = "tests:\n  - {input: [4], output: 8}\n";
    let folder = Folder::new().with("notes.md", notes).with("cases.yaml", cases);
    let said = |arguments: &[&str]| folder.lozenge(arguments, "4\n").stderr;
    assert!(said(&["run", "notes.md"]).contains("diagram 2, at line 11: Double"));
    assert!(
        said(&["run", "notes.md", "--diagram", "1"])
            .contains("not a flowchart: it starts with `pie`")
    );
    assert!(said(&["run", "notes.md", "--diagram", "3"]).contains("there is no diagram 3"));
    for (command, expected) in [
        ("run", "8\n"),
        ("check", ""),
        ("trace --input 4", "8"),
        ("export --to python", "n * 2"),
        ("test --cases cases.yaml", "1"),
    ] {
        let arguments = Vec::from_iter(command.split(' ').chain(["notes.md", "--diagram", "2"]));
        let ran = folder.lozenge(&arguments, "4\n");
        assert!(ran.status == 0 && ran.stdout.contains(expected), "{command}: {ran:?}");
    }
}

#[test]
fn a_file_is_known_by_what_is_in_it() {
    let steps = |name, text: &str| read(name, text).0;
    let expected = "- input: n - output: n * 2";
    assert_eq!(steps("<stdin>", DOUBLE), expected);
    assert_eq!(
        steps("a.md", &format!("<h1>Double</h1>\n\n{}", fenced("Double", DOUBLE))),
        expected
    );
    assert_eq!(steps("unclosed.md", &format!("```mermaid\n{DOUBLE}")), expected);
    let quoting = "about: |\n  ```mermaid\n  graph TD\n  ```\nsteps:\n  - output: 1\n";
    for name in ["a.yaml", "a.md", "a.mmd", "a.drawio"] {
        assert!(steps(name, quoting).ends_with("- output: 1"), "{name}");
    }
    assert!(read("a.md", "# Notes\n").1.contains("has no Mermaid diagram"));
    let cut_short = "```mermaid\ngraph TD\nStart --> A[/Read n/]";
    assert!(read("a.md", cut_short).1.contains("the file stops before this diagram has ended"));
}

#[test]
fn a_png_from_drawio_holds_its_diagram() {
    let folder = Folder::new().with("a.mmd", DOUBLE);
    let xml = folder.lozenge(&["export", "a.mmd", "--to", "drawio"], "").quietly();
    let text = format!("mxfile\0{}", String::from_iter(xml.bytes().map(|it| format!("%{it:02X}"))));
    let length = u32::try_from(text.len()).unwrap().to_be_bytes();
    let png =
        [b"\x89PNG\r\n\x1a\n\0\0\0\0IHDRcrc!", &length[..], b"tEXt", text.as_bytes(), b"crc!"];
    let folder = folder.with("a.drawio.png", png.concat());
    assert_eq!(folder.lozenge(&["run", "a.drawio.png"], "4\n").quietly(), "8\n");
}

#[test]
fn deep_or_huge_drawings_are_refused_or_read() {
    let brackets = format!("Start --> A[x = {}1{}] --> End", "(".repeat(1_000), ")".repeat(1_000));
    assert_reads(&brackets, "todo:", "deep");
    assert_refused(&format!("Start --> A[{}", "[".repeat(100_000)), "a bracket on this line");
    assert_reads(&format!("{}Start --> End", "subgraph a\n".repeat(20_000)), "", "");
    assert_refused(&row(&format!("[{}]", "a=".repeat(3_000))), "the block `a=a=");
    assert_refused(
        &row(&vec![format!("[{}]", "a".repeat(999)); 200].join(" | ")),
        "this drawing has more text",
    );
    assert!(mermaid(&row(&["[Some prose]"; 60].join(" | "))).1.contains("10 more messages"));
    let many = Vec::from_iter((0..100).map(|at| format!("n{at}"))).join(" & ");
    assert_refused(&format!("{many} --> {many}"), "this drawing has more shapes or arrows");

    let rung = |at: usize| format!("D{at}{{n > {at}}} -->|No| End\nD{at} -->|Yes| D{}\n", at + 1);
    let deep = format!(
        "Start --> A[/Read n/] --> D0\n{}D200[/Print n/] --> End",
        String::from_iter((0..200).map(rung))
    );
    assert_eq!([run(&deep, &["200"]), run(&deep, &["199"])], ["200\n", ""]);
    let yaml = syntax::write(
        &lozenge::read(&Source::new("", format!("graph\n{deep}")), &Limits::default())
            .value
            .unwrap(),
    );
    assert!(lozenge::load(&Source::new("", yaml), &Limits::default()).value.is_some());
}

#[test]
fn grade_marks_drawings_when_asked_and_never_a_readme() {
    let folder = Folder::new()
        .with("cases.yaml", "tests:\n  - {input: [4], output: 8}\n")
        .with("class/a/double.yaml", "steps:\n  - input: n\n  - output: n * 2\n")
        .with("class/a/README.md", fenced("Mine", DOUBLE))
        .with("class/a/notes.md", "# Notes\n")
        .with("class/b/work.md", fenced("Double", DOUBLE))
        .with("class/c/work.mmd", DOUBLE.replace("n * 2", "result"));
    let grade = |more: &[&str]| {
        let ran = folder.lozenge(
            &[&["grade", "class", "--cases", "cases.yaml", "--format", "csv"], more].concat(),
            "",
        );
        let rows = ran.stdout.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned());
        (Vec::from_iter(rows).join(" "), ran.stderr)
    };
    let (marked, said) = grade(&[]);
    assert_eq!(marked, "a/double.yaml");
    assert!(said.contains("add `--drawings`"), "{said}");
    let (marked, said) = grade(&["--drawings"]);
    assert_eq!(marked, "a/double.yaml b/work.md c/work.mmd");
    assert!(said.contains("could be read another way, in: c/work.mmd\n"), "{said}");
}
