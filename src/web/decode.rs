//! The bytes of a file that the page was given, as text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::protocol::Decoded;
use crate::base::{Code, Diagnostic, Limits, Loaded, Source, Span};
use crate::lang::files;
use crate::syntax::Document;
use crate::{load, syntax};

/// A chart, as YAML to edit.
pub(super) fn chart(name: &str, base64: &str, diagram: Option<usize>) -> Result<Decoded, String> {
    let bytes = BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())?;
    let (source, parsed) = load::parse_file(name, &bytes, diagram, &Limits::default());
    // Advice on encodings or on YAML would not help with a picture or a PDF.
    let is_named = crate::import::extensions().any(|it| name.to_lowercase().ends_with(it));
    let is_key =
        |line: &str| line.trim_start_matches([' ', '{', '"']).to_lowercase().starts_with("steps");
    let is_imported = source.imported_from().is_some();
    let has_steps = is_imported || source.text().lines().any(is_key);
    if !has_steps && (!is_named || source.text().contains('\0')) {
        return Err(format!(
            "`{name}` is not a chart; open a YAML, Flowgorithm, Mermaid or draw.io file"
        ));
    }
    match parsed {
        Err(error) => Err(error.render(&source, false)),
        Ok(parsed) if is_imported => {
            converted(&source, Loaded::new(parsed.document, parsed.diagnostics))
        }
        Ok(_) => Ok(Decoded { text: source.text().into(), ..Decoded::default() }),
    }
}

fn converted(
    source: &Source,
    Loaded { value, diagnostics }: Loaded<Document>,
) -> Result<Decoded, String> {
    let choice = diagnostics.iter().find(|it| it.code == Code::DiagramChoice && it.notes.len() > 1);
    if let Some(choice) = choice {
        return Ok(Decoded { diagrams: choice.notes.clone(), ..Decoded::default() });
    }
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let document =
        value.ok_or_else(|| String::from_iter(errors.map(|it| it.render(source, false))))?;
    let reading = |it: &Diagnostic| {
        let parts = [&it.message].into_iter().chain(&it.notes).chain(&it.hint);
        syntax::joined(parts, "; ")
    };
    let readings = diagnostics.iter().filter(|it| it.code == Code::Reading).map(reading).collect();
    Ok(Decoded { text: syntax::write(&document), converted: true, readings, diagrams: Vec::new() })
}

/// A file for a chart to open.
pub(super) fn data(name: &str, base64: &str) -> Result<Decoded, String> {
    files::check_name(name).map_err(|fault| fault.at(Span::default()).message)?;
    let bytes = BASE64_STANDARD.decode(base64).map_err(|error| error.to_string())?;
    let (source, error) = Source::decode(name, &bytes, &Limits::default());
    error.map_or(Ok(Decoded { text: source.text().into(), ..Decoded::default() }), |error| {
        Err(format!("`{name}` cannot be read: {}", error.message))
    })
}
