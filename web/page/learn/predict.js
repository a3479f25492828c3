// Predict: before a step, the page asks what it will do, and afterwards it shows why.

/** @import { State } from "lozenge/protocol" */
import { element, find, onPress, prose } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import { announce } from "lozenge/notices";
import * as player from "lozenge/player";

const form = find("prediction", HTMLFormElement);
const field = find("predicted", HTMLInputElement);

let isOn = false;
/** @type {State | undefined} */
let shown;
let [right, asked] = [0, 0];

/** Questions are asked only in Watch. */
export function apply() {
  element("predict").ariaPressed = String(isOn);
  player.setPredicting(isOn && document.body.dataset.mode === "watch");
}

/** @param {State | undefined} state */
export function show(state) {
  if (state === shown) return;
  shown = state;
  const { question, verdict } = state ?? {};
  if (state?.furthest === 1) [right, asked] = [0, 0];
  if (verdict) [right, asked] = [right + Number(verdict.is_right), asked + 1];
  form.hidden = !question && !verdict;
  form.dataset.asks = question ? (question.target === null ? "arrow" : "value") : "";
  form.dataset.verdict = verdict ? (verdict.is_right ? "right" : "wrong") : "";
  element("score").textContent = asked > 0 ? `${right} of ${asked} right` : "";
  if (form.hidden) return;

  const words = sentence(question, verdict);
  element("prediction-words").replaceChildren(...prose(words));
  announce(`${words.replaceAll("`", "")} ${verdict ? state?.step?.explanation : ""}`);
  field.value = "";
  // On a phone, the values that decide the answer are under the drawing.
  element("memory").scrollIntoView({ block: "nearest" });
  // Yes does not get the focus, or the Space that played the run this far would answer.
  (verdict ? element("go-on") : question?.target ? field : form).focus();
}

/**
 * @param {State["question"] | undefined} question
 * @param {State["verdict"] | undefined} verdict
 */
function sentence(question, verdict) {
  if (verdict) return verdict.is_right ? "Right!" : `Not quite: it is \`${verdict.answer}\`.`;
  if (question?.target) return `What value will \`${question.target}\` get?`;
  return `Which way will \`${drawing.blockAt(question?.block ?? null)?.words}\` go?`;
}

/** For another chart, which may be a game that someone only wants to watch. */
export function turnOff() {
  isOn = false;
  apply();
}

/** @param {string} given A second press must not answer the next question, unseen. */
function answer(given) {
  if (!form.dataset.asks || !given) return;
  form.dataset.asks = "";
  return player.predict(given);
}

onPress("predict", () => {
  isOn = !isOn;
  apply();
  if (isOn && !player.isOver()) player.play();
  else player.look();
});
onPress("predict-yes", () => answer("Yes"));
onPress("predict-no", () => answer("No"));
onPress("go-on", () => (player.isOver() ? player.look() : player.play()));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  answer(field.value.trim());
});
form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  const id = { y: "predict-yes", n: "predict-no" }[key.toLowerCase()];
  if (id && form.dataset.asks === "arrow" && !ctrlKey && !metaKey) element(id).click();
});
