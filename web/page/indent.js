// Tab and Enter in the editor.

const INDENT = "  ";

/** @param {HTMLTextAreaElement} area */
export function indentIn(area) {
  let isLeaving = false;
  area.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, altKey, metaKey, isComposing } = event;
    if (key === "Shift" || ctrlKey || altKey || metaKey || isComposing) return;
    const isOurs = key === "Enter" || (key === "Tab" && !isLeaving);
    isLeaving = key === "Escape";
    if (!isOurs) return;
    event.preventDefault();
    if (key === "Enter") breakLine(area);
    else if (shiftKey) shiftLines(area, (line) => line.replace(/^ {1,2}/, ""));
    else if (area.selectionStart === area.selectionEnd) insert(INDENT);
    else shiftLines(area, (line) => line && INDENT + line);
  });
}

/**
 * Keeps the indent, and goes in under a key that has nothing after it.
 * @param {HTMLTextAreaElement} area
 */
function breakLine({ value, selectionStart }) {
  const line = value.slice(lineStart(value, selectionStart), selectionStart);
  const [, spaces, dash] = /^( *)(- +)?/.exec(line) ?? [];
  const opensList = /:\s*$/.test(line);
  const opensArm = /^ *- +(if|elif|while|for):/i.test(line);
  const hang = opensList || opensArm ? " ".repeat(dash?.length ?? 0) : "";
  insert(`\n${spaces}${hang}${opensList ? INDENT : ""}`);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {(line: string) => string} shift
 */
function shiftLines(area, shift) {
  const { value, selectionStart, selectionEnd } = area;
  const start = lineStart(value, selectionStart);
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const old = value.slice(start, end);
  const shifted = old.split("\n").map(shift).join("\n");
  if (shifted === old) return;
  area.setSelectionRange(start, end);
  insert(shifted);
  const caret = Math.max(start, selectionStart + shifted.length - old.length);
  if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + shifted.length);
}

/**
 * @param {string} text
 * @param {number} at
 */
function lineStart(text, at) {
  return text.slice(0, at).lastIndexOf("\n") + 1;
}

/**
 * `execCommand` is deprecated, but it alone edits as typing does, with an `input` event.
 * @param {string} text
 */
function insert(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}
