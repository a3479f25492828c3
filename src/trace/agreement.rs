//! Whether a value that a student has written is the one that the run had.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::base::tabular;

const THOUSANDS_SEPARATORS: [char; 5] = [',', '.', ' ', '\u{a0}', '\u{202f}'];
/// A real may be rounded to this many places, or to more.
const MIN_PLACES: usize = 2;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d+(\.\d+)?(e[-+]?\d+)?").expect("it is valid"));

/// `wanted` is the value as it prints.
pub(super) fn agree(wanted: &str, given: &str) -> bool {
    let same_truth = matches!(wanted, "true" | "false") && wanted.eq_ignore_ascii_case(given);
    let [wanted, given] = [wanted, given].map(|it| as_typed(tabular::without_apostrophe(it)));
    same_truth || same_number(&wanted, &given) || same_text(&wanted, &given)
}

/// A printed table shows a control character as U+FFFD, and a student leaves a space for it.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control() || character == char::REPLACEMENT_CHARACTER
}

/// Undoes what a spreadsheet or a word processor corrects by itself.
fn as_typed(text: &str) -> String {
    text.replace(['“', '”'], "\"")
        .replace(['‘', '’'], "'")
        .replace(['−', '–'], "-")
        .replace('…', "...")
}

/// A spreadsheet saves `1.0` as `1` or as `1,0`, and perhaps `1000` as `1,000`.
fn same_number(wanted: &str, given: &str) -> bool {
    let ungrouped = |separator: char| {
        let is_group = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        let is_grouped = !given.trim_start_matches('-').starts_with('0')
            && given.split(separator).skip(1).all(is_group);
        // `1.250` must not pass for 1250, but `1.250,5` and `1.250.000` can mean only one thing.
        let is_clear = separator != '.' || given.matches(['.', ',']).count() > 1;
        (is_grouped && is_clear).then(|| given.replace(separator, ""))
    };
    let readings = THOUSANDS_SEPARATORS.into_iter().filter_map(ungrouped).chain([given.into()]);
    readings.into_iter().any(|given| rounds_to(wanted, &given.replace(',', ".")))
}

/// A whole number must be exact.
fn rounds_to(wanted: &str, given: &str) -> bool {
    if let (Ok(wanted), Ok(given)) = (wanted.parse::<i128>(), given.parse::<i128>()) {
        return wanted == given;
    }
    let Some((exact, rounded)) = tabular::number(wanted).zip(tabular::number(given)) else {
        return false;
    };
    let places = given.split_once('.').map_or(0, |(_, places)| places.len()).max(MIN_PLACES);
    let may_round = wanted.contains(['.', 'e']) && !given.contains(['e', 'E']);
    // A little over a half, since neither number is exact in binary.
    let allowed = if may_round { 0.500_001 / libm::exp10(places as f64) } else { 0.0 };
    (exact - rounded).abs() <= allowed
}

/// A student may quote a text, space it or a list differently, and round the reals in either.
fn same_text(wanted: &str, given: &str) -> bool {
    let space = if wanted.starts_with('[') { "" } else { " " };
    let spaced = |text: &str| {
        Vec::from_iter(text.split(is_blank).filter(|word| !word.is_empty())).join(space)
    };
    let unquoted = |quote: char| given.strip_prefix(quote)?.strip_suffix(quote);
    let wanted = spaced(wanted);
    [Some(given), unquoted('"'), unquoted('\'')].into_iter().flatten().map(spaced).any(|given| {
        let mut numbers = NUMBER.find_iter(&wanted).zip(NUMBER.find_iter(&given));
        NUMBER.split(&wanted).eq(NUMBER.split(&given))
            && numbers.all(|(wanted, given)| {
                let (wanted, given) = (wanted.as_str(), given.as_str());
                wanted == given || (wanted.contains(['.', 'e']) && rounds_to(wanted, given))
            })
    })
}
