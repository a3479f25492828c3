// The editor: a plain text area, so that selection and screen readers work as ever. Its text
// is transparent, and the lines that are in view are painted behind it, with numbers, colours and marks.

/** @import { Position, Problem } from "lozenge/protocol" */
import { element, find, make } from "lozenge/dom";
import { indentIn } from "lozenge/indent";

/** As `--row` in editor.css. */
const ROW = 22;
const LONGEST_COLOURED = 1000;
/** A key, a quoted text or a comment. This is only for colour: the library does the reading. */
const TOKEN = /(^[ -]*[\p{L}_][\p{L}\d_]*(?:\([^)]*\))?:(?= |$)|"(?:[^"\\]|\\.)*"|(?:^| )#.*)/u;

const area = find("source", HTMLTextAreaElement);
const backdrop = element("backdrop");

let lines = [""];
/** @type {Problem[]} */
let diagnostics = [];
/** @type {[number, number] | undefined} */
let lit;
/** @type {[number, number][]} */
let selected = [];

/** @param {(text: string, event: InputEvent, caret: number) => void} listener */
export function onEdit(listener) {
  area.addEventListener("input", (event) =>
    listener(area.value, /** @type {InputEvent} */ (event), area.selectionStart),
  );
}

/** @param {(line: number) => void} listener */
export function onClick(listener) {
  area.addEventListener("click", () => listener(caretLine()));
}

/**
 * The caret goes to the end of what has changed, as it does after an undo in any editor.
 * @param {string} text
 * @param {boolean} isAnother
 */
export function setText(text, isAnother) {
  const top = isAnother ? 0 : area.scrollTop;
  const old = area.value;
  let [start, end] = [0, text.length];
  while (start < end && old[start] === text[start]) start++;
  const growth = text.length - old.length;
  while (end > start + Math.max(0, growth) && old[end - growth - 1] === text[end - 1]) end--;
  area.value = text;
  area.setSelectionRange(isAnother ? 0 : end, isAnother ? 0 : end);
  area.scrollTo(0, top);
  reread();
  if (area.matches(":focus")) scrollTo(caretLine());
}

/** @param {number} number */
export const line = (number) => lines[number - 1] ?? "";

export const caretLine = () => area.value.slice(0, area.selectionStart).split("\n").length;

/**
 * What stands before a span on its first line, and the span's part of that line.
 * @param {Position} start
 * @param {Position} end
 */
export function split(start, end) {
  const characters = [...line(start.line)];
  const [from, to] = [start.column - 1, end.line === start.line ? end.column - 1 : Infinity];
  return [characters.slice(0, from).join(""), characters.slice(from, to).join("")];
}

/** @param {Problem[]} found */
export function mark(found) {
  diagnostics = found;
  paint();
}

/**
 * @param {[number, number] | undefined} range
 * @param {boolean} isFollowed
 */
export function light(range, isFollowed) {
  lit = range;
  if (range && isFollowed) scrollTo(range[0]);
  paint();
}

/** @param {[number, number][]} ranges The lines of the steps that are selected in the drawing. */
export function select(ranges) {
  selected = ranges;
  if (ranges[0] && !area.matches(":focus")) scrollTo(ranges[0][0]);
  paint();
}

/** @param {Position} position */
export function goTo(position) {
  const before = lines.slice(0, position.line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const at = before + split(position, position)[0].length;
  area.setSelectionRange(at, at);
  area.focus();
  scrollTo(position.line);
}

/** @param {number} number */
function scrollTo(number) {
  const top = (number - 1) * ROW - area.scrollTop;
  if (top < 0 || top > area.clientHeight - 2 * ROW) area.scrollTop += top - area.clientHeight / 3;
}

function reread() {
  lines = area.value.split("\n");
  paint();
}

function paint() {
  if (!area.offsetParent) return;
  const first = Math.max(0, Math.floor(area.scrollTop / ROW) - 1);
  const inView = lines.slice(first, first + Math.ceil(area.clientHeight / ROW) + 2);
  backdrop.style.top = `${first * ROW - area.scrollTop}px`;
  backdrop.style.setProperty("--scrolled", `${-area.scrollLeft}px`);
  backdrop.replaceChildren(...inView.map((text, at) => row(text, first + at + 1)));
}

/**
 * @param {string} text
 * @param {number} number
 */
function row(text, number) {
  const own = diagnostics.filter(({ start }) => start.line === number);
  const isLit = lit && lit[0] <= number && number <= lit[1];
  const isSelected = selected.some(([first, last]) => first <= number && number <= last);
  const state = isLit ? "lit" : isSelected ? "selected" : "";
  const classes = ["row", state, ...own.map(({ severity }) => severity)].join(" ");
  const underlines = own.map(underline);
  const code = make("span", "code", ...coloured(text));
  return make("div", classes, code, ...underlines, make("span", "number", String(number)));
}

/** @param {string} text */
function coloured(text) {
  if (text.length > LONGEST_COLOURED) return [text];
  return text.split(TOKEN).map((part, at) => {
    const kind = part.startsWith('"') ? "quoted" : /^ ?#/.test(part) ? "comment" : "key";
    return at % 2 ? make("span", kind, part) : part;
  });
}

/**
 * A transparent copy of the line, so that the mark lies under the right characters, whatever their width.
 * @param {Problem} diagnostic
 */
function underline({ severity, start, end }) {
  const [before, within] = split(start, end);
  return make("span", "code clear", before, make("u", severity, within || " "));
}

indentIn(area);
area.addEventListener("input", reread);
area.addEventListener("scroll", paint);
new ResizeObserver(paint).observe(area);
