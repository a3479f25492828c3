//! `--match answers`. The charts here are model-written, and so are their labels.

use crate::support::Folder;

/// The steps that read a task's input, and those of the model that follow.
struct Task<'a>(&'a str, &'a str);

impl Task<'_> {
    fn chart(&self, steps: &str) -> String {
        format!("steps: [{}]\n", steps.replace("READ", self.0))
    }

    fn class(&self, charts: &[(&str, &str)]) -> Folder {
        let model = Folder::new().with("model.yaml", self.chart(&format!("READ, {}", self.1)));
        charts.iter().enumerate().fold(model, |folder, (at, (_, steps))| {
            let reads = if steps.contains("READ") { "" } else { "READ, " };
            folder.with(&format!("in/{at:02}.yaml"), self.chart(&format!("{reads}{steps}")))
        })
    }

    /// Each chart must get the status beside it, and the model must agree with itself.
    #[track_caller]
    fn marks(&self, charts: &[(&str, &str)]) {
        let charts = [charts, &[("pass", self.1), ("fail", "pass")]].concat();
        let found = statuses(&self.class(&charts), &[], "");
        let wrong = charts.iter().zip(&found).filter(|((status, _), found)| status != found);
        assert_eq!(Vec::from_iter(wrong), []);
    }
}

fn statuses(folder: &Folder, flags: &[&str], replies: &str) -> Vec<String> {
    let grade = "grade in --against model.yaml --match answers --format csv --max-runs 400";
    let ran = folder.lozenge(&[&Vec::from_iter(grade.split(' ')), flags].concat(), replies);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().into()).collect()
}

fn either(condition: &str, yes: &str, no: &str) -> String {
    format!("{{if: {condition}, then: {{output: '{yes}'}}, else: {{output: '{no}'}}}}")
}

const PARITY: Task = Task(
    "{input: n, min: 1, max: 30}",
    "{if: n mod 2 == 0, then: {output: '{n} is an even number'}, else: {output: '{n} is odd'}}",
);

#[test]
fn a_verdict_counts_and_its_wording_does_not() {
    let says = |yes, no| either("n mod 2 == 0", yes, no);
    PARITY.marks(&[
        ("pass", &says("EVEN", "An odd number!")),
        ("pass", &says("{n} / 2 leaves 0: even", "{n} / 2 leaves 1: odd")),
        ("pass", &says("Odd or even? Even", "Odd or even? Odd")),
        ("pass", &says("even", "It isn’t even")),
        (
            "pass",
            &format!(
                "{{output: 'Even or odd? 1 to 30'}}, READ, {}, {{output: 'Bye'}}",
                says("even", "odd")
            ),
        ),
        ("fail", &format!("{{output: 'Even or odd?'}}, READ, {}", says("odd", "even"))),
        ("fail", &says("not even", "not odd")),
        ("fail", &says("even and odd", "odd")),
        ("fail", "{if: n mod 2 == 0, then: {output: 'even'}}, {output: 'odd'}"),
        ("fail", "{if: n mod 2 == 0, then: {output: '{n} is even'}}, {output: '{n} is odd'}"),
        ("fail", "{output: '{n} is odd'}, {if: n mod 2 == 0, then: {output: '{n} is even'}}"),
        ("fail", "{output: 'Odd or even'}, {output: n}"),
        ("fail", &either("n mod 2 == 0 and n != 20", "even", "odd")),
        ("fail", &either("n mod 2 == 0 and n != 20", "genap", "ganjil")),
        ("review", &says("genap", "ganjil")),
        ("review", &says("ganjil", "genap")),
        ("review", "{output: n mod 2}"),
    ]);
}

#[test]
fn a_negation_is_a_verdict() {
    let says = |yes, no| either("n in primes", yes, no);
    let read = "{input: n, min: 1, max: 12}, {set: 'primes = [2, 3, 5, 7, 11]'}";
    let english =
        "{if: n in primes, then: {output: '{n} is prime'}, else: {output: '{n} is not prime'}}";
    Task(read, english).marks(&[
        ("pass", &says("Yes, a prime number", "No, NOT a prime number")),
        ("pass", &says("prime", "non-prime")),
        (
            "pass",
            &format!(
                "{{if: n == 1, then: [{{output: 'neither prime nor composite'}}, stop]}}, {}",
                says("prime", "not prime")
            ),
        ),
        ("fail", "{output: '{n} is not prime'}"),
        ("fail", "{if: n not in primes, then: {output: 'not prime'}}, {output: 'prime'}"),
        ("fail", &says("composite", "prime")),
        ("review", &says("prime", "composite")),
        ("review", &says("composite", "not composite")),
        ("review", "{output: 'Prime? {n in primes}'}"),
    ]);
    let indonesian = "{if: n in primes, then: {output: 'prima'}, else: {output: 'bukan prima'}}";
    Task(read, indonesian).marks(&[
        ("pass", &says("{n} bilangan PRIMA", "{n} bukan bilangan prima")),
        ("fail", &says("bukan prima", "prima")),
        ("review", &says("komposit", "bukan komposit")),
    ]);
}

#[test]
fn several_verdicts_are_each_needed() {
    let ladder = "{if: m >= 7, then: {output: 'Grade: A'}}, {elif: m >= 4, then: {output: 'Grade: B'}}, {else: {output: 'Grade: F'}}";
    Task("{input: m, min: 0, max: 10}", ladder).marks(&[
        ("pass", &ladder.replace("Grade: ", "You got a ")),
        ("fail", &ladder.replace("elif", "if")),
        ("fail", &ladder.replace(">= 4", "> 4")),
    ]);
    let both = "{if: n > 0, then: {output: 'positive'}, else: {output: 'negative'}}, \
                {if: n mod 2 == 0, then: {output: 'even'}, else: {output: 'odd'}}";
    let words = "{set: 'a = [\"even\", \"odd\"][n mod 2]; b = [\"negative\", \"positive\"][max(0, sign(n))]'}";
    Task("{input: n, from: [-4, -3, -1, 1, 2, 6]}", both).marks(&[
        ("pass", &format!("{words}, {{output: 'It is {{a}} and {{b}}'}}")),
        ("fail", &format!("{words}, {{output: 'It is {{a}}'}}")),
    ]);
}

#[test]
fn a_sequence_of_verdicts_keeps_its_order() {
    let fizz = "{for: i = 1 to n, do: [{if: i mod 3 == 0, then: {output: 'Fizz'}}, \
                {elif: i mod 5 == 0, then: {output: 'Buzz'}}, {else: {output: i}}]}";
    Task("{input: n, min: 3, max: 14}", fizz).marks(&[
        ("pass", &fizz.replace("Fizz", "FIZZ!")),
        ("fail", &fizz.replace("mod 5", "mod 6")),
        ("fail", &fizz.replace("Buzz", "Fizz")),
        ("fail", &fizz.replace("to n", "to n - 1")),
        ("review", &fizz.replace("Buzz", "Bang")),
    ]);
}

#[test]
fn an_input_that_is_repeated_is_no_answer() {
    Task("{input: 'a, b', min: -3, max: 3}", "{output: 'The larger is {max(a, b)}'}").marks(&[
        ("pass", "{output: 'Of {a} and {b}, {max(a, b)} wins'}"),
        ("pass", &either("a > b", "first: {a}", "second: {b}")),
        ("pass", &either("a > b", "{a} is more than {b}", "{b} is more than {a}")),
        ("pass", "{if: a >= b, then: {output: a}}, {if: b >= a, then: {output: b}}"),
        ("pass", "{output: 'larger{max(a, b)}'}"),
        ("pass", "{output: 'Larger:-{max(a, b)}'}"),
        ("pass", "{output: '{max(a, b)} is larger than {min(a, b)}'}"),
        ("pass", "{output: '{min(a, b)} is less than {max(a, b)}'}"),
        ("fail", "{output: '{min(a, b)} is greater than {max(a, b)}'}"),
        ("fail", "{output: '{max(a, b)} is less than {min(a, b)}'}"),
        ("fail", "{output: '{a} and {b}'}"),
        ("fail", "{output: 'Of {a} and {b}, the larger is {min(a, b)}'}"),
        ("fail", "{output: 'The smaller is {max(a, b)}, the larger is {min(a, b)}'}"),
        ("fail", "{if: a > b, then: {output: 'larger {a}'}}, {output: 'larger {b}'}"),
        ("fail", "{output: '{max(0, a, b)}'}"),
        ("fail", &either("a > 0", "first", "second")),
        ("review", &either("a > b", "first", "second")),
        ("review", &either("a == b", "equal", "{max(a, b)}")),
    ]);
    Task("{input: 'a, b', min: 1, max: 5}", "{output: 'Now x is {b} and y is {a}'}").marks(&[
        ("pass", "{output: 'Before: {a} {b}'}, {output: 'After: {b} {a}'}"),
        ("fail", "{output: 'Before: {a} {b}'}, {output: 'After: {a} {b}'}"),
        ("fail", "{output: 'y = {b}, x = {a}'}"),
        ("review", "{output: 'now second {b}, now first {a}'}"),
    ]);
}

#[test]
fn results_are_known_by_their_labels_or_else_by_their_order() {
    let read = "{input: 'w, h', as: real, try: {from: [1.5, 2, 37.25, 400]}}, {set: 'a = w * h; p = 2 * (w + h)'}";
    Task(read, "{output: 'Area: {a:.2}'}, {output: 'Perimeter: {p:.2}'}").marks(&[
        ("pass", "{output: [a, p]}"),
        ("pass", "{output: w}, {output: a}, {output: p}"),
        ("pass", "{output: 'The perimeter is {p} cm, and the area {a} cm2'}"),
        ("pass", "{output: 'Perimeter'}, {output: p}, {output: 'Area'}, {output: a}"),
        ("pass", "{output: '{p} for the perimeter of 4 sides, {a} for the area'}"),
        ("pass", "{output: 'Luas {a}'}, {output: 'Keliling {p}'}"),
        ("pass", "{output: 'Perimeter  Area'}, {output: [p, a]}"),
        ("fail", "{output: 'Perimeter  Area'}, {output: [a, p]}"),
        ("fail", "{output: 'The perimeter and area are {a} and {p}'}"),
        ("fail", "{output: [p, a]}"),
        ("fail", "{output: 'Perimeter: {a}'}, {output: 'Area: {p}'}"),
        ("fail", "{output: 'Perimeter'}, {output: a}, {output: 'Area'}, {output: p}"),
        ("fail", "{output: 'Area: {p} Perimeter: {a}'}"),
        ("fail", "{output: 'Area: {a:.1}'}, {output: 'Perimeter: {p:.1}'}"),
        ("fail", "{output: 'Area: {a}'}"),
        ("review", "{output: 'Keliling {p}'}, {output: 'Luas {a}'}"),
    ]);
    let read = "{input: c, min: -30, max: 10}, {set: f = c * 9 / 5 + 32}";
    Task(read, "{output: '{c} Celsius is {f} Fahrenheit'}").marks(&[
        ("pass", "{output: 'fahrenheit{f}'}"),
        ("pass", "{output: 'Fahrenheit: {f}'}, {output: 'Kelvin: {c + 273}'}"),
        ("fail", "{output: '{f} Celsius is {c} Fahrenheit'}"),
        ("fail", "{output: abs(f)}"),
    ]);
}

#[test]
fn a_list_has_every_item_and_no_more() {
    let table = "{for: i = 1 to count, do: {output: '{n} x {i} = {n * i}'}}";
    Task("{input: n, min: 1, max: 9}, {input: count, min: 0, max: 6}", table).marks(&[
        ("pass", "{for: i = 1 to count, do: {output: n * i}}"),
        ("pass", "{for: i = 1 to count, do: {output: '{i} times {n} is {n * i}'}}, {output: '{count} rows'}"),
        ("pass", "{for: i = 1 to count, do: {output: '{n}*{i}={n * i}; ', newline: false}}"),
        ("fail", &table.replace("= 1 to", "= 0 to")),
        ("fail", &table.replace("to count", "to count + 1")),
        ("fail", &table.replace(" {n * i}", "")),
        ("fail", "{output: '{n} x {count} = {n * count}'}"),
    ]);
    let read = "{input: n, min: 2, max: 16}, {set: 'f = [0, 1]'}, {while: len(f) < n, do: {call: 'append(f, sum(slice(f, len(f) - 2, 2)))'}}";
    Task(read, "{output: 0}, {output: 1}, {for: i = 2 to n - 1, do: {output: '{f[i]}'}}").marks(&[
        ("pass", "{output: f}"),
        ("pass", "{output: 'The first {n}: {join(f, \",\")}'}"),
        ("fail", "{output: '{slice(f, 1, n)}'}"),
        ("fail", "{output: reversed(f)}"),
    ]);
}

#[test]
fn a_loop_of_prompts_and_running_totals_is_wording() {
    let read = "{set: 't = 0; k = 0'}, {while: true, do: [{input: x, min: 0, max: 9}, {if: x == 0, then: break}, {set: 't += x; k += 1'}]}";
    let with = |before: &str, after: &str| {
        read.replace("{input", &format!("{before}{{input"))
            .replace("1'}]", &format!("1'}}{after}]"))
    };
    let mean = |none: &str, value: &str| either("k == 0", none, value);
    let model = "{if: k == 0, then: {output: 'No marks'}, else: {output: 'Mean: {t / k:.2}'}}";
    let class = [
        (
            "pass",
            format!(
                "{}, {}",
                with("{output: 'Mark {k + 1}, or 0:'}, ", ", {output: 'So far {t}'}"),
                mean("Nothing to do", "{t / k}")
            ),
        ),
        ("fail", format!("{read}, {}", mean("Nothing to do", "{t div k}"))),
        ("fail", format!("{read}, {}", mean("Mean: 0.5", "Mean: {t / k}"))),
        ("fail", format!("{read}, {{if: k > 0, then: {{output: t / k}}}}")),
    ];
    let folder =
        class.iter().enumerate().fold(Task(read, model).class(&[]), |folder, (at, (_, steps))| {
            folder.with(&format!("in/{at}.yaml"), format!("steps: [{steps}]"))
        });
    assert_eq!(statuses(&folder, &[], ""), class.map(|(status, _)| status));

    let running = "{set: t = 0}, {for: i = 1 to n, do: [{set: t += i}, {output: 'total {t}'}]}";
    Task("{input: n, min: 1, max: 9}", "{output: 'The sum is {n * (n + 1) div 2}'}").marks(&[
        ("pass", running),
        ("fail", &running.replace("to n", "to n + 1")),
        ("fail", &format!("{running}, {{output: 'In all {{t + 1}}'}}")),
        ("fail", &format!("{running}, {{output: 'In all {{n}}'}}")),
    ]);
}

#[test]
fn text_and_patterns_are_answers_too() {
    let read = "{input: word, from: ['stop', 'cats', 'level', 'drawer']}";
    Task(read, "{output: '{word} backwards is {reversed(word)}'}").marks(&[
        ("pass", "{output: 'Reversed: {upper(reversed(word))}'}"),
        ("fail", "{output: word}"),
    ]);
    let read = "{input: 'a, b', from: ['fig', 'kiwi', 'plum']}";
    Task(read, "{output: '{min(a, b)} {max(a, b)}'}").marks(&[
        ("pass", "{output: 'First {min(a, b)}'}, {output: 'Then {max(a, b)}'}"),
        ("fail", "{output: '{max(a, b)} {min(a, b)}'}"),
        ("fail", "{output: '{a} {b}'}"),
    ]);
    let stars = "{for: i = 1 to n, do: {output: '{\"*\" * i}'}}";
    Task("{input: n, min: 1, max: 6}", stars).marks(&[
        ("pass", &format!("{{output: 'Size {{n}}'}}, {stars}")),
        ("pass", &format!("{{output: '********'}}, {stars}")),
        ("fail", &stars.replace("1 to n", "2 to n")),
        ("fail", &stars.replace("1 to n", "n down to 1")),
        ("fail", &stars.replace("to n", "to n + 1")),
    ]);
    Task("pass", "{output: 'The sum of 1 to 100 is 5050'}")
        .marks(&[("pass", "{output: 5050}"), ("fail", "{output: 'The sum of 1 to 100 is 4950'}")]);
    Task("pass", "{output: 'Hello, world'}")
        .marks(&[("pass", "{output: 'HELLO, WORLD'}"), ("fail", "{output: 'Goodbye'}")]);
}

#[test]
fn one_reply_marks_everyone_who_used_those_words() {
    let says = |yes, no| either("n mod 2 == 0", yes, no);
    let charts = [
        says("genap", "ganjil"),
        says("Bilangan ganjil", "Bilangan genap"),
        says("{n}: GENAP", "{n}: ganjil"),
        says("apple", "pear"),
    ];
    let cases = "# Mine\r\nforbid: [goto]\r\n";
    let folder =
        PARITY.class(&charts.each_ref().map(|it| ("", it.as_str()))).with("cases.yaml", cases);
    let flags = ["--cases", "cases.yaml", "--ask"];
    assert_eq!(statuses(&folder, &flags, "\n\n\n\n"), ["review"; 4]);
    assert_eq!(folder.read("cases.yaml"), cases);

    assert_eq!(statuses(&folder, &flags, "9\n1\neven\n3\n"), ["pass", "fail", "pass", "fail"]);
    let kept = "meanings:\r\n  ganjil: odd\r\n  genap: even\r\n  pear: no answer\r\n";
    assert_eq!(folder.read("cases.yaml"), format!("{cases}{kept}"));
    assert_eq!(statuses(&folder, &flags[..2], ""), ["pass", "fail", "pass", "fail"]);
}

#[test]
fn a_reply_about_a_word_does_not_settle_its_negation() {
    let says = |yes, no| either("n mod 2 == 0", yes, no);
    let charts = [says("genap", "tidak genap"), says("tidak genap", "genap")];
    let folder = PARITY.class(&charts.each_ref().map(|it| ("", it.as_str())));
    assert_eq!(statuses(&folder, &["--ask"], "even\n"), ["review"; 2]);
    assert_eq!(statuses(&folder, &["--ask", "--cases", "cases.yaml"], "odd\n"), ["pass", "fail"]);
}

#[test]
fn a_heading_does_not_make_up_for_a_missing_item() {
    let count = |range| format!("{{for: i = {range}, do: {{output: i}}}}");
    Task("{input: n, min: 1, max: 9}", &count("1 to n")).marks(&[
        ("pass", &format!("{{output: 'From 1 to {{n}}'}}, {}", count("1 to n"))),
        ("fail", &format!("{}, {{output: 'Done counting to {{n}}'}}", count("1 to n - 1"))),
        ("pass", "{output: 'Up:', newline: false}, {for: i = 1 to n, do: {output: ' {i},', newline: false}}"),
        ("fail", &format!("{{output: 'Counting from 1'}}, {}", count("2 to n"))),
    ]);
}

#[test]
fn a_message_that_asks_again_is_required_in_any_words() {
    let asking = |message: &str| {
        let input = "{input: x, try: {min: 0, max: 3}}, {if: x > 0, then: break}";
        format!("{{while: true, do: [{input}, {message}]}}")
    };
    let (model, square) = (asking("{output: 'Invalid, try again'}"), "{output: 'Square: {x * x}'}");
    let folder = Task(&model, square).class(&[]);
    let charts = [
        asking("{output: 'Out of range!'}"),
        asking("pass"),
        asking("pass") + ", {output: 'Invalid'}",
    ];
    let folder = charts.iter().enumerate().fold(folder, |folder, (at, steps)| {
        folder.with(&format!("in/{at}.yaml"), format!("steps: [{steps}, {square}]"))
    });
    assert_eq!(statuses(&folder, &[], ""), ["pass", "fail", "fail"]);
}

#[test]
fn a_sample_has_the_models_thresholds() {
    let model = "{if: x >= 517, then: {output: x * 0.9}, else: {output: x}}";
    Task("{input: x, as: real, min: 0, max: 2000}", model)
        .marks(&[("fail", &model.replace(">=", ">"))]);
}

#[test]
fn a_reply_that_names_no_verdict_is_asked_for_again() {
    let folder = PARITY.class(&[("", &either("n mod 2 == 0", "par", "impar"))]);
    let folder =
        folder.with("cases.yaml", "meanings:\n    par: evn\n    impar: odd\ntitle: Parity\n");
    assert_eq!(statuses(&folder, &["--cases", "cases.yaml"], ""), ["review"]);
    assert_eq!(statuses(&folder, &["--cases", "cases.yaml", "--ask"], "2\n"), ["pass"]);
    assert_eq!(
        folder.read("cases.yaml"),
        "meanings:\n    par: even\n    impar: odd\ntitle: Parity\n"
    );
}

#[test]
fn replies_settle_labels_and_positions_and_go_in_a_new_cases_file() {
    let task = Task(
        "{input: 'a, b', min: 1, max: 6}",
        "{output: 'Sum: {a + b}'}, {output: 'Product: {a * b}'}",
    );
    let folder = task.class(&[
        ("", "{output: 'Kali {a * b}'}, {output: 'Jumlah {a + b}'}"),
        ("", "{output: 'Jumlah {a * b}'}, {output: 'Kali {a + b}'}"),
    ]);
    assert_eq!(statuses(&folder, &["--ask"], "1\n"), ["pass", "fail"]);
    assert_eq!(folder.read("cases.yaml"), "meanings:\n  jumlah: sum\n");

    let task = Task("{input: 'a, b', min: 1, max: 4}", "{output: '{max(a, b)}'}");
    let folder = task.class(&[
        ("", &either("a > b", "A wins", "B wins")),
        ("", &either("a < b", "B wins", "x wins")),
        ("", &either("a > b", "B wins", "x wins")),
    ]);
    assert_eq!(statuses(&folder, &["--ask"], "1\n2\n1\n"), ["pass", "pass", "fail"]);
}

#[test]
fn the_teacher_decides_whether_a_rough_pi_will_do() {
    let task = Task("{input: r, min: 1, max: 20}", "{output: 'Area {pi * r * r:.2}'}");
    let charts = ["3.14", "22 / 7", "3"].map(|it| format!("{{output: {it} * r * r}}"));
    let folder = task.class(&charts.each_ref().map(|it| ("", it.as_str())));
    assert_eq!(statuses(&folder, &[], ""), ["review", "review", "fail"]);
    assert_eq!(statuses(&folder, &["--tolerance", "0"], ""), ["fail"; 3]);
    assert_eq!(statuses(&folder, &["--tolerance", "0.001"], ""), ["pass", "pass", "fail"]);
}

#[test]
fn each_test_has_its_own_marks() {
    let cases = "tests:\n- {input: 2, output: 2 is even}\n- {input: 7, output: 7 is odd}\n\
                 - {input: 10, output: 10 is even}\n";
    let chart = PARITY.chart(&format!(
        "{{output: 'Odd or even?'}}, READ, {}",
        either("n mod 2 == 0 and n < 10", "EVEN", "ODD")
    ));
    let folder = Folder::new().with("cases.yaml", cases).with("chart.yaml", chart);
    let ran =
        folder.lozenge(&["test", "chart.yaml", "--cases", "cases.yaml", "--match", "answers"], "");
    assert!(ran.stdout.contains("ok    test 1\n  ok    test 2\n  FAIL  test 3\n"), "{ran:?}");
    assert!(
        ran.status == 1 && ran.stdout.contains("The answer is “even”, but it says “odd”."),
        "{ran:?}"
    );
}

#[test]
fn tests_that_all_have_one_verdict_pass_no_other() {
    let tests = "tests:\n- {input: 7, output: 7 is odd, match: answers}\n- {input: 9, output: 9 is odd, match: answers}\n";
    let folder =
        Folder::new().with("chart.yaml", PARITY.chart("READ, {output: '{n} is even'}") + tests);
    let ran = folder.lozenge(&["test", "chart.yaml"], "");
    assert!(ran.stdout.contains("0 of 2 passed") && ran.stderr.contains("`says`"), "{ran:?}");
}

#[test]
fn verify_shows_the_run_and_what_it_took_for_the_answer() {
    let charts =
        [either("n mod 2 == 0 and n != 20", "even", "odd"), either("n mod 2 == 0", "par", "impar")];
    let folder = PARITY.class(&charts.each_ref().map(|it| ("", it.as_str())));
    let verify = |chart, format| {
        folder.lozenge(
            &["verify", chart, "--against", "model.yaml", "--match", "answers", "--format", format],
            "",
        )
    };
    let ran = verify("in/00.yaml", "text");
    let end = "lozenge run in/00.yaml --input 20\n\nThe answer was taken to be the words “odd” or “even”.\n";
    assert!(ran.status == 1 && ran.stdout.ends_with(end), "{ran:?}");
    let ran = verify("in/01.yaml", "json");
    assert!(ran.status == 1 && ran.stdout.contains(r#""ok":false,"review":true"#), "{ran:?}");
    assert!(
        verify("model.yaml", "text").quietly().starts_with("The answers agree in all 30 runs.")
    );
}

#[test]
fn a_number_that_only_one_test_shows_is_an_answer() {
    let menu = |circle, square, complaint| {
        format!(
            "steps: [input: c, case: c, {{when: 1, then: {{output: '{circle}'}}}}, \
             {{when: 2, then: {{output: '{square}'}}}}, else: {{output: '{complaint}'}}]\n"
        )
    };
    let of_menu = "- {input: 1, output: Circle 12.57}\n- {input: 2, output: Square 4}\n\
                   - {input: 3, output: 'Invalid: choose 1 or 2'}";
    let best = |output| format!("steps: [output: '{output}']\n");
    let of_best = "- {given: {name: Bo, marks: [1, 9]}, output: Bo has 9}\n\
                   - {given: {name: Cy, marks: [30, 2]}, output: Cy has 30}";
    let names = Vec::from_iter(('a'..='z').flat_map(|it| [format!("Bo{it}"), format!("Cy{it}")]));
    let class = |output| format!("steps: [{{for: n in names, do: {{output: '{output}'}}}}]\n");
    let of_class = Vec::from_iter(names.chunks(26).map(|names| {
        let lines = Vec::from_iter(names.iter().map(|it| format!("{it}: {}", it.as_bytes()[2])));
        format!("- {{given: {{names: {names:?}}}, output: {lines:?}}}")
    }));
    for (tests, chart, passed) in [
        (of_menu, menu("circle: 12.57", "square: 4", "Invalid choice"), "3 of 3"),
        (of_menu, menu("Circle 6.28", "Square 4", "Invalid: choose 1 or 2"), "2 of 3"),
        (of_best, best("{max(marks)} is the mark of {name}"), "2 of 2"),
        (of_best, best("{name} has 0"), "0 of 2"),
        (of_best, best("{name} has {marks[1]}"), "1 of 2"),
        (&of_class.join("\n"), class("{n} - {ord(n[2])}"), "2 of 2"),
        (&of_class.join("\n"), class("{n}: 0"), "0 of 2"),
    ] {
        let folder = Folder::new().with("a.yaml", format!("{chart}tests:\n{tests}\n"));
        let ran = folder.lozenge(&["test", "a.yaml", "--match", "answers"], "");
        assert!(ran.stdout.contains(passed), "{chart}{ran:?}");
    }
}

#[test]
fn a_number_that_a_model_shows_with_only_one_file_is_an_answer() {
    let chart = |mark| {
        format!(
            "steps: [open: 'a.txt', {{read: 'name, mark'}}, {{input: n, min: 1, max: 9}}, output: '{{name}} has {mark}']\n"
        )
    };
    let tests = "tests:\n- {files: {a.txt: [Bo, 9]}, input: 1, output: Bo has 9}\n\
                 - {files: {a.txt: [Cy, 30]}, input: 1, output: Cy has 30}\n";
    let folder = Folder::new()
        .with("model.yaml", chart("{mark}") + tests)
        .with("in/a.yaml", chart("{mark} marks"))
        .with("in/b.yaml", chart("0"));
    assert_eq!(statuses(&folder, &[], ""), ["pass", "fail"]);
}

#[test]
fn a_label_is_known_as_a_single_letter_and_after_an_apostrophe() {
    Task("{input: 'a, b', min: 1, max: 9}", "{output: 'a = {b}'}, {output: 'b = {a}'}").marks(&[
        ("pass", "{output: 'a value is{b}'}, {output: 'b value is{a}'}"),
        ("fail", "{output: 'b value is{b}'}, {output: 'a value is{a}'}"),
    ]);
    let says = |area, perimeter| {
        format!("{{output: 'Il perimetro: {{{perimeter}}}'}}, {{output: \"L'area: {{{area}}}\"}}")
    };
    Task(
        "{input: n, min: 1, max: 30}",
        "{output: 'Area: {n * n}'}, {output: 'Perimeter: {4 * n}'}",
    )
    .marks(&[("pass", &says("n * n", "4 * n")), ("fail", &says("4 * n", "n * n"))]);
}
