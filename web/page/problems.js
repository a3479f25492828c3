// Diagnostics in words, each a button that goes to its place.

/** @import { LocatedLabel, Position, Problem } from "lozenge/protocol" */
import { button, element, make, prose } from "lozenge/dom";
import * as editor from "lozenge/editor";
import { announce } from "lozenge/notices";
import { inBlocks } from "lozenge/palette";

/** @type {(problem: Problem) => void} */
let pick = () => {};
let said = "No problems";

/** @param {typeof pick} listener */
export function onPick(listener) {
  pick = listener;
}

/** @param {Problem[]} diagnostics */
export function show(diagnostics) {
  element("problems").replaceChildren(...diagnostics.map((each) => make("li", "", describe(each))));
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const counts = [
    count(errors.length, "error"),
    count(diagnostics.length - errors.length, "warning"),
  ];
  const summary = counts.filter(Boolean).join(", ") || "No problems";
  const first = errors[0] ?? diagnostics[0];
  element("problem-count").textContent = summary;
  element("problem-badge").textContent = first ? String(diagnostics.length) : "";
  element("problem-badge").className = `badge ${first?.severity ?? ""}`;

  const speech = first ? `${summary}. Line ${first.start.line}: ${first.message}` : summary;
  // Without the YAML, each block and field tells of its own mistakes.
  if (speech !== said && document.body.matches(".yaml")) announce(speech);
  said = speech;
}

/** @param {Problem} diagnostic */
export function describe(diagnostic) {
  const { severity, message, start, labels, notes, hint } = diagnostic;
  const line = make("span", "line", `, line ${start.line}`);
  const details = [
    ...labels.map((label) => quoted(label, start)),
    ...notes,
    hint && `Hint: ${document.body.matches(".yaml") ? hint : inBlocks(hint)}`,
  ];
  return button(
    `problem ${severity}`,
    () => pick(diagnostic),
    make("strong", "", severity === "error" ? "Error" : "Warning", line, ": "),
    ...prose(message),
    ...details.flatMap((detail) => (detail ? make("small", "", ...prose(detail)) : [])),
  );
}

/**
 * A label says "this", so it needs the code that a terminal would underline.
 * @param {LocatedLabel} label
 * @param {Position} main
 */
function quoted({ start, end, text }, main) {
  const code = editor.split(start, end)[1].trim();
  const place = start.line === main.line ? "" : `Line ${start.line}, `;
  return text && code ? `${place}\`${code}\`: ${text}` : text;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return number === 0 ? "" : `${number} ${noun}${number === 1 ? "" : "s"}`;
}
