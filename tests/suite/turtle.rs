//! The turtle's picture: saving it, its limits, and comparing it with a model's.

use crate::support::{Folder, short_yaml as yaml};

/// A chart of these calls, with spaces between them.
fn calls(calls: &str) -> String {
    yaml(&Vec::from_iter(calls.split(' ').map(|call| format!("- call: {call}"))).join(" | "))
}

const CORNER: &str = "forward(100) turn(90) forward(50)";

#[test]
fn a_picture_is_scaled_to_fit_with_up_at_the_top() {
    let folder =
        Folder::new().with("a.yaml", calls("forward(2) turn(90) pen('red') forward(1) move(9)"));
    folder.lozenge(&["run", "a.yaml", "--picture", "a.SVG"], "").quietly();
    let svg = folder.read("a.SVG");
    assert!(svg.contains(r##""#000000" d="M160.0 580.0L160.0 20.0""##), "{svg}");
    assert!(svg.contains(r##""#ff0000" d="M160.0 20.0L440.0 20.0""##), "{svg}");

    folder.lozenge(&["run", "a.yaml", "--picture", "a.png"], "").quietly();
    let png = resvg::tiny_skia::Pixmap::load_png(folder.path("a.png")).unwrap();
    let red = png.pixel(600, 40).unwrap();
    assert_eq!((png.width(), red.red(), red.green()), (1200, 255, 0));
}

#[test]
fn a_run_says_what_became_of_its_picture() {
    let folder = Folder::new()
        .with("a.yaml", calls(CORNER))
        .with("none.yaml", calls("move(1)"))
        .with("old.svg", "mine");
    assert!(folder.lozenge(&["run", "a.yaml"], "").stderr.contains("--picture"));
    assert_eq!(folder.lozenge(&["run", "a.yaml", "--picture", "a.gif"], "").status, 2);
    assert!(
        folder
            .lozenge(&["run", "none.yaml", "--picture", "b.svg"], "")
            .stderr
            .contains("drew nothing")
    );
    let folder = folder.with("bad.yaml", calls("pen('redd')"));
    assert_eq!(folder.lozenge(&["run", "bad.yaml", "--picture", "old.svg"], "").status, 1);
    assert_eq!(folder.read("old.svg"), "mine");
}

#[test]
fn a_picture_cannot_grow_without_end() {
    for (steps, reason) in [
        ("- for: i = 1 to 10 ^ 9 |   do: {call: forward(1)}", "200,000 lines"),
        ("- call: forward(1e300)", "cannot go further"),
    ] {
        let ran = Folder::new().with("a.yaml", yaml(steps)).lozenge(&["run", "a.yaml"], "");
        assert!(ran.status == 1 && ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

#[test]
fn the_same_lines_agree_however_they_are_drawn() {
    let red = format!("pen('red') {CORNER}");
    for (model, chart, verdict) in [
        (CORNER, "move(100) turn(90) move(50) forward(-50) turn(90) forward(100)", "agree"),
        (
            CORNER,
            "forward(30) forward(70) forward(-10) forward(10) forward(0) turn(-270) forward(50)",
            "agree",
        ),
        (
            CORNER,
            "forward(9) clear() turn(360/7) turn(6*360/7) forward(100) turn(90) forward(50)",
            "agree",
        ),
        (CORNER, &red, "agree"),
        (&red, CORNER, "not in the right colour"),
        (
            CORNER,
            "forward(100) turn(-90) forward(50)",
            "lacks all or part of the line from (0, 100) to (50, 100)",
        ),
        (
            CORNER,
            "forward(49) move(1) forward(50) turn(90) forward(50)",
            "lacks all or part of the line from (0, 0) to (0, 100)",
        ),
        (
            CORNER,
            "forward(100) turn(90) forward(50.1)",
            "to (50.1, 100) should not be in the picture",
        ),
        (CORNER, "move(1)", "Nothing was drawn"),
    ] {
        let folder = Folder::new().with("model.yaml", calls(model)).with("a.yaml", calls(chart));
        for matching in ["lines", "answers"] {
            let ran = folder
                .lozenge(&["verify", "a.yaml", "--against", "model.yaml", "--match", matching], "");
            assert!(
                ran.stdout.contains(verdict) && (ran.status == 0) == (verdict == "agree"),
                "{chart}: {ran:?}"
            );
        }
    }
}

#[test]
fn feedback_shows_both_pictures_at_one_scale() {
    let folder = Folder::new()
        .with("model.yaml", calls("forward(100)"))
        .with("class/a.yaml", calls("forward(50)"));
    folder.lozenge(&["grade", "class", "--against", "model.yaml", "--feedback", "pages"], "");
    let page = folder.read("pages/a.html");
    let (own, models) = page.split_once("Your picture").unwrap();
    assert!(
        own.contains("M300.0 580.0L300.0 300.0") && models.contains("M300.0 580.0L300.0 20.0"),
        "{page}"
    );
}
