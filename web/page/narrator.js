// The step in words: under the drawing, and aloud. While the run plays, nothing is said until it
// stops or asks, and then what it has printed meanwhile is said too.

/** @import { State } from "lozenge/protocol" */
import { element } from "lozenge/dom";
import { announce } from "lozenge/notices";

const LONGEST_SPEECH = 600;
/** @type {Record<string, string>} What can be done, in each kind of exercise that differs. */
const BUILDING = {
  order: "Drag a block to a +. Or press the block, and then the + where it should go.",
  break: "This chart stays as it is. Write a test that it fails.",
};
const ADDING = "Press a + to add a block, or a block to change it.";

/** @type {State | undefined} */
let told;

/**
 * @param {State | undefined} state
 * @param {{ isPlaying: boolean, isSecret: boolean, isIdle: boolean }} manner
 */
export function show(state, { isPlaying, isSecret, isIdle }) {
  const words = state ? explanation(state) : "The chart will run once its errors are mended.";
  element("explanation").textContent = isIdle
    ? (BUILDING[document.body.dataset.kind ?? ""] ?? ADDING)
    : words;
  if (!state || state === told || (isPlaying && state.status.is !== "asking")) return;
  const earlier = told;
  told = state;
  const hasMoved = state.number !== earlier?.number || state.status.is !== earlier.status.is;
  const printed = state.console.slice(earlier?.console.length).slice(-LONGEST_SPEECH);
  if (!earlier || !(hasMoved || printed) || state.question || state.verdict) return;
  announce([printed, isSecret ? "" : words, outcome(state)].filter(Boolean).join(" "));
}

/** Resets for a new run, whose first step is not announced. */
export function forget() {
  told = undefined;
}

/** @param {State} state */
function explanation({ status, step, number, furthest, at_breakpoint, test }) {
  if (status.is === "asking") return "Waiting for input in the console.";
  if (test && number === 1) return "The test types the input. Press Play, or step forward.";
  if (furthest === 1 && !at_breakpoint)
    return "Press Play, or step forward. Click a block to stop there.";
  return (at_breakpoint ? "Breakpoint. " : "") + (step?.explanation ?? "");
}

/** @param {State} state */
function outcome({ status }) {
  if (status.is === "asking") return status.prompt ?? status.name;
  if (status.is === "failed") return `The run failed: ${status.fault?.message ?? ""}`;
  return status.is === "finished" ? "The run has ended." : "";
}
