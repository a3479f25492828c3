// The step in words: under the drawing, and aloud. While the run plays, nothing is said until it
// stops or asks, and then what it has printed meanwhile is said too.

/** @import { State } from "lozenge/protocol" */
import { element } from "lozenge/dom";
import { announce } from "lozenge/notices";

const LONGEST_SPEECH = 600;
const BUILDING = "Press a + to add a block, or a block to change it.";

/** @type {State | undefined} */
let told;

/**
 * @param {State | undefined} state
 * @param {{ isPlaying: boolean, isSecret: boolean, isIdle: boolean }} manner
 */
export function show(state, { isPlaying, isSecret, isIdle }) {
  const words = state ? explanation(state) : "The chart will run once its errors are mended.";
  element("explanation").textContent = isIdle ? BUILDING : words;
  if (!state || state === told || (isPlaying && state.status.is !== "asking")) return;
  const earlier = told;
  told = state;
  const hasMoved = state.number !== earlier?.number || state.status.is !== earlier.status.is;
  const printed = state.console.slice(earlier?.console.length).slice(-LONGEST_SPEECH);
  if (!earlier || !(hasMoved || printed)) return;
  announce([printed, isSecret ? "" : words, outcome(state)].filter(Boolean).join(" "));
}

/** Resets for a new run, whose first step is not announced. */
export function forget() {
  told = undefined;
}

/** @param {State} state */
function explanation({ status, step, furthest, at_breakpoint }) {
  if (status.is === "asking") return "Waiting for input in the console.";
  if (furthest === 1) return "Press Play, or step forward. Click a block to stop there.";
  return (at_breakpoint ? "Breakpoint. " : "") + (step?.explanation ?? "");
}

/** @param {State} state */
function outcome({ status }) {
  if (status.is === "asking") return status.prompt ?? status.name;
  if (status.is === "failed") return `The run failed: ${status.fault?.message ?? ""}`;
  return status.is === "finished" ? "The run has ended." : "";
}
