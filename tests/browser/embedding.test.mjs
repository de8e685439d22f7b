/** The element inside other people's pages. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  below,
  forEachEmbed,
  hostPage,
  onDisk,
  openLesson,
  press,
  saved,
  settled,
  site,
  stat,
  visit,
} from "./harness.mjs";

const script = `<script src="${site}resample-lab.js"></script>`;
const lab = (attributes) => `<resample-lab ${attributes}></resample-lab>`;
const policy = (text) => ({ "content-security-policy": text });

async function showsAuto(scope) {
  await settled(scope);
  assert.equal(await stat(scope, "Leave-one-out, degree 1"), 24.23);
}

test("the standalone file works from file:// with no network", async (t) => {
  const page = await visit(t, `${new URL("../../dist/standalone.html", import.meta.url)}#k-fold`, { offline: true });
  await showsAuto(page);
  below(0, page.workers().length);
});

test("a cross-origin script takes presets, locks and hides, and leaves the host alone", async (t) => {
  const styles =
    "<style>* { color: red !important; letter-spacing: 9px } resample-lab { --rl-validation: rgb(1, 2, 3) }</style>";
  const url = hostPage(styles + script + lab('lesson="k-fold" k="5" lock="k" hide="seed rng" text="off"'));
  const page = await visit(t, url);
  await showsAuto(page);
  assert.ok(await page.locator("#k").isDisabled());
  assert.equal(await page.locator("#seed, #rng, .text, .answer").count(), 0);
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((node, name) => getComputedStyle(node)[name], name);
  assert.deepEqual(
    [await style("figcaption", "letterSpacing"), await style("path.fill.validation", "fill")],
    ["normal", "rgb(1, 2, 3)"],
  );

  await page.evaluate(() => document.addEventListener("change", (event) => (window.heard = event.detail.settings)));
  await press(page, "degree", "End");
  assert.deepEqual(await page.evaluate(() => [window.heard.k, window.heard.degree]), [5, 10]);
  await page.locator("resample-lab").evaluate((element) => element.setAttribute("k", "4"));
  await settled(page);
  const { calls } = await page.locator("resample-lab").evaluate((element) => element.result);
  assert.equal(calls[0].result.testSizes.length, 4);
  assert.equal(page.url(), url);
});

test("an attribute set while the element is out of the page counts", async (t) => {
  const page = await visit(t, hostPage(script + lab('lesson="k-fold"')));
  await settled(page);
  await page.locator("resample-lab").evaluate((element) => {
    element.remove();
    element.setAttribute("k", "3");
    document.body.append(element);
  });
  await settled(page);
  assert.match(await page.locator(".answer").innerText(), /3 folds/);
});

test("an unknown lesson is an error that lists the known ones", async (t) => {
  const page = await visit(t, hostPage(script + lab('lesson="kfold"')));
  await settled(page, "error");
  assert.match(await page.getByRole("alert").innerText(), /no lesson “kfold”.*k-fold/s);
});

test("a sandboxed frame has no chrome, works and reports its height", async (t) => {
  const listen =
    "<script>onmessage = ({ data }) => data.subject === 'lti.frameResize' && (window.height = data.height)</script>";
  const page = await visit(
    t,
    hostPage(
      `${listen}<iframe sandbox="allow-scripts" width="900" height="400" src="${site}index.html#k-fold?view=embed"></iframe>`,
    ),
  );
  const frame = page.frameLocator("iframe");
  await showsAuto(frame);
  await press(frame, "k", "End");
  assert.equal(await stat(frame, "Cross-validated error"), 19.25);
  assert.equal(await frame.locator("nav").count(), 0);
  const { height, scrollers } = await frame.locator("resample-lab").evaluate((element) => ({
    height: Math.ceil(element.getBoundingClientRect().height),
    scrollers: [...element.shadowRoot.querySelectorAll("*")].filter((node) =>
      /auto|scroll/.test(getComputedStyle(node).overflowY),
    ).length,
  }));
  assert.equal(scrollers, 0);
  await page.waitForFunction((height) => window.height === height, height);
});

test("with Blob workers blocked, the main thread gives the same results", async (t) => {
  const results = [];
  for (const workers of ["blob:", "'none'"]) {
    const rules = `default-src 'none'; img-src data:; script-src ${site} 'wasm-unsafe-eval'; worker-src ${workers}`;
    const page = await visit(t, hostPage(script + lab('lesson="bootstrap-error"'), policy(rules)));
    await settled(page);
    assert.equal(page.workers().length > 0, workers === "blob:");
    results.push(await page.locator("resample-lab").evaluate((element) => element.result));
  }
  assert.deepEqual(results[0], results[1]);
});

test("with wasm blocked, a message names the directive", async (t) => {
  const page = await visit(
    t,
    hostPage(script + lab('lesson="k-fold"'), policy(`script-src ${site}; worker-src blob:`)),
  );
  await settled(page, "error");
  assert.match(await page.getByRole("alert").innerText(), /'wasm-unsafe-eval'/);
});

test("ten elements share one pool, start when seen and clean up", async (t) => {
  const page = await visit(
    t,
    hostPage(script + script + Array.from({ length: 10 }, (_, i) => lab(`lesson="k-fold" k="${i + 2}"`)).join("")),
  );
  await showsAuto(page);
  const elements = await page.locator("resample-lab").all();
  assert.equal(await elements[9].evaluate((element) => element.result), null);
  for (const [i, element] of elements.entries()) {
    await element.scrollIntoViewIfNeeded();
    await element.getByText(`${i + 2} folds put the error`).waitFor();
  }
  below(page.workers().length, 5);
  const closed = Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve))));
  await page.evaluate(() => document.body.replaceChildren());
  await closed;
  assert.equal(page.workers().length, 0);
});

test("in a reveal.js deck, a slider's arrow keys do not turn the slide", async (t) => {
  const slides = `<section>One</section><section>${lab('lesson="k-fold" text="off"')}</section><section>Three</section>`;
  const deck = `<link rel="stylesheet" href="/reveal/reveal.css"><div class="reveal"><div class="slides">${slides}</div></div>`;
  const page = await visit(
    t,
    hostPage(
      `${script}${deck}<script src="/reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`,
    ),
  );
  await page.locator(".reveal.ready").waitFor();
  await page.keyboard.press("ArrowRight");
  await showsAuto(page);
  await press(page, "k", "ArrowRight", "ArrowRight");
  assert.equal(await page.locator("#k").getAttribute("aria-valuetext"), "12");
  assert.equal(await page.evaluate(() => window.Reveal.getIndices().h), 1);
});

test("every form in the Embed dialog shows exactly the figure that was set up", async (t) => {
  const page = await openLesson(t, "k-fold?k=3&seed=7&rng=python");
  const expected = await stat(page, "Cross-validated error");
  await page.getByRole("button", { name: "Embed" }).click();
  await page.locator("#embed-controls").selectOption("lock");
  const file = await forEachEmbed(t, page, async (scope, url) => {
    assert.equal(await stat(scope, "Cross-validated error"), expected, url);
    assert.ok(await scope.locator("#k").isDisabled());
  });
  const still = await visit(t, file, { javaScriptEnabled: false });
  assert.deepEqual(
    await still.locator("img").evaluateAll((images) => images.map((image) => image.naturalWidth > 300)),
    [true, true, true, true],
  );

  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("blocked"))));
  await page.getByRole("button", { name: "Copy Iframe" }).click();
  await page.getByText("The text is selected").waitFor();
});

test("the downloaded file holds the instructor's own data", async (t) => {
  const page = await openLesson(t, "workbench?task=bootstrap");
  const buffer = Buffer.from("</script><!--\n1\n2\n9\n");
  await page.locator("input[type=file]").setInputFiles({ name: "</script>.csv", mimeType: "text/csv", buffer });
  await settled(page);
  await page.getByRole("button", { name: "Embed" }).click();
  const copy = await visit(t, onDisk(t, await saved(page, "Download one HTML file")), { offline: true });
  await settled(copy);
  assert.match(await copy.locator(".answer").innerText(), /^The mean of "<\/script><!--" is 4\.0 /);
});
