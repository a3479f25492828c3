// Completing the name that is being typed in a field: a variable, a function or a built-in.

/** @import { Completion } from "lozenge/protocol" */
import * as canvas from "lozenge/canvas";
import catalogue from "lozenge/catalogue";
import { make, prose } from "lozenge/dom";
import * as drawing from "lozenge/drawing";

const MOST = 5;

/** @param {string[]} variables */
function names(variables) {
  const functions = drawing.allFlows().flatMap(({ name, signature }) => {
    return signature ? [{ name, signature, help: "One of your functions." }] : [];
  });
  const isFree = (/** @type {Completion} */ it) => functions.every(({ name }) => name !== it.name);
  const own = variables.map((name) => ({ name, signature: name, help: "A variable." }));
  return [...own, ...functions, ...catalogue.builtins.filter(isFree)];
}

/**
 * The start of a name that ends at the caret. Within quotes, only a placeholder has names.
 * @param {string} before
 * @param {boolean} isText Whether the whole field is as if in quotes.
 */
function wordAtEnd(before, isText) {
  const isQuoted = isText || before.replace(/\\./g, "").split('"').length % 2 === 0;
  if (isQuoted && !/\{[^{}"]*$/.test(before)) return "";
  const word = /\p{ID_Continue}*$/u.exec(before.slice(-100))?.[0] ?? "";
  return /^\d/.test(word) ? "" : word;
}

/**
 * Makes a field a combobox, and gives its list. Tab takes the first name; so does Enter after ↓.
 * @param {HTMLInputElement} field
 * @param {{ isText: boolean, isNaming: boolean }} manner A field that is naming offers only variables.
 */
export function attach(field, { isText, isNaming }) {
  const list = Object.assign(make("ul", "completions"), {
    id: `${field.id}-names`,
    role: "listbox",
  });
  Object.assign(list, { hidden: true, ariaLabel: "Names" });
  Object.assign(field, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  field.setAttribute("aria-controls", list.id);
  // A name that is being typed is in the chart at once, and must not complete itself.
  const all = names(canvas.sheet?.flow.variables ?? []);
  /** @type {Completion[]} */
  let offered = [];
  let [word, active] = ["", -1];

  /** @param {Completion[]} some */
  function show(some, position = -1) {
    [offered, active] = [some, position];
    list.hidden = some.length === 0;
    field.ariaExpanded = String(!list.hidden);
    field.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    const options = some.map((it, at) => {
      const help = make("small", "", ...prose(it.help));
      const option = make("li", "", make("code", "", it.signature), help);
      const cue = Object.assign(make("kbd", "", "Tab"), { ariaHidden: "true" });
      if (at === (isNaming ? active : Math.max(0, active))) option.prepend(cue);
      option.onmousedown = (event) => event.preventDefault();
      option.onclick = () => accept(it);
      const state = { id: `${list.id}-${at}`, role: "option", ariaSelected: String(at === active) };
      return Object.assign(option, state);
    });
    list.replaceChildren(...options);
  }

  /** @param {Completion} completion */
  function accept({ name, signature }) {
    const end = field.selectionEnd ?? 0;
    const isCall = signature !== name && field.value[end] !== "(";
    const rest = signature.endsWith("()") ? "()" : "(";
    field.setRangeText(isCall ? name + rest : name, end - word.length, end, "end");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    show([]);
  }

  field.addEventListener("input", () => {
    word = wordAtEnd(field.value.slice(0, field.selectionEnd ?? 0), isText);
    const start = word.toLowerCase();
    const fitting = all.filter(({ name, signature }) => {
      return word && name.toLowerCase().startsWith(start) && !(isNaming && signature !== name);
    });
    const isComplete = fitting.some(({ signature }) => signature === word);
    show(isComplete ? [] : fitting.slice(0, MOST));
  });
  field.addEventListener("blur", () => show([]));
  field.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (offered.length === 0) return;
    // Where a new name may be meant, Tab goes on to the next field as it always does.
    const takes = active >= 0 ? ["Enter", "Tab"] : isNaming ? [] : ["Tab"];
    if (key === "ArrowDown") show(offered, (active + 1) % offered.length);
    else if (key === "ArrowUp") show(offered, (active > 0 ? active : offered.length) - 1);
    else if (takes.includes(key) && !shiftKey) accept(offered[Math.max(0, active)]);
    else if (key === "Escape" && active >= 0) show([]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  return list;
}
