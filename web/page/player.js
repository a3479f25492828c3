// The run: where it is, and whether it is playing. The library takes every step; this only paces it.

/** @import { Command, State } from "lozenge/protocol" */

import { ask } from "lozenge/engine";
import { sleep } from "lozenge/pace";

/** Steps to a message, and milliseconds between messages. */
export const SPEEDS = [
  { name: "Slowest", steps: 1, rest: 2000 },
  { name: "Slow", steps: 1, rest: 1200 },
  { name: "Steady", steps: 1, rest: 650 },
  { name: "Brisk", steps: 1, rest: 250 },
  { name: "Fast", steps: 1, rest: 60 },
  { name: "Faster", steps: 10, rest: 30 },
  { name: "Full speed", steps: 20_000, rest: 0 },
];

/** @type {State | undefined} There is none while the chart has errors. */
export let state;
/** It stays true while the run waits for a line, so that the run goes on once it has one. */
export let isPlaying = false;
export let seed = newSeed();

let speed = SPEEDS[2];
let isPredicting = false;
/** Goes up at each play and pause, so that a running loop can tell that it was cancelled. */
let generation = 0;
/** @type {(isFollowed: boolean) => void} */
let changed = () => {};

/** @param {typeof changed} listener It is told whether the drawing should follow the run. */
export function onChange(listener) {
  changed = listener;
}

export function newSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export const isOver = () => state?.status.is === "finished" || state?.status.is === "failed";

/** @param {number} position */
export function setSpeed(position) {
  speed = SPEEDS[position];
}

/** @param {boolean} isOn */
export function setPredicting(isOn) {
  isPredicting = isOn;
}

/**
 * Going on from a question gives its answer away, as a teacher at a projector wants.
 * @param {number} steps
 * @returns {Command}
 */
function advance(steps) {
  const isAsked = !!state?.question;
  const predicts = isPredicting && !isAsked;
  return { do: "forward", steps: isAsked ? 1 : steps, predicts, plays: isPlaying };
}

/** Drops the run, because the chart is about to change. */
export function drop() {
  state = undefined;
  pause();
}

/**
 * Gets the run of a chart that has just been loaded, or changes its breakpoints.
 * @param {number[]} blocks
 */
export async function breakAt(blocks) {
  state = await ask({ do: "breakpoints", blocks });
  changed(false);
}

export async function play() {
  if (isOver()) await restart(newSeed());
  const own = ++generation;
  isPlaying = true;
  try {
    while (own === generation && state) {
      const { status, at_breakpoint, question } = await move(advance(speed.steps));
      if (own !== generation || status.is === "asking") return;
      if (at_breakpoint || question || isOver()) return pause();
      await sleep(speed.rest);
    }
  } catch (error) {
    pause();
    throw error;
  }
}

export function pause() {
  generation += 1;
  isPlaying = false;
  changed(false);
}

export function forward() {
  if (isPlaying) pause();
  return move(advance(1));
}

/** Shows the run as it stands, without any question or verdict. */
export const look = () => pauseAnd({ do: "forward", steps: 0, predicts: false, plays: false });

/** @param {string} answer */
export const predict = (answer) => pauseAnd({ do: "predict", answer });

/** @param {number} position */
export async function startTest(position) {
  pause();
  state = await ask({ do: "test", position });
  changed(true);
}

/** @param {number} step */
export const seek = (step) => pauseAnd({ do: "seek", step });

/** A block that is asking has begun a step that is not counted yet. */
export const back = () => state && seek(state.number - (state.status.is === "asking" ? 0 : 1));

export const retype = () => move({ do: "retype" }).then(carryOn);

/** @param {number} next */
export function restart(next) {
  seed = next;
  return pauseAnd({ do: "restart", seed });
}

/** @param {string} line */
export const type = (line) => move({ do: "type", line }).then(carryOn);

/** @param {State} now */
async function carryOn(now) {
  if (!isPlaying || now.status.is === "asking") return;
  if (now.at_breakpoint || isOver()) return pause();
  const own = ++generation;
  await sleep(speed.rest);
  if (own === generation) await play();
}

/** @param {Command} message */
function pauseAnd(message) {
  if (isPlaying) pause();
  return move(message);
}

/** @param {Command} message */
async function move(message) {
  const reply = await ask(message);
  if (state) {
    state = reply;
    changed(true);
  }
  return reply;
}
