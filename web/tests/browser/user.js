// Someone at the page: what they do, and what they see.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

/** Tries until the assertions in `check` hold. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

export class User {
  /** Console errors, exceptions, browser dialogs, and requests for anything but the page's own. */
  mishaps = [];
  gesture = "click";

  constructor(page, url) {
    Object.assign(this, { page, url });
    page.setDefaultTimeout(PATIENCE);
    page.on(
      "console",
      (message) => message.type() === "error" && this.mishaps.push(message.text()),
    );
    page.on("pageerror", (error) => this.isMishap(error) && this.mishaps.push(error.stack));
    page.on(
      "dialog",
      (dialog) => (this.mishaps.push(`a dialog: ${dialog.type()}`), dialog.accept()),
    );
    page.on("request", (request) => {
      const isOwn = [url, "data:", "blob:"].some((start) => request.url().startsWith(start));
      if (!isOwn) this.mishaps.push(`a request for ${request.url()}`);
    });
  }

  /** Whether an uncaught exception fails the scenario. */
  isMishap() {
    return true;
  }

  async visit(url = this.url) {
    await this.page.goto(url);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Waits until the text in the editor is what is drawn. */
  settled() {
    return this.page.locator("body[aria-busy=false]").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" })[this.gesture]();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  /** Waits until an element's text matches. */
  sees(selector, pattern) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  source() {
    return this.page.locator("#source").inputValue();
  }

  variable(name) {
    return this.text(`#variables [data-name="${name}"] dd`);
  }

  block(words) {
    return this.page.getByRole("button", { name: `${words}, breakpoint`, exact: true });
  }

  async open(title) {
    await this.press("Open");
    await this.page.locator("#bundled").getByText(title, { exact: true }).click();
    await this.settled();
  }

  async openFile(name, content) {
    await this.press("Open");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("From a file…"),
    ]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async write(yaml) {
    await this.showYaml();
    await this.page.locator("#source").fill(yaml);
    await this.settled();
  }

  async showYaml() {
    await this.press(/^Edit/);
    if (await this.page.locator("#source").isHidden()) await this.press("YAML");
  }

  /** Opens a chart to be edited in its drawing. */
  async edit(yaml) {
    await this.openFile("start.yaml", yaml);
    await this.has(yaml);
    await this.press(/^Edit/);
    await this.step("Start").waitFor();
  }

  /** Waits until the chart's text is this, and is drawn. */
  async has(yaml) {
    await eventually(async () => assert.equal(await this.source(), yaml));
    await this.settled();
  }

  /** A block or a gap in a drawing that is being edited. */
  step(name) {
    return this.page.locator("#viewport").getByRole("button", { name, exact: true });
  }

  choose(name) {
    return this.page.getByRole("menuitem", { name, exact: true })[this.gesture]();
  }

  field(label) {
    return this.page.locator("#fields").getByLabel(label, { exact: true });
  }

  /** Adds a block at a gap, and fills in its fields by their labels. */
  async insert(place, kind, fields = {}) {
    await this.press(`Insert ${place}`);
    await this.choose(kind);
    await this.fillIn(fields);
  }

  async fillIn(fields) {
    for (const [label, value] of Object.entries(fields)) {
      const field = this.field(label);
      const isChoice = await field.evaluate((it) => it.matches("select"));
      await (isChoice ? field.selectOption(value) : field.fill(value));
    }
    if (Object.keys(fields).length > 0) await this.press("Done");
    await this.page.locator("#fields").waitFor({ state: "hidden" });
    await this.settled();
  }

  /** Waits until the focus is on something of this name. */
  isAt(name) {
    const focused = () =>
      this.page.evaluate(() => {
        const { ariaLabel, labels, textContent } = document.activeElement;
        return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
      });
    return eventually(async () => assert.equal((await focused()).slice(0, 200), name));
  }

  /** Waits until the top and the bottom of an element are on the screen, with nothing over them. */
  isInView(selector) {
    const isSeen = (element) => {
      const { left, top, bottom } = element.getBoundingClientRect();
      const at = (y) => document.elementFromPoint(left + 12, y);
      return [top + 3, bottom - 3].every((y) => element.contains(at(y)));
    };
    return eventually(async () =>
      assert.ok(await this.page.locator(selector).evaluate(isSeen), `${selector} is out of view`),
    );
  }

  /** The same page in another tab. */
  async anotherTab() {
    const other = new this.constructor(await this.page.context().newPage(), this.url);
    other.mishaps = this.mishaps;
    await other.visit();
    return other;
  }

  async exercise(title) {
    await this.press("Course");
    await this.page.locator("#units").getByText(title)[this.gesture]();
    await this.sees("#title", new RegExp(title));
    await this.settled();
  }

  /** Presses Check, and gives the heading of the results. */
  async check() {
    await this.page.evaluate(() => document.querySelector("#results h3")?.remove());
    await this.press("Check");
    return this.text("#results h3");
  }

  async playAtFullSpeed() {
    await this.page.getByRole("slider", { name: "Speed" }).fill("6");
    await this.press("Play");
  }

  async answer(prompt, line) {
    await this.sees("#prompt", prompt);
    const before = await this.text("#transcript");
    await this.page.locator("#line").fill(line);
    await this.keys("Enter");
    await eventually(async () => assert.notEqual(await this.text("#transcript"), before));
  }

  /** Waits until the run asks or ends, and says whether it has ended. */
  async hasEnded() {
    await this.page.locator("body:not([data-status=running])").waitFor();
    return (await this.count("body[data-status=finished]")) > 0;
  }

  /** The name and the content of the file that an action downloads. */
  async downloaded(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
  }
}
