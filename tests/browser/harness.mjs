/** A browser, two origins on loopback, and ways to read and drive a lesson. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchChromium } from "../../scripts/browser.mjs";
import { root } from "../../scripts/shell.mjs";
import { clippedLabelFaults } from "./layout-faults.mjs";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".md": "text/markdown",
};
const FOLDERS = { "/course/lab/": "dist", "/reveal/": "node_modules/reveal.js/dist" };
const hostPages = new Map();

async function listen() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const [prefix, folder] = Object.entries(FOLDERS).find(([prefix]) => pathname.startsWith(prefix)) ?? [];
    try {
      const { body, headers } = hostPages.get(pathname) ?? {
        body: readFileSync(join(root, folder, pathname.slice(prefix.length))),
      };
      response.writeHead(200, { "content-type": TYPES[extname(pathname)], ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const browser = await launchChromium();
after(() => browser.close());
export const site = `${await listen()}/course/lab/`;
const hostOrigin = await listen();

/** The lab's own page with more headers. It lies beside index.html, so that its chunks are found. */
export function siteWith(headers) {
  const name = `index-${hostPages.size}.html`;
  hostPages.set(new URL(name, site).pathname, { body: readFileSync(join(root, "dist/index.html")), headers });
  return site + name;
}

/** Serves a course page on another origin than the lab's. */
export function hostPage(body, headers = {}) {
  const path = `/host-${hostPages.size}.html`;
  hostPages.set(path, { body: `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`, headers });
  return hostOrigin + path;
}

/** Serves any file on the course's origin. */
export function hostFile(path, body, headers = {}) {
  hostPages.set(path, { body, headers });
  return hostOrigin + path;
}

/** The address of a file that lasts as long as the test. */
export function onDisk(t, content) {
  const folder = mkdtempSync(join(tmpdir(), "resample-lab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "lesson.html"), content);
  return pathToFileURL(join(folder, "lesson.html")).href;
}

/** Opens a page that closes with the test, and fails it on any uncaught error. */
export async function visit(t, url, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export async function openLesson(t, hash, options) {
  const page = await visit(t, `${site}index.html#${hash}`, options);
  await settled(page);
  return page;
}

/** The element that computes, which may lie inside a course's. */
export const LAB = 'resample-lab:not([lesson="course"])';

export async function settled(scope, status = "ready") {
  const element = scope.locator(`${LAB}:is([status="ready"], [status="error"])`).first();
  assert.equal(await element.getAttribute("status"), status, await element.getByRole("alert").first().textContent());
}

/** The number shown under a label. */
export async function stat(scope, label) {
  const text = await scope.locator(`.stats div:has(dt:text-is("${label}")) dd`).first().innerText();
  const value = parseFloat(text.replace("−", "-").replaceAll(",", ""));
  return Number.isNaN(value) ? text : value;
}

/** Presses keys on a control, as a user would. */
export async function press(scope, name, ...keys) {
  for (const key of keys) await scope.locator(`#${name}`).press(key);
  await settled(scope);
}

export async function choose(scope, name, value) {
  await scope.locator(`#${name}`).selectOption(value);
  await settled(scope);
}

/** Clicks a button, and returns what it downloads. */
export async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).first().click(),
  ]);
  return readFileSync(await download.path());
}

/** Downloads from its menu the first figure whose title starts so. */
export async function savedFigure(page, format, title = "") {
  await page.getByLabel(`Download ${title}`).first().click();
  return saved(page, new RegExp(`^${format} of`));
}

/** The code that the open Embed dialog offers under this name. */
export const embedCode = (scope, name) => scope.getByRole("textbox", { name }).inputValue();

/** Opens each of the four forms that the open Embed dialog offers, and gives the address of the HTML file. */
export async function forEachEmbed(t, page, check) {
  const file = onDisk(t, await saved(page, "Download one HTML file"));
  const [link, ...pasted] = await Promise.all(["Link", "Iframe", "Script tag"].map((name) => embedCode(page, name)));
  for (const url of [link, ...pasted.map((code) => hostPage(code)), file]) {
    const host = await visit(t, url);
    const scope = (await host.locator("iframe").count()) > 0 ? host.frameLocator("iframe") : host;
    await settled(scope);
    await check(scope, url);
  }
  return file;
}

/** The lessons, as the home page lists them. */
export async function lessonNames(t) {
  const page = await visit(t, `${site}index.html`);
  const links = await page.locator("li a").evaluateAll((links) => links.map((link) => link.hash));
  await page.close();
  assert.ok(links.length > 0, "the home page lists no lessons");
  return links.map((hash) => /[\w-]+/.exec(hash)[0]);
}

/** Presses a clicker's key, and waits for what it brings. */
export async function turnPage(page, key = "PageDown") {
  await page.keyboard.press(key);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await settled(page);
}

export async function violations(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), runOnly);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function below(lesser, greater) {
  assert.ok(lesser < greater, `${lesser} is not below ${greater}`);
}

/** The system's own font, the tallest of the usual ones, and the widest. `npm test` installs both where it can. */
const FONTS = process.env.FONTS?.split(",") ?? ["system-ui", "Noto Sans", "DejaVu Sans"];

/** Waits until a new size has been measured and then drawn. */
export const drawn = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

/** Runs checks of layout-faults.mjs on the element, in each font. A font can resize a chart, which is then drawn again. */
export function faultsInFonts(page, checks, argument) {
  return page.evaluate(`(async () => {
    const lab = document.querySelector("main > resample-lab");
    const charts = () => [...lab.shadowRoot.querySelectorAll("resample-lab-chart")];
    const heights = () => String(charts().map((chart) => chart.getBoundingClientRect().height));
    const faults = [];
    for (const font of ${JSON.stringify(FONTS)}) {
      const before = heights();
      lab.style.setProperty("--rl-font", font + ", system-ui");
      if (heights() !== before) await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      for (const check of [${checks}]) faults.push(...check(lab, ${argument}).map((fault) => "in " + font + ": " + fault));
    }
    lab.style.removeProperty("--rl-font");
    return faults;
  })()`);
}

export const clippedLabels = (page) => faultsInFonts(page, [clippedLabelFaults]);

export const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
