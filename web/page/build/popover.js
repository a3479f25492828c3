// The box of fields that hangs under a block. Enter confirms it, and Escape cancels it.

/** @import { Field } from "lozenge/protocol" */
import * as completion from "lozenge/completion";
import { button, element, find, make, prose } from "lozenge/dom";
import { announce } from "lozenge/notices";
import { keepUntil } from "lozenge/typeahead";
import * as viewport from "lozenge/viewport";

/**
 * @typedef {object} Options
 * @property {string} title
 * @property {string} help
 * @property {Field[]} fields
 * @property {Record<string, string>} values
 * @property {() => Element | undefined} anchor It is asked again after each redrawing.
 * @property {(key: string) => unknown} [onInput]
 * @property {() => Promise<unknown>} onConfirm
 * @property {() => unknown} onCancel
 * @property {() => unknown} onLeave The user has gone on to something else.
 *
 * @typedef {object} Remark
 * @property {string} key
 * @property {string} message
 * @property {string} [severity]
 * @property {string | null} [hint]
 * @property {string | null} [fix]
 */

const EDGE = 8;

const form = find("fields", HTMLFormElement);
const box = element("viewport");

/** @type {Options | undefined} */
let current;
/** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
let controls = new Map();
let said = "";

let toggled = () => {};

/** @param {typeof toggled} listener It is told when the box opens, and when it closes. */
export function onToggle(listener) {
  toggled = listener;
}

export const isOpen = () => !!current;

export const values = () => Object.fromEntries([...controls].map(([key, it]) => [key, it.value]));

/** @param {Options} options */
export function open(options) {
  leave();
  [current, controls, said] = [options, new Map(), ""];
  const { title, help, fields, values } = options;
  const rows = fields.map((field) => row(field, values[field.key] ?? ""));
  const isHidden = fields.map(({ key, is_extra }) => is_extra && !controls.get(key)?.value);
  const extras = rows.filter((_, at) => isHidden[at]);
  for (const extra of extras) extra.hidden = true;
  const more = button(
    "quiet more",
    () => {
      for (const extra of extras) extra.hidden = false;
      more.hidden = true;
      extras[0].querySelector("label")?.control?.focus({ preventScroll: true });
      reveal();
    },
    "More",
  );
  more.hidden = extras.length === 0;
  const done = make("button", "primary", "Done");
  const heading = make("p", "", make("strong", "", title), " ", ...prose(help));
  heading.id = "fields-help";
  const footer = make("footer", "", more, button("quiet", cancel, "Cancel"), done);
  form.replaceChildren(heading, make("div", "rows", ...rows), footer);
  Object.assign(form, { hidden: false, ariaLabel: title });
  toggled();
  reveal();
  const first = [...controls.values()].find((control) => control.offsetParent) ?? done;
  first.focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select();
  form.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Field} field
 * @param {string} value
 */
function row({ key, label, example, choices, format }, value) {
  const id = `field-${key}`;
  const parts = [];
  /** @type {HTMLInputElement | HTMLSelectElement} */
  let control;
  if (choices.length > 0) {
    const options = choices.map(([own, words]) => new Option(words, own, false, own === value));
    control = Object.assign(make("select", "", ...options), { id });
  } else {
    control = Object.assign(make("input", ""), { id, defaultValue: value, placeholder: example });
    Object.assign(control, { autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
    for (const name of ["autocapitalize", "autocorrect"]) control.setAttribute(name, "off");
    const manner = { isText: format === "prompt", isNaming: key === "input" };
    const hasNames = format !== "words" && !["label", "goto"].includes(key);
    if (hasNames) parts.push(completion.attach(control, manner));
  }
  control.name = key;
  control.setAttribute("aria-describedby", `${controls.size ? "" : "fields-help "}${id}-remark`);
  controls.set(key, control);
  const name = Object.assign(make("label", "", label), { htmlFor: id });
  const remark = Object.assign(make("div", "remark"), { id: `${id}-remark` });
  const isShort = choices.length > 0 || ["min", "max", "digits"].includes(key);
  return make("div", `field ${format} ${isShort ? "short" : ""}`, name, control, ...parts, remark);
}

/** @param {Remark | null} remark It goes under its field, in place of any other. */
export function show(remark) {
  const words = JSON.stringify(remark);
  if (words === said) return;
  said = words;
  for (const [key, control] of controls) {
    control.ariaInvalid = String(key === remark?.key);
    element(`field-${key}-remark`).replaceChildren();
  }
  const control = remark && controls.get(remark.key);
  if (!remark || !control) return;
  const { key, message, hint, fix, severity = "error" } = remark;
  const apply = () => {
    control.value = fix ?? "";
    control.focus({ preventScroll: true });
    current?.onInput?.(key);
    show(null);
  };
  const advice = fix
    ? button("fix", apply, "Change to", make("code", "", fix))
    : make("small", "", ...prose(hint ?? ""));
  const place = element(`field-${key}-remark`);
  place.className = `remark ${severity}`;
  place.replaceChildren(make("p", "", ...prose(message)), advice);
  if (place.parentElement) place.parentElement.hidden = false;
  announce(fix ? `${message}. Change to ${fix}?` : `${message}. ${hint ?? ""}`);
  reveal();
}

/** Scrolls the drawing so that there is room for the box under its block. */
function reveal() {
  const anchor = current?.anchor()?.getBoundingClientRect();
  if (anchor) {
    const { left, right, top, bottom } = anchor;
    viewport.bringIn({ left, right, top, bottom: bottom + EDGE + form.offsetHeight });
  }
  place();
}

export function place() {
  const anchor = current?.anchor()?.getBoundingClientRect();
  if (!anchor) return;
  const [view, stage] = [box, element("stage")].map((it) => it.getBoundingClientRect());
  const left = (anchor.left + anchor.right - form.offsetWidth) / 2;
  const [right, bottom] = [view.right - form.offsetWidth, stage.bottom - form.offsetHeight];
  const x = Math.max(view.left + EDGE, Math.min(left, right - EDGE));
  const y = Math.max(view.top, Math.min(anchor.bottom + EDGE, bottom - EDGE));
  form.style.translate = `${x - stage.left}px ${y - stage.top}px`;
}

export function close() {
  if (!current) return;
  current = undefined;
  if (form.contains(document.activeElement)) box.focus({ preventScroll: true });
  form.hidden = true;
  toggled();
}

export function leave() {
  const left = current;
  close();
  left?.onLeave();
}

function cancel() {
  const cancelled = current;
  close();
  keepUntil(cancelled?.onCancel());
}

form.addEventListener("input", ({ target }) => {
  const [key] = [...controls].find(([, control]) => control === target) ?? [];
  if (key) current?.onInput?.(key);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  keepUntil(current?.onConfirm());
});
form.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key === "Escape" && !isComposing) cancel();
  if (key !== "Enter" || !(target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  form.requestSubmit();
});
form.addEventListener("focusout", ({ relatedTarget }) => {
  if (current && relatedTarget instanceof Node && !form.contains(relatedTarget)) leave();
});
box.addEventListener("scroll", place);
new ResizeObserver(place).observe(box);
