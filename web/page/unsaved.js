// Unsaved work in the browser's storage. Each has a key of its own, so no tab and no other chart
// can take its place. It goes only when it is saved, or when the user discards it.

/** @import { Work } from "lozenge/work" */
import { keep, keys, recall } from "lozenge/storage";

/** @typedef {Work & { place: string, time: number }} Kept */

/** The served file's path, or "" where there is none. */
let place = "";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {Work} work */
export const isEdited = ({ text, saved }) => text !== saved;

/**
 * @param {string} key
 * @returns {Kept | undefined}
 */
function read(key) {
  const kept = recall(key);
  const isWhole = ["name", "text", "saved"].every((field) => typeof kept?.[field] === "string");
  return isWhole ? kept : undefined;
}

/**
 * Gives what this tab was editing, or else what was last open at this place.
 * @param {string} here
 */
export function resume(here) {
  place = here;
  // Release 0.1 kept one work for each place, with no id.
  for (const key of keys("work:")) {
    const old = read(key);
    if (!old || old.id) continue;
    const work = { ...old, id: newId(), place: key.slice("work:".length), time: Date.now() };
    if (!isEdited(work) || keep(`unsaved:${work.id}`, work)) keep(key, work);
  }
  const own = read(`unsaved:${recall(`tab:${place}`, "sessionStorage")}`);
  const work = own ?? read(`work:${place}`);
  return work && forHere(work);
}

/**
 * Whether another tab has written over what this one last stored.
 * @param {Work} work
 */
export function isTaken({ id, text }) {
  const stored = read(`unsaved:${id}`);
  return !!stored && stored.text !== text;
}

/**
 * Stores the work that is open, and says whether all of it is safe.
 * @param {Work} work
 */
export function store(work) {
  const kept = { ...work, place, time: Date.now() };
  const isKept = keep(`unsaved:${work.id}`, isEdited(work) ? kept : undefined);
  keep(`tab:${place}`, work.id, "sessionStorage");
  // If there is no room for a second copy, an older one must not be taken for this.
  if (!keep(`work:${place}`, kept)) keep(`work:${place}`, undefined);
  return isKept || !isEdited(work);
}

/** Every different unsaved text, the latest first. */
export function all() {
  const found = keys("unsaved:").flatMap((key) => read(key) ?? []);
  found.sort((one, other) => other.time - one.time);
  const isFirst = (/** @type {Kept} */ work) => found.find((it) => it.text === work.text) === work;
  return found.filter(isFirst).map(forHere);
}

/**
 * Removes every copy of a text.
 * @param {string} text
 */
export function discard(text) {
  for (const key of [...keys("unsaved:"), ...keys("work:")]) {
    const kept = read(key);
    if (kept?.text === text && isEdited(kept)) keep(key, undefined);
  }
}

/**
 * The work of another served file must not be saved over this one.
 * @param {Kept} kept
 * @returns {Kept}
 */
function forHere(kept) {
  return (kept.place ?? place) === place ? kept : { ...kept, version: null };
}
