// The text files that a chart opens. Those that the user adds are kept in storage, for every chart.

/** @import { ShownFile, State } from "lozenge/protocol" */
import { download, fromBase64, toBase64 } from "lozenge/bytes";
import { button, element, find, make, onPress, prose } from "lozenge/dom";
import { ask } from "lozenge/engine";
import { confirm, sentence, warn } from "lozenge/notices";
import { keep, recall } from "lozenge/storage";

/** In all. They go with the chart each time that it is loaded. */
const MAX_CHARACTERS = 1 << 20;

const picker = find("file-picker", HTMLInputElement);
const dialog = find("writing", HTMLDialogElement);
const nameField = find("written-name", HTMLInputElement);
const textField = find("written-text", HTMLTextAreaElement);

/** @type {Record<string, string>} The text of each, by its name. */
export let added = recall("files") ?? {};
let shown = "";
/** The name that the file in the dialog had when that was opened. */
let editing = "";
/** @type {() => unknown} */
let changed = () => {};

/** @param {typeof changed} listener */
export function onChange(listener) {
  changed = listener;
}

/** @param {string} name */
export const isData = (name) => /\.(txt|csv|dat)$/i.test(name);

/** @param {State | undefined} state */
export function show(state) {
  const unopened = Object.entries(added).map(([name, text]) => ({ name, status: "", text }));
  const files = state?.files ?? unopened;
  const json = JSON.stringify([files, Object.keys(added)]);
  if (json === shown) return;
  shown = json;
  element("files").replaceChildren(...files.map(item));
}

/** @param {ShownFile} file */
function item({ name, status, text }) {
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const control = (label, action) =>
    Object.assign(button("quiet", action, label), { ariaLabel: `${label} ${name}` });
  const controls = [
    control("Edit", async () =>
      write(name, added[name] ?? new TextDecoder().decode(await bytesOf(name))),
    ),
    control("Download", async () => download(name, await bytesOf(name))),
    name in added ? control("Remove", () => remove(name)) : "",
  ];
  const heading = make(
    "div",
    "",
    make("strong", "", name),
    make("small", "", status),
    make("span", "", ...controls),
  );
  const made = make("li", "", heading, make("pre", "", text));
  made.dataset.name = name;
  return made;
}

/**
 * All of a file, as the run has it now.
 * @param {string} name
 */
async function bytesOf(name) {
  try {
    return fromBase64((await ask({ do: "file", name })).bytes);
  } catch (error) {
    // A chart with errors has no run.
    if (name in added) return new TextEncoder().encode(added[name]);
    throw error;
  }
}

/** @param {(all: Record<string, string>) => unknown} change */
function update(change) {
  // Another tab may have added some meanwhile.
  const all = { ...added, ...recall("files") };
  change(all);
  if (Object.values(all).join("").length > MAX_CHARACTERS) {
    throw new Error("the page holds at most 1 MB of files; remove one, or use `lozenge run`");
  }
  added = all;
  if (!keep("files", added))
    warn("files", "This browser cannot keep your files, so download them.");
  changed();
}

/**
 * Its text, unless the library refuses its name or its encoding.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
async function decode(name, bytes) {
  if (bytes.length > 2 * MAX_CHARACTERS) throw new Error(`\`${name}\` is larger than 1 MB`);
  return (await ask({ do: "decode_file", name, bytes: toBase64(bytes) })).text;
}

/** @param {Iterable<File>} chosen */
export async function add(chosen) {
  for (const file of chosen) {
    const text = await decode(file.name, new Uint8Array(await file.arrayBuffer()));
    update((all) => (all[file.name] = text));
  }
}

/** @param {string} name */
async function remove(name) {
  const detail = `${name} will be gone from this browser.`;
  if (await confirm("Remove this file?", detail, "Remove")) update((all) => delete all[name]);
}

/**
 * @param {string} name
 * @param {string} text
 */
function write(name, text) {
  [editing, nameField.value, textField.value] = [name, name, text];
  element("written-fault").replaceChildren();
  dialog.showModal();
  (name ? textField : nameField).focus();
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const name = nameField.value.trim();
    if (name !== editing && name in added)
      throw new Error(`there is already a file called \`${name}\``);
    const text = await decode(name, new TextEncoder().encode(textField.value));
    update((all) => {
      delete all[editing];
      all[name] = text;
    });
    dialog.close();
  } catch (error) {
    element("written-fault").replaceChildren(...prose(sentence(error)));
  }
});

picker.addEventListener("change", () => {
  const chosen = [...(picker.files ?? [])];
  picker.value = "";
  add(chosen);
});
onPress("add-files", () => picker.click());
onPress("new-file", () => write("", ""));
onPress("drop-written", () => dialog.close());
