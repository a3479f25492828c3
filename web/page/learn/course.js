// The built-in course: its exercises, which of them are solved, and the learner's work on each.

/** @import { Example } from "lozenge/protocol" */
import catalogue from "lozenge/catalogue";
import { button, choice, closeOnChoice, element, find, make, onPress } from "lozenge/dom";
import { confirm, toast } from "lozenge/notices";
import { keep, recall } from "lozenge/storage";
import { KINDS } from "lozenge/task";
import * as unsaved from "lozenge/unsaved";
import * as work from "lozenge/work";

const dialog = find("course", HTMLDialogElement);

const exercises = catalogue.course;

/** @type {Example | undefined} */
let current;
/** @type {Set<string>} For a browser that refuses storage. */
const solvedNow = new Set();

/** @param {Example} exercise */
const isSolved = ({ name }) => solvedNow.has(name) || recall(`solved:${name}`) === true;

/** @param {work.Work} it */
const isExercise = (it) => exercises.some(({ name }) => it.name === `${name}.yaml`);

/**
 * An exercise is known by its name or its title, so that the learner may change either.
 * @param {{ title: string | null } | undefined} chart The open one, if it has a task.
 */
export function recognise(chart) {
  const isIt = (/** @type {Example} */ it) => it.title === chart?.title || it.name === work.stem();
  current = chart && exercises.find(isIt);
  const number = current ? exercises.indexOf(current) + 1 : 0;
  element("task-place").textContent = current ? `${number} of ${exercises.length}` : "";
  element("start-again").hidden = !current;
}

export function markSolved() {
  if (!current) return;
  solvedNow.add(current.name);
  keep(`solved:${current.name}`, true);
}

/** The way on from an exercise that is solved. */
export function onward() {
  if (!current) return "";
  const later = exercises.slice(exercises.indexOf(current) + 1);
  const next = [...later, ...exercises].find((exercise) => !isSolved(exercise)) ?? later[0];
  if (next) return button("primary next", () => open(next), `Next: ${next.title}`);
  return make("p", "next", "That was the last exercise. Press Just play to play your game.");
}

/**
 * The latest work on each exercise, which the course offers in place of the list of unsaved work.
 * @template {work.Work} Kept
 * @param {Kept[]} all The latest first.
 */
export const latestOf = (all) =>
  exercises.map(({ name }) => all.find((kept) => kept.name === `${name}.yaml`));

/** @param {Example} exercise */
function open(exercise) {
  const kept = latestOf(unsaved.all())[exercises.indexOf(exercise)];
  return work.replace(kept ?? work.fresh(`${exercise.name}.yaml`, exercise.text));
}

function list() {
  const next = exercises.find((exercise) => !isSolved(exercise));
  const entry = (/** @type {Example} */ exercise) => {
    const label = `${exercises.indexOf(exercise) + 1}. ${exercise.title}`;
    const made = choice(label, exercise.kind ? KINDS[exercise.kind] : "", () => open(exercise));
    made.classList.toggle("passed", isSolved(exercise));
    made.append(isSolved(exercise) ? make("span", "unseen", "Solved") : "");
    return Object.assign(made, { autofocus: exercise === next });
  };
  const units = [...new Set(exercises.map(({ group }) => group))].map((group) => {
    const entries = exercises.filter((exercise) => exercise.group === group).map(entry);
    const heading = make("h3", "", group.replaceAll("-", " "));
    return make("section", "", heading, make("div", "choices", ...entries));
  });
  element("units").replaceChildren(...units);
  const solved = exercises.filter(isSolved).length;
  element("progress").textContent = `${solved} of ${exercises.length} solved`;
  dialog.showModal();
}

/** For the next user of a school's computer. */
async function forget() {
  const detail =
    "Every tick will be taken off, and your work on the exercises will be gone for good.";
  if (!(await confirm("Start the course again?", detail, "Start again"))) return;
  solvedNow.clear();
  for (const { name } of exercises) keep(`solved:${name}`, undefined);
  for (const kept of unsaved.all().filter(isExercise)) unsaved.discard(kept.text);
  await open(exercises[0]);
}

onPress("forget-course", forget);
work.knowCourseBy(isExercise);
onPress("open-course", list);
onPress("start-course", () => open(exercises.find((it) => !isSolved(it)) ?? exercises[0]));
onPress("start-again", () => {
  if (!current) return;
  work.update("restored", { text: current.text });
  toast("Back at the start. Undo brings your work back.");
});
closeOnChoice(dialog);
