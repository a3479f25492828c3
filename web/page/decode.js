// A file's bytes as work: choosing among a drawing's diagrams, and saying how its blocks were read.

import { make, prose } from "lozenge/dom";
import { ask } from "lozenge/engine";
import { question, sentence, warn, withdraw } from "lozenge/notices";
import { BLANK, fresh } from "lozenge/work";

/**
 * Gives the work and the diagram that it is, or nothing if the choice of one was cancelled.
 * @param {string} name
 * @param {string} bytes In Base64.
 * @param {number | null} diagram
 * @returns {Promise<{ work: ReturnType<typeof fresh>, diagram: number | null } | undefined>}
 */
export async function decode(name, bytes, diagram = null) {
  const { text, converted, readings, diagrams } = await ask({ do: "decode", name, bytes, diagram });
  if (diagrams) {
    const choices = diagrams.map(sentence);
    const answer = await question("Which diagram?", `${name} has several.`, [...choices, "Cancel"]);
    return choices.includes(answer) ? decode(name, bytes, choices.indexOf(answer) + 1) : undefined;
  }
  tell(name, readings);
  const own = converted ? name.replace(/(\.drawio)?(\.[^.]*)?$/, ".yaml") : name;
  // An empty file is how a new chart starts in a file manager.
  return { work: fresh(own, text.trim() ? text : BLANK), diagram };
}

/**
 * @param {string} name
 * @param {string[] | undefined} readings
 */
function tell(name, readings) {
  if (!readings) return withdraw("readings");
  const items = readings.map((reading) => make("li", "", ...prose(`${sentence(reading)}.`)));
  const heading = make("p", "", `Check how ${name} was read:`);
  warn("readings", make("div", "", heading, make("ul", "", ...items)));
}
