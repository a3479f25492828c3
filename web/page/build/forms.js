// What the box under a block asks for: the fields of a step, or a name.

/** @import { Path, Step } from "lozenge/canvas" */
/** @import { Edit, Field, Mistake } from "lozenge/protocol" */
import * as canvas from "lozenge/canvas";
import * as edits from "lozenge/edits";
import { ask } from "lozenge/engine";
import { announce, sentence } from "lozenge/notices";
import { coalesced } from "lozenge/pace";
import { inBlocks, kindCalled } from "lozenge/palette";
import * as popover from "lozenge/popover";
import * as work from "lozenge/work";

/** Milliseconds after a key before a mistake is shown, since half of any code is one. */
const PAUSE = 800;

/** @param {Path} path */
const anchor = (path) => () => canvas.stepAt(path)?.node.querySelector(".shape") ?? undefined;

/** @param {Mistake | null} mistake */
const worded = (mistake) =>
  mistake && { ...mistake, message: inBlocks(mistake.message), hint: inBlocks(mistake.hint ?? "") };

/**
 * Opens the fields of a step. Each key that is typed changes the chart at once, so nothing is lost.
 * @param {Step} step
 * @param {{ inserted?: object }} [origin] The group of the edit that has just inserted it.
 */
export async function change(step, { inserted } = {}) {
  const kind = kindCalled(step.kind);
  if (!kind) return renameFunction();
  const { path } = step;
  const examine = () => ask({ do: "form", text: work.current.text, step: path, kind: kind.name });
  const first = await examine();
  const group = inserted ?? {};
  /** @type {Record<string, string>} */
  let unsent = {};
  /** @type {popover.Remark | null} */
  let refusal = null;
  let [timer, shown, isOpen] = [0, first.mistake?.message, true];

  const send = coalesced(async () => {
    const values = unsent;
    unsent = {};
    if (Object.keys(values).length === 0) return;
    try {
      await edits.make({ is: "change", step: path, kind: kind.name, values }, group);
      refusal = null;
    } catch (error) {
      unsent = { ...values, ...unsent };
      refusal = { key: Object.keys(values).at(-1) ?? "", message: sentence(error) };
    }
  });

  /** Shows what is wrong, and says whether the user has had the chance to see it. */
  async function remark() {
    await send();
    const { mistake, is_draft } = await examine();
    if (isOpen) popover.show(refusal ?? worded(mistake));
    const isWorthStaying = is_draft || (mistake?.severity === "error" && !!mistake.fix);
    const isNews = isWorthStaying && !!mistake && mistake.message !== shown;
    shown = mistake?.message;
    return !refusal && !isNews;
  }

  const end = () => {
    isOpen = false;
    clearTimeout(timer);
  };

  popover.open({
    title: kind.name,
    help: kind.help,
    fields: kind.fields,
    values: first.values,
    anchor: anchor(path),
    onInput(key) {
      unsent[key] = popover.values()[key];
      send();
      clearTimeout(timer);
      // A new block with several fields is not wrong just because the later ones are still empty.
      const isBeingFilled = inserted && !shown && kind.fields[1]?.is_extra === false;
      if (!isBeingFilled) timer = window.setTimeout(remark, PAUSE);
    },
    async onConfirm() {
      clearTimeout(timer);
      if (!(await remark()) || !isOpen) return;
      end();
      popover.close();
      const done = canvas.stepAt(path);
      announce(done?.node.ariaLabel ?? "");
      // After a new block, the next one most likely goes straight after it, or inside it.
      const inside = path.length % 2 ? [...path, 0] : kind.wraps ? [...path, 0, 0] : undefined;
      const next = inside ? canvas.gapAt(inside) : canvas.gapAfter(path);
      if (inserted) canvas.select([]);
      canvas.focus(inserted ? next : done);
    },
    async onCancel() {
      end();
      await send();
      work.cancel(group);
      await edits.settled();
      canvas.focus(inserted ? canvas.gapAt(path) : canvas.stepAt(path));
    },
    onLeave: end,
  });
  popover.show(worded(first.mistake));
}

/**
 * Asks for one name, and makes an edit with it when it is confirmed.
 * @param {{ title: string, help: string, label: string, value: string, example: string }} words
 * @param {(name: string) => Edit} edit
 */
function askForName({ title, help, label, value, example }, edit) {
  const { path } = canvas.selection()[0] ?? canvas.steps[0];
  /** @type {Field} */
  const field = { key: "name", label, example, choices: [], is_extra: false, format: "words" };
  popover.open({
    title,
    help,
    fields: [field],
    values: { name: value },
    anchor: anchor(path),
    async onConfirm() {
      try {
        const [made] = await edits.make(edit(popover.values().name));
        popover.close();
        canvas.turnTo(made ?? path);
        canvas.select([made ?? path]);
        canvas.focus(canvas.stepAt(made ?? path));
      } catch (error) {
        popover.show({ key: "name", message: sentence(error) });
      }
    },
    onCancel: () => canvas.focus(canvas.stepAt(path)),
    onLeave() {},
  });
}

const HEADING = {
  help: "Its name, and in brackets the values that it is given: `area(width, height)`",
  label: "Name",
  example: "area(width, height)",
};

export function addFunction() {
  const words = { ...HEADING, title: "New function", value: "" };
  askForName(words, (heading) => ({ is: "add_function", heading }));
}

function renameFunction() {
  const [flow] = canvas.steps[0].path;
  const words = { ...HEADING, title: "Function", value: canvas.sheet?.flow.signature ?? "" };
  askForName(words, (heading) => ({ is: "rename_function", flow, heading }));
}

/** @param {Path[]} steps */
export function extractFunction(steps) {
  const [first, second] = canvas.selection();
  const plan = first.kind === "To do" && !second ? first.words : "";
  const value =
    plan
      .toLowerCase()
      .match(/\p{ID_Continue}+/gu)
      ?.slice(0, 5)
      .join("_") ?? "";
  const help =
    "It will be given the values that it needs, and give back those that are used later.";
  const words = { title: "Make a function", help, label: "Name", value, example: "find_total" };
  askForName(words, (heading) => ({ is: "extract", steps, heading }));
}

/** @param {string} from */
export function renameVariable(from) {
  const [flow] = canvas.steps[0].path;
  const help = `\`${from}\` changes in every block that means this variable.`;
  const words = { title: "Rename", help, label: "New name", value: from, example: "" };
  askForName(words, (to) => ({ is: "rename_variable", flow, from, to }));
}
