// The text of the open chart. Edits to it are kept in storage, and never discarded without asking.

import { download } from "lozenge/bytes";
import { ask } from "lozenge/engine";
import { question } from "lozenge/notices";
import { keep, recall } from "lozenge/storage";

/**
 * @typedef {object} Work
 * @property {string} name
 * @property {string} text
 * @property {string} saved The text as it was opened, or last saved.
 * @property {string | null} version Of the served file that it was edited from, if it is that file.
 */

/** @typedef {"opened" | "reloaded" | "edited" | "saved"} Change */

/** @type {Work} */
export let current = { name: "", text: "", saved: "", version: null };

let key = "";
let isKept = true;
/** @type {(change: Change) => void} */
let changed = () => {};

/** @param {typeof changed} listener */
export function onChange(listener) {
  changed = listener;
}

export const isEdited = () => current.text !== current.saved;

/** Its name without the extension. */
export const stem = () => current.name.replace(/\.[^.]*$/, "");

/**
 * Chooses the storage key for this file, and returns the work that is stored under it.
 * @param {string} place
 * @returns {Work | undefined}
 */
export function settleIn(place) {
  key = `work:${place}`;
  const kept = recall(key);
  return ["name", "text", "saved"].every((field) => typeof kept?.[field] === "string")
    ? kept
    : undefined;
}

/**
 * @param {Change} change
 * @param {Partial<Work>} fields
 */
export function update(change, fields) {
  current = { ...current, ...fields };
  isKept = keep(key, current);
  changed(change);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {Work}
 */
export function fresh(name, text) {
  // A text area would change them anyway, and that is no edit.
  const plain = text.replace(/\r\n?/g, "\n");
  return { name, text: plain, saved: plain, version: null };
}

/**
 * @param {string} name
 * @param {string} bytes In Base64.
 */
export async function decode(name, bytes) {
  const { text, converted } = await ask({ do: "decode", name, bytes });
  return fresh(converted ? name.replace(/(\.[^.]*)?$/, ".yaml") : name, text);
}

/**
 * Opens another chart, after asking if that would lose edits.
 * @param {Work} next
 */
export async function replace(next) {
  if (isEdited() && next.text !== current.text) {
    const [cancel, discard, rescue] = ["Cancel", "Discard my edits", "Download, then open"];
    const detail = `Your edits to ${current.name} are not saved, and ${next.name} would take their place.`;
    const answer = await question("Keep your edits?", detail, [cancel, discard, rescue]);
    if (answer === rescue) downloadSource();
    else if (answer !== discard) return;
  }
  update("opened", next);
}

/** It counts as saving, unless the chart has a file of its own. */
export function downloadSource() {
  download(current.name, current.text);
  if (current.version === null) update("saved", { saved: current.text });
}

addEventListener("beforeunload", (event) => {
  // Another tab may have written over what this one kept.
  if (isEdited()) isKept = keep(key, current);
  if (isEdited() && !isKept) event.preventDefault();
});
