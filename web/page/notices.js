// What the page says: aloud through its one live region, in banners, and as questions.

import { button, element, find, make, prose } from "lozenge/dom";

/** @typedef {Record<string, () => unknown>} Actions Each by the words on its button. */

const TOAST_LIFE = 4000;

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/** @param {string} words */
export function announce(words) {
  // A new element is read out even when its words are the same as the last one's.
  element("live").replaceChildren(make("p", "", words));
}

/**
 * Says that something went well, and goes away.
 * @param {string} words
 */
export function toast(words) {
  const shown = make("p", "toast", words);
  element("toasts").replaceChildren(shown);
  setTimeout(() => shown.remove(), TOAST_LIFE);
  announce(words);
}

/**
 * Shows a banner, in place of any on the same topic, until one of its buttons is pressed.
 * @param {string} topic
 * @param {string | HTMLElement} words
 * @param {Actions} actions
 */
export function warn(topic, words, actions = { Dismiss() {} }) {
  withdraw(topic);
  const buttons = Object.entries(actions).map(([label, act]) =>
    button("", () => (withdraw(topic), act()), label),
  );
  const message = typeof words === "string" ? paragraph(words) : words;
  const banner = make("div", "banner", message, ...buttons);
  banners.set(topic, banner);
  element("banners").append(banner);
  announce(message.textContent ?? "");
}

/** @param {string} words */
function paragraph(words) {
  // Several lines are a diagnostic as a terminal shows it, whose columns must line up.
  return words.includes("\n") ? make("pre", "", words) : make("p", "", ...prose(words));
}

/** @param {string} topic */
export function withdraw(topic) {
  banners.get(topic)?.remove();
  banners.delete(topic);
}

/** @param {unknown} error */
export function sentence(error) {
  const words = error instanceof Error ? error.message : String(error);
  return words.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
}

/** @param {unknown} error */
export function report(error) {
  warn("trouble", sentence(error));
}

/**
 * Gives the answer that was chosen, or "" after Escape. The first has the focus.
 * @param {string} heading
 * @param {Node | string} detail
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function question(heading, detail, answers) {
  const dialog = find("question", HTMLDialogElement);
  element("question-heading").textContent = heading;
  element("question-detail").replaceChildren(detail);
  element("answers").replaceChildren(
    ...answers.map((answer) => button("", () => dialog.close(answer), answer)),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/**
 * Asks whether to go ahead, or to cancel.
 * @param {string} heading
 * @param {string} detail
 * @param {string} action The words on the button that goes ahead.
 */
export async function confirm(heading, detail, action) {
  return (await question(heading, detail, ["Cancel", action])) === action;
}
