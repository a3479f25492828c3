//! How long an endless loop takes to reach the step limit, around each built-in and each other kind
//! of work. `ALL=1 cargo bench -- steps` prints every loop, to set the prices in `meter.rs` by.

use std::sync::Arc;
use std::time::Instant;

use lozenge::machine::{Chance, Console, Failure, Machine, Program, Request};
use lozenge::{Code, Limits};

use crate::measure::header;

/// The table of built-ins is private, so their names are read from its source.
const TABLE: &str = include_str!("../../src/lang/builtins/table.rs");
const SIZES: [usize; 4] = [2, 10, 100, 100_000];
/// How many loops are shown from each end of the ranking.
const SHOWN: usize = 5;

/// The variables that a loop may use. Those whose value has `N` in it come in each of the sizes.
const VARIABLES: &[(&str, &str)] = &[
    ("i", "7"),
    ("x", "0.7310585"),
    ("n", "N"),
    ("ints", "scattered(N, 1)"),
    ("reals", "scattered(N, 0.37)"),
    ("words", "split(join(scattered(N, 1), 'w ') & 'w')"),
    ("rows", "fill(N, [1, 2])"),
    ("twin", "fill(N, [1, 2])"),
    ("pairs", "fill(N, Pair(1, 2))"),
    ("ascii", "slice('It was the best of times ' * N, 0, N)"),
    ("same", "slice('It was the best of times ' * N, 0, N)"),
    ("greek", "slice('Ήταν οι καλύτερες μέρες ' * N, 0, N)"),
    ("mixed", "slice('Été was the best of times ' * N, 0, N)"),
    ("run", "'a' * N"),
    ("blank", "' ' * N"),
    ("figures", "'0' * N"),
];

const FUNCTIONS: &str = "functions:
  scattered(count, scale):
  - set: list = []
  - for: k = 1 to count
    do: {call: 'append(list, (k * k * 7919) mod 100003 * scale)'}
  - return: list
  itself(v): [{return: v}]
  raise(ref v): [{set: v += 1}]
  template(v): [{return: '<{v}, {v:8}>'}]
  down(depth): [{if: depth > 0, then: {call: down(depth - 1)}}]
";

/// Each is assigned to a variable. `LIST` and `TEXT` stand for each kind of list and of text.
const EXPRESSIONS: &str = "
    abs(x); sign(x); sqrt(x); exp(x); ln(x); log10(x); sin(x); sin(1e300); cos(x); tan(x); asin(x)
    acos(x); atan(x); floor(x); ceil(x); round(i); round(x); round(2.5); round(x, 2); div(i, 3)
    div(x, 0.3); mod(i, 3); mod(x, 0.3); min(i, x); min(i, 2, 3); min(LIST); max(LIST); sum(ints)
    sum(reals); digits(i); digits(10 ^ 18); random(1, 6); int(x); int(figures); real(i); real('2.5')
    real(figures); text(i); text(x); text(2.5); text(1.5e300); text(LIST); fixed(x, 2); fixed(x, n)
    fixed(1e300, 2); is_int(i); is_int(figures); is_number(x); is_number(TEXT); ord('a'); ord('é')
    chr(97); chr(955); upper(TEXT); lower(TEXT); trim(TEXT); trim(blank); capitalize(TEXT)
    replace(TEXT, ' ', '_'); replace(run, 'a', 'bb'); replace(TEXT, 'best', 'worst'); split(TEXT)
    split(blank); split(TEXT, ''); split(TEXT, ' '); split(run, 'a'); join(LIST, ', ')
    pad_left(i, n); pad_right(TEXT, 20); len(ints); len(greek); slice(ints, 1, n); slice(TEXT, 1, n)
    find(ints, -1); find(reals, -1); find(words, 'none'); find(rows, [1, 3]); find(TEXT, 'zz')
    find(ascii, 't'); find(run, 'ab'); find('ab', run); count(ints, 1); count(rows, [1, 2])
    count(words, 1); count(TEXT, 'e'); count(run, 'a'); sorted(LIST); sorted(TEXT); reversed(ints)
    reversed(TEXT); fill(n, 0); fill(1000000, 0); fill(n, [0]); fill(0, rows); copy(ints); copy(rows)
    i ^ 3; x ^ 1.5; i mod -3; 1e300 mod 7e-300; i == x; TEXT & '!'; '!' & TEXT; i & i; TEXT * 3
    'ab' * n; ints + ints; ascii == same; ascii < same; ascii < run; rows == twin; LIST <= LIST
    -1 in ints; 'z' in TEXT; 'zz' in TEXT; 'It' in ascii; 'aab' in run; TEXT[1]; ints[1]; []
    [i, x]; [[i], [x]]; itself(i); template(i); template(x); template(TEXT); left(TEXT, n)
right(ints, n); random(); position(); Pair(i, x); copy(pairs); pairs == pairs; text(pairs)";

/// Whole bodies of loops, in YAML's flow style.
const BODIES: &[&str] = &[
    "{call: 'append(ints, 1)'}, {call: 'remove_at(ints, n)'}",
    "{call: 'insert(ints, 0, 1)'}, {call: 'remove_at(ints, 0)'}",
    "{set: y = ''}, {for: k = 1 to n, do: {set: y = y & 'a'}}",
    "{set: y = ''}, {for: k = 1 to n, do: {set: y = y & 'é'}}",
    "{if: \"'z' in TEXT\", then: pass}",
    "{for: y in ints, do: pass}",
    "{for: y in ints, do: break}",
    "{for: y in TEXT, do: pass}",
    "{for: y = 1 to n step x, do: pass}",
    "{output: i}",
    "{output: x}",
    "{output: TEXT}",
    "{output: LIST}",
    "{output: '{i} is {x:8.3}'}",
    "{output: '{i} and {i}'}",
    "{output: '<{x}>'}",
    "{output: '{x:.2}'}",
    "{output: '{i:5}'}",
    "{output: '<{TEXT:20}>'}",
    "{input: rand(y), min: 0, max: 1, as: real}",
    "{input: rand(y), digits: 4, distinct: true}",
    "{input: rand(y), digits: n, as: text}",
    "{input: rand(y), from: ints}",
    "{input: rand(y), shuffle: ints}",
    "{input: rand(y), shuffle: TEXT}",
    "{input: y}",
    "{input: y, prompt: '{LIST}'}",
    "{call: 'append(ints, 1)'}, {while: true, do: {input: y, from: ints}}",
    "{call: 'append(reals, 1)'}, {while: true, do: {input: y, from: reals}}",
    "{call: 'append(words, 1)'}, {while: true, do: {input: y, from: words}}",
    "{input: y, from: TEXT & 1}",
    "{input: y, shuffle: [1]}",
    "{call: down(n - 2)}",
    "{call: raise(i)}",
    "{call: 'raise(pairs[0].a)'}",
    "{declare: 'y[n]', as: Pair}",
    "{call: forward(x)}, {call: clear()}",
    "{call: move(x)}, {call: home()}",
    "{call: turn(x)}",
    "{call: pen('teal')}",
    "{open: 'a.txt', mode: write}, {write: TEXT}, close",
    "{open: 'a.txt', mode: write}, {write: i}, close, {while: true, do: [{open: 'a.txt'}, {read: y}, {set: y = eof()}, close]}",
];

struct Case {
    name: String,
    setup: String,
    body: String,
    functions: String,
}

/// It drops what is printed, and always types `1`.
struct Tireless;

impl Console for Tireless {
    fn print(&mut self, _: &str) {}

    fn read(&mut self, _: &Request) -> Option<String> {
        Some("1".into())
    }

    fn refuse(&mut self, reason: &str) {
        panic!("{reason}");
    }
}

impl Case {
    fn new(name: &str, setup: &str, body: &str) -> Self {
        let [name, setup, body] = [name, setup, body].map(String::from);
        Self { name, setup, body, functions: String::new() }
    }

    /// The loop around this body, for each kind and size of the values that it uses.
    fn all(name: &str, body: &str) -> Vec<Self> {
        let kinds: [(_, &[_]); 2] =
            [("LIST", &["ints", "reals", "words", "rows"]), ("TEXT", &["ascii", "greek", "mixed"])];
        if let Some((kind, variables)) = kinds.into_iter().find(|(kind, _)| body.contains(kind)) {
            let with = |it: &&str| Self::all(&name.replace(kind, it), &body.replace(kind, it));
            return variables.iter().flat_map(with).collect();
        }
        let is_used = |name| body.split(|it: char| !it.is_alphanumeric()).any(|word| word == name);
        let used = VARIABLES.iter().filter(|(name, _)| is_used(*name));
        let setup = String::from_iter(used.map(|(name, value)| format!("{name} = {value}; ")));
        let setup = setup + "y = 0";
        if !setup.contains('N') {
            return vec![Self::new(&format!("`{name}`"), &setup, body)];
        }
        let sized = |size: usize| {
            Self::new(&format!("`{name}`, of {size}"), &setup.replace('N', &size.to_string()), body)
        };
        SIZES.map(sized).into()
    }

    /// The best of three times to the limit.
    fn seconds(&self) -> f64 {
        let Self { name, setup, body, functions } = self;
        let yaml = format!(
            "steps:\n- record: Pair(a, b)\n- record: Swapped(b, a)\n- set: {setup}\n- while: true\n  do: [{body}]\n{FUNCTIONS}{functions}"
        );
        let limits = Limits { output: usize::MAX, ..Limits::STUDYING };
        let loaded = lozenge::open("chart.yaml", yaml.as_bytes(), &limits).1;
        let chart = loaded.value.unwrap_or_else(|| panic!("{name}: {:?}", loaded.diagnostics));
        let program = Program::compile(chart);
        let run = |_| {
            let mut machine = Machine::new(Arc::clone(&program), limits);
            let start = Instant::now();
            match machine.play(&mut Tireless, &mut Chance::seeded(1)) {
                Err(Failure::Fault(fault)) if fault.code == Code::StepLimit => {}
                other => panic!("{name}: {other:?}"),
            }
            start.elapsed().as_secs_f64()
        };
        (0..3).map(run).fold(f64::INFINITY, f64::min)
    }
}

fn set(code: &str) -> String {
    format!("{{set: '{}'}}", code.replace('\'', "''"))
}

fn cases() -> Vec<Case> {
    let expressions = EXPRESSIONS.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty());
    let mut cases =
        Vec::from_iter(expressions.flat_map(|it| Case::all(it, &set(&format!("y = {it}")))));
    cases.extend(BODIES.iter().flat_map(|body| Case::all(body, body)));

    let many = |count, each: fn(usize) -> String| Vec::from_iter((0..count).map(each)).join("; ");
    let chain = |link: &str, count| set(&format!("y = i{}", link.repeat(count)));
    let long = [
        ("a sum of 1,000 ints", chain(" + i", 1000)),
        ("a product of 1,000 reals", chain(" * 1.001", 1000)),
        ("1,000 remainders", chain(" mod 1000003", 1000)),
        ("1,000 calls in a block", chain(" + itself(i)", 1000)),
        ("1,000 powers", chain(" + 2 ^ i", 1000)),
        ("a list of 1,000 written out", set(&format!("y = [i{}]", ", i".repeat(999)))),
        ("a template of 1,000 placeholders", format!("{{output: '{}'}}", "{i}".repeat(1000))),
        ("500 assignments to one variable", set(&many(500, |_| "y = i + 1".into()))),
        ("500 assignments to 500 variables", set(&many(500, |k| format!("y{k} = i + 1")))),
        ("20 blocks of 8 sums", vec![chain(" + i", 8); 20].join(", ")),
        ("20 blocks of 5 products", vec![chain(" * 1.001", 5); 20].join(", ")),
        ("20 blocks of 5 remainders", vec![chain(" mod 1000003", 5); 20].join(", ")),
        ("20 blocks of one sine", vec![set("y = sin(i)"); 20].join(", ")),
        ("20 blocks of output", ["{output: i}"; 20].join(", ")),
    ];
    cases.extend(long.map(|(name, body)| Case::new(name, "i = 7", &body)));
    let (pairs, either) = ("[Pair(1, 2), Swapped(1, 2)]", "[1, 0.5]");
    for (name, setup, block) in [
        ("8 sums of the less likely type", format!("i = {either}[0]"), chain(" + i", 8)),
        (
            "3 fields of the less likely record",
            format!("i = 1; p = {pairs}[1]"),
            chain(" + p.a", 3),
        ),
        (
            "3 comparisons of texts",
            "a = 'a' * 60; b = a * 1".into(),
            "{assert: a == b == a <= b}".into(),
        ),
    ] {
        cases.push(Case::new(&format!("20 blocks of {name}"), &setup, &vec![block; 20].join(", ")));
    }
    let wide = set(&many(1000, |k| format!("y{k} = 0")));
    cases.push(Case {
        functions: format!("  wide(): [{{if: false, then: {wide}}}]\n"),
        ..Case::new("a call of a function with 1,000 variables", "i = 7", "{call: wide()}")
    });
    for (name, kept) in [
        ("garbage beside 16 MB of ints", "fill(1000000, 0)"),
        ("garbage beside 20,000 lists", "fill(20000, [0])"),
        ("garbage beside 300,000 lists", "fill(300000, [0])"),
        ("garbage at the memory limit", "fill(4190000, 0)"),
    ] {
        cases.push(Case::new(name, &format!("kept = {kept}"), &set("y = [1]")));
    }
    cases
}

pub fn print() {
    let cases = cases();
    let names = Vec::from_iter(TABLE.split("def(\"").skip(1).filter_map(|it| it.split('"').next()));
    assert!(names.contains(&"abs"), "the table of built-ins has changed its form");
    for name in names {
        let calls = |case: &Case| {
            let mut calls = case.body.split_inclusive('(');
            calls.any(|call| call.rsplit([' ', '\'']).next() == Some(&format!("{name}(")))
        };
        assert!(cases.iter().any(calls), "the built-in `{name}` has no endless loop");
    }

    let plain = Case::new("the plain loop", "i = 0", &set("i = i + 1"));
    let before = plain.seconds();
    let mut times = Vec::from_iter(cases.iter().map(|case| (case.name.clone(), case.seconds())));
    let plain = before.min(plain.seconds());
    let row = |(name, seconds): &(String, f64)| {
        println!("| {name} | {:.0} ms | {:.2} |", seconds * 1000.0, seconds / plain);
    };
    header(&["Endless loop", "Time to 10,000,000 steps", "Over the plain loop"]);
    row(&("The plain loop, `i = i + 1`".into(), plain));
    if std::env::var_os("ALL").is_some() {
        times.iter().for_each(row);
    }
    times.sort_by(|one, other| other.1.total_cmp(&one.1));
    times[..SHOWN].iter().for_each(row);
    row(&(format!("The median of {} loops", times.len()), times[times.len() / 2].1));
    times[times.len() - SHOWN..].iter().for_each(row);
    let within = times.iter().filter(|(_, seconds)| *seconds <= 3.0 * plain).count();
    println!("\n{within} of {} are within three times the plain loop.", times.len());
}
