//! Names and text: an everyday set, and one that is hard to draw and to translate.

use super::Settings;

pub struct Words {
    /// For variables and labels.
    pub names: &'static [&'static str],
    /// None is a built-in's name, which would hide it from the rest of the chart.
    pub functions: &'static [&'static str],
    /// For literals in code. None holds `: ` or ` #`, which YAML would read first.
    pub texts: &'static [&'static str],
    /// For titles, notes, prompts and `text`.
    pub captions: &'static [&'static str],
}

pub fn of(settings: Settings) -> &'static Words {
    if settings.awkward { &AWKWARD } else { &EVERYDAY }
}

#[rustfmt::skip]
const EVERYDAY: Words = Words {
    names: &[
        "a", "b", "c", "d", "i", "j", "k", "m", "n", "p", "q", "r", "s", "t", "x", "y", "z",
        "total", "best", "left", "right", "item", "mark", "score",
    ],
    functions: &["solve", "update", "show", "measure"],
    texts: &["", "a", "pear", "Two words", " padded ", "a,b,c", "42"],
    captions: &["Work it out", "Next", "Is it done?", "Keep the best so far"],
};

#[rustfmt::skip]
const AWKWARD: Words = Words {
    names: &[
        "sum", "list", "print", "lambda", "math", "len", "str", "int", "range", "input", "random",
        "sys", "class", "def", "None", "is", "from", "self", "main", "_", "sum_", "Sum", "end", "to",
        "step", "no", "node", "graph", "größe", "число", "数", "π", "ﬁn", "fin",
        "the_number_of_times_that_we_have_been_round_this_loop_so_far",
    ],
    functions: &["print", "list", "lambda", "math", "range", "import", "subgraph", "υπολόγισε"],
    texts: &[
        "", "it's", "say \"hi\"", "{x}", "}{", "back\\slash", "two\nlines", "\ttab", "100%s",
        "<b>&amp;", "Straße", "привет", "日本語", "🙂", "'''", "007",
    ],
    captions: &[
        "He said \"no\", didn't he?", "{braces} and }{", "<script>alert(1)</script> &lt;",
        "key: value # no comment", "ends with \\", "\"\"\"", "`a` *b* $$c$$ %%d --> e; [f] |g|",
        "first line\nsecond line", "Ελληνικά, русский, 日本語 🙂", "end",
        "Go through every one of the marks that the class has handed in, keeping the best so far, \
         and do not forget those that came late or were written on the back of the page",
        "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft",
    ],
};
