/** The hosted site loads its parts on demand, wherever it is opened, and recovers when one does not come. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, load, resultOf, visits } from "./bench.mjs";
import {
  hostPage,
  onDisk,
  openLesson,
  press,
  saved,
  settled,
  site,
  siteWith,
  stat,
  violations,
  visit,
} from "./harness.mjs";

const dist = new URL("../../dist/", import.meta.url);
const NOT_LOADED = /could not be loaded.*try again.*reload the page/s;
const strict = (workers) => ({
  "content-security-policy": `default-src 'none'; img-src data:; script-src ${site} 'wasm-unsafe-eval'; worker-src ${workers}`,
});

/** Fails the requests for some chunks, until the returned function is called. */
async function withhold(page, name) {
  const pattern = `**/assets/${name}-*`;
  await page.route(pattern, (route) => route.fulfill({ status: 404 }));
  return () => page.unroute(pattern);
}

const PLACES = {
  "from disk": async (t) => visit(t, `${dist}index.html#k-fold`, { offline: true }),
  "under a strict policy": async (t) => visit(t, `${siteWith(strict("blob:"))}#k-fold`),
  "under a policy that blocks workers": async (t) => visit(t, `${siteWith(strict("'none'"))}#k-fold`),
  async "in a sandboxed frame"(t) {
    const frame = `<iframe sandbox="allow-scripts" width="1200" height="700" src="${site}index.html#k-fold"></iframe>`;
    return (await visit(t, hostPage(frame))).frames()[1];
  },
};

for (const [place, open] of Object.entries(PLACES)) {
  test(`${place}, a lesson, Embed, the next lesson and the workbench all load`, async (t) => {
    const scope = await open(t);
    await settled(scope);
    assert.equal(await stat(scope, "Leave-one-out, degree 1"), 24.23);
    await click(scope, "Embed");
    await scope.getByRole("button", { name: "Download one HTML file" }).click();
    const file = await scope.getByRole("textbox", { name: "The file's text" }).inputValue();
    assert.ok(file.includes(readFileSync(new URL("resample-lab.js", dist), "utf8")));
    await click(scope, "Close");
    await click(scope, "Next lesson: Stratification →", "link");
    assert.equal((await resultOf(scope)).lesson, "stratification");
    await scope.getByRole("link", { name: "Workbench", exact: true }).click();
    await scope.getByRole("radio", { name: "How sure is this number?" }).click();
    await load(scope, "visits.csv", visits);
    await scope.getByText("120 rows, 4 columns").waitFor();
  });
}

test("a lesson's results are the same on the hosted site as in the single file", async (t) => {
  for (const hash of ["k-fold", "overfitting", "bootstrap"]) {
    const results = [];
    for (const name of ["index.html", "standalone.html"]) {
      const page = await visit(t, `${site}${name}#${hash}`);
      await settled(page);
      results.push(await resultOf(page));
      await page.close();
    }
    assert.deepEqual(results[0], results[1]);
  }
});

test("resample-lab.js asks for nothing more, and an element's properties never wait", async (t) => {
  const page = await visit(t, onDisk(t, "<body></body>"), { offline: true });
  const seen = await page.evaluate(
    (code) => {
      document.body.append(Object.assign(document.createElement("script"), { text: code }));
      const lab = Object.assign(document.createElement("resample-lab"), { lesson: "k-fold" });
      return [document.body.appendChild(lab).steps, lab.settings.k];
    },
    readFileSync(new URL("resample-lab.js", dist), "utf8"),
  );
  assert.deepEqual(seen, [6, 10]);
  await settled(page);
  await click(page, "Code");
  assert.match(String(await saved(page, "Auto.csv")), /^mpg,/);
  await click(page, "Embed");
  const copy = await visit(t, onDisk(t, await saved(page, "Download one HTML file")), { offline: true });
  await settled(copy);
});

for (const chunk of ["lesson-k-fold", "shared", "engine", "table-Auto"]) {
  test(`a link whose ${chunk} chunk fails says so, and one more try shows it`, async (t) => {
    const page = await visit(t, "about:blank");
    // The page itself needs no shared chunk, so it starts without them.
    const restore = await withhold(page, chunk);
    await page.goto(`${site}index.html#k-fold?k=5`);
    await page.getByText(NOT_LOADED).waitFor();
    assert.deepEqual(await violations(page), []);
    await restore();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText("5 folds put the error").waitFor();
    assert.equal(await page.getByText(NOT_LOADED).count(), 0);
  });
}

test("the page's frame, title and controls show before the engine arrives", async (t) => {
  const page = await visit(t, "about:blank");
  const held = new Promise((hold) => page.route("**/assets/engine-*", hold));
  await page.goto(`${site}index.html#k-fold`, { waitUntil: "commit" });
  await page.locator("#k").waitFor();
  assert.match(await page.locator("h1").innerText(), /k-fold/i);
  assert.equal(await page.locator("svg.chart").count(), 0);
  await (await held).continue();
  await settled(page);
});

test("a lesson loads no other lesson, and no table but its own", async (t) => {
  const page = await openLesson(t, "bootstrap?step=1");
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.flatMap((address) => /(?:lesson|table|workbench)-[a-z-]*(?=-)/i.exec(address) ?? []),
    ["lesson-bootstrap"],
  );
});

test("if the page's own script fails, it says to reload", async (t) => {
  const page = await visit(t, "about:blank");
  await withhold(page, "site");
  await page.goto(`${site}index.html`);
  await page.getByText(/could not be loaded.*reload the page/).waitFor();
});

test("the home page lists the lessons even if its covers fail", async (t) => {
  const page = await visit(t, "about:blank");
  const restore = await withhold(page, "lesson-coverage");
  await page.goto(`${site}index.html`);
  await page.getByText(NOT_LOADED).waitFor();
  assert.equal(await page.locator("li a").count(), 22);
  await restore();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.locator('resample-lab[lesson="coverage"]').waitFor();
});

test("going offline loses no work", async (t) => {
  const page = await openLesson(t, "workbench?data=Portfolio&task=bootstrap");
  await load(page, "visits.csv", visits);
  await press(page, "seed", "ArrowUp");
  const before = await resultOf(page);
  await page.context().setOffline(true);
  await click(page, "Embed");
  assert.match(await page.getByRole("alert").first().innerText(), NOT_LOADED);
  await page.evaluate(() => (location.hash = "#leakage"));
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await page.goBack();
  await settled(page);
  assert.deepEqual(await resultOf(page), before);
  await page.context().setOffline(false);
  await click(page, "Embed");
  assert.ok(await page.getByRole("button", { name: "Download one HTML file" }).isVisible());
});

test("the one-file download can be tried again", async (t) => {
  const page = await openLesson(t, "k-fold?k=5");
  const restore = await withhold(page, "whole-lab");
  await click(page, "Embed");
  await page.getByRole("button", { name: "Download one HTML file" }).click();
  await page.getByRole("status").getByText(NOT_LOADED).waitFor();
  await restore();
  assert.match(String(await saved(page, "Download one HTML file")), /<resample-lab lesson="k-fold" k="5">/);
});

test("a slow lesson has its address, heading and focus at once, and yields to a later choice", async (t) => {
  const page = await openLesson(t, "k-fold");
  const held = new Promise((hold) => page.route("**/assets/lesson-stratification-*", hold));
  await page.getByRole("link", { name: /^Next lesson/ }).click();
  await page.getByText("Loading…").waitFor();
  assert.match(await page.locator("h1").innerText(), /Stratification/);
  assert.deepEqual(await page.evaluate(() => [document.activeElement.localName, scrollY]), ["main", 0]);
  await page.getByRole("link", { name: /^Next:/ }).click();
  await settled(page);
  await Promise.all([page.waitForEvent("requestfinished"), (await held).continue()]);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal((await resultOf(page)).lesson, "repeated-cv");
  await page.goBack();
  await settled(page);
  assert.equal((await resultOf(page)).lesson, "stratification");
});

test("finishing a lesson loads the next, which then opens without a wait", async (t) => {
  const page = await openLesson(t, "k-fold?step=6");
  const arrived = page.waitForEvent("requestfinished", (request) => request.url().includes("lesson-stratification"));
  await page.locator("button.next").click();
  await arrived;
  await settled(page);
  await page.context().setOffline(true);
  await click(page, "Next lesson: Stratification →", "link");
  assert.equal((await resultOf(page)).lesson, "stratification");
});
