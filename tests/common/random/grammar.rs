//! What a random chart can say, as patterns with blanks.
//!
//! `$int` is an expression of that [`Kind`], and `$Int` a variable of it: the same one throughout
//! a pattern. `$first` is the first index, `$literal` and `$caption` are quoted words, and
//! `$template` is text with placeholders. Any other blank is one of its [`choices`].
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
    /// The `Pair` that [`DECLARATIONS`] define.
    Record,
    /// Changes type as the chart runs.
    Any,
}

type Patterns = &'static [&'static str];

#[rustfmt::skip]
impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Int, Self::Real, Self::Bool, Self::Text, Self::List, Self::Grid, Self::Record, Self::Any];

    /// Values that need no variable.
    pub fn constants(self) -> Patterns {
        match self {
            Self::Int => &["$digit", "$positive", "-$positive", "$positive$digit", "LIMIT"],
            Self::Real => &["$digit.5", "0.1", "-2.675", "3.0", "1e-3", "pi"],
            Self::Bool => &["true", "false"],
            Self::Text => &["$literal"],
            Self::List => &["[$digit]", "[$digit, -$positive, $digit]", "TABLE"],
            Self::Grid => &["[[$digit, $digit], [$digit]]"],
            Self::Record => &["Pair($digit, $literal)"],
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
                "$Record.number", "TABLE[$first]", "tally",
            ],
            Self::Real => &[
                "$real + $int", "$int - $real", "$real $times $digit", "$int $over $divisor",
                "$real / $divisor", "$real $quotient $divisor", "$real $remainder $divisor", "-$real",
                "2 $power -$few", "abs($real)", "sqrt(abs($real))", "real($int)", "float(\"2.5\")",
                "round($real, $few)", "max($real, $real)", "random()",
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
                "$record $equals $record",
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
                "left($text, $few)", "right($text, $few)", "$Record.word",
            ],
            Self::List => &[
                "[$small, $small]", "slice($list + $list, $first, 5)", "digits($int)", "sorted($list)",
                "reversed($list)", "fill($positive, $small)", "copy($list)", "$Grid[$row]",
            ],
            Self::Grid => &[
                "[$list, $list]", "[$List, $List]", "fill(2, $list)", "copy($grid)", "reversed($grid)",
                "sorted($grid)",
            ],
            Self::Record => &["Pair($small, right($text, 5))", "copy($record)", "[$Record][$first]"],
            Self::Any => &[
                "$int", "$real", "$bool", "$text", "$list", "$grid", "[$text, $real]", "$record",
            ],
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
            Self::Record => "$record",
            Self::Any => "$scalar",
        }
    }

    /// What can be passed by `ref`.
    pub fn places(self) -> Patterns {
        match self {
            Self::Int => &["$Int", "$List[$first]", "$Grid[$row][$first]", "$Record.number", "tally"],
            Self::Real => &["$Real"],
            Self::Bool => &["$Bool"],
            Self::Text => &["$Text", "$Record.word"],
            Self::List => &["$List", "$Grid[$first]"],
            Self::Grid => &["$Grid"],
            Self::Record => &["$Record"],
            Self::Any => &["$Any"],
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
        "placeholder" => &[
            "{$any}", "{$int:$align$positive}", "{$int:0$positive}", "{$real:.$few}", "{$real:f}",
            "{$real:08.2f}", "{$real:$align$positive.$few}", "{$Text:$align$positive}", "{$Any:7}",
        ],
        "align" => &["<", ">", "^"],
        _ => panic!("no pattern is called ${blank}"),
    }
}

/// The first steps of the main chart, and then of each function.
pub const DECLARATIONS: [Patterns; 2] = [
    &[
        "record: Pair(number as int, word)",
        "const: LIMIT = 7; TABLE = [LIMIT, 2]",
        "set: tally = 0",
    ],
    &["global: tally"],
];

/// The subject of a `case`, and what its `when`s may hold.
#[rustfmt::skip]
pub const CASES: &[(&str, Patterns)] = &[
    ("$Int mod 7", &["$digit", "$digit, $digit", "$few to $digit", "[0, \"a\", 4 to 5]", "abs($int)"]),
    ("lower($Text)", &["\"a\"", "[\"pear\", \"\"]", "'\"a\" to \"p\"'", "1 to 99"]),
    ("$Any", &["$digit", "true", "[\"a\", 2.5]"]),
];

/// Steps that use a file, an array or the turtle. None calls a function while a file is open.
#[rustfmt::skip]
pub const EFFECTS: Patterns = &[
    "call: forward($small)", "call: forward($real mod 50)", "call: move($digit)",
    "call: turn($real)", "call: turn(-$digit)", "call: pen(\"teal\")", "call: home()",
    "if: $Bool\nthen:\n  - call: clear()", "output: position()",
    "if: $Bool\nthen:\n  - declare: scratch[$few, $int mod 3]\n    as: real\n  - output: scratch",
    "if: $Int < 50\nthen:\n  - open: \"last.txt\"\n    mode: write\n  - write: $Record, $Real\n  - close",
    "if: $Int < 50\nthen:\n  - open: \"log.txt\"\n    mode: append\n  - write: $Int\n  - close: write\n  \
     - open: \"log.txt\"\n  - while: not eof()\n    do:\n      - read: $Any\n  - close: \"log.txt\"",
];

#[rustfmt::skip]
pub const ASSIGNMENTS: Patterns = &[
    "set: $Int $gets $small", "set: $Real $gets $real mod 100", "set: $Bool $gets $bool",
    "set: $Text $gets slice($text, $first, 12)", "set: $List $gets $list", "set: $Grid $gets $grid",
    "set: $Any $gets $scalar", "set: $Any = $list", "set: $Int += $digit; $Real -= 0.25",
    "set: $Real /= $divisor", "set: $Int *= -1", "set: $List += [$digit]",
    "set: |\n  $Int = $small\n  $Any = $Int", "set:\n  - $Bool = $bool\n  - $Int -= 1",
    "set: $List[$place] = $small", "set: $List[$first] += 1", "set: $Grid[$row][$first] = $small",
    "set: $Grid[$row] = $List",
    "set: $Record $gets $record", "set: $Record.number = $small", "set: tally = $small",
    "set: tally += $digit",
    "call: append($List, $small)", "call: insert($List, $place, $digit)",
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
