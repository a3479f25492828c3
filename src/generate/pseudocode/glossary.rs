//! What a reader of the exam's pseudocode must be told.

use std::collections::BTreeSet;

use crate::lang::Builtin;

/// Something that the style has no word for, or leaves unsaid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Positions,
    Arrays,
    ArrayLength,
    ArraySlice,
    ArraySum,
    NewArrays,
    Records,
    References,
    Constants,
    Pi,
    OpenFiles,
    Appending,
    EndOfFile,
    Precision(u8),
    LetterCase,
    Division,
    Join,
    Repetition,
    In,
    Chain,
    ElseIf,
    Cases,
    Each,
    Take,
    Exit,
    Continue,
    Leave,
    Stop,
    Assert,
    Todo,
    FormatSpec,
    RandomInt,
    RandomReal,
    RandomDigits,
    RandomDistinct,
    RandomItem,
    Shuffled,
    /// A built-in function. Its name comes first, so that the glossary is sorted by it.
    Routine(&'static str, Builtin),
}

pub(super) fn explain(used: &BTreeSet<Word>, first_index: i64) -> String {
    let heading = (!used.is_empty()).then(|| "// Beyond the exam's pseudocode:\n".to_owned());
    let lines = used.iter().map(|word| format!("//   {}\n", word.meaning(first_index)));
    heading.into_iter().chain(lines).collect()
}

impl Word {
    pub fn routine(builtin: Builtin) -> Self {
        Self::Routine(builtin.name, builtin)
    }

    fn meaning(self, first_index: i64) -> String {
        let meaning = match self {
            Self::Positions => {
                &format!("Positions in arrays and strings count from {first_index}.")
            }
            Self::Arrays => {
                "An array, such as [1, 2], has no fixed size. Assigning or passing it shares it."
            }
            Self::ArrayLength => "LENGTH of an array is its number of items.",
            Self::ArraySlice => "SUBSTRING of an array is a new array of those items.",
            Self::ArraySum => "+ joins two arrays into a new one.",
            Self::NewArrays => {
                "The items of a declared array start as 0, an empty string or FALSE."
            }
            Self::Records => {
                "TYPE defines a record, and its name makes one. Assigning or passing one shares it."
            }
            Self::References => "A BYREF argument gets its new value when the call returns.",
            Self::Constants => {
                "A CONSTANT need not be a literal. It is worked out once, at the start."
            }
            Self::Pi => "pi is 3.14159265358979.",
            Self::Appending => "FOR APPEND opens a file to write after what it holds.",
            Self::EndOfFile => "EOF(f) is TRUE if the file f has no line left to read.",
            Self::Cases => {
                "A part of a CASE may list values, and a TO b is all from a to b inclusive."
            }
            Self::OpenFiles => {
                "INFILE and OUTFILE are the files open to read and to write, and ALLFILES is all."
            }
            Self::Precision(digits) => {
                &format!("Each real result is rounded to {digits} significant digits.")
            }
            Self::LetterCase => "Names that differ in letter case are different names.",
            Self::Division => "DIV rounds down, and MOD has the divisor's sign: DIV(-9, 2) is -5.",
            Self::Join => "& joins two values into a string.",
            Self::Repetition => "* repeats a string.",
            Self::In => "a IN b is TRUE if a occurs in the array or string b.",
            Self::Chain => "a < b < c is a < b AND b < c, with b worked out once.",
            Self::ElseIf => "ELSE IF shares the ENDIF of the IF before it.",
            Self::Each => {
                "FOR EACH takes in turn the items or characters that were there when it began."
            }
            Self::Take => {
                "ITEMS(a) queues the items of a. TAKE(q, x) moves the next to x, or is FALSE."
            }
            Self::Exit => "EXIT LOOP leaves the innermost loop.",
            Self::Continue => "CONTINUE LOOP skips the rest of this pass of the innermost loop.",
            Self::Leave => "RETURN alone leaves a procedure or function, with no value.",
            Self::Stop => "STOP ends the program.",
            Self::Assert => "ASSERT ends the program with an error if its condition is FALSE.",
            Self::Todo => "TODO marks a part not designed yet. Reaching it is an error.",
            Self::FormatSpec => {
                "FORMAT(x, \">8.2\") is x as a string: aligned (<, > or ^), 8 wide, to 2 places."
            }
            Self::RandomInt => "RANDOMINT(a, b) is a random integer from a to b inclusive.",
            Self::RandomReal => "RANDOMREAL(a, b) is a random real number from a to b.",
            Self::RandomDigits => {
                "RANDOMDIGITS(n) is n random digits. Only a string of them may start with 0."
            }
            Self::RandomDistinct => {
                "RANDOMDISTINCT(n) is n different random digits. Only a string of them may start with 0."
            }
            Self::RandomItem => "RANDOMITEM(a) is a random item or character of a.",
            Self::Shuffled => "SHUFFLED(a) is a copy of a, in random order.",
            Self::Routine(_, builtin) => &describe(builtin, first_index),
        };
        meaning.to_owned()
    }
}

fn describe(builtin: Builtin, first_index: i64) -> String {
    let signature = builtin.signature().replacen(builtin.name, &builtin.name.to_uppercase(), 1);
    let help = builtin.help.replace("first_index - 1", &(first_index - 1).to_string());
    format!("{signature}: {}", help.replace('`', ""))
}
