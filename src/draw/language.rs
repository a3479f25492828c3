//! The drawing's own words, in each language.
//!
//! To add a language, copy an entry of the table and translate it. `{0}`, `{1}` and `{2}` stand for
//! code, and may be in any order. The translations are model-made.

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// From ISO 639-1.
    pub code: &'static str,
    pub english_name: &'static str,
    /// What it calls itself.
    pub name: &'static str,

    pub(super) start: Phrase,
    pub(super) end: Phrase,
    pub(super) stop: Phrase,
    pub(super) yes: Phrase,
    pub(super) no: Phrase,
    pub(super) next: Phrase,
    /// Like `yes` and `no`, it stands beside a short line, and so has about five letters at most.
    pub(super) done: Phrase,
    pub(super) question: Phrase,

    pub(super) input: Phrase,
    pub(super) output: Phrase,
    pub(super) no_line_break: Phrase,
    pub(super) returns: Phrase,
    pub(super) assert: Phrase,
    pub(super) for_each: Phrase,
    /// `for_each` as a question, for a diamond.
    pub(super) another: Phrase,

    pub(super) constant: Phrase,
    pub(super) declare: Phrase,
    pub(super) declare_as: Phrase,
    pub(super) global: Phrase,
    pub(super) record: Phrase,

    /// For reading, writing and appending.
    pub(super) open: [Phrase; 3],
    /// From the only open file, and from one that is named. `write` is alike.
    pub(super) read: [Phrase; 2],
    pub(super) write: [Phrase; 2],
    pub(super) close: Phrase,
    pub(super) input_file: Phrase,
    pub(super) output_file: Phrase,

    pub(super) whole_number: Phrase,
    pub(super) number: Phrase,
    /// One of the two above, and its bounds.
    pub(super) range: Phrase,
    pub(super) one_digit: Phrase,
    pub(super) digits_number: Phrase,
    pub(super) digits_text: Phrase,
    pub(super) distinct: Phrase,
    pub(super) one_of: Phrase,
    pub(super) any_order: Phrase,
    pub(super) shuffled: Phrase,

    pub(super) main: Phrase,
    pub(super) continued: Phrase,
    pub(super) page: Phrase,
}

type Phrase = &'static str;

impl Language {
    pub const ALL: &[Self] = LANGUAGES;
    pub const ENGLISH: &Self = &LANGUAGES[0];

    /// By its code or either name, in any case. A region, as in `pt-BR`, is ignored.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let typed = typed.trim().to_lowercase();
        let name = typed.split(['-', '_']).next()?;
        let names = |it: &Self| [it.code, it.english_name, it.name].map(str::to_lowercase);
        LANGUAGES.iter().find(|language| names(language).iter().any(|own| own == name))
    }
}

impl Default for &Language {
    fn default() -> Self {
        Language::ENGLISH
    }
}

/// A phrase with its code put in. Braces in that code are left alone.
pub(super) fn fill(phrase: Phrase, code: &[&dyn std::fmt::Display]) -> String {
    // Every second part of the phrase is a position between braces.
    let part = |(at, part): (usize, &str)| match part.parse::<usize>() {
        Ok(position) if at % 2 == 1 => code[position].to_string(),
        _ => part.to_owned(),
    };
    phrase.split(['{', '}']).enumerate().map(part).collect()
}

#[rustfmt::skip]
const LANGUAGES: &[Language] = &[
    Language {
        code: "en", english_name: "English", name: "English",
        start: "Start", end: "End", stop: "Stop", yes: "Yes", no: "No", next: "Next", done: "Done", question: "{0}?",
        input: "INPUT", output: "OUTPUT", no_line_break: "no line break", returns: "RETURN", assert: "ASSERT",
        for_each: "FOR EACH {0} IN {1}", another: "another {0} in {1}?",
        constant: "CONSTANT", declare: "DECLARE", declare_as: "DECLARE {0} AS {1}", global: "GLOBAL", record: "RECORD",
        open: ["OPEN {0} FOR READ", "OPEN {0} FOR WRITE", "OPEN {0} FOR APPEND"],
        read: ["READ {0}", "READ {0} FROM {1}"], write: ["WRITE {0}", "WRITE {0} TO {1}"],
        close: "CLOSE {0}", input_file: "input file", output_file: "output file",
        whole_number: "whole number", number: "number", range: "{0} from {1} to {2}", one_digit: "one digit",
        digits_number: "{0}-digit number", digits_text: "{0}-digit text", distinct: "no digit repeated",
        one_of: "one of {0}", any_order: "{0} in any order", shuffled: "{0} in random order",
        main: "main", continued: "continued", page: "Page {0} of {1}",
    },
    Language {
        code: "es", english_name: "Spanish", name: "Español",
        start: "Inicio", end: "Fin", stop: "Fin", yes: "Sí", no: "No", next: "Siguiente", done: "Fin", question: "¿{0}?",
        input: "LEER", output: "MOSTRAR", no_line_break: "sin salto de línea", returns: "DEVOLVER", assert: "VERIFICAR",
        for_each: "PARA CADA {0} EN {1}", another: "¿hay otro {0} en {1}?",
        constant: "CONSTANTE", declare: "DEFINIR", declare_as: "DEFINIR {0} COMO {1}", global: "GLOBAL", record: "REGISTRO",
        open: ["ABRIR {0} PARA LEER", "ABRIR {0} PARA ESCRIBIR", "ABRIR {0} PARA AÑADIR"],
        read: ["LEER {0} DEL ARCHIVO", "LEER {0} DE {1}"], write: ["ESCRIBIR {0} EN EL ARCHIVO", "ESCRIBIR {0} EN {1}"],
        close: "CERRAR {0}", input_file: "archivo de entrada", output_file: "archivo de salida",
        whole_number: "número entero", number: "número", range: "{0} de {1} a {2}", one_digit: "una cifra",
        digits_number: "número de {0} cifras", digits_text: "texto de {0} cifras", distinct: "sin repetir ninguna",
        one_of: "uno de {0}", any_order: "{0} en cualquier orden", shuffled: "{0} en orden aleatorio",
        main: "principal", continued: "continuación", page: "Página {0} de {1}",
    },
    Language {
        code: "pt", english_name: "Portuguese", name: "Português",
        start: "Início", end: "Fim", stop: "Fim", yes: "Sim", no: "Não", next: "Próximo", done: "Fim", question: "{0}?",
        input: "LER", output: "EXIBIR", no_line_break: "sem quebra de linha", returns: "RETORNAR", assert: "VERIFICAR",
        for_each: "PARA CADA {0} EM {1}", another: "há outro {0} em {1}?",
        constant: "CONSTANTE", declare: "DECLARAR", declare_as: "DECLARAR {0} COMO {1}", global: "GLOBAL", record: "REGISTRO",
        open: ["ABRIR {0} PARA LER", "ABRIR {0} PARA ESCREVER", "ABRIR {0} PARA ACRESCENTAR"],
        read: ["LER {0} DO ARQUIVO", "LER {0} DE {1}"], write: ["ESCREVER {0} NO ARQUIVO", "ESCREVER {0} EM {1}"],
        close: "FECHAR {0}", input_file: "arquivo de entrada", output_file: "arquivo de saída",
        whole_number: "número inteiro", number: "número", range: "{0} de {1} a {2}", one_digit: "um dígito",
        digits_number: "número de {0} dígitos", digits_text: "texto de {0} dígitos", distinct: "sem repetição",
        one_of: "um de {0}", any_order: "{0} em qualquer ordem", shuffled: "{0} em ordem aleatória",
        main: "principal", continued: "continuação", page: "Página {0} de {1}",
    },
    Language {
        code: "fr", english_name: "French", name: "Français",
        start: "Début", end: "Fin", stop: "Fin", yes: "Oui", no: "Non", next: "Suivant", done: "Fini", question: "{0}\u{a0}?",
        input: "LIRE", output: "AFFICHER", no_line_break: "sans retour à la ligne", returns: "RETOURNER", assert: "VÉRIFIER",
        for_each: "POUR CHAQUE {0} DANS {1}", another: "encore un {0} dans {1}\u{a0}?",
        constant: "CONSTANTE", declare: "DÉCLARER", declare_as: "DÉCLARER {0} DE TYPE {1}", global: "GLOBALE", record: "ENREGISTREMENT",
        open: ["OUVRIR {0} EN LECTURE", "OUVRIR {0} EN ÉCRITURE", "OUVRIR {0} EN AJOUT"],
        read: ["LIRE {0} DANS LE FICHIER", "LIRE {0} DANS {1}"], write: ["ÉCRIRE {0} DANS LE FICHIER", "ÉCRIRE {0} DANS {1}"],
        close: "FERMER {0}", input_file: "le fichier d’entrée", output_file: "le fichier de sortie",
        whole_number: "nombre entier", number: "nombre", range: "{0} de {1} à {2}", one_digit: "un chiffre",
        digits_number: "nombre à {0} chiffres", digits_text: "texte de {0} chiffres", distinct: "tous différents",
        one_of: "élément de {0}", any_order: "{0} dans un ordre quelconque", shuffled: "{0} dans un ordre aléatoire",
        main: "principal", continued: "suite", page: "Page {0} sur {1}",
    },
    Language {
        code: "de", english_name: "German", name: "Deutsch",
        start: "Start", end: "Ende", stop: "Stopp", yes: "Ja", no: "Nein", next: "Weiter", done: "Ende", question: "{0}?",
        input: "EINGABE", output: "AUSGABE", no_line_break: "ohne Zeilenumbruch", returns: "RÜCKGABE", assert: "ZUSICHERUNG",
        for_each: "FÜR JEDES {0} IN {1}", another: "noch ein {0} in {1}?",
        constant: "KONSTANTE", declare: "DEKLARIERE", declare_as: "DEKLARIERE {0} ALS {1}", global: "GLOBAL", record: "DATENSATZ",
        open: ["ÖFFNE {0} ZUM LESEN", "ÖFFNE {0} ZUM SCHREIBEN", "ÖFFNE {0} ZUM ANHÄNGEN"],
        read: ["LIES {0} AUS DATEI", "LIES {0} AUS {1}"], write: ["SCHREIBE {0} IN DATEI", "SCHREIBE {0} IN {1}"],
        close: "SCHLIESSE {0}", input_file: "Eingabedatei", output_file: "Ausgabedatei",
        whole_number: "ganze Zahl", number: "Zahl", range: "{0} von {1} bis {2}", one_digit: "eine Ziffer",
        digits_number: "{0}-stellige Zahl", digits_text: "Text aus {0} Ziffern", distinct: "keine Ziffer doppelt",
        one_of: "eines von {0}", any_order: "{0} in beliebiger Reihenfolge", shuffled: "{0} in zufälliger Reihenfolge",
        main: "Hauptprogramm", continued: "Fortsetzung", page: "Seite {0} von {1}",
    },
    Language {
        code: "it", english_name: "Italian", name: "Italiano",
        start: "Inizio", end: "Fine", stop: "Fine", yes: "Sì", no: "No", next: "Successivo", done: "Fine", question: "{0}?",
        input: "LEGGI", output: "SCRIVI", no_line_break: "senza andare a capo", returns: "RESTITUISCI", assert: "VERIFICA",
        for_each: "PER OGNI {0} IN {1}", another: "un altro {0} in {1}?",
        constant: "COSTANTE", declare: "DICHIARA", declare_as: "DICHIARA {0} COME {1}", global: "GLOBALE", record: "RECORD",
        open: ["APRI {0} IN LETTURA", "APRI {0} IN SCRITTURA", "APRI {0} IN AGGIUNTA"],
        read: ["LEGGI {0} DAL FILE", "LEGGI {0} DA {1}"], write: ["SCRIVI {0} SUL FILE", "SCRIVI {0} SU {1}"],
        close: "CHIUDI {0}", input_file: "file di input", output_file: "file di output",
        whole_number: "numero intero", number: "numero", range: "{0} da {1} a {2}", one_digit: "una cifra",
        digits_number: "numero di {0} cifre", digits_text: "testo di {0} cifre", distinct: "tutte diverse",
        one_of: "uno tra {0}", any_order: "{0} in qualsiasi ordine", shuffled: "{0} in ordine casuale",
        main: "principale", continued: "continua", page: "Pagina {0} di {1}",
    },
    Language {
        code: "tr", english_name: "Turkish", name: "Türkçe",
        start: "Başla", end: "Son", stop: "Dur", yes: "Evet", no: "Hayır", next: "Sonraki", done: "Bitti", question: "{0}?",
        input: "OKU", output: "YAZDIR", no_line_break: "satır sonu yok", returns: "DÖNDÜR", assert: "DOĞRULA",
        for_each: "{1} İÇİNDEKİ HER {0} İÇİN", another: "{1} içinde başka {0} var mı?",
        constant: "SABİT", declare: "TANIMLA", declare_as: "TANIMLA {0}: {1}", global: "GLOBAL", record: "KAYIT",
        open: ["{0} DOSYASINI OKUMAK İÇİN AÇ", "{0} DOSYASINI YAZMAK İÇİN AÇ", "{0} DOSYASINI EKLEMEK İÇİN AÇ"],
        read: ["DOSYADAN OKU {0}", "{1} DOSYASINDAN OKU {0}"], write: ["DOSYAYA YAZ {0}", "{1} DOSYASINA YAZ {0}"],
        close: "{0} KAPAT", input_file: "girdi dosyasını", output_file: "çıktı dosyasını",
        whole_number: "tam sayı", number: "sayı", range: "{1} ile {2} arası {0}", one_digit: "bir rakam",
        digits_number: "{0} basamaklı sayı", digits_text: "{0} rakamlı metin", distinct: "rakamları farklı",
        one_of: "{0} içinden biri", any_order: "herhangi bir sırayla {0}", shuffled: "rastgele sırayla {0}",
        main: "ana program", continued: "devamı", page: "Sayfa {0} / {1}",
    },
    Language {
        code: "id", english_name: "Indonesian", name: "Bahasa Indonesia",
        start: "Mulai", end: "Selesai", stop: "Berhenti", yes: "Ya", no: "Tidak", next: "Berikutnya", done: "Habis", question: "{0}?",
        input: "MASUKKAN", output: "CETAK", no_line_break: "tanpa ganti baris", returns: "KEMBALIKAN", assert: "PASTIKAN",
        for_each: "UNTUK SETIAP {0} DALAM {1}", another: "masih ada {0} dalam {1}?",
        constant: "KONSTANTA", declare: "DEKLARASI", declare_as: "DEKLARASI {0} SEBAGAI {1}", global: "GLOBAL", record: "REKAMAN",
        open: ["BUKA {0} UNTUK DIBACA", "BUKA {0} UNTUK DITULIS", "BUKA {0} UNTUK DITAMBAH"],
        read: ["BACA {0} DARI BERKAS", "BACA {0} DARI {1}"], write: ["TULIS {0} KE BERKAS", "TULIS {0} KE {1}"],
        close: "TUTUP {0}", input_file: "berkas masukan", output_file: "berkas keluaran",
        whole_number: "bilangan bulat", number: "bilangan", range: "{0} dari {1} sampai {2}", one_digit: "satu digit",
        digits_number: "bilangan {0} digit", digits_text: "teks {0} digit", distinct: "tanpa digit berulang",
        one_of: "salah satu dari {0}", any_order: "{0} dalam urutan bebas", shuffled: "{0} dalam urutan acak",
        main: "program utama", continued: "lanjutan", page: "Halaman {0} dari {1}",
    },
    Language {
        code: "vi", english_name: "Vietnamese", name: "Tiếng Việt",
        start: "Bắt đầu", end: "Kết thúc", stop: "Dừng", yes: "Đúng", no: "Sai", next: "Tiếp", done: "Hết", question: "{0}?",
        input: "NHẬP", output: "XUẤT", no_line_break: "không xuống dòng", returns: "TRẢ VỀ", assert: "KHẲNG ĐỊNH",
        for_each: "VỚI MỖI {0} TRONG {1}", another: "còn {0} trong {1}?",
        constant: "HẰNG", declare: "KHAI BÁO", declare_as: "KHAI BÁO {0} KIỂU {1}", global: "TOÀN CỤC", record: "BẢN GHI",
        open: ["MỞ {0} ĐỂ ĐỌC", "MỞ {0} ĐỂ GHI", "MỞ {0} ĐỂ GHI THÊM"],
        read: ["ĐỌC {0} TỪ TỆP", "ĐỌC {0} TỪ {1}"], write: ["GHI {0} VÀO TỆP", "GHI {0} VÀO {1}"],
        close: "ĐÓNG {0}", input_file: "tệp vào", output_file: "tệp ra",
        whole_number: "số nguyên", number: "số", range: "{0} từ {1} đến {2}", one_digit: "một chữ số",
        digits_number: "số có {0} chữ số", digits_text: "xâu gồm {0} chữ số", distinct: "không lặp lại",
        one_of: "một trong {0}", any_order: "{0} theo thứ tự bất kỳ", shuffled: "{0} theo thứ tự ngẫu nhiên",
        main: "chương trình chính", continued: "tiếp theo", page: "Trang {0} / {1}",
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text in an entry, in the order of its fields.
    fn phrases(language: &Language) -> Vec<String> {
        let entry = format!("{language:?}").replace(r"\u{a0}", "\u{a0}");
        entry.split('"').skip(1).step_by(2).map(String::from).collect()
    }

    #[test]
    fn each_translation_has_the_placeholders_of_its_english() {
        let placeholders = |phrase: &str| {
            (["{0}", "{1}", "{2}"].map(|it| phrase.contains(it)), phrase.matches('{').count())
        };
        for language in Language::ALL {
            for (own, english) in phrases(language).iter().zip(phrases(Language::ENGLISH)) {
                assert_eq!(placeholders(own), placeholders(&english), "{own}");
            }
        }
    }

    #[test]
    fn each_name_finds_its_language() {
        for language in Language::ALL {
            for name in [language.code, language.english_name, language.name] {
                assert_eq!(Language::named(&name.to_uppercase()), Some(language), "{name}");
            }
        }
    }

    #[cfg(feature = "print")]
    #[test]
    fn the_bundled_font_has_every_letter() {
        let text = Vec::from_iter(Language::ALL.iter().flat_map(phrases)).concat();
        let chart = crate::tests::common::chart(&format!("steps: [todo: \"{text}\"]"));
        let diagram = crate::draw::Diagram::new(&chart, &Default::default()).unwrap();
        assert_eq!(diagram.missing_characters(), [].into());
    }
}
