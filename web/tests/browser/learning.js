// Exercises, Predict and worksheets.

import assert from "node:assert/strict";
import { SOLUTIONS } from "./course.js";
import { eventually } from "./user.js";

const ASSIGNMENT = `title: Halve it
task: |
  Print <b>half</b> of \`n\`.

  - Use no goto.
forbid: [goto]
steps:
  - input: n
  - if: n > 100
    then:
      - output: "Too large"
  - output: n / 4
tests:
  - name: eight
    input: 8
    output: 4
    hints:
      - Look at the division.
      - if_says: 2
        then: That is a quarter.
      - if_says: 16
        then: That is double.
  - {name: secret, input: 77, output: 38.5, hidden: true}
`;

const texts = (user, selector) => user.page.locator(selector).allTextContents();

export default {
  async "a teacher's link is an assignment, with a hint at a time and a run to step through"(user) {
    await user.write(ASSIGNMENT);
    await user.press("Copy link");
    await user.sees("#toasts", /Link copied/);
    const link = await user.page.evaluate(() => navigator.clipboard.readText());
    await user.open("Guess the number");
    await user.visit(link);
    await user.sees("#task-text", /^Print <b>half<\/b> of n\.Use no goto\.$/);
    await user.settled();

    assert.equal(await user.check(), "0 of 2 tests passed.");
    assert.deepEqual(await texts(user, ".failure dd"), ["8", "4", "2"]);
    assert.deepEqual(await texts(user, ".unreached .words"), ['OUTPUT "Too large"']);
    assert.equal(await user.count(".hint"), 0);
    await user.press("Hint");
    assert.deepEqual(await texts(user, ".hint"), ["That is a quarter."]);
    await user.press("Another hint");
    assert.deepEqual(await texts(user, ".failure button"), ["Step through it"]);

    await user.press("Step through it");
    await user.sees("#test-name", /eight/);
    await user.keys("PageDown");
    await eventually(async () => assert.equal(await user.variable("n"), "8"));
    await user.press(/secret$/);
    assert.equal(await user.text(".failure"), "This test is hidden.");
    await user.press("Restart");
    await user.sees("#test-name", /^$/);

    await user.write(ASSIGNMENT.replace("n / 4", "n / 2\n  - goto: out\n  - label: out"));
    assert.equal(await user.count(".unreached"), 0);
    assert.equal(await user.check(), "The tests pass, but a rule is broken.");
    await user.sees("#results", /does not allow goto/);
  },

  async "any chart with tests can be checked, and a test of a function starts inside it"(user) {
    assert.ok(await user.page.locator("#check").isHidden());
    await user.open("Guess the number");
    assert.ok(await user.page.locator("#task").isHidden());
    assert.equal(await user.check(), "Every test passes.");
    await user.write((await user.source()).replace('return: "-{minus}"', 'return: "{minus}"'));
    assert.equal(await user.check(), "3 of 4 tests passed.");
    await user.press("Step through it");
    await user.sees(".block[aria-current]", /hint\(secret, guess\)/);
    assert.equal(await user.variable("guess"), '"4321"');
    await user.playAtFullSpeed();
    assert.ok(await user.hasEnded());
    await user.sees("#flows [aria-current=true]", /hint/);
    await user.page.locator("#task").getByText("Close").click();
    assert.ok(await user.page.locator("#task").isHidden());
  },

  async "given blocks can be dragged and not changed, and an exercise starts again"(user) {
    await user.exercise("Give change");
    const start = await user.source();
    await user.step("INPUT paid").dblclick();
    await user.keys("Delete");
    await user.sees("#banners", /blocks can only be moved/);
    assert.ok(await user.page.locator("#fields").isHidden());
    await user.press("Dismiss");
    await user.step("INPUT price").dragTo(user.step("Insert after Start"));
    await eventually(async () => assert.match(await user.source(), /steps:\n {2}- input: price/));
    await user.press("Start this exercise again");
    await user.has(start);
  },

  async "starting the course again forgets the work of every tab"(user) {
    await user.exercise("Say hello");
    const [start, other] = [await user.source(), await user.anotherTab()];
    await user.write(`${start}# first\n`);
    await user.page.close();
    await other.write(`${start}# second\n`);
    await other.press("Course");
    await other.press("Start again…");
    await other.press("Start again");
    await other.has(start);
  },

  async "a test that is wrong, or that the chart passes, does not break it"(user) {
    await user.exercise("Free delivery");
    const attempt = async (input, output) => {
      await user.page.getByLabel("Input, with commas").fill(input);
      await user.page.getByLabel("What a right chart would print").fill(output);
      return (await user.check()) + (await user.text("#results"));
    };
    assert.match(await attempt("80", "Free"), /^Not found.*The chart passes this test/);
    assert.match(await attempt("80", "Pay 5"), /^Not found.*does not print exactly that/);
    assert.match(await attempt("lots", "Free"), /^Not found.*input: Please enter a number/);
    assert.match(await attempt("50", '"free"'), /^Solved/);
    assert.equal((await user.source()).match(/my test/g).length, 1);
  },

  async "Predict asks for arrows and values, and then shows why"(user) {
    await user.write(`steps:
  - set: n = 10
  - while: n > 2
    do:
      - set: n = n div 2
`);
    await user.press("Watch");
    await user.page.getByRole("slider", { name: "Speed" }).fill("6");
    await user.press("Predict");
    await user.sees("#prediction-words", /^Which way will n > 2\? go/);
    assert.ok(await user.page.locator("#explanation").isHidden());
    await user.press("No");
    await user.sees("#prediction-words", /^Not quite: it is Yes/);
    await user.sees("#explanation", /10 > 2 {2}→ {2}Yes/);
    await user.press("Go on");
    await user.sees("#prediction-words", /What value will n get/);
    assert.equal(await user.variable("n"), "10");
    await user.page.keyboard.type("5\n");
    await user.sees("#prediction", /Right!.*1 of 2 right/s);
    await user.keys("Enter");
    await user.sees("#prediction-words", /Which way/);
    // A teacher asks the class, and the clicker shows the answer.
    await user.keys("PageDown");
    await user.sees("#explanation", /5 > 2/);
    await user.keys("PageDown");
    await user.sees("#prediction-words", /What value/);
    await user.press("Predict");
    await user.page.locator("#prediction").waitFor({ state: "hidden" });
    await user.press("Play");
    await user.sees("#ending", /has ended/);
  },

  async "a worksheet is made of a run that has ended"(user) {
    await user.open("One guess (a decision)");
    await user.press("Download");
    await user.press(/^Worksheet/);
    await user.sees("#banners", /first play the chart to its end/);
    await user.press("Just play");
    await user.answer(/guess/, "1234");
    assert.ok(await user.hasEnded());
    await user.press("Download");
    const [name, pdf] = await user.downloaded(() => user.press(/^Worksheet/));
    assert.equal(name, "lesson-1-worksheet.pdf");
    assert.match(pdf, /\/Count 2\b/);
  },

  async "on a phone, a To do is replaced, and Cancel brings it back"(user) {
    await user.exercise("Tall enough to ride");
    const start = await user.source();
    await user.step("say whether they may ride").tap();
    for (const button of ["#replace", "#more"]) await user.isInView(button);
    await user.press("Replace");
    await user.choose("If");
    await user.field("Condition").fill("height >");
    await user.press("Cancel");
    await user.has(start);
  },

  async "on a phone, blocks are put in order by taps, and the result is in view"(user) {
    await user.exercise("Countdown");
    await user.check();
    await user.isInView(".failure .buttons");
    await user.step("INPUT count").tap();
    await user.press("Move up");
    await user.step("Start").tap();
    await SOLUTIONS.Countdown(user);
    assert.match(await user.check(), /^Solved/);
    await user.isInView("#results .next");
  },
};
