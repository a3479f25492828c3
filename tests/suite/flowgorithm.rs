//! Flowgorithm's files: what each block and operator means, and what becomes of mistakes.

mod files;

use lozenge::machine::{Chance, Failure, Machine, Program, Script};
use lozenge::{Limits, Source, check};

use crate::writing::written;

/// Tags as a file has them. In these tests `'` is an attribute's quote, so `"` needs no entity.
fn function(head: &str, parameters: &str, body: &str) -> String {
    let body = body.replace('&', "&amp;").replace("&amp;#", "&#").replace(" < ", " &lt; ");
    format!(
        "<function {head}>\n<parameters>{parameters}</parameters>\n<body>\n{body}\n</body>\n</function>\n"
    )
}

fn file_with(main: &str, functions: &str) -> String {
    let main = function("name='Main' type='None' variable=''", "", main);
    format!(
        "<?xml version='1.0'?>\n<flowgorithm fileversion='4.2'>\n{main}{functions}</flowgorithm>\n"
    )
}

fn file(main: &str) -> String {
    file_with(main, "")
}

fn declare(kind: &str, names: &str) -> String {
    format!("<declare name='{names}' type='{kind}' array='False' size=''/>")
}

fn assign(variable: &str, expression: &str) -> String {
    format!("<assign variable='{variable}' expression='{expression}'/>")
}

fn output(expression: &str) -> String {
    format!("<output expression='{expression}' newline='True'/>")
}

/// What a chart prints, and then `!` and the message if it stops at a fault.
#[track_caller]
fn played(source: &Source, input: &[&str]) -> String {
    let loaded = lozenge::load(source, &Limits::default());
    let chart = loaded.value.unwrap_or_else(|| panic!("{:?}", loaded.diagnostics));
    assert!(check::names(&chart).is_empty(), "it would not start:\n{}", source.text());
    let mut script = Script::new(input.iter().copied());
    let mut machine = Machine::new(Program::compile(chart), Limits::default());
    match machine.play(&mut script, &mut Chance::seeded(1)) {
        Err(Failure::Fault(fault)) => format!("{}!{}", script.output, fault.message),
        _ => script.output,
    }
}

/// Runs a file and its YAML, which must do the same.
#[track_caller]
fn run(xml: &str, input: &[&str]) -> String {
    let source = Source::new("chart.fprg", xml);
    let printed = played(&source, input);
    assert_eq!(played(&Source::new("chart.yaml", written(&source)), input), printed);
    printed
}

#[track_caller]
fn yaml(xml: &str) -> String {
    written(&Source::new("chart.fprg", xml))
}

/// Each row is an expression, its YAML and what it prints. `n` is 7, `x` is 2.5 and `s` is "abc".
#[track_caller]
fn check_expressions(rows: &[(&str, &str, &str)]) {
    let variables = [("Integer", "n", "7"), ("Real", "x", "2.5"), ("String", "s", "\"abc\"")];
    let start = variables.map(|(kind, name, value)| declare(kind, name) + &assign(name, value));
    for &(theirs, ours, printed) in rows {
        let xml = file(&(start.concat() + &output(theirs)));
        assert_eq!(yaml(&xml).split_once("output: ").unwrap().1.trim_end(), ours, "{theirs}");
        assert_eq!(run(&xml, &[]), format!("{printed}\n"), "{theirs}");
    }
}

#[test]
fn operators_keep_their_grouping_with_no_more_brackets_than_that_needs() {
    check_expressions(&[
        ("-2^2", "(-2.0) ^ 2", "4"),
        ("2^3↑2", "(2.0 ^ 3) ^ 2", "64"),
        ("2^-1*4", "2.0 ^ -1 * 4", "2"),
        ("6.02*10^23", "6.02 * 10.0 ^ 23", "6.02e+23"),
        ("1+2×3-4÷8", "1 + 2 * 3 - 4 / 8", "6.5"),
        ("n%4 + n MOD 2", "n mod 4 + n mod 2", "4"),
        ("not true = false", "(not true) == false", "true"),
        ("1 < 2 = true", "(1 < 2) == true", "true"),
        (
            "!true && ¬true || true ∧ true ∨ false",
            "not true and not true or true and true or false",
            "true",
        ),
        ("n≠1 AND n≤7 and n≥7 Or n!=7", "n != 1 and n <= 7 and n >= 7 or n != 7", "true"),
        ("n&#60;>7", "n != 7", "false"),
        ("n +&#13;&#10;1", "n + 1", "8"),
        ("PI = π", "pi == pi", "true"),
        ("\"7\" = n and s != 1", r#"'{"7" == text(n) and s != "1"}'"#, "true"),
        ("n < \"10\"", "n < real(\"10\")", "true"),
    ]);
}

#[test]
fn joined_strings_become_text_with_holes() {
    check_expressions(&[
        (r#""n: " & N + 1 & ("{" & ToString(x))"#, r#""n: {n + 1}{{{x}""#, "n: 8{2.5"),
        (
            r#""$" & ToFixed(2.675, 2) & " " & ToFixed(n, 1)"#,
            r#""${2.675:.2} {n:.1}""#,
            "$2.68 7.0",
        ),
        (r#""" & n"#, "n", "7"),
        (r#""C:\new""#, r"'C:\new'", r"C:\new"),
        ("s & ToChar(13) & s", "|\n      {s}\n      {s}", "abc\nabc"),
        ("s & ToChar(13) & ToChar(10) & ToChar(10)", r#""{s}\n\n""#, "abc\n\n"),
        ("\"a&#13;&#10;b\"", "|\n      a\n      b", "a\nb"),
        ("\"&#233;&#xE9;&#55357;&#56832;\"", "\"éé😀\"", "éé😀"),
    ]);
}

#[test]
fn intrinsics_are_our_builtins() {
    check_expressions(&[
        ("abs(-n) + Sqrt(9) + Sgn(-x)", "abs(-n) + sqrt(9) + sign(-x)", "9"),
        ("Sin(0) + Cos(0) + Tan(0)", "sin(0) + cos(0) + tan(0)", "1"),
        ("Arcsin(0) + Arccos(1) + Arctan(0)", "asin(0) + acos(1) + atan(0)", "0"),
        ("Log(1) + Ln(1) + Log10(100)", "ln(1) + ln(1) + log10(100)", "2"),
        ("Int(-x)", "int(-x)", "-2"),
        ("Random(1) + Random(n - 6)", "random(0, 0) + random(0, n - 6 - 1)", "0"),
        ("Random(0 * n + 1)", "random(0, 0 * n)", "0"),
        ("Char(s & s, x + Len(s))", "(s & s)[int(x + len(s))]", "c"),
        ("ToChar(ToCode(\"a\") + 1)", "chr(ord(\"a\") + 1)", "b"),
        ("ToInteger(\" 42 \") + ToReal(\"0.5\")", "int(\" 42 \") + real(\"0.5\")", "42.5"),
        ("ToFixed(x, 2)", "fixed(x, 2)", "2.50"),
    ]);
}

#[test]
fn a_value_takes_the_type_of_the_place_that_it_is_stored_in() {
    let half = function(
        "name='Half' type='Integer' variable='V'",
        "<parameter name='v' type='Integer' array='False'/>",
        &assign("v", "v / 2"),
    );
    let main = [
        declare("Integer", "n") + &declare("Real", "x") + &declare("String", "s"),
        assign("n", "-7 / 2") + &output("n") + &output("half(7.9)"),
        assign("x", "4000000000") + &assign("x", "x * x * x") + &output("x"),
        assign("s", "n") + &output("Len(s)") + &assign("n", "n * 2"),
    ];
    let xml = file_with(&main.concat(), &half);
    assert_eq!(run(&xml, &[]), "-3\n3\n6.4e+28\n2\n");
    assert!(yaml(&xml).contains("- set: n = n * 2\n"));
}

#[test]
fn input_is_read_as_the_declared_type() {
    let kinds = ["Integer", "Real", "String", "Boolean"];
    let main = kinds.map(|kind| declare(kind, kind) + &format!("<input variable='{kind}'/>"));
    let xml = file(&(main.concat() + &output("integer + real & string & !boolean")));
    assert_eq!(run(&xml, &["1", "0.5", "007", "true"]), "1.5007false\n");
}

#[test]
fn arrays_are_made_where_declared_and_passed_by_reference() {
    let set = function(
        "name='fill' type='None' variable=''",
        "<parameter name='list' type='Integer' array='True'/>",
        &assign("list[1.9]", "Size(list) + 0.5"),
    );
    let main = format!(
        "{}<for variable='i' start='2' end='3' step='1'>
         <declare name='a, b' type='Integer' array='True' size='i + 0.5'/>{}
         <call expression='Fill(a)'/>{}</for>",
        declare("Integer", "i"),
        output("a[1]"),
        output("a[1] & b[1]"),
    );
    assert_eq!(run(&file_with(&main, &set), &[]), "0\n20\n0\n30\n");
}

#[test]
fn loops_run_as_they_do_there() {
    let main = "<declare variables='i' type='Integer'/>
        <for variable='i' start='1' end='5' step='2'><output expression='i' newline='False'/></for>
        <for variable='i' start='i' end='5' direction='dec' step='1'><output expression='i'/></for>
        <while expression='i > 2'><assign variable='i' expression='i - 1'/><breakpoint/></while>
        <do expression='i > 9'><more/><output expression='i'/></do>
        <while expression='false'/>";
    assert_eq!(run(&file(main), &[]), "1357\n6\n5\n2\n");
}

#[test]
fn names_may_be_foreign_reserved_or_declared_again() {
    let main = [
        declare("Integer", "Größe, div, div_, in, to, step"),
        assign("größe", "1") + &assign("DIV", "2") + &assign("div_", "3") + &assign("in", "4"),
        assign("to", "1") + "<for variable='step' start='to' end='to' step='to'/>",
        output("größe & div & div_ & in & step"),
        declare("Real", "in") + &assign("in", "0.5") + &output("in"),
    ];
    assert_eq!(run(&file(&main.concat()), &[]), "12342\n0.5\n");
}

#[test]
fn main_may_be_called_and_a_call_needs_no_brackets() {
    let main = declare("Boolean", "again")
        + "<input variable='again'/><if expression='again'><then><call expression='main'/></then></if>"
        + &output("again");
    assert_eq!(run(&file(&main), &["true", "false"]), "false\ntrue\n");
}

#[test]
fn else_ifs_become_a_ladder_and_comments_become_notes() {
    let main = "<comment text='Ask'/><declare name='n' type='Integer'/><input variable='n'/>
        <if expression='n > 0'><then><output expression='1'/></then><else>
          <comment text='Below zero'/><declare name='m' type='Real'/>
          <if expression='0 > n'><then/><else><comment text='Nothing&#13;&#10;to do'/></else></if>
        </else></if>";
    let expected = "steps:
  - input: n
    as: int
    note: Ask
  - if: n > 0
    then:
      - output: 1
  - elif: 0 > n
    note: Below zero
    then:
      - pass
    else:
      - pass:
        note: |
          Nothing
          to do
";
    assert_eq!(yaml(&file(main)), expected);
}

#[test]
fn a_faulty_block_stops_a_run_only_when_it_is_reached() {
    let deep = output(&format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)));
    let faults = [
        ("<output expression=''/>", "Output (its expression has been left empty)"),
        ("<assign variable='' expression=''/>", "Assign (its variable has been left empty)"),
        ("<declare name='2x' type='Real'/>", "Declare Real 2x (`2x` cannot be a variable's name)"),
        (&output("Sqr(4)"), "(`Sqr` is not a function; did you mean `Sqrt`?)"),
        (&output("totl"), "Output totl (`totl` has not been declared; did you mean `total`?)"),
        (&output("unset"), "(`unset` is never given a value)"),
        (&output("Len(1, 2)"), "(`Len` takes 1 argument, and is given 2)"),
        (&output("\"a\" + 1"), "(`+` does not work on a String and an Integer; `&` joins them)"),
        (&output("1 < 2 < 3"), "(`<` does not work on a Boolean and an Integer)"),
        (&output("\"a"), "(a quotation mark is missing)"),
        (&output("1 2"), "(it cannot be read from `2` on)"),
        (&output("total[0]"), "(`total` is not an array)"),
        (&output("Main()"), "(`Main` returns no value)"),
        (&deep, "(it is nested too deeply)"),
        (&assign("total", "\"a\""), "(`\"a\"` is a String, where an Integer is needed)"),
        ("<call expression='ToChar(13)'/>", "(`ToChar` does nothing but give a value)"),
        ("<if expression='1'/>", "If 1 (`1` is an Integer, where a Boolean is needed)"),
        ("<if expression='false'><else><if expression='q'/></else></if>", "If q (`q` has not"),
        ("<while expression='not EOF()'/>", "no file is open for reading"),
        ("<do expression=''/>", "Do (its expression has been left empty)"),
        (
            "<for variable='total' start='1' end='2' direction='inc' step='(-1)'/>",
            "must be positive",
        ),
        ("<forward expression='true' pen='down'/>", "(`true` is a Boolean, where a number is"),
        ("<pen color=''/>", "Pen (its colour has been left empty)"),
        ("<open expression='1' mode='update'/>", "(Lozenge does not know its mode)"),
        ("<read variable='unset'/><output expression='unset'/>", "no file is open for reading"),
    ];
    for (block, reason) in faults {
        let start = declare("Integer", "total, unset") + "<input variable='total'/>" + &output("1");
        let xml = file(&format!("{start}<if expression='total = 1'><then>{block}</then></if>"));
        assert_eq!(run(&xml, &["0"]), "1\n", "{reason}");
        let stopped = run(&xml, &["1"]);
        assert!(stopped.starts_with("1\n!") && stopped.contains(reason), "{stopped}");
    }
}

#[test]
fn a_function_with_a_faulty_heading_costs_only_itself() {
    let functions = ["", "main"].map(|name| function(&format!("name='{name}'"), "", ""));
    assert_eq!(run(&file_with(&output("1"), &functions.concat()), &[]), "1\n");
}

#[test]
fn every_real_result_is_rounded_to_15_digits() {
    let main = declare("Real", "x, price")
        + &declare("Integer", "cents")
        + "<for variable='x' start='1' end='2' direction='inc' step='0.1'><assign variable='price' expression='x'/></for>"
        + &["price", "0.1 + 0.2 == 0.3", "Int(4.35 * 100)", "1 / 3 * 3 = 1"].map(output).concat()
        + "<input variable='price'/>"
        + &assign("cents", "price * 100")
        + &output("cents");
    assert_eq!(run(&file(&main), &["19.99"]), "2\ntrue\n435\nfalse\n1999\n");
    assert!(!yaml(&file(&output("1 + 2"))).contains("precision"));
}

#[test]
fn a_power_is_a_real() {
    let main =
        declare("Integer", "n") + &assign("n", "64") + &output("2 ^ n - 1") + &output("n ^ 11");
    assert_eq!(run(&file(&main), &[]), "1.84467440737096e+19\n7.37869762948382e+19\n");
}

#[test]
fn a_carriage_return_keeps_its_code_and_prints_as_a_line_break() {
    let main = declare("String", "cr")
        + &assign("cr", "ToChar(13)")
        + &["ToCode(cr)", "ToChar(13) == ToChar(10)", "1 & cr & 2 & cr & ToChar(10) & 3"]
            .map(output)
            .concat();
    assert_eq!(run(&file(&main), &[]), "13\nfalse\n1\n2\n3\n");
}

#[test]
fn turtle_blocks_are_calls() {
    let main = "<pen color='Blue'/><forward expression='60' pen='down'/><turn expression='1 + 2' rotate='left'/>
<turn expression='9' rotate='right'/><forward expression='-25' pen='up'/><home/><clear/><call expression='home'/>";
    let xml = file_with(main, &function("name='home'", "", &output("1")));
    let calls = [
        "pen(\"blue\")",
        "forward(60)",
        "turn(-(1 + 2))",
        "turn(9)",
        "move(-25)",
        "home()",
        "clear()",
        "home_()",
    ];
    assert!(yaml(&xml).contains(&calls.map(|call| format!("  - call: {call}\n")).concat()));
    assert_eq!(run(&xml, &[]), "1\n");
}

#[test]
fn file_blocks_write_and_read() {
    let open = |mode| format!("<open expression='\"a.txt\"' mode='{mode}'/>");
    let main = [
        declare("Integer", "n"),
        open("write") + "<write expression='\"0\" & 7'/><close/>",
        open("append") + "<write expression='8'/><close mode='write'/>",
        open("read")
            + "<while expression='not eof()'><read variable='n'/><output expression='n + 1'/></while>",
    ];
    assert_eq!(run(&file(&main.concat()), &[]), "8\n9\n");
}
