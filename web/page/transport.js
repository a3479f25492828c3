// The controls of the run, and their keys.

import { element, enable, find, onPress } from "lozenge/dom";
import { coalesced } from "lozenge/pace";
import * as player from "lozenge/player";

const slider = find("timeline", HTMLInputElement);
const speed = find("speed", HTMLInputElement);

/** A presenter's clicker sends Page Down and Page Up. */
const KEYS = new Map([
  [" ", "play"],
  ["ArrowRight", "forward"],
  ["PageDown", "forward"],
  ["ArrowLeft", "back"],
  ["PageUp", "back"],
]);

let isJustPlaying = false;
/** @type {number | undefined} Where the slider has been put, until the run has got there. */
let sought;

export function show() {
  const { state, isPlaying } = player;
  const isAsking = state?.status.is === "asking";
  for (const id of ["play", "predict", "restart", "redraw"]) enable(element(id), !!state);
  enable(element("back"), !!state && (state.number > 1 || isAsking));
  enable(element("forward"), !!state && !isAsking && !player.isOver());
  element("play").classList.toggle("playing", isPlaying);
  element("play-label").textContent = isPlaying ? "Pause" : player.isOver() ? "Again" : "Play";

  const [number, furthest] = [state?.number ?? 1, state?.furthest ?? 1];
  const position = `Step ${number.toLocaleString("en")} of ${furthest.toLocaleString("en")}`;
  element("position").textContent = state ? position : "";
  Object.assign(slider, { disabled: !state, max: furthest, value: sought ?? number });
}

/** @param {boolean} isOn */
export function justPlay(isOn) {
  isJustPlaying = isOn;
  applySpeed();
}

function applySpeed() {
  const { name } = player.SPEEDS[speed.valueAsNumber];
  element("speed-name").textContent = speed.ariaValueText = name;
  player.setSpeed(isJustPlaying ? player.SPEEDS.length - 1 : speed.valueAsNumber);
}

/** @param {number} seed */
async function restart(seed) {
  await player.restart(seed);
  if (isJustPlaying) await player.play();
}

const catchUp = coalesced(async () => {
  const step = sought;
  if (step !== undefined) await player.seek(step);
  if (step === sought) sought = undefined;
});

onPress("play", () => (player.isPlaying ? player.pause() : player.play()));
onPress("forward", player.forward);
onPress("back", player.back);
onPress("restart", () => restart(player.seed));
onPress("redraw", () => restart(player.newSeed()));
speed.addEventListener("input", applySpeed);
slider.addEventListener("input", () => {
  sought = slider.valueAsNumber;
  catchUp();
});

// On a phone the controls lie over the page, and nothing may be scrolled to a place under them.
new ResizeObserver(() => {
  const height = `${element("transport").offsetHeight}px`;
  document.documentElement.style.setProperty("--transport-height", height);
}).observe(element("transport"));

// A control that was touched gives up the focus, or the next key would work it again.
addEventListener("click", ({ target, detail }) => {
  const control = target instanceof Element && target.closest("button, input[type=range]");
  const isTouched = control instanceof HTMLElement && detail > 0;
  if (isTouched && control.closest("#top, #transport, .card > header, #task")) control.blur();
});
for (const range of [slider, speed]) range.addEventListener("pointerup", () => range.blur());

addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const id = KEYS.get(key);
  if (!id || event.defaultPrevented || altKey || ctrlKey || metaKey || shiftKey) return;
  if (target instanceof Element && usesKey(target, key)) return;
  event.preventDefault();
  // A stray space is no reason to wipe a run that has ended.
  if (element(id).offsetParent && !(id === "play" && player.isOver())) element(id).click();
});

/**
 * @param {Element} focused
 * @param {string} key
 */
function usesKey(focused, key) {
  if (focused.closest("textarea, #fields, dialog")) return true;
  if (key.startsWith("Page")) return false;
  if (key === " ") return focused.matches("input:not([type=range]), select, button");
  const isEmpty = focused instanceof HTMLInputElement && focused.value === "";
  return !!focused.closest("input, select, .scrolls") && !isEmpty;
}
