//! The words that people write in flowcharts, in the languages that they write them in.
//!
//! Each list has `|` between its entries, which are spelled as [`fold`] leaves them.

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy)]
pub(super) struct List(&'static str);

pub(super) const START: List = List(
    "start|begin|main|inicio|iniciar|comeco|comienzo|empezar|basla|baslangic|inizio|debut|mulai\
    |anfang|beginn|poczatek|bat dau|начало|старт|開始|开始|시작",
);
pub(super) const END: List = List(
    "end|finish|finished|done|exit|terminate|fim|fimalgoritmo|finalgoritmo|finproceso|fin|final\
    |fine|termino|terminar|son|bitir|bitis|selesai|ende|koniec|kraj|ket thuc|конец|終了|结束|끝",
);
pub(super) const STOP: List = List("stop|stopp|halt|dur|berhenti|dung|стоп");
/// What may follow a word for the start or the end, as in `End of program`.
pub(super) const PROGRAM: List =
    List("of|the|do|del|de|du|program|programa|programme|programma|algorithm|algoritmo|process");
/// Blocks that only say what their arrow shows already.
pub(super) const JUNCTION: List = List(
    "merge|break|continue|else|then|do|repeat|loop|next|endif|end if|endfor|end for|endwhile\
    |end while|end loop|fimse|fim se|finsi|fin si",
);

const YES: List = List(
    "yes|y|true|t|sim|s|si|verdadeiro|verdade|verdad|b|verdadero|v|vero|vrai|oui|ja|evet\
    |he|hə|beli|e|dogru|tak|ya|iya|benar|dung|d|co|da|да|はい|是|예|+|1",
);
const NO: List = List(
    "no|n|false|f|nao|falso|faux|non|nein|hayir|yox|xeyr|h|yanlis|nie|tidak|salah|sai|khong|ne|нет|いいえ\
    |否|아니오|-|0",
);
/// The arrows out of a loop's own block.
pub(super) const NEXT: List = List("next|loop|do|body|repeat|each");
pub(super) const DONE: List = List("done|end|exit|finished|after");

pub(super) const INPUT: List = List(
    "input|read|get|accept|scan|scanf|cin|take|receive|leggi|lire|ler|leia|leer|lea|entrada|obter\
    |receber|oku|baca|nhap|wczytaj|eingabe|ввод|ввести",
);
/// These may be said to the user, and so start a prompt as often as an input.
pub(super) const ASK: List = List(
    "enter|ask|insert|type|digite|digitar|informe|informar|insira|inserir|ingrese|ingresar\
    |introduzca|introducir|pedir|solicitar|inserisci|entrer|entrez|saisir|gir|girin|masukkan\
    |masukan|podaj|введите",
);
/// Words between one of those and the variable.
pub(super) const FILLER: List = List("input|the|user|in");
pub(super) const OUTPUT: List = List(
    "output|print|println|printf|display|show|write|say|cout|echo|exibir|exiba|imprimir|imprima\
    |imprime|mostrar|mostre|mostra|muestra|escreva|escrever|escribir|escriba|saida|salida|scrivi\
    |stampa|visualizza|afficher|ecrire|cetak|tampilkan|tulis|yaz|yazdir|xuat|wypisz|ausgabe|вывод\
    |вывести",
);
pub(super) const TYPE: List = List("int|integer|float|double|real|string|char|inteiro|entero");
/// Verbs of output that are two words.
pub(super) const OUTPUT_PHRASE: List = List("in ra");
/// Turkish puts these verbs after the variable, as in `x oku`.
pub(super) const INPUT_LAST: List = List("oku|gir|girin|giriniz|al");
pub(super) const OUTPUT_LAST: List = List("yaz|yazdir|goster");
/// Functions that print in other languages, with a space between their tokens.
pub(super) const OUTPUT_PATH: List =
    List("console . log|console . writeline|system . out . println|document . write|alert");
/// Verbs of input that are also used for working something out.
pub(super) const FETCH: List = List("get|take|insert|obter");
pub(super) const RETURN: List =
    List("return|devolver|retornar|retorne|retourner|ruckgabe|restituisci|dondur|kembalikan");

/// Words before an assignment that add nothing to it.
pub(super) const SET: List = List(
    "set|let|calculate|compute|calc|initialize|initialise|init|assign|update|make|the|process\
    |calcular|calcule|calcola|calculer|inicializar|hacer|hitung|hesapla",
);
pub(super) const DECLARE: List = List(
    "declare|define|var|variable|variables|const|constant|dim|definir|declarar|int|integer|long|float\
    |double|real|string|char|bool|boolean|inteiro|entero",
);
/// Those of [`DECLARE`] that name a type with no fractions.
pub(super) const WHOLE: List = List("int|integer|long|inteiro|entero");
pub(super) const INCREASE: List = List("increment|increase|incrementar|incrementa");
pub(super) const DECREASE: List = List("decrement|decrease|decrementar|decrementa");

/// Words around a test that add nothing to it.
pub(super) const BEFORE_TEST: List = List(
    "is|if|else|elif|while|until|does|check|whether|test|se|si|es|enquanto|mientras|mentre|eger\
    |apakah|jika|czy|neu|если",
);
pub(super) const AFTER_TEST: List = List("then|entao|entonces|allora|alors|mi|mu|ise");
/// What a test may say of a number, as in `n is even`.
pub(super) const PROPERTY: List = List("even|odd|positive|negative|zero|divisible");
pub(super) const FOR: List = List("for|para|per|pour|untuk");
pub(super) const FROM: List = List("=|←|<-|:=|from|de|desde|da|dari");
pub(super) const TO: List = List("to|..|...|ate|hasta|sampai");
pub(super) const AND: List = List("and|&|e|y|et|ve|dan|und|va|и");

/// Words that name a value, so that printing them as text is seldom meant.
pub(super) const RESULT: List = List(
    "result|results|answer|value|values|output|number|total|sum|average|resultado|risultato\
    |resultat|hasil|sonuc",
);
pub(super) const LINE_BREAK: List = List("\\ n|newline|new line|endl|next line");

/// Each operator, and what else is written for it. Longer phrases come first.
pub(super) const OPERATORS: &[(&str, List)] = &[
    (">=", List("is greater than or equal to|greater than or equal to|is at least|is >=|=>|> =")),
    ("<=", List("is less than or equal to|less than or equal to|is at most|is <=|=<|< =")),
    (">", List("is greater than|greater than|is >")),
    ("<", List("is less than|less than|is <")),
    ("!=", List("is not equal to|not equal to|is !=|!==|! =")),
    ("==", List("is equal to|equal to|equals|is ==|===|= =")),
    ("and", List("e|y|et|ve|dan|und|va|и")),
    ("or", List("ou|o|veya|atau|oder|lub|hoac|или")),
    ("mod", List("modulo")),
    ("*", List("times|·|∗|⋅")),
    ("+", List("plus")),
    ("-", List("minus|−|–")),
];

impl List {
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    pub fn has(self, folded: &str) -> bool {
        self.entries().any(|entry| entry == folded)
    }
}

/// Without case or accents, which people are careless of.
pub(super) fn fold(text: &str) -> String {
    let bare = text.nfd().filter(|&c| !matches!(c, '\u{300}'..='\u{36f}'));
    bare.nfc().collect::<String>().to_lowercase().replace('ı', "i").replace('đ', "d")
}

/// A label's words, folded, without the marks around them.
pub(super) fn bare(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ".!:;?\"'`*".contains(c));
    fold(&Vec::from_iter(text.split_whitespace()).join(" "))
}

/// Whether a label says yes or no, if it says either.
pub(super) fn answer(label: &str) -> Option<bool> {
    let label = bare(label);
    let word = label.strip_prefix("if ").unwrap_or(&label);
    [(YES, true), (NO, false)].into_iter().find(|(list, _)| list.has(word)).map(|(_, it)| it)
}

/// The same for the two labels of a diamond, where a first word is enough.
pub(super) fn answers(labels: [&str; 2]) -> [Option<bool>; 2] {
    // Beside these, `T` is Indonesian for no and `S` is that or Vietnamese for it.
    let is_no = |[own, other]: [&str; 2]| {
        matches!(
            (&*bare(own), &*bare(other)),
            ("t", "y" | "ya") | ("s", "d" | "dung" | "b" | "benar")
        )
    };
    let first_word = |label: &str| {
        let word = label.split(|c: char| !c.is_alphabetic()).next()?;
        answer(word).filter(|_| word.chars().count() > 1)
    };
    let [one, other] = labels;
    [[one, other], [other, one]]
        .map(|pair| is_no(pair).then_some(false).or(answer(pair[0])).or(first_word(pair[0])))
}
