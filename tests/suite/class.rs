//! A class, from the zip that its site downloads to the sheet and the zip that it takes back.

use std::io::{Cursor, Read, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Folder, Ran};

const RIGHT: &[u8] = b"steps: [{input: n}, {output: n * 2}]";
const WRONG: &[u8] = b"steps: [{input: n}, {output: n + 2}]";
const CASES: &str =
    "tests: [{name: two, input: 2, output: 4}, {name: three, input: 3, output: 6, points: 2}]";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn download(entries: &[(&str, &[u8])]) -> Folder {
    Folder::new().with("cases.yaml", CASES).with("in.zip", zip(entries))
}

fn grade(folder: &Folder, flags: &str) -> Ran {
    let command = format!("grade in.zip --cases cases.yaml {flags}");
    folder.lozenge(&Vec::from_iter(command.split_whitespace()), "")
}

fn moodle() -> Folder {
    let own = zip(&[("work/final.yaml", RIGHT), ("__MACOSX/work/._final.yaml", b"\0")]);
    download(&[
        ("Zoë OBrien_11_assignsubmission_file/first.yaml", WRONG),
        ("Zoë OBrien_11_assignsubmission_file/work.zip", &own),
        ("Bo Li_12_assignsubmission_file_/a.yaml", WRONG),
        ("Bo Li_13_assignsubmission_file_a.yaml", RIGHT),
        ("=Cy_14_assignsubmission_file/a.pdf", b"%PDF"),
        ("=Cy_14_assignsubmission_onlinetext/onlinetext.html", b"Sorry"),
    ])
}

#[test]
fn each_student_has_one_row() {
    assert_eq!(
        grade(&moodle(), "--by student --format csv").quietly(),
        "\u{feff}name,id,score,max_score,status,two,three,file,detail\n\
         '=Cy,14,0,3,missing,0,0,,\"no chart among: a.pdf, onlinetext.html\"\n\
         Bo Li,12,1,3,fail,1,0,a.yaml,\n\
         Bo Li,13,3,3,pass,1,2,a.yaml,\n\
         Zoë OBrien,11,3,3,pass,1,2,work.zip/work/final.yaml,the best of 2 files\n"
    );
}

#[test]
fn a_zipped_folder_of_folders_is_a_class_too() {
    let folder = download(&[
        ("class/ada/a.yaml", RIGHT),
        ("class/bo.yaml", WRONG),
        ("class/cy.zip", &zip(&[("a.yaml", RIGHT)])),
    ]);
    let said = grade(&folder, "--by student --format csv").quietly();
    assert_eq!(
        Vec::from_iter(said.lines().skip(1).map(|row| &row[..5])),
        ["ada,,", "bo,,1", "cy,,3"]
    );
}

#[test]
fn a_bad_zip_costs_only_its_own_student_and_writes_nothing() {
    let deep = (0..4).fold(RIGHT.to_vec(), |inner, depth| {
        zip(&[(if depth == 0 { "a.yaml" } else { "z.zip" }, &inner)])
    });
    let padding = vec![b' '; 3 << 20];
    let names = Vec::from_iter((0..60).map(|at| format!("{at}.yaml")));
    let copies = |count: usize, bytes| {
        zip(&Vec::from_iter(names[..count].iter().map(|name| (name.as_str(), bytes))))
    };
    let folder = download(&[
        ("../../escape.yaml", RIGHT),
        ("bomb.zip", &copies(11, &padding[..])),
        ("cut.zip", &deep[..40]),
        ("deep.zip", &deep),
        ("large.yaml", &[&padding[..], &padding].concat()),
        ("many.zip", &copies(60, RIGHT)),
    ]);
    let said = grade(&folder, "--format csv --feedback out").quietly();
    let expected = [
        ",pass,",
        "more than 32 MB",
        "not a whole zip",
        "3 zips deep",
        "larger than 4 MB",
        "more than 50 charts",
    ];
    assert_eq!(said.lines().count(), 1 + expected.len(), "{said}");
    said.lines()
        .skip(1)
        .zip(expected)
        .for_each(|(row, reason)| assert!(row.contains(reason), "{row}"));
    let written = walkdir::WalkDir::new(folder.path(""))
        .into_iter()
        .filter(|it| it.as_ref().unwrap().file_type().is_file());
    assert_eq!(written.count(), 2 + expected.len());

    let ran = grade(&folder.with("in.zip", &deep[..40]), "");
    assert!(ran.status == 2 && ran.stderr.contains("not a whole zip"), "{ran:?}");
}

#[test]
fn moodles_worksheet_is_filled_in_and_otherwise_unchanged() {
    let sheet = |marks: [&str; 3]| {
        format!(
            "\u{feff}ID;Vollständiger Name;Status;Bewertung;Bestwertung;Feedback als Kommentar\r\n\
             Teilnehmer/in11;Zoë O'Brien;Abgegeben;{};10,00;\"Gut; \"\"sehr\"\"\"\r\n\
             Teilnehmer/in12;Bo Li;Abgegeben;{};10,00;\r\n\
             Teilnehmer/in13;Bo Li;Abgegeben;{};10,00;\r\n\
             Teilnehmer/in14;=Cy;Abgegeben;5,00;10,00;\r\n\
             Teilnehmer/in15;Di;Keine Abgabe;;10,00;\r\n",
            marks[0], marks[1], marks[2]
        )
    };
    let folder = moodle().with("sheet.csv", sheet(["", "9,00", ""]));
    let ran = grade(&folder, "--gradebook sheet.csv --by student");
    assert_eq!(folder.read("sheet-marked.csv"), sheet(["10", "3.33", "10"]));
    assert_eq!(folder.read("sheet.csv"), sheet(["", "9,00", ""]));
    assert!(
        ran.stdout.contains("Zoë O'Brien") && ran.stdout.contains("nothing was handed in"),
        "{ran:?}"
    );
    let said = "sheet-marked.csv has marks for 3 of 5 students, out of 10.\n  \
                Left alone, with no chart: =Cy; Di\n  An earlier mark was replaced: Bo Li\n";
    assert_eq!(ran.stderr, said);
}

#[test]
fn a_teams_number_is_not_taken_for_a_students() {
    let sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n\
                 Participant 1,Ada,Submitted,Red,,3.00\nParticipant 2,Bo,Submitted,Blue,,3.00\nParticipant 3,Cy,Submitted,Red,,3.00\n";
    let folder = download(&[
        ("Red_2_assignsubmission_file/a.yaml", RIGHT),
        ("Blue_1_assignsubmission_file/a.yaml", WRONG),
    ]);
    let folder = folder.with("sheet.csv", sheet);
    grade(&folder, "--gradebook sheet.csv");
    assert_eq!(
        folder.read("sheet-marked.csv"),
        sheet.replace("Red,,", "Red,3,").replace("Blue,,", "Blue,1,")
    );
}

#[test]
fn blind_marking_goes_by_number_and_a_course_export_by_name() {
    let sheet = "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,6.00\nParticipant 8,Late,,6.00\n";
    let folder = download(&[("Participant_8_assignsubmission_file/a.yaml", WRONG)]);
    let folder = folder.with("sheet.csv", format!("{sheet},,,\n  \n"));
    grade(&folder, "--gradebook sheet.csv");
    assert_eq!(folder.read("sheet-marked.csv"), sheet.replace("Late,,", "Late,2,"));

    let sheet = "First name,Last name,Email address,Assignment: Double (Real),Course total (Real)\nZoë,O'Brien,z@example.org,-,-\nBo,Li,b@example.org,-,-\n";
    let folder = moodle().with("sheet.csv", sheet);
    let ran = grade(&folder, "--gradebook sheet.csv");
    assert_eq!(
        folder.read("sheet-marked.csv"),
        sheet.replace("z@example.org,-", "z@example.org,3")
    );
    assert!(ran.stderr.contains("not found in the sheet: Bo Li; Bo Li"), "{ran:?}");
}

#[test]
fn canvass_sheet_is_filled_in_at_the_chosen_column() {
    let sheet = "Student,ID,SIS Login ID,Section,Lab 1 (48),Lab 10 (49),Current Score\n\
                 ,,,,Manual Posting,,\n    Points Possible,,,,30.00,5.00,(read only)\n\
                 \"Díaz, Ana\",31,ana,P3,,4.00,80\n\"Li, Bo\",32,bo,P3,,,\n\"Ng, Cy\",33,cy,P3,EX,,\n";
    let folder = download(&[
        ("díazana_LATE_31_901_a-1.yaml", RIGHT),
        ("libo_32_902_a.yaml", WRONG),
        ("ngcy_33_903_a.yaml", WRONG),
    ]);
    let folder = folder.with("sheet.csv", sheet);
    let ran = grade(&folder, "--gradebook sheet.csv");
    assert!(ran.status == 2 && ran.stderr.contains("`Lab 1 (48)`, `Lab 10 (49)`"), "{ran:?}");
    let command = [
        "grade",
        "in.zip",
        "--cases",
        "cases.yaml",
        "--gradebook",
        "sheet.csv",
        "--column",
        "lab 1",
        "--by",
        "student",
    ];
    assert!(folder.lozenge(&command, "").stdout.contains("Díaz, Ana | 31"));
    assert_eq!(
        folder.read("sheet-marked.csv"),
        sheet.replace("ana,P3,", "ana,P3,30").replace("bo,P3,", "bo,P3,10")
    );
}

#[test]
fn a_sheet_that_cannot_be_filled_in_is_refused_before_marking() {
    for (sheet, said) in [
        (&b"name,mark\nAda,1\n"[..], "not a sheet of Moodle's or Canvas's"),
        (b"", "not a sheet"),
        (
            b"Identifier,Full name,Status,Grade,Scale\nParticipant 1,Ada,Submitted,,Poor Good\n",
            "as numbers",
        ),
        (b"Identifier,Grade\nParticipant 1\n", "line 2"),
        (b"Identifier,Full name\nParticipant 1,Zo\xeb\n", "UTF-8"),
    ] {
        let ran = grade(&moodle().with("sheet.csv", sheet), "--gradebook sheet.csv");
        assert!(ran.status != 0 && ran.stdout.is_empty() && ran.stderr.contains(said), "{ran:?}");
    }
    for flags in ["-o cases.yaml", "--feedback in.zip"] {
        assert!(grade(&moodle(), flags).stderr.contains("would write over"));
    }
}

#[test]
fn feedback_is_zipped_under_names_that_moodle_takes_back() {
    let folder = moodle();
    grade(&folder, "--by student --feedback back.zip").quietly();
    let mut zip = ZipArchive::new(std::fs::File::open(folder.path("back.zip")).unwrap()).unwrap();
    let pages = (0..zip.len()).map(|index| {
        let (mut entry, mut page) = (zip.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut page).unwrap();
        let name = entry.name().unwrap();
        let [_, id, "assignsubmission", "file", "feedback.html"] =
            Vec::from_iter(name.splitn(5, '_'))[..]
        else {
            panic!("{name}")
        };
        format!("{id}: {}", &page[page.find("<span>").unwrap() + 6..][..5])
    });
    assert_eq!(Vec::from_iter(pages), ["14: 0 / 3", "12: 1 / 3", "13: 3 / 3", "11: 3 / 3"]);
}

#[test]
fn the_class_page_groups_failures_and_lists_reviews() {
    let model = "steps: [{input: n, min: 1, max: 9}, {if: n > 4, then: {output: 'big'}, else: {output: 'small'}}]";
    let (late, foreign) =
        (model.replace("> 4", "> 5"), model.replace("big", "<b>groß").replace("small", "klein"));
    let folder = download(&[
        ("<i>ada.yaml", late.as_bytes()),
        ("bo.yaml", late.as_bytes()),
        ("cy.yaml", b"steps: [{output: 1 / 0}]"),
        ("di.yaml", foreign.as_bytes()),
        ("ed.yaml", model.as_bytes()),
    ]);
    let folder = folder.with("cases.yaml", "forbid: [goto]").with("model.yaml", model);
    grade(&folder, "--against model.yaml --match answers --summary class.html");
    let page = folder.read("class.html");
    let in_order = [
        "4 marked, 1 awaiting review",
        "The mean is 0.2",
        "What does “klein” mean?",
        "for input: [5]</b><span>2 students",
        "&lt;i&gt;ada; bo",
        "divide by zero",
    ];
    assert!(in_order.map(|text| page.find(text).expect(text)).is_sorted(), "{page}");
    assert!(!page.contains("<i>") && !page.contains("<b>gro"));
}

#[test]
fn gradescope_can_hold_results_until_the_due_date() {
    let said =
        grade(&download(&[("a.yaml", RIGHT)]), "--format gradescope --visibility after_due_date")
            .quietly();
    let results: Value = serde_json::from_str(&said).unwrap();
    assert_eq!([&results["visibility"], &results["tests"][1]["visibility"]], ["after_due_date"; 2]);
}
