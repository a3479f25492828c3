//! SVG, PNG, PDF and text, as the real binary writes them. Poppler reads the PDFs.

use std::process::Command;

use crate::support::{EVERY_SYMBOL, Folder, Ran, assert_current, chain};

const SCRIPTS: &str = "steps:\n  - todo: déjà Ωμέγα Жук first\n";

fn export(folder: &Folder, arguments: &str) -> Ran {
    folder.lozenge(&Vec::from_iter(["export"].into_iter().chain(arguments.split(' '))), "")
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

fn png_size(folder: &Folder, name: &str) -> [u32; 2] {
    let png = bytes(folder, name);
    assert!(png.starts_with(b"\x89PNG"));
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

fn listing(folder: &Folder, name: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_docs_show_the_current_pictures() {
    for name in ["guess-the-number", "lesson-1", "lesson-3"] {
        let svg = export(&Folder::new(), &format!("{name} --to svg")).quietly();
        assert_current(&format!("docs/images/{name}.svg"), &svg);
    }
}

#[test]
fn text_says_each_block_and_where_it_leads() {
    let expected = r#"Flowchart.
Each block leads to the next, unless it says otherwise.

Main chart, 13 blocks.
1. Start.
2. Input: rand(number). Note: 4-digit number.
3. Input: a, b.
4. Process: x <- a; y += 1. Note: Keep both.
5. Assert: x > 0.
6. Loop: FOR EACH item IN [1, 2]. With the next item, go to 7. When done, go to 8.
7. Output: item, "of {x}" (no line break). Go back to 6.
8. Decision: Smaller? If yes, go to 9. If no, go to 10.
9. Stop.
10. Call: greet(x).
11. Do nothing.
12. To do: the rest.
13. End.

Function greet, 3 blocks.
14. Start: greet(who).
15. Output: "".
16. Return: who.
"#;
    let folder = Folder::new().with("a.yaml", EVERY_SYMBOL);
    assert_eq!(export(&folder, "a.yaml --to text").quietly(), expected);
}

#[test]
fn the_same_flags_give_the_same_bytes_and_each_flag_shows() {
    let folder = Folder::new().with("a.yaml", EVERY_SYMBOL);
    for format in ["svg", "png", "pdf", "text"] {
        let written = |flags: &str| {
            let ran = export(&folder, &format!("a.yaml --to {format} --scale 0.5 -o out{flags}"));
            assert_eq!(ran.status, 0);
            bytes(&folder, "out")
        };
        let plain = written("");
        assert!(plain == written(" --theme color"), "{format}");
        assert!(plain != written(" --exam") && plain != written(" --code"), "{format}");
        assert_eq!(plain == written(" --theme BW"), format == "text");
    }
}

#[test]
fn a_name_a_title_and_the_sections_are_in_every_drawing() {
    let yaml = "title: Own\nsteps: [section: Part one]\nfunctions:\n  f(): [section: Part two]\n";
    let folder = Folder::new().with("a.yaml", yaml);
    for format in ["svg", "dot", "mermaid", "drawio", "text"] {
        let drawn = |flags| export(&folder, &format!("a.yaml --to {format}{flags}")).quietly();
        let named = drawn(" --name Ada");
        assert!(
            ["Own", "Ada", "Part one", "Part two"].iter().all(|it| named.contains(it)),
            "{named}"
        );
        let titled = drawn(" --title Task");
        assert!(titled.contains("Task") && !titled.contains("Own"), "{titled}");
        assert!(!drawn(" --function f").contains("Part"), "{format}");
    }
}

#[test]
fn a_name_without_its_quotes_is_told_so() {
    for flags in ["euclid --name Ada Byron -o a.pdf", "--title Task Byron euclid --to svg"] {
        let ran = export(&Folder::new(), flags);
        assert!(ran.status == 2 && ran.stderr.contains("Byron\n  = hint: put a name"), "{ran:?}");
    }
}

#[test]
fn the_language_sets_the_drawings_own_words_and_no_others() {
    let folder = Folder::new().with("a.yaml", format!("{EVERY_SYMBOL}title: Start here\n"));
    for format in ["svg", "dot", "mermaid", "drawio"] {
        let drawn =
            |name| export(&folder, &format!("a.yaml --to {format} --language {name}")).quietly();
        let spanish = drawn("es");
        for words in ["Inicio", "LEER rand(number)", "Sí", "DEVOLVER who", "Start here", "Smaller?"]
        {
            assert!(spanish.contains(words), "no {words} in {spanish}");
        }
        assert!(["Spanish", "ESPAÑOL", "es-MX"].into_iter().all(|name| drawn(name) == spanish));
    }
    let ran = export(&folder, "a.yaml --to svg --language klingon");
    assert!(ran.status == 2 && ran.stderr.contains("Vietnamese"), "{ran:?}");
}

#[test]
fn the_print_theme_is_only_black_and_white() {
    let folder = Folder::new().with("a.yaml", EVERY_SYMBOL);
    for name in ["print", "bw", "mono"] {
        let svg = export(&folder, &format!("a.yaml --to svg --theme {name}")).quietly();
        let mut colours: Vec<_> = svg.split("=\"#").skip(1).map(|rest| &rest[..6]).collect();
        colours.sort_unstable();
        colours.dedup();
        assert_eq!(colours, ["000000", "ffffff"]);
    }
}

#[test]
fn a_png_is_twice_the_size_unless_it_is_scaled() {
    let folder = Folder::new().with("a.yaml", SCRIPTS);
    export(&folder, "a.yaml -o two.png").quietly();
    export(&folder, "a.yaml -o one.png --scale 1").quietly();
    assert_eq!(png_size(&folder, "two.png"), png_size(&folder, "one.png").map(|side| 2 * side));
    for scale in ["0", "nan", "1e9", "big"] {
        let ran = export(&folder, &format!("a.yaml -o bad.png --scale {scale}"));
        assert!(ran.status == 2 && ran.stderr.contains("from 0.1 to 100"), "{ran:?}");
    }
}

#[test]
fn a_png_that_is_too_large_is_reduced_or_refused() {
    let folder = Folder::new().with("tall.yaml", chain(450)).with("taller.yaml", chain(3000));
    let ran = export(&folder, "tall.yaml -o tall.png");
    assert!(ran.status == 0 && ran.stderr.contains("so it is drawn at scale 1."), "{ran:?}");
    assert!((31_000..=32_000).contains(&png_size(&folder, "tall.png")[1]));
    let ran = export(&folder, "taller.yaml -o taller.png");
    assert!(ran.status == 2 && ran.stderr.contains("which is too large\n"), "{ran:?}");
    assert_eq!(listing(&folder, "."), ["tall.png", "tall.yaml", "taller.yaml"]);
}

#[test]
fn a_character_that_no_font_has_is_named() {
    let folder = Folder::new().with("a.yaml", "steps:\n  - todo: a \u{10fabc} b\n");
    let ran = export(&folder, "a.yaml -o a.pdf");
    let warning = "warning: no font was found for \u{10fabc} (U+10FABC), so";
    assert!(ran.status == 0 && ran.stderr.starts_with(warning), "{ran:?}");
}

#[test]
fn a_class_is_drawn_whatever_its_names_and_mistakes() {
    let charts = ["ada/task.yaml", "bo/Task.yaml", "ada-task.yaml", "own.v2.yaml"];
    let add = |folder: Folder, name| folder.with(name, format!("steps:\n  - todo: {name}\n"));
    let folder =
        charts.into_iter().fold(Folder::new(), add).with("bad.yaml", "steps:\n  - goto: x\n");
    let ran = export(&folder, &format!("bad.yaml {} --to text -o out/new", charts.join(" ")));
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.ends_with("error: 1 of 5 could not be drawn: bad.yaml\n"), "{ran:?}");
    let files = ["ada-task.txt", "bo-Task.txt", "ada-task-2.txt", "own.v2.txt"];
    for (chart, file) in charts.iter().zip(files) {
        assert!(folder.read(&format!("out/new/{file}")).contains(chart), "{file}");
    }
    assert_eq!(listing(&folder, "out/new").len(), files.len());
}

#[test]
fn several_charts_need_a_folder_and_one_may_have_one() {
    let folder = Folder::new();
    for flags in ["--to svg", "-o both.pdf", "-o drawings"] {
        assert_eq!(export(&folder, &format!("euclid sieve {flags}")).status, 2, "{flags}");
    }
    assert!(listing(&folder, ".").is_empty());
    assert_eq!(export(&folder, "euclid --to svg -o out/").stderr, "wrote out/euclid.svg\n");
}

#[test]
#[ignore = "needs `script`, from util-linux"]
fn a_terminal_is_spared_binary_formats() {
    for flags in ["--to png", "--to pdf -o /dev/stdout"] {
        let command = format!("'{}' export euclid {flags}", env!("CARGO_BIN_EXE_lozenge"));
        let output = Command::new("script").args(["-qec", &command, "/dev/null"]).output().unwrap();
        let screen = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(screen.contains("a terminal cannot show a P"), "{screen}");
    }
}

fn poppler(folder: &Folder, command: &str) -> String {
    let mut words = command.split(' ');
    let mut tool = Command::new(words.next().unwrap());
    let output = tool.args(words).current_dir(folder.path(".")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The words of each page of a.pdf.
fn pages(folder: &Folder) -> Vec<String> {
    let text = poppler(folder, "pdftotext -raw a.pdf -");
    text.split_terminator('\u{c}').map(String::from).collect()
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_worksheet_has_the_chart_and_its_input_and_keeps_the_answers_apart() {
    let folder = Folder::new();
    let worksheet = |arguments: &str| {
        let arguments = format!("trace {arguments} --worksheet a.pdf");
        assert_eq!(folder.lozenge(&Vec::from_iter(arguments.split(' ')), "").status, 0);
        pages(&folder)
    };
    let [sheet, answers] = &worksheet("lesson-6 --rand number=1234 --input 1324,1234")[..] else {
        panic!("it is not two pages")
    };
    for words in ["Name:", "guess != secret?", "Input: 1324, 1234", "Random values: 1234", "tries"]
    {
        assert!(sheet.contains(words), "{words}: {sheet}");
    }
    assert!(answers.contains("answers") && answers.contains("+2 -2") && !sheet.contains("+2 -2"));

    let long = worksheet("fibonacci --input 70");
    let (answers, sheets): (Vec<_>, Vec<_>) = long.iter().partition(|it| it.contains(": answers"));
    assert!(answers.len() > 1 && sheets.len() > 2, "{long:?}");
    assert!(answers.iter().all(|page| page.contains("OUTPUT")));
    assert!(answers.last().unwrap().contains("117669030460994"));
}

#[test]
#[ignore = "needs poppler-utils"]
fn each_guessing_game_is_one_upright_page() {
    let folder = Folder::new();
    let games = [
        ("guess-the-number", "is_four_digits(line)"),
        ("guess-the-number-basic", "place > 1000?"),
        ("guess-the-number-basic --exam", "place > 1000?"),
    ];
    for (game, own) in games {
        export(&folder, &format!("{game} -o a.pdf")).quietly();
        assert!(poppler(&folder, "pdfinfo a.pdf").contains("595.28 x 841.89 pts (A4)"), "{game}");
        let [page] = &pages(&folder)[..] else { panic!("{game} is not one page") };
        assert!(
            ["INPUT guess", "INPUT rand(number)", own].iter().all(|it| page.contains(it)),
            "{page}"
        );
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn the_addition_puzzle_is_five_pages_at_most_and_each_says_whose_it_is() {
    let folder = Folder::new();
    for flags in ["", " --exam", " --paper letter"] {
        export(&folder, &format!("addition-puzzle -o a.pdf --name Ada --title Task2{flags}"))
            .quietly();
        let pages = pages(&folder);
        assert!(pages.len() <= 5, "{} pages with{flags}", pages.len());
        assert!(pages.iter().all(|page| page.contains("Ada") && page.contains("Task2")));
        let first = |words| pages.iter().position(|page| page.lines().any(|line| line == words));
        let parts = ["Main logic", "Game logic", "Puzzle logic"].map(|it| first(it).unwrap());
        assert!(parts.is_sorted(), "{parts:?}");
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_pdf_has_real_text_in_the_bundled_font() {
    let folder = Folder::new().with("a.yaml", SCRIPTS);
    export(&folder, "a.yaml -o a.pdf --paper Letter").quietly();
    assert!(poppler(&folder, "pdfinfo a.pdf").contains("612 x 792 pts (letter)"));
    assert!(pages(&folder)[0].contains("déjà Ωμέγα Жук first"));
    let fonts = poppler(&folder, "pdffonts a.pdf");
    let [font] = fonts.lines().skip(2).collect::<Vec<_>>()[..] else { panic!("{fonts}") };
    assert!(font.contains("DejaVuSansCondensed") && font.contains("yes yes yes"), "{font}");
}

#[test]
#[ignore = "needs poppler-utils"]
fn right_to_left_text_leaves_a_pdfs_spaces_as_spaces() {
    let folder = Folder::new().with("a.yaml", "steps: [todo: two words, todo: אב!]");
    export(&folder, "a.yaml -o a.pdf").quietly();
    assert!(pages(&folder)[0].contains("two words"), "{:?}", pages(&folder));
}

#[test]
#[ignore = "needs poppler-utils and a font for Chinese"]
fn other_scripts_come_from_the_system() {
    let folder = Folder::new().with("a.yaml", "steps:\n  - todo: first 汉字 é\n");
    export(&folder, "a.yaml -o a.pdf").quietly();
    let page = pages(&folder).remove(0);
    assert!(page.contains("汉字") && page.contains("first"), "{page}");
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_tall_chart_goes_on_through_connectors_and_a_function_shares_its_last_page() {
    let steps: String = (0..120).map(|step| format!("  - todo: step {step}.\n")).collect();
    let folder =
        Folder::new().with("a.yaml", format!("steps:\n{steps}functions:\n  f():\n    - pass\n"));
    export(&folder, "a.yaml -o a.pdf").quietly();
    let pages = pages(&folder);
    let with = |words: &str| {
        Vec::from_iter((0..pages.len()).filter(|&page| pages[page].lines().any(|it| it == words)))
    };
    assert!((0..120).all(|step| with(&format!("step {step}.")).len() == 1), "{pages:?}");
    assert_eq!([with("D"), with("E"), with("main (continued)")], [&[0][..], &[0, 1], &[0, 1]]);
    assert_eq!([with("f()"), with("Page 2 of 2")], [[1], [1]]);
}
