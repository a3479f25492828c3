// Opening and saving.

/** @import { Example } from "lozenge/protocol" */
import { toBase64 } from "lozenge/bytes";
import catalogue from "lozenge/catalogue";
import * as course from "lozenge/course";
import { decode } from "lozenge/decode";
import * as disk from "lozenge/disk";
import { button, choice, closeOnChoice, element, enable, find, make, onPress } from "lozenge/dom";
import * as files from "lozenge/files";
import * as link from "lozenge/link";
import { confirm } from "lozenge/notices";
import * as unsaved from "lozenge/unsaved";
import * as work from "lozenge/work";

const opening = find("opening", HTMLDialogElement);
const picker = find("picker", HTMLInputElement);

/** @param {Example} chart */
const bundled = ({ name, text }) => work.fresh(`${name}.yaml`, text);

export const blank = () => work.fresh("my-chart.yaml", work.BLANK);

function listBundled() {
  const { charts } = catalogue;
  const groups = [...new Set(charts.map(({ group }) => group))].map((group) => {
    const choices = charts
      .filter((chart) => chart.group === group)
      .map((chart) =>
        choice(chart.title ?? chart.name, chart.about ?? chart.name, () =>
          work.replace(bundled(chart)),
        ),
      );
    return make("section", "", make("h3", "", group), make("div", "choices", ...choices));
  });
  element("bundled").replaceChildren(...groups);
  // The shortest is the one to start with.
  const games = charts.filter(({ group }) => group === "games");
  games.sort((one, other) => one.text.length - other.text.length);
  element("games").replaceChildren(
    ...games.map((it) => button("quiet", () => work.replace(bundled(it)), it.title ?? it.name)),
  );
}

/** Shows what can be saved. */
export function refresh() {
  element("file-name").textContent = work.current.name;
  element("edited").hidden = !work.isEdited() || work.isKeptInCourse();
  element("save").hidden = !disk.canSave();
  enable(element("save"), work.isEdited() || disk.isMissing());
  enable(element("undo"), work.history.canUndo);
  enable(element("redo"), work.history.canRedo);
  element("open-served").hidden = !disk.file;
  element("open-served").textContent = disk.file?.name ?? "";
}

function listUnsaved() {
  const kept = unsaved.all();
  const inCourse = course.latestOf(kept);
  const all = kept.filter((it) => !inCourse.includes(it));
  element("unsaved").hidden = all.length === 0;
  element("unsaved-charts").replaceChildren(
    ...all.map((kept) => {
      const title = /^title: *["']?(.*?)["']?$/im.exec(kept.text)?.[1];
      const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
      const when = new Date(kept.time).toLocaleString(undefined, style);
      const isOpen = kept.text === work.current.text;
      const detail = [title, isOpen ? "open now" : when].filter(Boolean).join(", ");
      const discard = button("quiet", () => discardUnsaved(kept), "Discard");
      Object.assign(discard, { ariaLabel: `Discard ${kept.name}, ${detail}`, hidden: isOpen });
      const open = choice(kept.name, detail, () => work.replace(kept));
      return make("div", "kept", open, discard);
    }),
  );
}

/** @param {work.Work} kept */
async function discardUnsaved({ name, text }) {
  const detail = `The unsaved edits to ${name} will be gone for good.`;
  if (await confirm("Discard these edits?", detail, "Discard")) unsaved.discard(text);
  element("open").click();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  if (file.size > link.LARGEST_CHART)
    throw new Error(`\`${file.name}\` is too large: a chart has at most 4 MB`);
  const read = await decode(file.name, toBase64(new Uint8Array(await file.arrayBuffer())));
  if (read) await work.replace(read.work);
}

onPress("open", () => {
  listUnsaved();
  opening.showModal();
});
onPress("copy-link", link.copy);
onPress("save", disk.save);
onPress("open-file", () => picker.click());
onPress("open-served", () => disk.file && work.replace({ ...disk.file, id: unsaved.newId() }));
onPress("open-blank", () => work.replace(blank()));
closeOnChoice(opening);

listBundled();

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  picker.value = "";
  openFile(file);
});

addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  const isForChart = file && files.isData(file.name) && !element("folder").hidden;
  if (isForChart) files.add([...(event.dataTransfer?.files ?? [])]);
  else openFile(file);
});

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
  event.preventDefault();
  if (disk.canSave()) element("save").click();
  else work.downloadSource();
});
