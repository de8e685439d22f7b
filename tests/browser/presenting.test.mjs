/** Present, a figure alone, and the answer held back. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { forEachEmbed, hostPage, openLesson, settled, site, turnPage, visit } from "./harness.mjs";

const script = `<script src="${site}resample-lab.js"></script>`;
const placeOf = (page) =>
  page.locator("resample-lab").evaluate(({ lesson, settings: { step, figure } }) => [lesson, step, figure].join());
const controlsOf = (scope) =>
  scope.locator(".controls :is(input, select)").evaluateAll((all) => all.map(({ id }) => id));

test("Present fills the screen, and leaving it brings Explore back as it was", async (t) => {
  const page = await openLesson(t, "k-fold?v=1&k=5");
  await page.getByRole("button", { name: "Present" }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  assert.match(page.url(), /k=5&view=present$/);
  assert.equal(await page.getByRole("link").count(), 0);
  await turnPage(page, "ArrowRight");
  assert.equal(await placeOf(page), "k-fold,,2");
  await page.evaluate(() => document.exitFullscreen());
  await page.locator("figure").nth(3).waitFor();
  assert.match(page.url(), /#k-fold\?v=1&k=5$/);
});

test("a clicker moves from steps to figures to the next lesson, and back", async (t) => {
  const page = await openLesson(t, "validation-set?view=present&figure=1");
  const turn = async (key, lesson = "validation-set") => {
    await page.keyboard.press(key);
    await page.locator(`resample-lab[lesson="${lesson}"][status="ready"]`).waitFor();
    return placeOf(page);
  };
  assert.equal(await turn("PageDown"), "validation-set,,2");
  assert.equal(await turn("PageDown", "leave-one-out"), "leave-one-out,1,");
  assert.match(page.url(), /view=present/);
  assert.equal(await turn("PageUp"), "validation-set,,2");
  assert.equal(await turn("ArrowLeft"), "validation-set,,1");
  // A slider keeps its arrows, but not the clicker's keys.
  await page.locator("#degree").press("ArrowRight");
  assert.match(page.url(), /degree=3&figure=1/);
  assert.equal(await turn("PageUp"), "validation-set,6,");
  await page.keyboard.press("Escape");
  assert.doesNotMatch(page.url(), /view=/);
});

test("after the steps the answer is held, and Page Up takes back one press at a time", async (t) => {
  const page = await openLesson(t, "k-fold?view=present&step=5");
  const screen = async () => `${await placeOf(page)} ${await page.locator(".words, .answer").innerText()}`;
  const screens = [await screen()];
  while (!/^k-fold,,2/.test(screens.at(-1))) {
    await turnPage(page);
    screens.push(await screen());
  }
  assert.match(
    screens.find((text) => text.startsWith("k-fold,, ")),
    /What do you expect\?/,
  );
  for (const expected of screens.slice(0, -1).reverse()) {
    await turnPage(page, "PageUp");
    assert.equal((await screen()).replace(",,1", ",,"), expected);
  }
});

test("a slider that was clicked leaves the arrows to the clicker", async (t) => {
  const page = await openLesson(t, "validation-set?view=present&figure=1");
  await page.locator("#degree").click();
  const degree = await page.locator("#degree").inputValue();
  await turnPage(page, "ArrowRight");
  assert.deepEqual([await placeOf(page), await page.locator("#degree").inputValue()], ["validation-set,,2", degree]);
});

test("a held answer shows nowhere until a key reveals it", async (t) => {
  for (const place of ["view=present&figure=1", "view=embed"]) {
    const page = await openLesson(t, `k-fold?answer=held&${place}`);
    const { answer, stats } = await page.locator("resample-lab").evaluate(({ result }) => result);
    const text = () => page.locator(".root").innerText();
    assert.ok(answer.includes(stats[0].value) && !(await text()).includes(stats[0].value), place);
    await turnPage(page);
    assert.ok((await text()).includes(answer), place);
    if (place === "view=embed") continue;
    assert.equal(await placeOf(page), "k-fold,,1");
    await turnPage(page, "a");
    assert.ok(!(await text()).includes(stats[0].value));
  }
});

test("each figure has its own Embed, and every form shows it alone with its own controls", async (t) => {
  const page = await openLesson(t, "k-fold?k=5&student=Ada");
  await page.getByLabel("Download Error by degree").click();
  await page.getByRole("button", { name: "Embed this figure" }).click();
  await forEachEmbed(t, page, async (scope, url) => {
    assert.match(await scope.locator("svg.chart").getAttribute("aria-label"), /^Error by degree/, url);
    assert.deepEqual(await controlsOf(scope), ["k", "degree", "shuffle", "seed"], url);
    const { k, seed, student } = await scope.locator("resample-lab").evaluate(({ settings }) => settings);
    assert.deepEqual([k, seed, student], [5, 1, undefined], url);
  });
});

test("a figure takes the height that its page gives it, and a missing one is reported", async (t) => {
  const page = await visit(t, hostPage(`${script}<resample-lab lesson="k-fold" figure="7" style="height: 400px">`));
  await settled(page);
  await page.getByText("There is no figure 7. This is the last of 4 figures.").waitFor();
  assert.equal((await page.locator(".slide").boundingBox()).height, 400);
});

test("an element on a host page presents by itself, and stops at its lesson's end", async (t) => {
  const page = await visit(
    t,
    hostPage(`${script}<p>Above</p><resample-lab lesson="validation-set" style="width: 900px">`),
  );
  await settled(page);
  await page.getByRole("button", { name: "Present" }).click();
  await page.waitForFunction(() => document.fullscreenElement?.localName === "resample-lab");
  for (let presses = 0; presses < 3; presses++) await turnPage(page);
  assert.equal(await placeOf(page), "validation-set,,2");
  await page.getByRole("button", { name: "Exit" }).click();
  await page.locator("figure").nth(1).waitFor();
});
