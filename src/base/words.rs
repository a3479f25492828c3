//! Small pieces of English that messages share.

/// `1 item`, `1,200 items`.
pub fn plural(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", thousands(count as u64))
}

/// `1,000,000`.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `4 MB`, in the largest unit that divides the size.
pub fn bytes(size: usize) -> String {
    let units = [(1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB")];
    match units.into_iter().find(|&(unit, _)| size >= unit && size.is_multiple_of(unit)) {
        Some((unit, name)) => format!("{} {name}", size / unit),
        None => plural(size, "byte"),
    }
}

/// `a, b or c`.
pub fn series(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The start of a text that may be too long to quote in a message.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// The name that `typed` is most likely a typo for, if any is close enough to suggest.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of two lengths, and nobody mistypes a name as long as this.
    const MAX_LENGTH: usize = 64;
    let typed = typed.to_lowercase();
    let length = typed.chars().count();
    let tolerance = if length < 3 { 0 } else { (length / 3).min(3) };
    let fits =
        |name: &&str| length <= MAX_LENGTH && name.chars().count().abs_diff(length) <= tolerance;
    let scored = |name: &'a str| (strsim::osa_distance(&typed, &name.to_lowercase()), name);
    let (distance, name) = names.into_iter().filter(fits).map(scored).min()?;
    (distance <= tolerance).then_some(name)
}

/// As [`nearest`], unless so many mistakes are `reported` already that this one will not be shown.
/// Thousands of mistakes among thousands of names then cost linear time.
pub fn suggest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
    reported: usize,
) -> Option<&'a str> {
    (reported < super::diagnostic::MAX_SHOWN).then(|| nearest(typed, names)).flatten()
}
