// Edits to the chart, one at a time. The library makes each, and gives back the text.

/** @import { Path } from "lozenge/canvas" */
/** @import { Edit } from "lozenge/protocol" */
import * as canvas from "lozenge/canvas";
import { ask } from "lozenge/engine";
import { queue } from "lozenge/pace";
import * as work from "lozenge/work";

/** @type {Record<string, [Edit["is"], string]>} The one edit that some exercises allow, and why. */
const ONLY = {
  order: ["move", "in this exercise, blocks can only be moved"],
  break: ["set_test", "in this exercise, the chart stays as it is"],
};

const only = () => ONLY[document.body.dataset.kind ?? ""];

export const isRestricted = () => only() !== undefined;

const inTurn = queue();
let pending = 0;
/** @type {() => Promise<unknown>} */
let drawn = async () => {};

/** @param {typeof drawn} waiter It waits until the drawing is of the text as it is now. */
export function waitWith(waiter) {
  drawn = waiter;
}

/** Waits for every edit so far to be drawn. Until then, the drawing's paths may be out of date. */
export const settled = () => inTurn(async () => {}).then(drawn);

/**
 * Makes an edit, and gives the steps that it made or changed once they are drawn. A refusal is thrown.
 * @param {Edit} edit
 * @param {unknown} [group] Edits of one group are undone together.
 * @returns {Promise<Path[]>}
 */
export function make(edit, group) {
  document.body.ariaBusy = "true";
  pending += 1;
  return inTurn(async () => {
    try {
      if (isRestricted() && edit.is !== only()[0]) throw new Error(only()[1]);
      const before = work.current.text;
      const { text, selection } = await ask({ do: "edit", text: before, edit });
      if (work.current.text !== before) throw new Error("the chart has just changed; try again");
      if (text !== before) work.update("edited", { text }, group);
      await drawn();
      return selection;
    } finally {
      pending -= 1;
      if (pending === 0) document.body.ariaBusy = "false";
    }
  });
}

/**
 * Makes an edit, and selects what it made.
 * @param {Edit} edit
 * @param {unknown} [group]
 */
export async function makeAndSelect(edit, group) {
  const paths = await make(edit, group);
  if (paths[0]) canvas.turnTo(paths[0]);
  canvas.select(paths);
  canvas.focus(canvas.selection()[0]);
  return canvas.selection();
}
