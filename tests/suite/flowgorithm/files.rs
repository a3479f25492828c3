//! Flowgorithm's files as the commands meet them: however saved, damaged, or huge.

use lozenge::{Code, Limits};

use super::{assign, declare, file, file_with, function, output, run};
use crate::support::Folder;

const ATTRIBUTES: &str = "<attributes><attribute name='name' value='Doubling'/>\
    <attribute name='authors' value='SECRET'/><attribute name='created' value='SECRET'/>\
    <attribute value='SECRET' name='edited'/></attributes><function";

fn doubling() -> String {
    let main = declare("Integer", "n") + "<input variable='n'/>" + &output("\"é\" & 2 * n");
    file(&main).replacen("<function", ATTRIBUTES, 1)
}

#[track_caller]
fn refusal(text: &str) -> (Code, String) {
    let (_, loaded) = lozenge::open("chart.fprg", text.as_bytes(), &Limits::default());
    assert!(loaded.value.is_none(), "{text}");
    (loaded.diagnostics[0].code, loaded.diagnostics[0].message.clone())
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn it_makes_no_difference_how_a_file_was_saved() {
    let marked = format!("\u{feff}{}", doubling().replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let pasted = format!("\n  {}", doubling()).into_bytes();
    for bytes in [marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), pasted] {
        let folder = Folder::new().with("CHART.FPRG", bytes);
        assert_eq!(folder.lozenge(&["run", "CHART.FPRG"], "21\n").quietly(), "é42\n");
    }
}

#[test]
fn what_is_not_a_whole_chart_is_refused_by_its_cause() {
    let bomb = "<!DOCTYPE flowgorithm [<!ENTITY a 'aa'>]><flowgorithm>&a;</flowgorithm>";
    for (text, cause) in [
        ("", "is empty"),
        ("steps: [pass]", "which is XML"),
        ("<svg><g></svg>", "this is XML, but"),
        ("<!DOCTYPE html><html>", "a web page"),
        (bomb, "defines no entities"),
        ("<flowgorithm a='&b;'/>", "no entity that XML knows"),
        ("<flowgorithm><a></b></flowgorithm>", "not open"),
        ("<flowgorithm></flowgorithm> more", "damaged here"),
        ("<flowgorithm/>", "no function `Main`"),
    ] {
        assert!(refusal(text).1.contains(cause), "{text}: {:?}", refusal(text));
    }
    let whole = doubling();
    for (cut, _) in whole.trim_end().char_indices().skip(whole.find("fileversion").unwrap()) {
        assert!(refusal(&whole[..cut]).1.contains("the file stops here"), "{}", &whole[..cut]);
    }
}

#[test]
fn nesting_is_limited_but_a_ladder_is_flat() {
    on_a_small_stack(|| {
        let nested = |depth| {
            file(&("<do expression='false'>".repeat(depth) + &output("1") + &"</do>".repeat(depth)))
        };
        assert_eq!(refusal(&nested(51)).0, Code::StepDepthLimit);
        assert_eq!(refusal(&nested(100_000)).0, Code::StepDepthLimit);
        assert_eq!(run(&nested(50), &[]), "1\n");

        let rung = |n| format!("<if expression='n = {n}'><then>{}</then><else>", output("n"));
        let ladder = String::from_iter((1..=10_000).map(rung)) + &"</else></if>".repeat(10_000);
        let xml = file(&(declare("Integer", "n") + &assign("n", "10000") + &ladder));
        assert_eq!(super::played(&lozenge::Source::new("ladder.fprg", xml), &[]), "10000\n");
    });
}

#[test]
fn the_deepest_expression_fits_a_small_stack() {
    on_a_small_stack(|| {
        let deepest = output(&format!("{}1{}", "Abs(".repeat(60), ")".repeat(60)));
        assert_eq!(run(&file(&deepest), &[]), "1\n");
    });
}

#[test]
fn messages_name_the_function_and_the_block() {
    let ratio = function("name='Ratio'", "", &(output("1 / 0") + "\n" + &output("oops")));
    let folder = Folder::new().with("a.fprg", file_with("<call expression='Ratio'/>", &ratio));
    let said = folder.lozenge(&["run", "a.fprg"], "").stderr;
    for part in [
        "warning: this Output block of `Ratio` cannot run: `oops` has not been declared",
        "a.fprg:13:21",
        "note: this is the Output block of `Ratio`",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn every_command_takes_one_and_shows_nothing_personal() {
    // On one line, whatever quotes the file would quote all of it.
    let faulty = doubling().replace("</body>", "<juggle/></body>").replace('\n', "");
    let folder = Folder::new()
        .with("class/a.fprg", doubling())
        .with("class/b.FPRG", &faulty)
        .with("class/c.fprg", &faulty[..faulty.find("SECRET").unwrap() + "SECRET".len()])
        .with("cases.yaml", "tests:\n- input: [1]\n  output: é2\n");
    let commands = "run --input 1|trace --input 1|step --input 1|check|check --format json\
        |test --cases cases.yaml|verify|export --to svg|export --to yaml|export --to dot";
    for command in commands.split('|') {
        for chart in ["class/a.fprg", "class/b.FPRG", "class/c.fprg"] {
            let ran = folder.lozenge(&Vec::from_iter(command.split(' ').chain([chart])), "");
            assert!(ran.status < 2 && !format!("{ran:?}").contains("SECRET"), "{command}: {ran:?}");
        }
    }
    let grade = ["grade", "class", "--cases", "cases.yaml", "--format", "csv", "--feedback", "out"];
    let marks = folder.lozenge(&grade, "").stdout;
    assert!(["a.fprg,1,", "b.FPRG,0,", "c.fprg,0,"].iter().all(|it| marks.contains(it)), "{marks}");
    for page in std::fs::read_dir(folder.path("out")).unwrap() {
        assert!(!std::fs::read_to_string(page.unwrap().path()).unwrap().contains("SECRET"));
    }
}

#[test]
fn fixing_leaves_it_alone() {
    let xml = file(&("<comment text='\noutput: \"a\", 1\n'/>".to_owned() + &output("1")));
    let folder = Folder::new().with("a.fprg", &xml);
    assert_eq!(folder.lozenge(&["check", "--fix", "a.fprg"], "").status, 0);
    assert_eq!(folder.read("a.fprg"), xml);
}
