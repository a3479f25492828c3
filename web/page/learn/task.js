// The task of an exercise, beside its drawing.

/** @import { ExerciseKind, Task } from "lozenge/protocol" */
import { element, find, make, prose } from "lozenge/dom";
import * as edits from "lozenge/edits";

/** @type {Record<ExerciseKind, string>} */
export const KINDS = {
  finish: "Finish the chart",
  fix: "Find the mistake",
  order: "Put the blocks in order",
  build: "Build it yourself",
  break: "Write the test that breaks it",
};

const input = find("own-input", HTMLInputElement);
const output = find("own-output", HTMLTextAreaElement);

/** @type {Task} */
export let current = { text: null, kind: null, can_check: false, own_test: null };

/** How many edits that write the learner's test are under way. */
let writing = 0;

/** @param {Task} task */
export function show(task) {
  const isNewTest = JSON.stringify(task.own_test) !== JSON.stringify(current.own_test);
  if (task.text !== current.text) element("task-text").replaceChildren(...paragraphs(task.text));
  current = task;
  document.body.classList.toggle("has-task", task.text !== null || task.kind === "break");
  document.body.dataset.kind = task.kind ?? "";
  element("task-heading").textContent = task.kind ? KINDS[task.kind] : task.text ? "Task" : "Tests";
  element("check").hidden = !task.can_check;
  element("own-test").hidden = task.kind !== "break";
  // The form may be ahead of the test that it has just written.
  if (isNewTest && writing === 0) showOwnTest();
}

/** Clears the pane for a chart that is about to be drawn. */
export function clear() {
  show({ text: null, kind: null, can_check: false, own_test: null });
  showOwnTest();
  element("task-box").scrollTop = 0;
}

function showOwnTest() {
  input.value = current.own_test?.input.join(", ") ?? "";
  output.value = current.own_test?.output ?? "";
}

/** Puts the learner's own test in the chart, where it is kept and handed in with the rest. */
export async function keepOwnTest() {
  if (current.kind !== "break" || !(input.value + output.value).trim()) return;
  const lines = input.value.trim() ? input.value.split(",").map((line) => line.trim()) : [];
  writing += 1;
  await edits
    .make({ is: "set_test", input: lines, output: output.value.trim() })
    .finally(() => (writing -= 1));
}

/**
 * As in Markdown, an empty line ends a paragraph, and a dash or a number starts an item.
 * @param {string | null} text
 */
function paragraphs(text) {
  const MARKER = /^(?:-|\d+\.) /m;
  return (text?.split(/\n\s*\n/) ?? []).flatMap((paragraph) => {
    const [lead, ...items] = paragraph.split(MARKER);
    const tag = MARKER.exec(paragraph)?.[0] === "- " ? "ul" : "ol";
    const list = make(tag, "", ...items.map((item) => make("li", "", ...prose(item))));
    return [...(lead ? [make("p", "", ...prose(lead))] : []), ...(items.length ? [list] : [])];
  });
}

element("own-test").addEventListener("submit", (event) => {
  event.preventDefault();
  element("check").click();
});
element("own-test").addEventListener("change", keepOwnTest);
