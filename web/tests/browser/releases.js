// What the page of each release stored, exactly as it stored it.

import assert from "node:assert/strict";

const CHART = "title: Grüße\nsteps:\n  - output: 1\n";

export default {
  async "a link from release 0.1 opens"(user) {
    const chart = "eJwrySzJSbVScC86vOfw_FSu4pLUgmIrLgUFXYX80pKC0hIrBUMuAAYSDMw";
    await user.page.goto("about:blank");
    await user.visit(`${user.url}#name=old.yaml&chart=${chart}`);
    await user.sees("#title", /^Grüße$/);
    assert.equal(await user.source(), CHART);
  },

  async "an unsaved edit from release 0.1 comes back"(user, file) {
    const work = JSON.stringify({ name: "old.yaml", text: CHART, saved: "", version: null });
    await user.page.evaluate(
      ([key, value]) => localStorage.setItem(key, value),
      [`lozenge:work:${file ?? ""}`, work],
    );
    await user.reload();
    await user.sees("#title", /^Grüße$/);
    assert.equal(await user.source(), CHART);
  },
};
