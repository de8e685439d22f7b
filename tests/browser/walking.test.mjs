/** Taking a walk-through: by pointer, touch, keyboard and clicker, and from links, embeds and slides. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { below, forEachEmbed, hostPage, onDisk, openLesson, settled, site, stat, turnPage, visit } from "./harness.mjs";

const script = `<script src="${site}resample-lab.js"></script>`;
const words = (scope) => scope.locator(".words").innerText();
const mark = (scope, key) => scope.locator(`resample-lab-stage path[data-key="${key}"]`).last();
const label = (scope, key) => scope.locator(`resample-lab-stage text[data-key="${key}"]`).textContent();
const stepOf = (scope) => scope.locator("resample-lab").getAttribute("step");
const pointsOf = (page) => new URLSearchParams(new URL(page.url()).hash.split("?")[1]).get("points");

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, key, across, down) {
  const { x, y } = await centre(mark(page, key));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

async function click(scope, name) {
  await scope.getByRole("button", { name, exact: true }).click();
  await settled(scope);
}

test("no score shows before it is earned, and a row keeps its node from step to step", async (t) => {
  const page = await openLesson(t, "k-fold?step=1");
  const row = await mark(page, "row 0").elementHandle();
  await click(page, "Shuffle and deal");
  await click(page, "Next");
  await click(page, "Hide fold 1, fit the rest");
  assert.equal(await page.locator('[data-key^="score"]').count(), 0);
  await click(page, "Score the hidden cars");
  assert.match(await words(page), new RegExp(`fold 1 scores ${await label(page, "score 0")}`));
  assert.ok(await row.evaluate((node) => node.isConnected));
});

test("a mark travels, and an act can be cut short", async (t) => {
  const page = await openLesson(t, "sampling?step=1", { reducedMotion: "no-preference" });
  const places = await page.locator("resample-lab").evaluate(async (lab) => {
    const [person, places] = [lab.shadowRoot.querySelector('[data-key="person 0"]'), new Set()];
    lab.advance();
    for (let frame = 0; frame < 300 && places.size < 4; frame++) {
      places.add(person.getAttribute("d"));
      await new Promise(requestAnimationFrame);
    }
    return places.size;
  });
  assert.equal(places, 4);
  await click(page, "4. A thousand samples");
  await click(page, "Go on to ten samples");
  await click(page, "Skip ahead");
  assert.equal(await label(page, "tier 2 name"), "10 means");
});

test("a dragged point changes the numbers, goes into the link without a history entry, and can be undone", async (t) => {
  const page = await openLesson(t, "k-fold?step=5");
  const [before, entries] = [await label(page, "total"), await page.evaluate(() => history.length)];
  await drag(page, "row 0", 200, -80);
  const after = await label(page, "total");
  assert.notEqual(after, before);
  assert.equal(await page.evaluate(() => history.length), entries);
  const copy = await visit(t, page.url());
  await settled(copy);
  assert.equal(await label(copy, "total"), after);
  await click(page, "Undo");
  assert.deepEqual([await label(page, "total"), pointsOf(page)], [before, null]);
});

test("Back keeps the dots, and after a reload Undo and Redo take one edit at a time", async (t) => {
  const page = await openLesson(t, "k-fold?step=1");
  await click(page, "Next");
  await click(page, "Add");
  const once = pointsOf(page);
  await click(page, "Add");
  const twice = pointsOf(page);
  await page.goBack();
  await settled(page);
  assert.deepEqual([await stepOf(page), pointsOf(page)], ["1", twice]);
  await page.reload();
  await settled(page);
  await click(page, "Undo");
  assert.equal(pointsOf(page), once);
  await click(page, "Redo");
  assert.equal(pointsOf(page), twice);
});

test("a double press acts once", async (t) => {
  for (const [width, step, act, shown] of [
    [1280, "1", "Shuffle and deal", /now lie in 5 piles/],
    [375, "1", "Shuffle and deal", /now lie in 5 piles/],
    [1280, "2", "Hide fold 1, fit the rest", /This line was fitted/],
  ]) {
    const page = await openLesson(t, `k-fold?step=${step}`, { viewport: { width, height: 700 } });
    const { x, y } = await centre(page.getByRole("button", { name: act }));
    await page.mouse.click(x, y);
    await page.getByText(shown).waitFor();
    await page.mouse.click(x, y);
    await settled(page);
    assert.equal(await stepOf(page), step);
    assert.match(await words(page), shown);
  }
});

test("a word has a role's colour only beside marks of that colour", async (t) => {
  const page = await openLesson(t, "k-fold?step=2");
  assert.equal(await page.locator(".words .role.validation").count(), 0);
  await click(page, "Hide fold 1, fit the rest");
  assert.equal(await page.locator(".words .role.validation").count(), 1);
});

test("a finger drags a point without scrolling the page, and paints a class", async (t) => {
  const page = await openLesson(t, "classification?step=2", { hasTouch: true, viewport: { width: 375, height: 500 } });
  const [touch, start] = [await page.context().newCDPSession(page), await centre(mark(page, "row 0"))];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  for (const up of [10, 20, 30, 40])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: start.x, y: start.y - up }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await settled(page);
  below(Math.abs((await centre(mark(page, "row 0"))).y - (start.y - 40)), 2);
  assert.equal(await page.evaluate(() => scrollY), 0);
  const field = await mark(page, "points field").boundingBox();
  await page.getByRole("button", { name: "pear", exact: true }).tap();
  await page.touchscreen.tap(field.x + 8, (await mark(page, "points field").boundingBox()).y + field.height - 8);
  await mark(page, "row 24").waitFor();
  assert.match(pointsOf(page), /\*-3\.\d+_-2\.\d+_1$/);
});

test("the keyboard moves, picks, removes and adds points", async (t) => {
  const page = await openLesson(t, "bootstrap?step=3");
  const stop = page.locator('.stop[aria-valuetext^="answer"]');
  const press = async (key) => {
    await stop.press(key);
    await settled(page);
  };
  await press("Enter");
  await press("ArrowRight");
  assert.equal(pointsOf(page), "13*38*31*43*23*28*17*19");
  await press("Delete");
  assert.equal(pointsOf(page), "13**31*43*23*28*17*19");
  await page.getByRole("button", { name: "Add" }).press("Enter");
  assert.equal(pointsOf(page), "13*30*31*43*23*28*17*19");
});

test("pointing at one of a thousand, or arrowing to it, brings its resample back", async (t) => {
  const page = await openLesson(t, "bootstrap?step=3");
  for (let act = 0; act < 3; act++) await turnPage(page);
  const pile = await page.locator(".specks").boundingBox();
  assert.equal((await page.locator(".specks").getAttribute("d")).split("M").length - 1, 999);
  await page.mouse.click(pile.x + pile.width / 2, pile.y + pile.height - 20);
  await settled(page);
  const number = Number(/\d+/.exec(await label(page, "tier 1 name")));
  below(1, number);
  below(Math.abs((await centre(mark(page, "resample mean"))).x - (pile.x + pile.width / 2)), 20);
  await page.locator('.stop[aria-valuetext^="Resample"]').press("ArrowRight");
  await page.getByText(`resample ${number + 1}`, { exact: true }).waitFor();
});

test("a card crosses the split by a drag or by one key, in place of the button", async (t) => {
  const page = await openLesson(t, "leakage?step=2");
  await drag(page, "card select", 220, 0);
  assert.match(await words(page), /^Now each turn selects its own gene/);
  assert.equal(await page.locator(".offers").innerText(), "Start again");
  await page.locator('.stop[aria-valuetext*="select card"]').press("ArrowLeft");
  await page.getByText("It has been fooled").waitFor();
});

test("a guess shows beside the truth", async (t) => {
  const page = await openLesson(t, "validation-set?step=3");
  await drag(page, "guess", -100, 0);
  const [guess] = /[\d.]+/.exec(await label(page, "guess label"));
  await click(page, "Shuffle and split again");
  assert.ok((await words(page)).startsWith(`You guessed ${guess}. The second split scores`));
  assert.equal(await label(page, "guess label"), `your guess: ${guess}`);
});

test("awkward points get a sentence and an undo, and damaged ones are reported", async (t) => {
  const page = await openLesson(t, `k-fold?step=3&points=${Array(12).fill("100_20").join("*")}`);
  assert.match(await words(page), /Every car is on the same spot/);
  await click(page, "Undo that");
  assert.match(await words(page), /^Fold 1's score rests on just 4 cars/);
  const damaged = await openLesson(t, "k-fold?step=9&points=1_2_3");
  assert.match(await damaged.getByRole("alert").innerText(), /Ignored step=9, points=1_2_3/);
  assert.equal(await stat(damaged, "Cross-validated error"), 19.14);
});

test("a term defines itself, in a step and in Explore, and a symbol lights its marks", async (t) => {
  const page = await openLesson(t, "k-fold?step=2");
  await page.getByRole("button", { name: "fold", exact: true }).click();
  await page.getByText("One of the piles that the rows are dealt into").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".meaning:not(:empty)").count(), 0);
  for (let act = 0; act < 2; act++) await turnPage(page);
  await page.locator(".symbol").first().focus();
  assert.match(await page.locator(".dimmed .lit").getAttribute("data-key"), /^row \d+ miss$/);
  await click(page, "Explore");
  await page.getByRole("button", { name: "standard error" }).first().press("Enter");
  await page.getByText("from sample to sample").waitFor();
});

test("the course leads from the home page through a lesson to Explore, and remembers it", async (t) => {
  const page = await visit(t, `${site}index.html`);
  await page.getByRole("link", { name: "Start the course" }).click();
  await page.getByRole("heading", { name: "A whole town" }).waitFor();
  const seen = [];
  for (let step; (step = await stepOf(page)); await turnPage(page)) seen.push(step);
  assert.equal(seen.join(""), "112223344445566");
  assert.equal(new URL(page.url()).hash, "#sampling");
  await turnPage(page, "PageUp");
  assert.equal(new URL(page.url()).hash, "#sampling?v=1&step=6");
  await page.goBack();
  await page.getByRole("link", { name: "Next lesson: Overfitting" }).waitFor();
  await page.goto(`${site}index.html`);
  await page.reload();
  assert.equal(await page.getByRole("img", { name: /finished/ }).getAttribute("aria-label"), "Lesson 1, finished");
  assert.equal(
    await page.getByRole("link", { name: "Continue with lesson 2" }).getAttribute("href"),
    "#overfitting?v=1&step=1",
  );
});

test("the course works where storage is blocked", async (t) => {
  const page = await visit(
    t,
    hostPage(
      `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site}index.html#sampling?step=6"></iframe>`,
    ),
  );
  const frame = page.frameLocator("iframe");
  await click(frame, "Back to real life");
  await frame.getByRole("link", { name: "Lessons", exact: true }).click();
  await frame.getByText("You have finished 1 of 22").waitFor();
});

test("step is a reflected attribute, and without it the element is Explore", async (t) => {
  const page = await visit(t, hostPage(`${script}<resample-lab lesson="k-fold" k="5"></resample-lab>`));
  const lab = page.locator("resample-lab");
  await settled(page);
  assert.deepEqual(await lab.evaluate((lab) => [lab.step, lab.steps, Object.keys(lab.settings).join()]), [
    null,
    6,
    "k,fold,degree,shuffle,seed,rng",
  ]);
  await lab.evaluate((lab) => (lab.step = 2));
  await click(page, "Next");
  assert.deepEqual([await stepOf(page), await lab.evaluate((lab) => lab.result.settings.step)], ["3", 3]);
  await lab.evaluate((lab) => lab.removeAttribute("step"));
  await page.getByText("5 folds put the error").waitFor();
});

test("every form in the Embed dialog carries the step and the points", async (t) => {
  const page = await openLesson(t, "k-fold?step=5");
  await drag(page, "row 3", 90, 60);
  const expected = await label(page, "total");
  await page.getByRole("button", { name: "Embed" }).click();
  const file = await forEachEmbed(t, page, async (scope, url) =>
    assert.deepEqual([await stepOf(scope), await label(scope, "total")], ["5", expected], url),
  );
  const still = await visit(t, file, { javaScriptEnabled: false });
  below(300, await still.locator("img").evaluate((image) => image.naturalWidth));
});

test("a locked step stays put, with its points", async (t) => {
  const page = await openLesson(t, "k-fold?step=4&lock=step,points");
  for (let press = 0; press < 3; press++) await turnPage(page);
  assert.deepEqual([await stepOf(page), await page.locator(".movable").count()], ["4", 0]);
  assert.match(await words(page), /^Each car is hidden in exactly one picture/);
});

for (const [form, lab] of [
  ["element", `<resample-lab lesson="coverage" step="5"></resample-lab>`],
  ["frame", `<iframe width="960" height="680" src="${site}index.html#coverage?step=5&view=embed"></iframe>`],
]) {
  test(`in a reveal.js deck, Page Down takes the steps of the ${form} and then turns the slide`, async (t) => {
    const slides = `<section>One</section><section>${lab}</section><section>Three</section><section>Four</section>`;
    const deck = `<link rel="stylesheet" href="/reveal/reveal.css"><div class="reveal"><div class="slides">${slides}</div></div>`;
    const page = await visit(
      t,
      hostPage(
        `${script}${deck}<script src="/reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`,
      ),
    );
    const scope = form === "frame" ? page.frameLocator("iframe") : page;
    const slideIs = (index) => page.waitForFunction((index) => window.Reveal.getIndices().h === index, index);
    await page.locator(".reveal.ready").waitFor();
    await page.keyboard.press("PageDown");
    await settled(scope);
    if (form === "frame") await scope.locator("h3").click();
    for (let press = 0; press < 5; press++) {
      await page.keyboard.press("PageDown");
      await settled(scope);
    }
    await slideIs(1);
    assert.match(await words(scope), /No recipe recovers/);
    await page.keyboard.press("PageDown");
    await slideIs(2);
    if (form === "frame") return;
    await page.keyboard.press("PageUp");
    await slideIs(1);
    assert.equal(await stepOf(scope), "6");
  });
}

test("a page that scrolls keeps Page Down until the element has the focus", async (t) => {
  const page = await visit(
    t,
    hostPage(`${script}<resample-lab lesson="sampling" step="1"></resample-lab><p style="height: 300vh">`),
  );
  await settled(page);
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => scrollY > 0);
  assert.match(await words(page), /^How long/);
  await page.getByRole("button", { name: "Line them up" }).press("PageDown");
  await page.getByText("The town's mean is").waitFor();
});

test("under a strict policy with no workers, a step gives the same numbers", async (t) => {
  const policy = { "content-security-policy": `default-src 'none'; script-src ${site} 'wasm-unsafe-eval'` };
  const results = [];
  for (const headers of [{}, policy]) {
    const page = await visit(t, hostPage(`${script}<resample-lab lesson="k-fold" step="5"></resample-lab>`, headers));
    await click(page, "Slide k from 2 to the end");
    await drag(page, "row 0", 120, -40);
    results.push([await words(page), await page.locator("resample-lab-stage text").allTextContents()]);
  }
  assert.deepEqual(results[0][1].toSorted(), results[1][1].toSorted());
  assert.equal(results[0][0], results[1][0]);
});

test("an open meaning does not outlive its sentence", async (t) => {
  const page = await openLesson(t, "bootstrap?step=2");
  await page.getByRole("button", { name: "sample", exact: true }).click();
  await turnPage(page);
  assert.equal(await page.locator(".meaning:not(:empty)").count(), 0);
});

test("the focus stays in the lesson when its button goes", async (t) => {
  const page = await openLesson(t, "sampling?step=5");
  const focused = () =>
    page.locator("resample-lab").evaluate((lab) => lab.shadowRoot.activeElement?.textContent.trim());
  await page.getByRole("button", { name: "A quarter" }).press("Enter");
  await page.getByText("You said “a quarter”").waitFor();
  assert.equal(await focused(), "Start again");
  await page.getByRole("button", { name: "Explore" }).press("Enter");
  await settled(page);
  assert.equal(await focused(), "Explore");
});

test("Delete removes the point that was just added", async (t) => {
  const page = await openLesson(t, "bootstrap?step=2");
  await click(page, "Add");
  await page.locator(".stop").press("Delete");
  assert.equal(pointsOf(page), "13*37*31*43*23*28*17*19*");
});

test("an act that moves a car leaves the reader's cars as they were", async (t) => {
  const page = await openLesson(t, "leave-one-out?step=3");
  await turnPage(page);
  assert.match(await words(page), /leverage/);
  await click(page, "5. Every miss from one fit");
  await turnPage(page);
  assert.deepEqual([pointsOf(page), /error of ([\d.]+\d)/.exec(await words(page))[1]], [null, "23.2"]);
});

test("a line drawn in one step is the one scored in the next, and one stroke sketches a curve", async (t) => {
  const page = await openLesson(t, "overfitting?step=1");
  await drag(page, "handle 0", 0, -90);
  const drawn = await centre(mark(page, "handle 0"));
  await click(page, "Next");
  assert.deepEqual(await centre(mark(page, "handle 0")), drawn);
  const sketch = await openLesson(t, "true-error?step=4");
  const { x, y, width } = await mark(sketch, "guess field").boundingBox();
  await sketch.mouse.move(x + 5, y + 40);
  await sketch.mouse.down();
  for (let i = 1; i < 20; i++) await sketch.mouse.move(x + (width * i) / 20, y + 40).then(() => settled(sketch));
  await sketch.mouse.up();
  for (const i of [0, 3, 6]) below(Math.abs((await centre(mark(sketch, `sketch ${i}`))).y - (y + 40)), 2);
});

test("a locked embed of Explore offers no steps, and a new lesson does not inherit the reader's step", async (t) => {
  const page = await visit(t, hostPage(`${script}<resample-lab lesson="k-fold" lock="k"></resample-lab>`));
  const lab = page.locator("resample-lab");
  await settled(page);
  assert.equal(await page.locator(".stepper").count(), 0);
  await lab.evaluate((lab) => lab.removeAttribute("lock"));
  await click(page, "2. Hide one fold");
  assert.equal(await lab.evaluate((lab) => Object.assign(lab, { lesson: "sampling" }).step), null);
  assert.equal(await lab.evaluate((lab) => Object.assign(lab, { step: 99 }).getAttribute("step")), null);
});

test("Page Down goes to the lab with the focus, and is left to a pane that scrolls", async (t) => {
  const lab = `<resample-lab lesson="sampling" step="1" style="--rl-height: 200px" text="off"></resample-lab>`;
  const spoken = (page) =>
    page.locator("resample-lab-stage svg").evaluateAll((stages) => stages.map((stage) => stage.ariaLabel.slice(0, 7)));
  const pair = await visit(t, hostPage(script + lab + lab));
  await pair.getByRole("button", { name: "Line them up" }).last().press("PageDown");
  await pair.getByRole("img", { name: /^The people/ }).waitFor();
  assert.deepEqual(await spoken(pair), ["A crowd", "The peo"]);
  const pane = await visit(
    t,
    hostPage(
      `${script}<main tabindex="0" style="height: 400px; overflow: auto">${lab}<p style="height: 2000px"></main>`,
    ),
  );
  await settled(pane);
  await pane.locator("main").press("PageDown");
  await pane.waitForFunction(() => document.querySelector("main").scrollTop > 0);
  assert.deepEqual(await spoken(pane), ["A crowd"]);
});

test("a host page that declares no encoding shows the lab's symbols", async (t) => {
  const page = await visit(
    t,
    onDisk(
      t,
      `<script src="${new URL("../../dist/resample-lab.js", import.meta.url)}"></script><resample-lab lesson="sampling" step="1"></resample-lab>`,
    ),
  );
  await settled(page);
  assert.match(await page.locator(".next").innerText(), /^Next\s→$/);
});
