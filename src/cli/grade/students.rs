//! Whose each file is, by the names that Moodle and Canvas give their downloads.
//!
//! The patterns follow Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lozenge::grade::Student;
use regex_lite::Regex;

use super::submissions::Submission;

/// `Ada Lovelace_17_assignsubmission_file_/`, with or without the `_` or the `/`. Work by students
/// who are in no team has no id.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:[^/]*/)??([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+_?/?"));
/// `lovelaceada_LATE_17_905_`, where the second number is the file's. Anonymous work has a code.
static CANVAS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let anonymous = r"^(?:LATE_)?(anon)_([0-9A-Za-z]+)_(?:\d+_|(?:text|link)\.html$)";
    [anonymous, r"^([^/ .]*?)(?:_LATE|_late)?_(\d+)_(?:\d+_|(?:text|link)\.html$)"].map(regex)
});

/// A student with no reports yet, and the charts that are theirs.
pub type Handed<'a> = (Student, Vec<&'a Submission>);

/// In order of name. Where no site has named a file, its student is its top folder, or the file.
pub fn group(found: &[Submission], is_zip: bool) -> Vec<Handed<'_>> {
    let found = Vec::from_iter(found.iter().filter(|file| !file.is_clutter()));
    let wrapper = if is_zip { wrapper(&found) } else { "" };
    let mut students: BTreeMap<_, Handed> = BTreeMap::new();
    for file in found {
        let (name, id, length) = owner(&file.name[wrapper.len()..]);
        let key = (name.to_lowercase(), name.to_owned(), id.to_owned());
        let (student, charts) = students.entry(key).or_insert_with(|| {
            let mut student = Student::default();
            (student.name, student.id) = (name.into(), id.into());
            (student, Vec::new())
        });
        student.prefixes.push(file.name[..wrapper.len() + length].into());
        match file.is_chart() {
            true => charts.push(file),
            false => student.other_files.push(file.name[wrapper.len() + length..].into()),
        }
    }
    students.into_values().collect()
}

/// The top folder or the file of each student who has no chart.
pub fn without_charts(found: &[Submission], is_zip: bool) -> Vec<String> {
    let lacking = group(found, is_zip).into_iter().filter(|(_, charts)| charts.is_empty());
    let place = |(student, _): Handed| match student.prefixes[0].strip_suffix('/') {
        Some(folder) => folder.to_owned(),
        None => student.prefixes[0].clone() + &student.other_files[0],
    };
    lacking.map(place).collect()
}

pub fn is_from_moodle(student: &Student) -> bool {
    !student.id.is_empty() && student.prefixes.iter().any(|prefix| MOODLE.is_match(prefix))
}

/// A name, an id if there is one, and the length of the part of the path that gives them.
fn owner(path: &str) -> (&str, &str, usize) {
    let mut patterns = [&*MOODLE].into_iter().chain(&*CANVAS);
    if let Some(found) = patterns.find_map(|pattern| pattern.captures(path)) {
        let [whole, name, id] =
            [0, 1, 2].map(|group| found.get(group).map_or("", |it| it.as_str()));
        // Canvas's text entry has no name but what the pattern took.
        return (name, id, if whole == path { 0 } else { whole.len() });
    }
    let top = path.split('/').next().unwrap_or(path);
    let is_file = top == path || super::submissions::is_zip(top);
    match top.rsplit_once('.').filter(|_| is_file) {
        Some((stem, _)) => (stem, "", 0),
        None => (top, "", path.len().min(top.len() + 1)),
    }
}

/// The folder that everything is in, when a teacher has zipped a folder of submissions.
fn wrapper<'a>(found: &[&'a Submission]) -> &'a str {
    let top = found.first().and_then(|first| first.name.split_inclusive('/').next());
    let is_a_students = |top: &str| !owner(top).1.is_empty();
    let holds_all = |top: &&str| found.iter().all(|file| file.name.starts_with(top));
    top.filter(|top| top.ends_with('/') && !is_a_students(top)).filter(holds_all).unwrap_or("")
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are tested")
}

#[cfg(test)]
mod tests {
    use super::owner;

    #[test]
    fn each_site_names_its_students() {
        for (path, expected) in [
            ("Zoë Ng_17_assignsubmission_file_/a/b.yaml", "Zoë Ng|17|a/b.yaml"),
            ("Zoë Ng_17_assignsubmission_file/b.yaml", "Zoë Ng|17|b.yaml"),
            ("Zoë Ng_17_assignsubmission_file_my_2_3_b.yaml", "Zoë Ng|17|my_2_3_b.yaml"),
            ("week 1/Zoë Ng_17_assignsubmission_file/b.yaml", "Zoë Ng|17|b.yaml"),
            (
                "Participant_9_assignsubmission_onlinetext/onlinetext.html",
                "Participant|9|onlinetext.html",
            ),
            ("Default group_assignsubmission_file/b.yaml", "Default group||b.yaml"),
            ("ngzoë_17_905_task_1_2_b-1.yaml", "ngzoë|17|task_1_2_b-1.yaml"),
            ("ng_zoë_LATE_17_905_work.zip/b.yaml", "ng_zoë|17|work.zip/b.yaml"),
            ("ngzoë_17_text.html", "ngzoë|17|ngzoë_17_text.html"),
            ("LATE_anon_x7Kq2_905_b.yaml", "anon|x7Kq2|b.yaml"),
            ("j.ng/week_1_2_b.yaml", "j.ng||week_1_2_b.yaml"),
            ("ng.zip/b.yaml", "ng||ng.zip/b.yaml"),
            ("ng.yaml", "ng||ng.yaml"),
        ] {
            let (name, id, length) = owner(path);
            assert_eq!([name, id, &path[length..]].join("|"), expected);
        }
    }
}
