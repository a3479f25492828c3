//! The table of built-ins, against their implementations and the manual.

use crate::base::{Code, Limits};
use crate::lang::{Builtin, Types};
use crate::machine::{Chance, Failure, Machine, Program, Script};
use crate::tests::common::{assert_current, chart, language_charts, read};

#[test]
fn every_builtin_and_alias_is_called_by_some_chart() {
    let all: String = language_charts().into_iter().map(|(_, yaml)| yaml).collect();
    for name in Builtin::all().flat_map(|builtin| [builtin.aliases, &[builtin.name]].concat()) {
        let is_called = [' ', '['].iter().any(|before| all.contains(&format!("{before}{name}(")));
        assert!(is_called, "no chart calls `{name}`");
    }
}

#[test]
fn the_reference_lists_the_builtins() {
    const HEADING: &str = "| Function | Gives | Meaning |\n|---|---|---|\n";
    let page = read("docs/language.md");
    let (before, rest) = page.split_once(HEADING).unwrap();
    let (_, after) = rest.split_once("\n\n").unwrap();
    let rows: String = Builtin::all().map(row).collect();
    assert_current("docs/language.md", &format!("{before}{HEADING}{rows}\n{after}"));
}

fn row(builtin: Builtin) -> String {
    let aliases: String = builtin.aliases.iter().map(|alias| format!(" Also `{alias}`.")).collect();
    let gives =
        if builtin.returns == Types::NONE { "nothing".into() } else { builtin.returns.to_string() };
    format!("| `{}` | {gives} | {}{aliases} |\n", builtin.signature(), builtin.help)
}

const SAMPLES: [(Types, &str); 5] = [
    (Types::INT, "1"),
    (Types::REAL, "0.5"),
    (Types::LIST, "[1, 2]"),
    (Types::TEXT, "'a'"),
    (Types::BOOL, "true"),
];

#[test]
fn each_builtin_takes_and_gives_the_types_of_its_row() {
    for builtin in Builtin::all() {
        let mut ever_succeeds = builtin.parameters.is_empty();
        for (position, &(_, accepted)) in builtin.parameters.iter().enumerate() {
            for (types, sample) in SAMPLES {
                let call = call_with(builtin, position, sample);
                let result = type_of(&call, builtin.returns != Types::NONE);
                assert_eq!(result != Err(Code::WrongType), accepted.contains(types), "{call}");
                assert!(builtin.returns.contains(result.unwrap_or_default()), "{call}: {result:?}");
                ever_succeeds |= result.is_ok();
            }
        }
        // No sample is an open file or a colour. tests/language has those.
        assert!(
            ever_succeeds || matches!(builtin, Builtin::Eof | Builtin::Pen),
            "{}",
            builtin.name
        );
    }
}

/// A call with a sample at one position, and arguments that fit at the others.
fn call_with(builtin: Builtin, position: usize, sample: &str) -> String {
    // Only a text can be looked for in a text, so that is what stands for any value.
    let fitting = |accepted: Types| match accepted {
        Types::ANY => "'a'",
        _ => SAMPLES.iter().find(|each| accepted.contains(each.0)).unwrap().1,
    };
    let mut arguments: Vec<&str> = builtin.parameters.iter().map(|each| fitting(each.1)).collect();
    arguments[position] = sample;
    if builtin.signature().contains('…') {
        arguments.push(sample);
    }
    format!("{}({})", builtin.name, arguments.join(", "))
}

/// A result's type shows in how it prints inside a list, and in whether it has `digits`.
fn type_of(call: &str, has_result: bool) -> Result<Types, Code> {
    let yaml = match has_result {
        true => format!("steps:\n- set: r = {call}\n- output: ([r])\n- set: r = digits(r)"),
        false => format!("steps:\n- call: {call}"),
    };
    let mut script = Script::default();
    let ended = Machine::new(Program::compile(chart(&yaml)), Limits::default())
        .play(&mut script, &mut Chance::seeded(0));
    match (script.output.chars().nth(1), ended) {
        (None, Err(Failure::Fault(fault))) => Err(fault.code),
        (None, _) => Ok(Types::NONE),
        (Some('"'), _) => Ok(Types::TEXT),
        (Some('['), _) => Ok(Types::LIST),
        (Some('t' | 'f'), _) => Ok(Types::BOOL),
        (_, Ok(())) => Ok(Types::INT),
        (_, Err(_)) => Ok(Types::REAL),
    }
}
