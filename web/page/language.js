// The language of the drawing's own words, such as Start and Yes. The page itself is in English.

import catalogue from "lozenge/catalogue";
import { find } from "lozenge/dom";
import { keep, recall } from "lozenge/storage";

const choice = find("language", HTMLSelectElement);

/** Its code. */
export const chosen = () => choice.value;

/** @param {() => unknown} listener */
export function onChange(listener) {
  choice.addEventListener("change", listener);
}

const kept = recall("language");
choice.append(
  ...catalogue.languages.map(([code, name]) => new Option(name, code, false, code === kept)),
);
onChange(() => keep("language", chosen()));
