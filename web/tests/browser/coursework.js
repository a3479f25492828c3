// The turtle, files, records and cases.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

const FILE = (name) => `#files [data-name="${name}"]`;
const COPY = `steps:
  - open: "in.txt"
  - read: line
  - open: "out.txt"
    mode: write
  - write: line & "!"
`;

async function hasLines(user, count) {
  await user.sees("#picture title", new RegExp(`of ${count} lines?$`));
}

export default {
  async "the picture grows with the run, and going back takes lines away"(user) {
    assert(await user.page.locator("#turtle").isHidden());
    await user.open("A polygon");
    await user.press("Watch");
    await hasLines(user, 0);
    await user.playAtFullSpeed();
    await user.answer(/sides/, "5");
    await hasLines(user, 5);
    const [name, svg] = await user.downloaded(() => user.press("Download the picture"));
    assert.deepEqual([name, svg.match(/L/g).length], ["polygon-picture.svg", 5]);
    await user.page.getByRole("slider", { name: "Step" }).fill("12");
    await hasLines(user, 2);
  },

  async "a built-in chart has its sample file, and shows records by their fields"(user) {
    await user.open("A class list");
    await user.press("Watch");
    await user.sees(FILE("class.txt"), /Ada\n70/);
    await user.playAtFullSpeed();
    await user.sees(FILE("ranked.txt"), /written.*Cy: 91\nAda: 70/s);
    assert.equal(await user.variable("student"), 'name"Bo"mark55');
    await user.page.getByRole("slider", { name: "Step" }).fill("2");
    await eventually(async () => assert.equal(await user.count(FILE("ranked.txt")), 0));
  },

  async "files are added, typed, kept, downloaded and removed"(user) {
    await user.write(COPY);
    await user.press("Watch");
    const [chooser] = await Promise.all([
      user.page.waitForEvent("filechooser"),
      user.press("Add…"),
    ]);
    await chooser.setFiles({
      name: "in.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("\ufeff<b>é\r\n", "utf16le"),
    });
    await user.sees(`${FILE("in.txt")} pre`, /^<b>é\n$/);
    await user.playAtFullSpeed();
    assert(await user.hasEnded());
    assert.deepEqual(await user.downloaded(() => user.press("Download out.txt")), [
      "out.txt",
      "<b>é!\n",
    ]);

    await user.press("Edit in.txt");
    await user.page.getByLabel("Lines").fill("new");
    await user.page.locator("#written-name").fill("a/in.txt");
    await user.press("Keep");
    await user.sees("#written-fault", /has a folder in it/);
    await user.page.locator("#written-name").fill("in.txt");
    await user.press("Keep");
    await user.sees(`${FILE("in.txt")} pre`, /^new\n$/);
    await user.reload();
    await user.sees(`${FILE("in.txt")} pre`, /^new\n$/);
    await user.press("Remove in.txt");
    await user.press("Remove");
    await eventually(async () => assert.equal(await user.count("#files li"), 0));
  },

  async "a menu with a constant is built by clicking"(user) {
    await user.edit("steps:\n  - input: x\n");
    await user.insert("after INPUT x", "Case", { "Choose by": "x", "When it is": '"a", 1 to 3' });
    const first = 'x == "a" or 1 <= x <= 3?';
    await user.insert(`on Yes of ${first}`, "Turtle", { Command: "forward(9)" });
    await user.insert(`on No of ${first}`, "When", { "When it is": '"m" to "z"' });
    await user.insert("after Start", "Constant", { "Name and value": "SIDE = 9" });
    await user.has(`steps:
  - const: SIDE = 9
  - input: x
  - case: x
  - when: ["a", 1 to 3]
    then:
      - call: forward(9)
  - when: '"m" to "z"'
    then: []
`);
  },
};
