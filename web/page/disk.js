// The file that `lozenge serve` was given: following it, and saving to it.

/** @import { FileState } from "lozenge/file" */
/** @import { Work } from "lozenge/work" */
import { decode } from "lozenge/decode";
import { askAboutFile, isServed } from "lozenge/engine";
import { sentence, toast, warn, withdraw } from "lozenge/notices";
import { queue, sleep } from "lozenge/pace";
import * as work from "lozenge/work";

const POLL = 600;

/** @type {Work | undefined} The file as it was last seen. */
export let file;

/** @type {Partial<FileState>} */
let last = {};
let complaint = "";
/** @type {number | null} The diagram that was chosen in the page, if the file has several. */
let chosen = null;
/** A read during a save would mistake the save for another editor's. */
const inTurn = queue();

export const isMissing = () => !!last.is_missing;

export const canSave = () => !!last.can_save && work.current.version !== null;

/** Reads the file, if there is one, and gives its place. */
export async function find() {
  if (isServed) await look();
  return last.place;
}

export async function follow() {
  while (last.place) {
    await sleep(POLL);
    await inTurn(async () => (await look()) && reconcile());
  }
}

/** Loads a newer file, unless that would lose edits. */
export function reconcile() {
  const { name, text, version } = work.current;
  if (!file || version === null || version === file.version) return withdraw("conflict");
  // What is open is now the only copy, so it counts as unsaved.
  if (last.is_missing) return work.update("saved", { saved: "", version: file.version });
  if (!work.isEdited() || text === file.text) {
    work.update("reloaded", file);
    return toast(`${name} has changed, and was reloaded.`);
  }
  const newer = file;
  warn("conflict", `${name} was changed in another editor, and you have unsaved edits here.`, {
    "Load the file": () => work.update("reloaded", newer),
    "Keep my edits": () => work.update("saved", { saved: newer.text, version: newer.version }),
  });
}

export async function save() {
  await inTurn(async () => {
    if (await look()) reconcile();
    const { name, text, version: from } = work.current;
    if (from === null) return;
    const { version } = await askAboutFile({ do: "save", text, version: from });
    last = { ...last, version, is_missing: false };
    file = { ...work.fresh(name, text), version };
    if (work.current.version === from) work.update("saved", { saved: text, version });
    toast(`Saved ${name}.`);
  });
}

/** Reads the file, and says whether it has changed. An error stays shown for as long as it lasts. */
async function look() {
  try {
    const { place } = last;
    last = await askAboutFile({ do: "read", known: last.version ?? null });
    if (place && place !== last.place) {
      // The server was started again for another file, whose work is kept apart from this one's.
      location.reload();
      return false;
    }
    const { name, bytes, version } = last;
    if (name && typeof bytes === "string" && version) {
      const read = last.is_missing ? work.fresh(name, work.BLANK) : await open(name, bytes);
      file = { ...read, version };
    }
    if (version === file?.version) complain("");
    return typeof bytes === "string";
  } catch (error) {
    complain(sentence(error));
    return false;
  }
}

/**
 * @param {string} name
 * @param {string} bytes In Base64.
 */
async function open(name, bytes) {
  const read = await decode(name, bytes, chosen ?? last.diagram);
  if (!read) throw new Error(`no diagram of ${name} was chosen; reload the page to choose one`);
  chosen = read.diagram;
  return read.work;
}

/** @param {string} words */
function complain(words) {
  if (!words) withdraw("disk");
  else if (words !== complaint) warn("disk", words);
  complaint = words;
}
