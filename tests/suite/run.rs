//! `run`, `list` and `new`, through the real binary.

use std::io::{Read, Write};

use crate::support::{Folder, Ran, read};

fn run(chart: &str, flags: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    Folder::new()
        .with("chart.yaml", chart)
        .lozenge(&[&["run", "chart.yaml"], flags].concat(), stdin)
}

const REPEATER: &str =
    "steps:\n- for: i = 1 to 3\n  do:\n  - input: line\n    as: text\n  - output: '<{line}>'\n";
const DICE: &str =
    "steps:\n- input: rand(die)\n  min: 1\n  max: 6\n- output: die, random(1, 1000000)\n";

#[test]
fn the_transcripts_are_reproduced_byte_for_byte() {
    // The third run of the guessing game has lines that the basic chart does not check for.
    for (game, runs) in
        [("guess-the-number", 3), ("guess-the-number-basic", 2), ("addition-puzzle", 3)]
    {
        for number in 1..=runs {
            let stem = format!("tests/transcripts/{}.{number}", game.trim_end_matches("-basic"));
            let file = |extension: &str| read(&format!("{stem}.{extension}"));
            let flags = file("args");
            let arguments: Vec<&str> =
                ["run", game, "--echo"].into_iter().chain(flags.split_whitespace()).collect();
            let ran = Folder::new().lozenge(&arguments, file("in"));
            assert_eq!((ran.status, ran.stdout), (0, file("txt")), "{game} {number}");
        }
    }
}

#[test]
fn input_is_split_at_commas_and_keeps_its_backslashes() {
    let shown = run(REPEATER, &["--input", r"-1\,5,D:\tmp\\,"], "ignored\n").quietly();
    assert_eq!(shown, "<-1,5>\n<D:\\tmp\\>\n<>\n");
}

#[test]
fn piped_lines_lose_only_their_endings() {
    assert_eq!(run(REPEATER, &[], "\u{feff}007\r\n a \nlast").quietly(), "<007>\n< a >\n<last>\n");
    let ran = run(REPEATER, &[], b"caf\xe9\na\nb\nc\n");
    assert_eq!(ran.stdout, "<a>\n<b>\n<c>\n");
    assert_eq!(ran.stderr, "That line is not UTF-8 text. Please enter it again.\n");
}

#[test]
fn draws_are_fixed_by_name_by_position_or_by_seed() {
    assert_eq!(run(DICE, &["--rand", "random=7", "--rand", "die=6"], "").quietly(), "6 7\n");
    assert_eq!(run(DICE, &["--draws", "6,7"], "").quietly(), "6 7\n");
    let seeded = |seed| run(DICE, &["--seed", seed], "").quietly();
    assert_eq!(seeded("1"), seeded("1"));
    assert_ne!(seeded("1"), seeded("2"));
}

#[test]
fn a_failed_run_names_a_seed_that_repeats_it() {
    let chart = format!("{DICE}- assert: false\n");
    let first = run(&chart, &[], "");
    let seed = first.stderr.split("`--seed ").nth(1).unwrap().split('`').next().unwrap();
    assert_eq!(run(&chart, &["--seed", seed], ""), first);
}

#[test]
fn a_failed_run_keeps_its_output_and_shows_the_calls_in_progress() {
    let chart = "\
steps:
  - output: \"before\"
  - output: mean([])
functions:
  mean(marks):
    - return: share(sum(marks), len(marks))
  share(total, count):
    - return: total / count
";
    let ran = run(chart, &[], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "before\n"));
    insta::assert_snapshot!(format!("{chart}\n{}", ran.stderr));
}

#[test]
fn a_chart_that_names_nothing_does_not_start() {
    let ran = run("steps:\n  - set: total = 1\n  - output: total\n  - output: totl\n", &[], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(
        ran.stderr.contains("chart.yaml:4:13") && ran.stderr.contains("`total`"),
        "{}",
        ran.stderr
    );
}

#[test]
fn max_steps_sets_the_limit_and_zero_lifts_it() {
    let statuses = ["3", "4", "0"].map(|steps| run(DICE, &["--max-steps", steps], "").status);
    assert_eq!(statuses, [1, 0, 0]);
}

#[test]
fn a_wrong_command_line_has_status_2() {
    let folder = Folder::new().with("dice.yaml", DICE).with("folder/empty", "");
    let commands = [
        "run dice.yaml --rand die=7",
        "run dice.yaml --rand dye=1",
        "run dice.yaml --rand 3",
        "run dice",
        "run guess",
        "run folder",
        "new dice.yaml",
        "new mine.yaml --from addition-puzle",
        "new nowhere/mine.yaml",
    ];
    let transcript = commands.map(|command| {
        let ran = folder.lozenge(&Vec::from_iter(command.split(' ')), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{command}");
        format!("$ lozenge {command}\n{}", ran.stderr)
    });
    insta::assert_snapshot!(transcript.concat());
    assert_eq!(folder.read("dice.yaml"), DICE);
}

#[test]
fn a_name_that_an_editor_lengthened_is_suggested() {
    let ran = Folder::new().with("dice.yaml.txt", DICE).lozenge(&["play", "dice.yaml"], "");
    assert!(ran.stderr.ends_with("did you mean `dice.yaml.txt`?\n"), "{}", ran.stderr);
}

#[test]
fn a_file_wins_over_a_built_in_chart_and_a_dash_is_standard_input() {
    let folder = Folder::new().with("guess-the-number", "steps:\n- output: 1\n");
    assert_eq!(folder.lozenge(&["run", "guess-the-number"], "").quietly(), "1\n");
    assert_eq!(
        folder.lozenge(&["run", "-", "--input", "a,b,c"], REPEATER).quietly(),
        "<a>\n<b>\n<c>\n"
    );
    assert_eq!(folder.lozenge(&["run", "-"], REPEATER).status, 2);
}

#[test]
fn a_prompt_is_flushed_before_the_line_is_read() {
    let folder = Folder::new();
    let mut game =
        folder.command(&["run", "guess-the-number", "--rand", "number=1234"]).spawn().unwrap();
    let mut prompt = [0; 7];
    game.stdout.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    assert_eq!(&prompt, b"guess: ");
    game.stdin.as_mut().unwrap().write_all(b"1234\n").unwrap();
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new().with("yes.yaml", "steps:\n- while: true\n  do:\n  - output: 1\n");
    let mut child = folder.command(&["run", "yes.yaml"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn new_charts_run_and_every_built_in_one_is_listed() {
    let folder = Folder::new();
    assert_eq!(folder.lozenge(&["new", "mine"], "").status, 0);
    assert_eq!(
        folder.lozenge(&["run", "mine.yaml"], "2\n").quietly(),
        "Count down from: 2...\n1...\nLift off!\n"
    );
    folder.lozenge(&["new", "game.yaml", "--from", "guess-the-number"], "");
    assert!(folder.read("game.yaml").ends_with(&read("flowcharts/games/guess-the-number.yaml")));
    let listed = folder.lozenge(&["list"], "").quietly();
    assert!(
        lozenge::BUNDLED.iter().all(|chart| listed.contains(&format!("  {} ", chart.name))),
        "{listed}"
    );
}

#[test]
fn every_command_shows_an_example_and_is_completed() {
    let folder = Folder::new();
    let (help, script) = (
        folder.lozenge(&["--help"], "").quietly(),
        folder.lozenge(&["completions", "bash"], "").quietly(),
    );
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.starts_with("  help"));
    let commands: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(commands.len(), 13, "{help}");
    for command in commands {
        assert!(
            folder.lozenge(&[command, "--help"], "").quietly().contains("\n  lozenge "),
            "{command}"
        );
        assert!(script.contains(&format!("lozenge,{command})")), "{command}");
    }
}

#[test]
fn a_typed_number_that_is_taken_as_text_gets_one_warning() {
    let yaml = "steps:\n- for: i = 1 to 2\n  do: [input: x, output: x * 2]\n";
    let folder = Folder::new().with("a.yaml", yaml);
    let run = |line: &str| folder.lozenge(&["run", "a.yaml"], format!("{line}\n").repeat(2));
    for (line, reason) in [
        ("2,5", "a fraction has a point"),
        ("٢٫٥", "a fraction has a point"),
        ("1,250,000", "no commas"),
        ("٤٢", "digits are not 0 to 9"),
        ("−4", "minus sign"),
        ("07", "0 in front"),
        ("99999999999999999999", "too long"),
    ] {
        let ran = run(line);
        assert_eq!((ran.status, ran.stdout), (0, format!("{line}{line}\n").repeat(2)));
        assert_eq!(ran.stderr.matches("`x` is taken as text").count(), 1, "{line}");
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
    for line in ["2.5", "1,2,3", "Ada, 5", ",", ""] {
        run(line).quietly();
    }
}
