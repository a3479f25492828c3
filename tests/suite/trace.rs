//! Trace tables: their rows, columns and formats, worksheets, and marking.

use crate::support::{Folder, Ran};

const HEIGHTS: &str = "1.4,1.3,1.1,1.3,1.0,1.5,1.2,1.3,1.4,1.3,0.9,1.5,1.6,1.0";
const PUBLISHED: &str = "\
Riders,Reject,Height,OUTPUT
0,0,,
1,,1.4,
2,,1.3,
,1,1.1,
3,,1.3,
,2,1.0,
4,,1.5,
,3,1.2,
5,,1.3,
6,,1.4,
7,,1.3,
,4,0.9,
8,,1.5,Ready to go 4
";
const REPEAT: &str = "- repeat: [PASS]\n  until: Riders == 8";

/// The published chart, with `PASS` standing for the steps of one pass of its loop.
fn riders(the_loop: &str) -> String {
    let pass = "{input: Height, label: top}, \
        {if: Height > 1.2, then: {set: Riders += 1}, else: {set: Reject += 1}}";
    let the_loop = the_loop.replace("PASS", pass);
    format!("- set: Riders = 0; Reject = 0\n{the_loop}\n- output: \"Ready to go {{Reject}}\"")
}

fn folder(steps: &str) -> Folder {
    Folder::new().with("chart.yaml", format!("steps:\n{steps}\n"))
}

fn trace_in(folder: &Folder, flags: &str) -> Ran {
    let words = shlex::split(&format!("trace chart.yaml {flags}")).unwrap();
    folder.lozenge(&Vec::from_iter(words.iter().map(String::as_str)), "")
}

fn trace(steps: &str, flags: &str) -> Ran {
    trace_in(&folder(steps), flags)
}

/// The table as CSV, with ` / ` between its rows.
#[track_caller]
fn rows(steps: &str, flags: &str) -> String {
    trace(steps, &format!("--format csv {flags}")).quietly().trim_end().replace('\n', " / ")
}

fn mark(steps: &str, flags: &str, answer: impl AsRef<[u8]>) -> Ran {
    trace_in(&folder(steps).with("answer", answer), &format!("{flags} --mark answer"))
}

fn mark_riders(answer: impl AsRef<[u8]>) -> Ran {
    mark(&riders(REPEAT), &format!("--input {HEIGHTS}"), answer)
}

#[test]
fn the_published_table_is_matched_however_its_loop_is_written() {
    let gotos = "- if: true\n  then: [PASS]\n- if: Riders < 8\n  then: {goto: top}";
    for the_loop in [REPEAT, "- while: Riders < 8\n  do: [PASS]", gotos] {
        let ran = trace(&riders(the_loop), &format!("--format csv --input {HEIGHTS}"));
        assert_eq!(ran.quietly(), PUBLISHED, "{the_loop}");
    }
}

#[test]
fn each_row_rule_starts_rows_where_it_says() {
    let steps = "- set: a = 1\n- while: a < 2\n  do: [set: b = 5, set: a = 2]\n- output: b";
    assert_eq!(rows(steps, ""), "a,b,OUTPUT / 1,, / 2,5,5");
    assert_eq!(rows(steps, "--rows compact"), "a,b,OUTPUT / 1,5, / 2,,5");
    assert_eq!(
        rows(steps, "--rows step"),
        "Step,Block,a,b,OUTPUT / 1,Start,,, / 2,a = 1,1,, / 3,a < 2? → Yes,,, / 4,b = 5,,5, / \
         5,a = 2,2,, / 6,a < 2? → No,,, / 7,OUTPUT b,,,5 / 8,End,,,"
    );
}

#[test]
fn a_cell_is_filled_by_every_assignment_unless_only_changes_are_wanted() {
    let steps = "- set: a = 1\n- set: a = 1\n- set: a = 2";
    assert_eq!(rows(steps, ""), "a,OUTPUT / 1, / 1, / 2,");
    assert_eq!(rows(steps, "--changes-only"), "a,OUTPUT / 1, / 2,");
}

#[test]
fn prompts_are_shown_on_request_and_inputs_as_they_were_typed() {
    let steps = "- {input: x, prompt: 'Size: ', as: real}\n- set: y = x";
    assert_eq!(rows(steps, "--input 1.50"), "x,y,OUTPUT / 1.50,1.5,");
    assert_eq!(rows(steps, "--input 1.50 --prompts"), "x,y,OUTPUT / 1.50,1.5,Size:");
    let retyped = trace(steps, "--input big,2 --format csv");
    assert_eq!(retyped.stdout, "x,y,OUTPUT\n2,2,\n");
}

#[test]
fn a_line_printed_in_parts_is_one_cell() {
    let steps = "- {output: 1, newline: false}\n- output: 2\n- output: 3";
    assert_eq!(rows(steps, ""), "OUTPUT / 12 / 3");
}

#[test]
fn a_counting_loop_shows_no_final_increment() {
    let counted = |range: &str| {
        let functions = "functions:\n  two(): [return: 2]";
        rows(&format!("- for: i = {range}\n  do: [output: i]\n{functions}"), "")
    };
    assert_eq!(counted("1 to 2"), "i,OUTPUT / 1,1 / 2,2");
    assert_eq!(counted("1 to two()"), "i,OUTPUT / 1,1 / 2,2");
    assert_eq!(counted("1 to 6 step 2"), "i,OUTPUT / 1,1 / 3,3 / 5,5");
    assert_eq!(counted("2 to 1 step -1"), "i,OUTPUT / 2,2 / 1,1");
    assert_eq!(counted("1 to 0"), "i,OUTPUT / 1,");
}

#[test]
fn nested_loops_start_a_row_at_each_pass_of_either() {
    let steps = "- for: i = 1 to 2\n  do:\n  - for: j = 1 to i\n    do: [output: i * j]";
    assert_eq!(rows(steps, ""), "i,j,OUTPUT / 1,, / ,1,1 / 2,, / ,1,2 / ,2,4");
    assert_eq!(rows(steps, "--rows compact"), "i,j,OUTPUT / 1,1,1 / 2,1,2 / ,2,4");
}

#[test]
fn an_element_is_followed_through_every_name_of_its_list() {
    let steps = "- set: a = [1, 2]\n- set: b = a\n- set: b[1] = 7\n- call: clear(b)
functions:\n  clear(list): [set: 'list[0] = 0']";
    assert_eq!(rows(steps, "--columns a[0],a[1]"), "a[0],a[1],OUTPUT / 1,2, / 0,7,");
    assert_eq!(rows(steps, "--columns a"), r#"a,OUTPUT / "[1, 2]", / "[1, 7]", / "[0, 7]","#);
}

#[test]
fn ref_arguments_change_together_and_only_if_they_differ() {
    let steps = "- set: a = [2, 1]; n = 5\n- call: swap(a[0], a[1], n)
functions:\n  swap(ref x, ref y, ref same): [set: t = x; x = y; y = t]";
    assert_eq!(rows(steps, ""), r#"a,n,OUTPUT / "[2, 1]",5, / "[1, 2]",,"#);
}

#[test]
fn a_function_s_variables_are_followed_through_its_calls() {
    let steps = "- output: gcd(12, 8)\nfunctions:\n  gcd(a, b):
  - {if: b == 0, then: {return: a}}\n  - return: gcd(b, a mod b)";
    assert_eq!(rows(steps, "--columns gcd.a,gcd.b"), "gcd.a,gcd.b,OUTPUT / 12,8, / 8,4, / 4,0,4");
    let unknown = trace(steps, "--columns a");
    assert_eq!(unknown.status, 2);
    assert!(unknown.stderr.contains("did you mean `gcd.a`?"), "{}", unknown.stderr);
}

#[test]
fn each_format_has_the_same_cells() {
    let format = |name| trace("- set: n = 1\n- set: n = 2\n- output: \"hi\"", name).quietly();
    assert_eq!(format(""), "n   | OUTPUT\n----+-------\n1   |\n2   | hi\n");
    assert_eq!(
        format("--format markdown"),
        "| n   | OUTPUT |\n| --- | ------ |\n| 1   |        |\n| 2   | hi     |\n"
    );
    assert_eq!(
        format("--format json"),
        "{\"columns\":[\"n\",\"OUTPUT\"],\"rows\":[[\"1\",null],[\"2\",\"hi\"]]}\n"
    );
}

const ECHO: &str = "- for: i = 1 to 6\n  do: [{input: t, as: text}]";
const AWKWARD: &str = "--columns t --input '=1+1,+a,-b,@c,-5,x|*y*'";

#[test]
fn text_becomes_neither_a_formula_nor_markup() {
    assert_eq!(rows(ECHO, AWKWARD), "t,OUTPUT / '=1+1, / '+a, / '-b, / '@c, / -5, / x|*y*,");
    let markdown = trace(ECHO, &format!("{AWKWARD} --format markdown")).quietly();
    assert!(markdown.ends_with("| x\\|\\*y\\* |        |\n"), "{markdown}");
}

#[test]
fn a_table_that_lozenge_wrote_gets_full_marks() {
    let long = format!("{} | b", "a".repeat(70));
    let values =
        ["=1", "'=1", "x|*y*", "a | b", "a\tb", "\t", "--", r"\|", "<br>", "```", "合|格", &long];
    let input =
        values.map(|value| format!("--input={}", shlex::try_quote(value).unwrap())).join(" ");
    let echo = "- for: Step = 1 to 12\n  do: [{input: OUTPUT, as: text}, {set: output = 1}, output: OUTPUT]";
    let no_variables = "- output: \"a, b\"\n- output: \"c | d\"";
    for (steps, flags, columns) in [
        (echo, input.clone(), 4),
        (echo, format!("{input} --rows step"), 4),
        (no_variables, String::new(), 1),
        (FACTORIAL, "--columns fact.n,fact.p".into(), 3),
    ] {
        for format in ["table", "csv", "markdown", "json"] {
            let table = trace(steps, &format!("{flags} --format {format}")).quietly();
            let marks = mark(steps, &flags, &table).stdout;
            assert!(marks.contains(&format!("\n{columns} of {columns} ")), "{table}{marks}");
            assert_eq!(mark(steps, &flags, table.replace("b", "z").replace('6', "7")).status, 1);
        }
    }
}

const FACTORIAL: &str = "- output: fact(3)\nfunctions:\n  fact(n):
  - {if: n <= 1, then: {return: 1}}\n  - set: p = n * fact(n - 1)\n  - return: p";

#[test]
fn each_row_of_a_recursion_is_from_one_call_and_says_which() {
    assert_eq!(
        rows(FACTORIAL, "--columns fact.n,fact.p"),
        "Call,fact.n,fact.p,OUTPUT / fact(3),3,, / fact(2),2,, / fact(1),1,, / fact(2),,2, / fact(3),,6,6"
    );
}

#[test]
fn the_value_that_ends_a_counting_loop_may_be_written_or_left_out() {
    let nested = "- for: i = 1 to 2\n  do: [{for: j = i to 2, do: [pass]}]";
    let status =
        |j: &str| mark(nested, "--columns j", format!("j\n{}", j.replace(' ', "\n"))).status;
    assert_eq!(["1 2 2", "1 2 3 2 3", "1 2 2 4", "1 2 3 3 3"].map(status), [0, 0, 1, 1]);
}

#[test]
fn a_folder_gets_a_row_for_every_file() {
    let class = folder(&riders(REPEAT))
        .with("class/ada.csv", PUBLISHED)
        .with("class/bo/table.MD", PUBLISHED.replace("3,,1.3", "4,,1.3").replace(',', "|"))
        .with("class/=cy.xlsx", "PK")
        .with("class/di.txt", "I ran out of time")
        .with("class/.DS_Store", "");
    assert_eq!(
        trace_in(&class, &format!("--input {HEIGHTS} --mark class --format csv")).quietly(),
        "file,score,max_score,status,detail
'=cy.xlsx,0,4,error,\"only a table in CSV, Markdown or plain text can be marked\"
ada.csv,4,4,pass,
bo/table.MD,3,4,fail,\"Riders: value 4, on line 6, is `4` and should be `3`\"
di.txt,0,4,error,\"no row names the columns Riders, Reject, Height, OUTPUT\"
"
    );
    let unfinished = trace_in(&class, "--input 1.4 --mark class");
    assert_eq!((unfinished.status, unfinished.stdout.as_str()), (1, ""));
}

#[test]
fn no_worksheet_is_made_of_a_run_that_fails_or_is_too_long() {
    let sheet = folder("- input: n\n- for: i = 1 to n\n  do: [output: 1 / n]");
    for (flags, status, cause) in [
        ("--input x --worksheet a.pdf", 1, "text"),
        ("--input 300 --worksheet a.pdf", 2, "a table of 301 rows"),
        ("--input 3 --worksheet other.yaml", 2, "ends in .pdf"),
    ] {
        let ran = trace_in(&sheet, flags);
        assert!(ran.status == status && ran.stderr.contains(cause), "{ran:?}");
        assert!(!sheet.path("a.pdf").exists());
    }
}

#[test]
fn a_worksheet_has_the_first_row_and_more_empty_ones_than_are_needed() {
    let sheet = trace(&riders(REPEAT), &format!("--input {HEIGHTS} --format csv --blank"));
    assert_eq!(
        sheet.quietly(),
        format!("Riders,Reject,Height,OUTPUT\n0,0,,\n{}", ",,,\n".repeat(19))
    );
}

#[test]
fn a_right_table_is_right_however_it_was_saved() {
    let utf16 = format!("\u{feff}{}", PUBLISHED.replace(',', "\t"));
    let answers = [
        PUBLISHED.replace("0,0,,", "0,,,\n,,,\n,0,,").into_bytes(),
        format!("\u{feff}{}", PUBLISHED.replace('\n', "\r\n").replace("1.0", "1")).into_bytes(),
        format!("sep=;\n{}", PUBLISHED.replace(',', ";").replace('.', ",")).into_bytes(),
        format!("Question 3,,,\n\n{}", PUBLISHED.replace("OUTPUT", " Output")).into_bytes(),
        PUBLISHED.replace(',', " | ").into_bytes(),
        PUBLISHED.replace('\n', "\r").into_bytes(),
        format!("My table:\n```csv\n{PUBLISHED}```\nI hope it is right.\n").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for answer in answers {
        assert_eq!(
            mark_riders(answer).quietly(),
            "Riders: right\nReject: right\nHeight: right\nOUTPUT: right\n4 of 4 columns right\n"
        );
    }
}

#[test]
fn a_value_may_be_spelled_as_a_spreadsheet_or_a_student_would() {
    let is_right = |value: &str, cell: &str| {
        mark(&format!("- set: |\n    x = {value}"), "", format!("| x |\n| {cell} |\n")).status == 0
    };
    for (value, cell) in [
        ("12500", "12,500"),
        ("1250.5", "1 250,5"),
        ("1250.5", "1.250,5"),
        ("1250000", "1.250.000"),
        ("100 - 99.9", "0.1"),
        ("100 / 3", "33.33"),
        ("200 / 3", "66,667"),
        ("[1 / 3, 2]", "[0.33, 2]"),
        ("'Mean: ' & 2 / 3", "Mean: 0.67"),
        ("-3", "−3"),
        ("true", "TRUE"),
        ("[1, 2]", "[1,2]"),
        ("\"it's\"", "“it’s”"),
    ] {
        assert!(is_right(value, cell), "{cell}");
    }
    for (value, cell) in [
        ("125", "12,5"),
        ("125", "0,125"),
        ("1250", "1.250"),
        ("\"a\"", "A"),
        ("100 / 3", "33.3"),
        ("200 / 3", "66.66"),
        ("3", "3.001"),
        ("'n = 12'", "n = 13"),
    ] {
        assert!(!is_right(value, cell), "{cell}");
    }
}

#[test]
fn each_wrong_column_is_told_its_first_mistake() {
    let answer = PUBLISHED.replace("3,,1.3", "4,,1.3").replace(",4,0.9", ",,0.9") + ",,1.6,\n";
    let ran = mark_riders(answer.replace("OUTPUT", "Notes"));
    assert_eq!(ran.status, 1);
    assert_eq!(
        ran.stdout,
        "Riders: wrong: value 4, on line 6, is `4` and should be `3`
Reject: wrong: value 5, `4`, is missing
Height: wrong: `1.6`, on line 15, is one value too many
OUTPUT: wrong: this column is missing
0 of 4 columns right
"
    );
}

#[test]
fn a_file_without_the_header_is_not_marked() {
    let ran = mark_riders("0,0,,\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.contains("Riders, Reject, Height, OUTPUT"), "{}", ran.stderr);
}

#[test]
fn a_run_that_cannot_finish_still_prints_its_table() {
    let endless = "- set: n = 2\n- while: n < 9\n  do: [set: n -= 1]";
    for (steps, cause) in [
        ("- set: n = 2\n- set: n = 1\n- output: n / 0", "divide by zero"),
        ("- set: n = 2\n- set: n = 1\n- input: n", "input"),
        (endless, "after 20 steps"),
    ] {
        let ran = trace(steps, "--format csv --max-steps 20");
        assert_eq!(ran.status, 1);
        assert!(ran.stdout.starts_with("n,OUTPUT\n2,\n1,\n"), "{}", ran.stdout);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
