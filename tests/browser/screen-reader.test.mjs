/** What a screen reader says of a step, Explore, a question, a course and the workbench, and that each fits a narrow screen. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hostFile, hostPage, settled, site, turnPage, violations, visit } from "./harness.mjs";
import { answer } from "./student.mjs";
import { QUIZ } from "./teacher.mjs";

const READER = "../../node_modules/@guidepup/virtual-screen-reader/lib/esm/index.browser.js";
const reader = hostFile("/reader.js", readFileSync(new URL(READER, import.meta.url)));
// A test cannot otherwise hear the announcer, whose root is closed.
const OPEN_ROOTS = `const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) { return attachShadow.call(this, { ...init, mode: "open" }); };`;

async function open(t, attributes) {
  const head = `<html lang="en"><title>Notes</title><script>${OPEN_ROOTS}</script><script src="${site}resample-lab.js"></script>`;
  const page = await visit(t, hostPage(`${head}<resample-lab ${attributes}></resample-lab>`));
  await settled(page);
  return page;
}

/** Every phrase from the top of a part to its end. The reader does not enter shadow roots, so it is given a copy. */
const reading = (part) =>
  part.evaluate(async (part, reader) => {
    const { virtual } = await import(reader);
    const container = document.body.appendChild(document.createElement("main"));
    container.innerHTML = part.outerHTML.replace(/<(\/?)resample-lab[\w-]*/g, "<$1div");
    await virtual.start({ container });
    while ((await virtual.lastSpokenPhrase()) !== "end of main") await virtual.next();
    const phrases = await virtual.spokenPhraseLog();
    await virtual.stop();
    container.remove();
    return phrases.slice(1, -1).filter((phrase) => !/^(end of|paragraph$)/.test(phrase));
  }, reader);

const announced = (page, words) => page.locator(".announcer p", { hasText: words }).waitFor({ state: "attached" });

function assertInOrder(phrases, expected) {
  let from = 0;
  for (const pattern of expected) {
    const found = phrases.slice(from).findIndex((phrase) => pattern.test(phrase));
    assert.ok(found >= 0, `${pattern} is not among\n${phrases.slice(from).join("\n")}`);
    from += found + 1;
  }
}

test("a step is read in order, and what a key does is said in whole sentences", async (t) => {
  const page = await open(t, 'lesson="overfitting" step="3"');
  assertInOrder(await reading(page.locator(".walk")), [
    /^heading, Does a closer match/,
    /^button, 3\. Let it bend, .*current/,
    /^heading, Let it bend/,
    /^button, flexibility, not expanded/,
    /^button, Bend it all the way/,
    /^im(g|age), .{30}/,
    /Arrow keys move it.*car 1 of 20, horsepower 52/,
    /^slider, Flexibility/,
  ]);
  assert.equal(await page.locator(".announcer p").count(), 0, "an embed speaks before it is used");
  await page.getByRole("slider", { name: "Flexibility" }).press("ArrowRight");
  await announced(page, /^A curve with more flexibility can follow.*the training error, is now 13\.4\./);
  await turnPage(page);
  await announced(page, /^New cars arrive\. Our most flexible curve/);
});

test("Explore names its controls, numbers and figures, and says its new answer and a question's mark", async (t) => {
  const page = await open(t, 'lesson="k-fold" questions="estimate"');
  await page.getByRole("group", { name: "Question 1" }).waitFor();
  assertInOrder(await reading(page.locator(".lesson")), [
    /^slider, Folds, k/,
    /^checkbox, Shuffle rows/,
    /Cross-validated error/,
    /19\.14/,
    /^im(g|age), .*fold/,
    /^button, Working of/,
    /^group, Question 1/,
    /^textbox, A garage will use/,
  ]);
  await page.locator("#degree").press("ArrowLeft");
  await announced(page, /^Yes, by taking turns\. 10 folds put the error of degree 1 at 24\./);
  await answer(page, 1, "some");
  await announced(page, /^Type one number/);
});

test("a held answer is not said until it is revealed", async (t) => {
  const page = await open(t, 'lesson="k-fold" answer="held"');
  await page.locator("#degree").press("ArrowLeft");
  await settled(page);
  assert.equal(await page.locator(".announcer p").count(), 0);
  await page.getByRole("button", { name: "Reveal the answer" }).press("Enter");
  await announced(page, /^Yes, by taking turns/);
});

test("a course has its headings and its three kinds of question, in the teacher's language", async (t) => {
  const page = await open(t, `lesson="course" src="${hostFile("/week.md", `---\nlanguage: fr\n---\n${QUIZ}`)}"`);
  assertInOrder(await reading(page.locator("article")), [
    /^heading, Week 3, level 1/,
    /^textbox, .*your name/,
    /^textbox, What is the error\?/,
    /^radiogroup, What is random\?/,
    /^radio, The model/,
    /^textbox, Why\?, This is kept for your teacher/,
    /^button, Hand in as a file/,
  ]);
  assert.equal(await page.getByText("What is random?").evaluate((words) => words.closest("[lang]").lang), "fr");
});

test("the workbench's answer is a heading, and is said when it changes", async (t) => {
  const page = await open(t, 'lesson="workbench" task="bootstrap"');
  assertInOrder(await reading(page.locator(".root")), [
    /^button, Choose a file/,
    /^radio, How sure is this number\?/,
    /^combobox, Statistic/,
    /^heading, The mean of "mpg" is 23\.45/,
  ]);
  await page.locator("#statistic").selectOption("median");
  await announced(page, /^The median of "mpg" is 22\.8/);
});

for (const hash of ["chance?step=2", "k-fold", "course?example=lecture", "course", "workbench?data=simulated"]) {
  test(`#${hash} fits 320 px and passes axe`, async (t) => {
    const page = await visit(t, `${site}index.html#${hash}`, { viewport: { width: 320, height: 640 } });
    await page.locator('resample-lab[status="ready"]').first().waitFor({ state: "attached" });
    assert.deepEqual([await violations(page), await page.evaluate(() => document.body.scrollWidth)], [[], 320]);
  });
}
