//! What a random chart can say, as patterns with blanks.
//!
//! `$int` is an expression of that [`Kind`], and `$Int` a variable of it: the same one throughout
//! a pattern. `$first` is the first index, `$literal` and `$caption` are quoted words, and
//! `$template` is text with holes. Any other blank is one of its [`choices`].
//!
//! Each pattern is safe for all values of its blanks, and keeps what its kind promises.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    Int,
    Real,
    Bool,
    Text,
    /// One small int or more.
    List,
    /// One `List` or more.
    Grid,
    /// Changes type as the chart runs.
    Any,
}

type Patterns = &'static [&'static str];

#[rustfmt::skip]
impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Int, Self::Real, Self::Bool, Self::Text, Self::List, Self::Grid, Self::Any];

    /// Values that need no variable.
    pub fn constants(self) -> Patterns {
        match self {
            Self::Int => &["$digit", "$positive", "-$positive", "$positive$digit"],
            Self::Real => &["$digit.5", "0.1", "-2.675", "3.0", "1e-3", "pi"],
            Self::Bool => &["true", "false"],
            Self::Text => &["$literal"],
            Self::List => &["[$digit]", "[$digit, -$positive, $digit]"],
            Self::Grid => &["[[$digit, $digit], [$digit]]"],
            Self::Any => &["$digit", "$literal", "[]", "[1, 2.5, $literal, [true]]"],
        }
    }

    pub fn expressions(self) -> Patterns {
        match self {
            Self::Int => &[
                "$int + $int", "$int - $int - $int", "$int + $int $times $digit", "$int * $int mod 97",
                "$int $quotient $divisor", "$int $remainder $divisor", "-$int", "+$int",
                "-$digit $power 2", "2 ^ 2 ^ $few", "abs($int)", "sign($real)", "floor($real)",
                "ceil($real)", "round($real)", "int($real)", "int(text($int))", "div($int, $divisor)",
                "mod($int, $divisor)", "min($int, $int)", "max($int, $int, $int)", "min($list)",
                "max($list)", "sum($list)", "random(-$digit, $digit)", "ord($character)", "len($text)",
                "length($list)", "find($list, $int)", "find($text, $character)", "count($list, $int)",
                "count($text, $character)", "$List[$place]", "$Grid[$first][$first]",
                "$Grid[$row, $first]",
            ],
            Self::Real => &[
                "$real + $int", "$int - $real", "$real $times $digit", "$int $over $divisor",
                "$real / $divisor", "$real $quotient $divisor", "$real $remainder $divisor", "-$real",
                "2 $power -$few", "abs($real)", "sqrt(abs($real))", "real($int)", "float(\"2.5\")",
                "round($real, $few)", "max($real, $real)",
                // Rounded, since the last digit of these differs between libraries.
                "round(exp($real mod 3), 6)", "round(ln(abs($real) + 1), 6)",
                "round(log10($positive), 6)", "round(sin($real) + cos($int), 6)",
                "round(tan($digit), 6)", "round(asin($real mod 1) - acos(1 / $positive), 6)",
                "round(atan($real), 6)",
            ],
            Self::Bool => &[
                "$int $compares $int", "$int $compares $real", "$text $compares $text",
                "$int $orders $int $orders $int", "$list $compares $list", "$grid $equals $grid",
                "$bool $equals $bool", "$bool $equals $int", "$bool $and $bool", "$bool $or $bool",
                "$bool or $bool and not $bool", "not $int == $int", "!$bool", "$int in $list",
                "$int not in $list", "$character in $text", "$list in $grid", "$int mod 2 == 0",
                "is_int($any)", "is_number($text)",
            ],
            Self::Text => &[
                "$text + $text", "$text & $any", "$int + $int & $real", "$text * $few", "text($any)",
                "str($real)", "fixed($real, $few)", "$character", "upper($text)", "lower($text)",
                "ucase($text)", "lcase($text)", "trim($text)", "capitalize($text)",
                "replace($text, $character, $literal)", "join($list, $literal)",
                "join(split($text), \"-\")", "join(split($text, \",\"), $literal)",
                "pad_left($any, $digit)", "pad_right($int, $digit)", "slice($text, $first, $digit)",
                "substring($text, $first, 2)", "sorted($text)", "reversed($text)",
                "($Text & \"!\")[$first]",
            ],
            Self::List => &[
                "[$small, $small]", "slice($list + $list, $first, 5)", "digits($int)", "sorted($list)",
                "reversed($list)", "fill($positive, $small)", "copy($list)", "$Grid[$row]",
            ],
            Self::Grid => &[
                "[$list, $list]", "[$List, $List]", "fill(2, $list)", "copy($grid)", "reversed($grid)",
                "sorted($grid)",
            ],
            Self::Any => &["$int", "$real", "$bool", "$text", "$list", "$grid", "[$text, $real]"],
        }
    }

    /// A value that is small enough to keep, however often it is fed back into itself.
    pub fn stored(self) -> &'static str {
        match self {
            Self::Int => "$small",
            Self::Real => "$real mod 100",
            Self::Bool => "$bool",
            Self::Text => "slice($text, $first, 12)",
            Self::List => "$list",
            Self::Grid => "$grid",
            Self::Any => "$scalar",
        }
    }
}

#[rustfmt::skip]
pub fn choices(blank: &str) -> Patterns {
    match blank {
        "digit" => &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
        "positive" => &["1", "2", "3", "4", "7"],
        "few" => &["0", "1", "2"],
        "divisor" => &["$positive", "-$positive", "(abs($int) + 1)"],
        "small" => &["$int mod 100", "$int mod -50"],
        "scalar" => &["$small", "$Real", "$bool", "$Text"],
        "character" => &["\"a\"", "' '", "chr(97 + $int mod 26)"],
        "place" => &["$first", "len($List) - 1 + $first", "$int mod len($List) + $first"],
        "row" => &["$first", "$int mod len($Grid) + $first"],
        "gets" => &["=", "=", "=", "<-", "←", ":="],
        "times" => &["*", "×"],
        "over" => &["/", "÷"],
        "quotient" => &["div", "//"],
        "remainder" => &["mod", "%"],
        "power" => &["^", "**"],
        "and" => &["and", "&&"],
        "or" => &["or", "||"],
        "equals" => &["==", "=", "!=", "<>", "≠"],
        "orders" => &["<", "<=", "≤", ">", ">=", "≥"],
        "compares" => &["$equals", "$orders", "$orders"],
        "hole" => &[
            "{$any}", "{$int:$align$positive}", "{$int:0$positive}", "{$real:.$few}", "{$real:f}",
            "{$real:08.2f}", "{$real:$align$positive.$few}", "{$Text:$align$positive}", "{$Any:7}",
        ],
        "align" => &["<", ">", "^"],
        _ => panic!("no pattern is called ${blank}"),
    }
}

#[rustfmt::skip]
pub const ASSIGNMENTS: Patterns = &[
    "set: $Int $gets $small", "set: $Real $gets $real mod 100", "set: $Bool $gets $bool",
    "set: $Text $gets slice($text, $first, 12)", "set: $List $gets $list", "set: $Grid $gets $grid",
    "set: $Any $gets $scalar", "set: $Any = $list", "set: $Int += $digit; $Real -= 0.25",
    "set: $Real /= $divisor", "set: $Int *= -1", "set: $List += [$digit]",
    "set: |\n  $Int = $small\n  $Any = $Int", "set:\n  - $Bool = $bool\n  - $Int -= 1",
    "set: $List[$place] = $small", "set: $List[$first] += 1", "set: $Grid[$row][$first] = $small",
    "set: $Grid[$row] = $List", "call: append($List, $small)", "call: insert($List, $place, $digit)",
    "if: len($List) > 1\nthen:\n  - output: remove_at($List, $first)",
];

#[rustfmt::skip]
pub const OUTPUTS: Patterns = &[
    "output: $template", "output: $template", "output: $template\nnewline: false", "output: ($any)",
    "output: $Int, $real, $text", "output: [$template, $Grid]", "output: $Bool, $list", "output:",
];

#[rustfmt::skip]
pub const INPUTS: Patterns = &[
    "input: $Any", "input: $Int\nas: int\nprompt: $template", "input: $Real\nas: real",
    "input: $Text\nas: text", "input: $Bool\nas: bool", "input: $Any, $List[$first]\nas: int",
    "input: $Int\nmin: 1\nmax: 10", "input: $Real\nas: real\nmin: 0", "input: $Int\ndigits: 3",
    "input: $Text\nas: text\ndigits: 4", "input: $Text\nfrom: [\"rock\", \"paper\"]",
    "input: $Text\nshuffle: \"abc\"", "input: $Int\nas: int\ntry: {min: 1, max: 3}",
    "input: rand($Int)\nmin: -$digit\nmax: abs($Int)", "input: rand($Real)\nas: real\nmin: 0\nmax: 1",
    "input: rand($Int)\ndigits: 2\ndistinct: true", "input: rand($Text)\nas: text\ndigits: 3",
    "input: rand($List[$first])\nfrom: $List", "input: rand($Text)\nfrom: \"xyz\"",
    "input: rand($List)\nshuffle: $List",
];

/// Each typed input above accepts one of these at least.
pub const TYPED_LINES: Patterns =
    &["3", "-12", " 7 ", "2.5", "407", "0042", "yes", "N", "rock", "cab", "", "two wörds"];

#[rustfmt::skip]
pub const RARITIES: Patterns = &[
    "pass", "assert: len($list) > 0", "assert: $Bool or not $Bool",
    "if: $Int == 13\nthen: stop", "if: $Int == 77\nthen:\n  - todo: $caption",
];

/// What follows `for: i =`, and a change to `i` that brings the end nearer.
pub const COUNTS: &[(&str, &str)] = &[
    ("1 to 3", "+= 1"),
    ("$few to $int mod 4", "+= 1"),
    ("$first to min(len($List), 3)", "+= 2"),
    ("0 to $digit step 3", "+= 1"),
    ("3 down to $few", "-= 1"),
    ("$digit downto 0 step 4", "-= 1"),
    ("2 to -2 step -2", "-= 1"),
];
