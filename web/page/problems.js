// Diagnostics in words, each a button that goes to its place.

/** @import { LocatedLabel, Position, Problem } from "lozenge/protocol" */
import { button, element, make, prose } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import * as editor from "lozenge/editor";
import { ask } from "lozenge/engine";
import { announce, toast } from "lozenge/notices";
import { inBlocks } from "lozenge/palette";
import * as work from "lozenge/work";

/** The end of a slip's hint. The page has a button in its place. */
const COMMAND_ADVICE = ", or let `lozenge check --fix` do it";

/** @type {(problem: Problem) => void} */
let pick = () => {};
let said = "No problems";

const seesYaml = () => document.body.matches(".yaml");

/** @param {Problem} problem */
const isDraft = ({ hint }) => !!hint?.includes("`draft: true`");

/** @param {Problem} problem A To do is a plan, so it is not shown as a mistake. */
const isToDo = (problem) => problem.code === "todo" && !isDraft(problem);

/** @param {typeof pick} listener */
export function onPick(listener) {
  pick = listener;
}

/** @param {Problem[]} diagnostics */
export function show(diagnostics) {
  const todos = diagnostics.filter(isToDo);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  // A value that is not used yet may be waiting for a part that is still to do.
  const isEarly = (/** @type {Problem} */ it) => todos.length > 0 && it.code === "unused-value";
  const warnings = diagnostics.filter(
    (it) => it.severity !== "error" && !isToDo(it) && !isEarly(it),
  );
  // Errors come first, since they are what stops the chart from running.
  const sorted = [...errors, ...warnings, ...todos];
  const slips = sorted.filter(({ code }) => code === "slip");
  const fix = button("fix", mendSlips, slips.length > 1 ? "Fix these for me" : "Fix this for me");
  const item = (/** @type {Problem} */ it) =>
    make("li", "", it === slips[0] ? fix : "", describe(it));
  element("problems").replaceChildren(...sorted.map(item));
  const counts = [
    count(errors.length, "error"),
    count(warnings.length, "warning"),
    todos.length > 0 && `${todos.length} to do`,
  ];
  const summary = counts.filter(Boolean).join(", ") || "No problems";
  const [first] = sorted;
  element("problem-count").textContent = summary;
  element("problem-badge").textContent = first ? String(sorted.length) : "";
  element("problem-badge").className =
    `badge ${first && isToDo(first) ? "to-do" : (first?.severity ?? "")}`;

  const speech = first ? `${summary}. Line ${first.start.line}: ${first.message}` : summary;
  // Without the YAML, each block and field tells of its own mistakes.
  if (speech !== said && seesYaml()) announce(speech);
  said = speech;
}

/** Does what `lozenge check --fix` does, as one edit. */
async function mendSlips() {
  const before = work.current.text;
  const { text } = await ask({ do: "mend", text: before });
  if (work.current.text !== before || text === before) return;
  work.update("edited", { text });
  // The button is about to go, and would take the focus with it.
  element(seesYaml() ? "source" : "undo").focus();
  toast("Fixed. The chart means the same as before.");
}

/** @param {Problem} diagnostic */
export function describe(diagnostic) {
  const { severity, message, start, labels, notes, hint } = diagnostic;
  const worded = (/** @type {string} */ words) => prose(seesYaml() ? words : inBlocks(words));
  if (isToDo(diagnostic)) {
    const heading = severity === "error" ? "The run stops at a To do: " : "To do: ";
    const words = drawing.blockAt(diagnostic.block)?.words ?? message;
    return button("problem to-do", () => pick(diagnostic), make("strong", "", heading), words);
  }
  const details = [
    ...labels.map((label) => quoted(label, start)),
    ...notes,
    isDraft(diagnostic) && !seesYaml()
      ? "Press here to see what it needs."
      : hint && `Hint: ${hint.replace(COMMAND_ADVICE, "")}`,
  ];
  return button(
    `problem ${severity}`,
    () => pick(diagnostic),
    make("strong", "", severity === "error" ? "Error" : "Warning", ...place(diagnostic), ": "),
    ...worded(message),
    ...details.flatMap((detail) => (detail ? make("small", "", ...worded(detail)) : [])),
  );
}

/** @param {Problem} problem Its line, or without the YAML, its block. */
function place({ start, block }) {
  if (seesYaml()) return [`, line ${start.line}`];
  const words = drawing.blockAt(block)?.words;
  return words ? [" in ", make("code", "", words.replace(/^(.{30}).{2,}/su, "$1…"))] : [];
}

/**
 * A label says "this", so it needs the code that a terminal would underline.
 * @param {LocatedLabel} label
 * @param {Position} main
 */
function quoted({ start, end, text }, main) {
  const code = editor.split(start, end)[1].trim();
  const line = start.line === main.line || !seesYaml() ? "" : `Line ${start.line}, `;
  return text && code ? `${line}\`${code}\`: ${text}` : text;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return number === 0 ? "" : `${number} ${noun}${number === 1 ? "" : "s"}`;
}
