// A drawing to hand in: its language, whose it is, and characters that the library has no font for.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

const DIE = `title: A die
steps:
  - input: side
    min: 1
    max: 6
  - output: "Side: {side}"
`;

async function download(user, extension) {
  const choice = user.page.locator("#formats button", { hasText: extension });
  return (await user.downloaded(() => choice.first().click()))[1];
}

export default {
  async "the drawing's language is kept, and a run goes on through a change of it"(user) {
    await user.write(DIE);
    await user.playAtFullSpeed();
    await user.page.locator("#line").waitFor();
    await user.page.getByLabel("Language of the drawing").selectOption("Español");
    await user.sees("#viewport", /Inicio[^]*LEER side[^]*número entero[^]*Fin/);
    await user.answer(/side/, "4");
    await user.sees("#transcript", /Side: 4/);

    await user.reload();
    await user.sees("#viewport", /Inicio/);
    await user.press("Download");
    assert.match(await download(user, ".svg"), /MOSTRAR/);
  },

  async "a download has the name, the title and the exam's style"(user) {
    await user.write(DIE);
    await user.press("Download");
    await user.page.getByLabel("Your name").fill("Ada <b>");
    await user.page.getByLabel("Title", { exact: true }).fill("Homework 3");
    await user.page.getByLabel("Exam style").check();
    assert.match(await download(user, ".svg"), /Homework 3[^]*Ada &lt;b[^]*side &lt;= 6/);

    const other = await user.anotherTab();
    await other.press("Download");
    assert.equal(await other.page.getByLabel("Your name").inputValue(), "");
    assert.ok(await other.page.getByLabel("Exam style").isChecked());
  },

  async "the browser paints and prints what the library has no font for"(user) {
    const steps = '  - output: "Pass ✅ 合格"\n'.repeat(100);
    await user.write(`steps:\n${steps}`);
    await user.press("Download");
    assert.match(await download(user, ".png"), /^.PNG/);

    // A headless browser shows no window for printing, so its own PDF stands for that.
    await user.page.evaluate(() => (window.print = () => {}));
    await user.press("Download");
    await user.page.locator("#formats button", { hasText: ".pdf" }).click();
    await user.press("Print");
    await eventually(async () => assert.equal(await user.count("#sheets img"), 2));
    const pdf = await user.page.pdf({ preferCSSPageSize: true });
    const sheets = pdf.toString("latin1").match(/\/MediaBox \[0 0 59[45][.\d]* 84[12][.\d]*\]/g);
    assert.equal(sheets?.length, 2);
  },
};
