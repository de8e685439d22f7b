/** What a reader takes away is whole: pictures, and the Embed dialog's code. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  below,
  embedCode,
  hostFile,
  hostPage,
  onDisk,
  openLesson,
  savedFigure,
  settled,
  site,
  visit,
} from "./harness.mjs";

const dist = new URL("../../dist/", import.meta.url);
const code = readFileSync(new URL("resample-lab.js", dist), "utf8");
const LAB = '<resample-lab lesson="sampling"></resample-lab>';

/** Presses Embed, and gives the names of the forms on offer with the dialog's reasons. */
async function offered(scope) {
  await settled(scope);
  await scope.getByRole("button", { name: "Embed" }).click();
  await scope.locator("dialog .warning").first().waitFor();
  await scope.getByText("Measuring the iframe").waitFor({ state: "detached" });
  const [names, reasons] = await Promise.all(
    [".code .caption", ".warning"].map((part) => scope.locator(`dialog ${part}`).allInnerTexts()),
  );
  return { names, reasons: reasons.join(" ") };
}

test("Embed offers only the addresses that work, and says why", async (t) => {
  hostFile("/notes/index.html", "<h1>The course's own front page</h1>");
  const [copy, bundle] = ["/notes/resample-lab.js", "/assets/app.js"].map((path) => hostFile(path, code));
  const loading = (script) => `<script src="${script}"></script>${LAB}`;
  for (const [url, names, reason] of [
    [`${site}index.html#sampling`, ["Link", "Iframe", "Script tag"], /only on this computer/],
    [`${site}standalone.html#sampling`, ["Link", "Iframe"], /no script tag/],
    [`${dist}index.html#sampling`, ["Link"], /open from disk/],
    [hostPage(loading(`${site}resample-lab.js`)), ["Link", "Iframe", "Script tag"], /only on this computer/],
    [hostPage(loading(copy)), ["Script tag"], /no link or iframe/],
    [hostPage(loading(bundle)), [], /no link or iframe.*no script tag/],
    [hostPage(`${LAB}<script>${code}</script>`), [], /no link or iframe.*no script tag/],
    [onDisk(t, loading(`${dist}resample-lab.js`)), [], /no link or iframe.*no script tag/],
  ]) {
    const page = await visit(t, url);
    const found = await offered(page);
    assert.deepEqual(found.names, names, url);
    assert.match(found.reasons, reason, url);
    await page.close();
  }
});

test("Embed offers a sandboxed frame's address, but not a blob's", async (t) => {
  const page = await visit(
    t,
    hostPage(`<iframe sandbox="allow-scripts" width="900" height="700" src="${site}index.html#sampling"></iframe>`),
  );
  const frame = page.frameLocator("iframe");
  assert.deepEqual((await offered(frame)).names, ["Link", "Iframe", "Script tag"]);
  await page.locator("iframe").evaluate(
    (frame, text) => {
      frame.removeAttribute("sandbox");
      frame.src = `${URL.createObjectURL(new Blob([text], { type: "text/html" }))}#sampling`;
      return new Promise((resolve) => (frame.onload = () => resolve()));
    },
    readFileSync(new URL("standalone.html", dist), "utf8"),
  );
  assert.deepEqual((await offered(frame)).names, []);
});

test("the suggested iframe holds its lesson without scrolling", async (t) => {
  for (const [hash, text] of [
    ["k-fold", "on"],
    ["k-fold", "off"],
    ["model-selection", "on"],
    ["k-fold?step=3", "on"],
  ]) {
    const page = await openLesson(t, hash);
    await page.getByRole("button", { name: "Embed" }).click();
    await page.locator("#embed-text").selectOption(text);
    const host = await visit(t, hostPage(await embedCode(page, "Iframe")));
    const frame = host.frameLocator("iframe");
    for (const width of [1920, 1280, 900, 768, 375]) {
      await host.setViewportSize({ width, height: 800 });
      await host.reload();
      await settled(frame);
      const [needed, given] = await frame.locator("body").evaluate((body) => [body.scrollHeight, innerHeight]);
      below(needed, given + 1);
      below(given, 2 * needed);
    }
    await Promise.all([page.close(), host.close()]);
  }
});

test("a picture holds its whole title", async (t) => {
  const page = await openLesson(t, "k-fold", { viewport: { width: 375, height: 800 } });
  const title = await page.locator("figcaption").nth(1).innerText();
  const [svg, png] = [await savedFigure(page, "SVG", title), await savedFigure(page, "PNG", title)];
  await page.setContent(String(svg));
  const [picture, heading] = await Promise.all(["svg", "text"].map((tag) => page.locator(tag).first().boundingBox()));
  assert.equal(await page.locator("text").first().textContent(), title);
  below(heading.x + heading.width, picture.x + picture.width);
  below(picture.y, heading.y);
  assert.equal(png.readUInt32BE(20), 3 * picture.height);
});
