// Light or dark: as the system has it, until the button is pressed. A projector often wants the other.

import { element, onPress } from "lozenge/dom";
import { keep, recall } from "lozenge/storage";

const system = matchMedia("(prefers-color-scheme: dark)");

/** @type {boolean | null} */
let chosen = recall("dark");

const isDark = () => chosen ?? system.matches;

function apply() {
  document.documentElement.classList.toggle("dark", isDark());
  element("theme").ariaPressed = String(isDark());
}

onPress("theme", () => {
  chosen = isDark() === system.matches ? !system.matches : null;
  keep("dark", chosen);
  apply();
});
system.addEventListener("change", apply);
apply();
