// The Download dialog: the chart as a file to hand in.

/** @import { MenuFormat } from "lozenge/protocol" */
import { download, fromBase64 } from "lozenge/bytes";
import catalogue from "lozenge/catalogue";
import { choice, closeOnChoice, element, find, onPress } from "lozenge/dom";
import { ask } from "lozenge/engine";
import * as language from "lozenge/language";
import * as sheets from "lozenge/sheets";
import { keep, recall } from "lozenge/storage";
import * as work from "lozenge/work";

const dialog = find("downloading", HTMLDialogElement);
const student = find("student", HTMLInputElement);
const title = find("hand-in-title", HTMLInputElement);
const paper = find("paper", HTMLSelectElement);
const exam = find("exam", HTMLInputElement);

const WORKSHEET = { name: "worksheet", extension: "pdf" };

function listFormats() {
  element("formats").replaceChildren(
    choice("The chart itself", ".yaml", work.downloadSource),
    ...catalogue.formats
      .filter(({ extension }) => extension !== "yaml")
      .map((format) => choice(format.label, `.${format.extension}`, () => downloadAs(format))),
  );
}

/**
 * Exports are disabled while the text cannot be drawn, since they would be of an older chart.
 * @param {boolean} isDrawn
 */
export function allow(isDrawn) {
  element("formats-note").hidden = isDrawn;
  element("worksheet").hidden = !isDrawn;
  element("formats")
    .querySelectorAll("button")
    .forEach((it, at) => (it.disabled = at > 0 && !isDrawn));
}

/** @param {{ name: string, extension: string }} format */
async function downloadAs({ name, extension }) {
  const options = {
    name: student.value.trim(),
    title: title.value.trim(),
    language: language.chosen(),
    paper: paper.value,
    exam: exam.checked,
  };
  const isWorksheet = name === WORKSHEET.name;
  const reply = await ask(
    isWorksheet ? { do: "worksheet", options } : { do: "download", format: name, options },
  );
  const file = `${work.stem()}${isWorksheet ? "-worksheet" : ""}.${extension}`;
  if ("bytes" in reply) download(file, fromBase64(reply.bytes));
  else if (extension === "pdf") await sheets.print(reply.sheets, paper.value);
  else download(file, await sheets.paint(reply.sheets));
}

// The name goes with the tab, so that it is not on the work of a shared computer's next user.
student.value = recall("student", "sessionStorage") ?? "";
paper.value = recall("paper") ?? paper.value;
exam.checked = recall("exam") === true;
dialog.addEventListener("input", () => {
  keep("student", student.value, "sessionStorage");
  keep("paper", paper.value);
  keep("exam", exam.checked);
});
work.onChange((change) => change === "opened" && (title.value = ""));

listFormats();
closeOnChoice(dialog);
onPress("worksheet", () => downloadAs(WORKSHEET));
onPress("download", () => dialog.showModal());
