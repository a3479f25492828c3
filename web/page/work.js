// The text of the open chart. Each change to it can be undone, and is kept in storage until it is saved.

import { download } from "lozenge/bytes";
import { History } from "lozenge/history";
import { question, toast, warn, withdraw } from "lozenge/notices";
import * as unsaved from "lozenge/unsaved";

/**
 * @typedef {object} Work
 * @property {string} id Its key in storage.
 * @property {string} name
 * @property {string} text
 * @property {string} saved The text as it was opened, or last saved.
 * @property {string | null} version Of the served file that it was edited from, if it is that file.
 */

/**
 * "typed" is in the YAML pane, "edited" is in the drawing, and "restored" is by undo or redo.
 * @typedef {"opened" | "reloaded" | "typed" | "edited" | "restored" | "saved"} Change
 */

/**
 * All the states of one chart share what is known of its file, so undo does not undo a save.
 * @typedef {{ chart: { work: Work }, text: string }} Snapshot
 */

export const BLANK = "steps: []\n";

/** @type {Work} */
export let current = { id: "", name: "", text: "", saved: "", version: null };

/** @type {History<Snapshot>} */
export const history = new History();

let chart = { work: current };
let isKept = true;
/** @type {(change: Change) => void} */
let changed = () => {};

/** @param {typeof changed} listener */
export function onChange(listener) {
  changed = listener;
}

/** @type {(work: Work) => boolean} */
let isInCourse = () => false;

/** @param {typeof isInCourse} test Such work comes back by itself, so it needs no saving. */
export function knowCourseBy(test) {
  isInCourse = test;
}

export const isKeptInCourse = () => isKept && current.version === null && isInCourse(current);

export const isEdited = () => unsaved.isEdited(current);

/** Its name without the extension. */
export const stem = () => current.name.replace(/\.[^.]*$/, "");

const snapshot = () => ({ state: { chart, text: current.text }, size: current.text.length });

/**
 * @param {Change} change
 * @param {Partial<Work>} fields
 * @param {unknown} [group] Changes of one group are undone together.
 */
export function update(change, fields, group) {
  const isNew = change === "opened" || (fields.text ?? current.text) !== current.text;
  if (current.id && isNew) history.record(snapshot(), group);
  if (change === "saved" && fields.saved !== undefined) unsaved.discard(fields.saved);
  if (change === "opened") chart = { work: current };
  // The edits that a reload replaces stay under their own id.
  const id = change === "reloaded" ? unsaved.newId() : (fields.id ?? current.id);
  become(change, { ...current, ...fields, id }, change === "opened" ? fields.text : current.text);
}

/**
 * @param {Change} change
 * @param {Work} next
 * @param {string | undefined} stored What this tab last knew to be under its id.
 */
function become(change, next, stored) {
  const isTaken = unsaved.isTaken({ ...next, text: stored ?? "" });
  chart.work = current = isTaken ? { ...next, id: unsaved.newId() } : next;
  const wasKept = isKept;
  isKept = unsaved.store(current);
  if (isKept) withdraw("storage");
  else if (wasKept) warn("storage", "This browser cannot keep your edits, so download them.");
  changed(change);
}

/** @param {Snapshot | undefined} state */
function restore(state) {
  if (!state) return;
  const change = state.chart === chart ? "restored" : "opened";
  chart = state.chart;
  become(change, { ...chart.work, text: state.text }, chart.work.text);
}

export const undo = () => restore(history.undo(snapshot()));
export const redo = () => restore(history.redo(snapshot()));

/**
 * Takes back a group of changes, if it is the last, so that it cannot be redone.
 * @param {unknown} group
 */
export const cancel = (group) => restore(history.retract(group));

/**
 * @param {string} name
 * @param {string} text
 * @returns {Work}
 */
export function fresh(name, text) {
  // A text area would change them anyway, and that is no edit.
  const plain = text.replace(/\r\n?/g, "\n");
  return { id: unsaved.newId(), name, text: plain, saved: plain, version: null };
}

/**
 * Opens another chart. It asks first only if edits to this one could not be kept.
 * @param {Work} next
 */
export async function replace(next) {
  const isLeft = isEdited() && next.text !== current.text;
  if (isLeft && !isKept) {
    const [cancel, discard, rescue] = ["Cancel", "Discard my edits", "Download, then open"];
    const detail = `Your edits to ${current.name} are not saved, and ${next.name} would take their place.`;
    const answer = await question("Keep your edits?", detail, [cancel, discard, rescue]);
    if (answer === rescue) downloadSource();
    else if (answer !== discard) return;
  } else if (isLeft && !isKeptInCourse()) {
    toast(`Your edits to ${current.name} are kept under Open.`);
  }
  update("opened", next);
}

/** It counts as saving, unless the chart has a file of its own or the course keeps it. */
export function downloadSource() {
  download(current.name, current.text);
  if (current.version === null && !isKeptInCourse()) update("saved", { saved: current.text });
}

// When another tab goes on with the same work, this one's text gets an id of its own.
addEventListener("storage", () => {
  if (isEdited() && unsaved.isTaken(current)) become("saved", current, current.text);
});

addEventListener("beforeunload", (event) => {
  if (isEdited() && !isKept) event.preventDefault();
});
