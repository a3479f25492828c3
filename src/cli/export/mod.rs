//! `lozenge export`: which charts go to which files.

pub mod fonts;

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf, is_separator};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use lozenge::draw::{Diagram, DiagramOptions, Language, Paper, Theme};
use lozenge::export::{ExportError, ExportFormat, Exported, Job};

use crate::error::{CliError, Result};
use crate::{charts, files, names, open, terminal};

const DEFAULT_SCALE: f32 = 2.0;

/// Draw a chart as a picture, or put it in words or code
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge export guess-the-number -o answer.pdf
  lozenge export my-chart.yaml --exam --name \"Your Name\" --title \"Homework 3\" -o homework.pdf
  lozenge export my-chart.yaml --theme print -o my-chart.png
  lozenge export class/*.yaml --to pdf -o drawings")]
pub struct Export {
    /// Files, folders, names of built-in charts, or `-` for standard input
    #[arg(required = true, value_name = "CHART")]
    charts: Vec<PathBuf>,

    #[command(flatten)]
    choice: open::Choice,

    /// The format. Without it, the extension of `-o` tells
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(ExportFormat::ALL.iter().map(|format| format.name)))]
    to: Option<String>,

    /// Write this file, in place of standard output. For several charts, a folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Export only this function; `main` is the main chart
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    /// Show the code in place of any `text`
    #[arg(long)]
    code: bool,

    /// Keep to the six symbols and the wording of exam boards
    #[arg(long)]
    exam: bool,

    /// Your name, to stand at the top of each page
    #[arg(long, alias = "author", alias = "student")]
    name: Option<String>,

    /// A title for the top of each page, in place of the chart's own
    #[arg(long)]
    title: Option<String>,

    #[arg(long, alias = "lang", default_value = "en", value_parser = language)]
    #[arg(help = format!("The language of Start, End, Yes, No and the rest: {}", languages()))]
    language: &'static Language,

    /// The colours of SVG, PNG, PDF and draw.io; `print` is black on white
    #[arg(long, default_value = "colour", ignore_case = true, value_parser = themes())]
    theme: Theme,

    /// How many pixels of a PNG stand for one of the SVG
    #[arg(long, default_value_t = DEFAULT_SCALE, value_name = "N", value_parser = scale)]
    scale: f32,

    /// The size of a PDF's pages
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = papers())]
    paper: Paper,
}

impl Export {
    pub fn execute(mut self) -> Result {
        self.check_quotes()?;
        let has_folder = self.charts.iter().any(|it| charts::is_folder(it));
        self.charts = charts::expand(&self.charts)?;
        let file = self.output.as_deref().filter(|file| file.as_os_str() != "-");
        let is_folder = |it: &Path| it.is_dir() || it.to_string_lossy().ends_with(is_separator);
        match (&self.charts[..], file) {
            ([chart], _) if !file.is_some_and(|it| has_folder || is_folder(it)) => {
                self.one(chart, self.format()?, file)
            }
            (_, Some(folder)) => self.all(folder),
            ([_, last], None)
                if !has_folder && implied_by(last).is_some_and(|it| it.name != "yaml") =>
            {
                Err(CliError::usage("the file to write needs `-o` before it")
                    .hint(format!("write `-o {}`", last.display())))
            }
            (_, None) => Err(CliError::usage("several charts need a folder to go in")
                .hint("add `-o` and a folder's name, such as `-o drawings`")),
        }
    }

    /// Without quotes, the later words of a name or a title are taken for charts.
    fn check_quotes(&self) -> Result {
        let is_stray = |it: &&PathBuf| {
            let is_chart = it.exists()
                || open::is_standard_input(it)
                || open::bundled(&it.to_string_lossy()).is_some();
            !is_chart && it.extension().is_none_or(|extension| extension.is_empty())
        };
        let has_words = self.name.is_some() || self.title.is_some();
        match self.charts.iter().find(is_stray).filter(|_| has_words && self.charts.len() > 1) {
            Some(word) => {
                Err(CliError::usage(format!("there is no chart called {}", printable(word))).hint(
                    "put a name or a title of several words in quotes: `--name \"Your Name\"`",
                ))
            }
            None => Ok(()),
        }
    }

    /// A chart that fails does not stop the others.
    fn all(&self, folder: &Path) -> Result {
        if folder.is_file() || !folder.is_dir() && implied_by(folder).is_some() {
            let message =
                format!("{} names a file, and these charts need a folder", folder.display());
            return Err(CliError::usage(message).hint("write, for example, `--to pdf -o drawings`"));
        }
        let format = self.format()?;
        files::make_folder(folder)?;
        let mut failed = Vec::new();
        let named = self.charts.iter().zip(names::of_charts(&self.charts));
        let worst = CliError::worst_of(named.map(|(chart, name)| {
            let file = folder.join(format!("{name}.{}", format.extensions[0]));
            self.one(chart, format, Some(&file))
                .inspect(|()| terminal::remark(&format!("wrote {}\n", printable(&file))))
                .inspect_err(|_| failed.push(printable(chart)))
        }));
        worst.inspect_err(|_| {
            let (count, all, failed) = (failed.len(), self.charts.len(), failed.join(", "));
            terminal::error(&format!("{count} of {all} could not be drawn: {failed}"), None);
        })
    }

    fn one(&self, chart: &Path, format: &ExportFormat, file: Option<&Path>) -> Result {
        self.check_destination(format, file)?;
        let prefix = match self.charts.len() {
            1 => String::new(),
            _ => format!("{}: ", chart.display()),
        };
        let (source, chart) = open::chart(chart, self.choice)?;
        let diagram = Diagram::new(&chart, &self.options()).map_err(|unknown| {
            CliError::usage(format!("{prefix}{unknown}")).hint(unknown.hint())
        })?;
        let mut job = Job::new(&source, &diagram);
        (job.scale, job.paper, job.fonts) = (self.scale, self.paper, fonts::for_diagram);
        let exported = format.write(&job).map_err(|error| match error {
            ExportError::Options { message, hint } => CliError::usage(message).hint(hint),
            ExportError::TooLarge { message, hint } => {
                CliError::usage(format!("{prefix}{message}")).hint(hint)
            }
            ExportError::Chart(errors) => {
                terminal::report(&source, &errors);
                CliError::Chart
            }
            other => CliError::usage(other.render(&source)),
        })?;
        warn(&exported, &prefix);
        match file {
            Some(file) => files::write(file, exported.bytes)?,
            None => terminal::print(exported.bytes),
        }
        Ok(())
    }

    fn options(&self) -> DiagramOptions {
        let mut options = DiagramOptions::default();
        (options.code, options.exam, options.theme) = (self.code, self.exam, self.theme);
        (options.name, options.title) = (self.name.clone(), self.title.clone());
        (options.function, options.language) = (self.function.clone(), self.language);
        options
    }

    fn format(&self) -> Result<&'static ExportFormat> {
        let chosen = match &self.to {
            Some(name) => ExportFormat::ALL.iter().find(|it| name.eq_ignore_ascii_case(it.name)),
            None => self.output.as_deref().and_then(implied_by),
        };
        chosen.inspect(|format| self.warn_of_flags(format)).ok_or_else(|| {
            let message = match &self.output {
                Some(file) => {
                    format!("the name {} does not tell which format to write", file.display())
                }
                None => "say which format to write".to_owned(),
            };
            let names: Vec<_> = ExportFormat::ALL.iter().map(|format| format.name).collect();
            CliError::usage(message).hint(format!("add `--to` and one of: {}", names.join(", ")))
        })
    }

    /// It is no error, so that one list of flags can serve for several formats.
    fn warn_of_flags(&self, format: &ExportFormat) {
        let given = [
            ("code", self.code),
            ("exam", self.exam),
            ("name", self.name.is_some()),
            ("title", self.title.is_some()),
            ("language", self.language != Language::ENGLISH),
            ("theme", self.theme != Theme::default()),
            ("scale", self.scale != DEFAULT_SCALE),
            ("paper", self.paper != Paper::default()),
        ];
        for (flag, _) in
            given.into_iter().filter(|&(flag, is_given)| is_given && !format.uses(flag))
        {
            let users = ExportFormat::ALL.iter().filter(|it| it.uses(flag)).map(|it| it.name);
            terminal::ignored_flag(flag, &Vec::from_iter(users).join(", "));
        }
    }

    /// Refuses to overwrite a chart, or to write binary data to a terminal.
    fn check_destination(&self, format: &ExportFormat, file: Option<&Path>) -> Result {
        if format.is_binary && file.map_or(io::stdout().is_terminal(), is_terminal) {
            let message = format!("a terminal cannot show a {}", format.name.to_uppercase());
            return Err(CliError::usage(message).hint(format!("add `-o chart.{}`", format.name)));
        }
        file.map_or(Ok(()), |file| files::check_not_a_chart(&self.charts, file))
    }
}

pub fn warn(Exported { warning, missing, .. }: &Exported, prefix: &str) {
    const MAX_NAMED: usize = 8;
    if let Some(warning) = warning {
        terminal::warning(&format!("{prefix}{}", warning.message), Some(warning.hint));
    }
    if !missing.is_empty() {
        let named = missing.iter().take(MAX_NAMED).map(|&it| format!("{it} (U+{:04X})", it as u32));
        let others = (missing.len() > MAX_NAMED).then(|| "and others".to_owned());
        let named = Vec::from_iter(named.chain(others)).join(", ");
        terminal::warning(
            &format!("{prefix}no font was found for {named}, so the picture has boxes there"),
            Some("install a font for this script, such as Noto Sans, or use `--to svg`"),
        );
    }
}

pub fn implied_by(file: &Path) -> Option<&'static ExportFormat> {
    let extension = file.extension()?;
    let is_it = |known: &&str| extension.eq_ignore_ascii_case(known);
    ExportFormat::ALL.iter().find(|format| format.extensions.iter().any(is_it))
}

/// Only devices are opened to check, since opening a named pipe would use up its reader.
fn is_terminal(file: &Path) -> bool {
    fs::canonicalize(file).is_ok_and(|real| real.starts_with("/dev"))
        && fs::File::options().write(true).open(file).is_ok_and(|file| file.is_terminal())
}

fn printable(path: &Path) -> String {
    terminal::sanitize(&path.to_string_lossy(), &[])
}

fn themes() -> impl TypedValueParser<Value = Theme> {
    let colour = PossibleValue::new("colour").alias("color");
    let print = PossibleValue::new("print").aliases(["bw", "mono"]);
    PossibleValuesParser::new([colour, print.clone()])
        .map(move |name| if print.matches(&name, true) { Theme::Print } else { Theme::Colour })
}

pub fn papers() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new(["a4", "letter"])
        .map(|name| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter })
}

fn language(typed: &str) -> std::result::Result<&'static Language, String> {
    Language::named(typed).ok_or_else(|| format!("choose one of {}", languages()))
}

fn languages() -> String {
    let entry = |language: &Language| format!("{} ({})", language.code, language.english_name);
    Vec::from_iter(Language::ALL.iter().map(entry)).join(", ")
}

fn scale(typed: &str) -> std::result::Result<f32, &'static str> {
    let scale = typed.parse().ok().filter(|scale| (0.1..=100.0).contains(scale));
    scale.ok_or("give a number from 0.1 to 100, such as 2")
}
