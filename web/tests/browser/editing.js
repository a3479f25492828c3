// Typing YAML, opening and downloading.

import assert from "node:assert/strict";

const HELLO = 'title: Hello\nsteps:\n  - set: n = 6\n  - output: "Hello, {n * 7}"\n';
const FLOWGORITHM = `<?xml version="1.0"?>
<flowgorithm fileversion="4.2">
  <function name="Main" type="None" variable="">
    <parameters/>
    <body><output expression="6 * 7" newline="True"/></body>
  </function>
</flowgorithm>`;

export default {
  async "a chart is edited, broken and mended"(user) {
    await user.write(HELLO);
    assert.equal(await user.count(".block"), 4);

    await user.write(HELLO.replace("output", "ouput"));
    assert.match(await user.text("#problems"), /Error, line 4: .*ouput/);
    assert.equal(await user.text(".row.error .number"), "4");
    assert.equal(await user.text(".row.error u"), "ouput");
    assert.equal(await user.count(".block"), 4);
    assert.ok(await user.page.locator("#play").isDisabled());

    await user.write(HELLO.replace("{n", "{m"));
    assert.match(await user.text(".block[data-mistake=error]"), /OUTPUT/);

    await user.write(HELLO);
    assert.equal(await user.text("#problem-count"), "No problems");
    await user.playAtFullSpeed();
    await user.sees("#transcript", /^Hello, 42\n$/);
  },

  async "a button fixes the slips, even beside an error, and can be undone"(user) {
    const slipped = 'steps:\n  - output: "Né", 1 # kept\n  - output: "B", 2\n  - ouput: 3\n';
    await user.write(slipped);
    assert.match(await user.text("#problems"), /Hint: write output: \["Né", 1\]/);
    assert.doesNotMatch(await user.text("#problems"), /--fix/);
    await user.press("Fix these for me");
    await user.has('steps:\n  - output: ["Né", 1] # kept\n  - output: ["B", 2]\n  - ouput: 3\n');
    assert.equal(await user.text("#problem-count"), "1 error");
    await user.keys("Control+z");
    await user.has(slipped);

    await user.write('steps:\n  - output: "A", 1\n');
    await user.press("YAML");
    await user.press("Fix this for me");
    await user.has('steps:\n  - output: ["A", 1]\n');
    assert.equal(await user.text("#problem-count"), "No problems");
  },

  async "the editor indents, undoes, and lets the keyboard out"(user) {
    await user.write("steps:");
    await user.keys("Control+End", "Enter");
    await user.page.keyboard.type("- pass\n- stop");
    assert.equal(await user.source(), "steps:\n  - pass\n  - stop");
    await user.keys("Control+a", "Tab");
    assert.equal(await user.source(), "  steps:\n    - pass\n    - stop");
    await user.keys("Control+z");
    assert.equal(await user.source(), "steps:\n  - pass\n  - stop");
    await user.keys("Control+End", "Shift+Tab", "Escape", "Tab");
    assert.equal(await user.source(), "steps:\n  - pass\n- stop");
    assert.equal(await user.count("#source:focus"), 0);
  },

  async "markup in a chart stays text"(user) {
    const markup = "</text><img src=x onerror=alert(1)><b>&amp;";
    const quoted = JSON.stringify(markup);
    await user.write(`title: ${quoted}\nabout: ${quoted}\nsteps:
  - input: x\n    prompt: ${quoted}\n    text: ${quoted}\n    note: ${quoted}
  - set: list = [x]\n  - output: x\n  - todo: ${quoted}\n`);
    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.answer(/<img/, markup);
    await user.sees("#ending", /<img/);
    for (const part of ["#title", "#about", "#transcript", "#variables", "#trace", "#viewport"]) {
      await user.sees(part, /<b>&amp;/);
    }
    assert.equal(await user.count("img, b"), 0);
  },

  async "the page opens on an empty chart, with the games a click away"(user) {
    assert.equal(await user.count(".gap"), 1);
    await user.press("Guess the number");
    await user.sees("#title", /^Guess the number$/);
    await user.press("Watch");
    await user.press("Open");
    await user.press("New chart");
    await user.insert("after Start", "Stop");
    await user.has("steps:\n  - stop\n");
  },

  async "an empty file opens as an empty chart"(user) {
    await user.openFile("empty.yaml", "\n");
    await user.sees("#file-name", /empty/);
    await user.insert("after Start", "Stop");
    await user.has("steps:\n  - stop\n");
  },

  async "a file that is not a chart is called so"(user) {
    await user.openFile("essay.pdf", Buffer.from("%PDF-1.7\n%\xe2\xe3\n\0", "latin1"));
    await user.sees("#banners", /essay.pdf is not a chart/);
  },

  async "a drawing opens, once one of its diagrams is chosen"(user) {
    const fence = (heading, blocks) =>
      `## ${heading}\n\`\`\`mermaid\ngraph TD\nStart --> ${blocks} --> End\n\`\`\`\n`;
    const second = "A[n = 6 x 7] --> B[/Print n/]";
    await user.openFile("notes.md", fence("First", "A[/Print 1/]") + fence("Second", second));
    await user.press("Diagram 2, at line 7: Second");
    await user.sees("#file-name", /notes\.yaml/);
    await user.sees("#banners", /n = 6 x 7 is read as set: n = 6 \* 7/);
    await user.settled();
    await user.playAtFullSpeed();
    await user.sees("#transcript", /^42\n$/);
  },

  async "local files open, and every format downloads"(user) {
    await user.openFile("answer.fprg", FLOWGORITHM);
    await user.sees("#file-name", /answer\.yaml/);
    await user.settled();
    await user.playAtFullSpeed();
    await user.sees("#transcript", /^42\n$/);

    await user.openFile("hello.yaml", HELLO.replaceAll("\n", "\r\n"));
    await user.sees("#title", /^Hello$/);
    const files = new Map();
    for (const choice of await user.page.locator("#formats button").all()) {
      await user.press("Download");
      files.set(...(await user.downloaded(() => choice.click())));
    }
    assert.equal(files.size, await user.count("#formats button"));
    assert.equal(files.get("hello.yaml"), HELLO);
    assert.match(files.get("hello.svg"), /^<svg[^]*n = 6/);
    assert.match(files.get("hello.py"), /print\(/);
    assert.match(files.get("hello.pdf"), /^%PDF/);
  },
};
