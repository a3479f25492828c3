// What can be done with the selection: the bar under the drawing, and its menu.

/** @import { Gap, Path } from "lozenge/canvas" */
/** @import { PaletteEntry } from "lozenge/protocol" */
import * as canvas from "lozenge/canvas";
import * as clipboard from "lozenge/clipboard";
import { element, onPress } from "lozenge/dom";
import * as edits from "lozenge/edits";
import * as forms from "lozenge/forms";
import * as menu from "lozenge/menu";
import { announce, toast } from "lozenge/notices";
import * as palette from "lozenge/palette";
import { keepUntil } from "lozenge/typeahead";

/** Whether a tap adds to the selection, as a click with Ctrl does. */
export let isGathering = false;

/**
 * Makes a new step, and opens its fields. The two are undone as one.
 * @param {import("lozenge/protocol").Edit} edit
 * @param {PaletteEntry} kind
 */
async function create(edit, kind) {
  const inserted = {};
  const [step] = await edits.makeAndSelect(edit, inserted);
  if (!step || kind.fields.every(({ is_extra }) => is_extra)) return;
  // While it is empty, a Turtle cannot be told from a Call.
  await forms.change({ ...step, kind: kind.name }, { inserted });
}

/** @param {Gap} gap */
export function insertAt(gap) {
  if (edits.isRestricted()) {
    return canvas.movable().length > 0 ? moveTo(gap) : toast("First press the block to move.");
  }
  canvas.select([]);
  palette.open(gap, (kind) => create({ is: "insert", gap: gap.path, kind: kind.name }, kind));
}

/** Offers the shapes that could take the place of the selected To do. */
function replace() {
  const [step] = canvas.selection();
  const gap = step && canvas.gapAt(step.path);
  if (!gap) return;
  palette.open(
    gap,
    (kind) => create({ is: "replace", step: step.path, kind: kind.name }, kind),
    step,
  );
}

export function change() {
  const [step] = canvas.selection();
  if (step && !edits.isRestricted()) keepUntil(forms.change(step));
}

/** What a second press on a step does. In an exercise, a To do is there to be replaced. */
export function open() {
  const isToDo = canvas.selection()[0]?.kind === "To do";
  return isToDo && document.body.matches(".has-task") && !edits.isRestricted()
    ? replace()
    : change();
}

export async function remove() {
  const [steps, [first]] = [canvas.movable(), canvas.selection()];
  const [flow] = canvas.steps[0].path;
  if (!first || (steps.length === 0 && flow === 0)) return;
  const what = steps.length > 0 ? contents(steps) : `the function ${canvas.sheet?.flow.name}`;
  await edits.make(steps.length > 0 ? { is: "delete", steps } : { is: "delete_function", flow });
  canvas.select([]);
  canvas.focus(steps[0] ? canvas.gapAt(steps[0]) : canvas.gaps[0]);
  toast(`Deleted ${what}.`);
}

/** @param {Path[]} outer Some of the steps inside them may be out of sight, so all are counted. */
function contents(outer) {
  const [first, ...rest] = canvas.steps.filter(({ path }) =>
    outer.some((it) => canvas.isWithin(path, it)),
  );
  const more = `${rest.length} more ${rest.length === 1 ? "block" : "blocks"}`;
  return rest.length > 0 ? `${first.kind} and ${more}` : first.kind;
}

export const copy = () => canvas.movable().length > 0 && clipboard.copy(canvas.movable());

export async function cut() {
  // An `elif` is copied with its whole `if`, so that is what must go.
  canvas.select(canvas.movable().map(whole));
  if (canvas.movable().length === 0) return;
  await copy();
  await remove();
  toast("Cut. Press a + and choose Paste.");
}

/** @param {Path} path */
const whole = (path) => path.slice(0, path.length - (path.length % 2));

/** The gaps that the selection could go to, which are neither inside it nor beside it. */
export function destinations() {
  const steps = canvas.movable().map(whole);
  /** @param {Gap} gap */
  const isIdle = (gap) =>
    steps.some((path) => canvas.isWithin(gap.path, path) || gap === canvas.gapAfter(path));
  return canvas.gaps.filter((gap) => !isIdle(gap));
}

/** @param {Gap | undefined} gap */
export async function moveTo(gap) {
  if (!gap) return;
  await edits.makeAndSelect({ is: "move", steps: canvas.movable(), gap: gap.path });
  announce(`Moved to ${gap.place}`);
}

/** @param {1 | -1} way */
export function nudge(way) {
  const [first] = canvas.movable();
  if (!first) return;
  const ahead = destinations().filter(({ path }) => canvas.compare(path, first) * way > 0);
  return moveTo(ahead.at(way > 0 ? 0 : -1));
}

/** @param {HTMLElement | SVGElement} beside */
export function more(beside) {
  const steps = canvas.movable();
  const wrappers = palette.kinds
    .filter(({ wraps }) => wraps)
    .map((kind) => palette.item(kind, () => create({ is: "wrap", steps, kind: kind.name }, kind)));
  const variables = new Set(canvas.selection().flatMap(({ variables }) => variables));
  const renames = [...variables].slice(0, 6).map((name) => {
    return { name: `Rename ${name}`, act: () => forms.renameVariable(name) };
  });
  const gather = () => {
    isGathering = true;
    show();
  };
  const items = [
    { name: "Put inside a decision or loop", act: () => menu.open(beside, wrappers) },
    { name: "Make a function", act: () => forms.extractFunction(steps) },
    ...renames,
    { name: "Move up", act: () => nudge(-1) },
    { name: "Move down", act: () => nudge(1) },
    { name: "Select more", act: gather },
  ];
  const offered = steps.length > 0 ? items : renames;
  if (offered.length > 0 && !edits.isRestricted()) menu.open(beside, offered);
}

function show() {
  const [selection, count] = [canvas.selection(), canvas.movable().length];
  const isFunction = count === 0 && selection[0]?.path[0] > 0;
  isGathering &&= count > 0;
  element("actions").hidden = selection.length === 0;
  element("change").hidden = selection.length !== 1 || isGathering;
  const isToDo = selection[0]?.kind === "To do";
  element("replace").hidden = element("change").hidden || !isToDo;
  element("change").className = isToDo ? "" : "primary";
  element("gathered").textContent = selection.length > 1 || isGathering ? `${count} selected` : "";
  for (const id of ["cut", "copy"]) element(id).hidden = count === 0;
  element("delete").hidden = count === 0 && !isFunction;
  element("delete").textContent = isFunction ? "Delete function" : "Delete";
  element("more").hidden = count === 0 && !selection[0]?.variables.length;
}

canvas.onChange(show);
onPress("replace", replace);
onPress("change", change);
onPress("move-up", () => nudge(-1));
onPress("move-down", () => nudge(1));
onPress("cut", cut);
onPress("copy", copy);
onPress("delete", remove);
onPress("more", () => more(element("more")));
onPress("add-function", forms.addFunction);
