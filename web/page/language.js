// The language of the drawing's own words, such as Start and Yes. The page itself is in English.

/** @import { Catalogue } from "lozenge/protocol" */
import { find } from "lozenge/dom";
import { keep, recall } from "lozenge/storage";

const choice = find("language", HTMLSelectElement);

/** Its code. */
export const chosen = () => choice.value;

/** @param {Catalogue["languages"]} languages */
export function fill(languages) {
  const kept = recall("language");
  const options = languages.map(([code, name]) => new Option(name, code, false, code === kept));
  choice.replaceChildren(...options);
}

/** @param {() => unknown} listener */
export function onChange(listener) {
  choice.addEventListener("change", listener);
}

onChange(() => keep("language", chosen()));
