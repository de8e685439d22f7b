/**
 * Times a hosted lesson's first figure on a cold cache, at 10 Mbit/s and 40 ms, from a server that gzips. Name the
 * `dist` folder of another build to time it beside this one, in turns.
 */
import { median } from "d3-array";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative, resolve, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";

const LINKS = ["k-fold?step=1", "k-fold", "bootstrap?step=1", "bootstrap", "overfitting?step=1", "overfitting"];
const NETWORK = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const RUNS = 5;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/** @param {string} folder */
async function serve(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const bodies = new Map(
    paths.map((path) => [`/${relative(folder, path).replaceAll(sep, "/")}`, gzipSync(readFileSync(path))]),
  );
  const server = createServer(({ url = "" }, response) => {
    const body = bodies.get(url);
    if (body) response.writeHead(200, { "content-type": TYPES[extname(url)], "content-encoding": "gzip" }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${Object(server.address()).port}/index.html`;
}

/** Runs in the page from its start, and gives the times of the first frames with a title and with a figure. */
async function watch() {
  const whenShown = async (/** @type {() => unknown} */ find) => {
    while (!find()) await new Promise(requestAnimationFrame);
    return performance.now();
  };
  const title = await whenShown(() => document.querySelector("h1"));
  const figure = await whenShown(() =>
    document.querySelector("resample-lab")?.shadowRoot?.querySelector("svg.chart, resample-lab-stage svg text"),
  );
  const loaded = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  return { title, figure, kB: loaded.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000 };
}

const browser = await launchChromium();

/** @type {(address: string) => ReturnType<typeof watch>} */
async function visit(address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", NETWORK);
  await page.addInitScript(`window.times = (${watch})()`);
  await page.goto(address, { waitUntil: "commit" });
  const times = await page.evaluate(() => Reflect.get(window, "times"));
  await page.close();
  return times;
}

const folders = [join(root, "dist"), ...process.argv.slice(2, 3).map((folder) => resolve(folder))];
const sites = await Promise.all(folders.map(serve));
/** @type {Record<string, object>} */
const rows = {};
for (const link of LINKS) {
  /** @type {Awaited<ReturnType<typeof watch>>[][]} */
  const runs = sites.map(() => []);
  for (let run = 0; run < RUNS; run++)
    for (const [i, site] of sites.entries()) runs[i].push(await visit(`${site}#${link}`));
  /** @type {(name: "title" | "figure" | "kB") => number[]} */
  const mediansOf = (name) => runs.map((own) => Math.round(Number(median(own, (times) => times[name]))));
  const [figure, other] = mediansOf("figure");
  const beside = other && { "other's figure": other, ratio: Number((figure / other).toFixed(2)) };
  rows[link] = { kB: mediansOf("kB")[0], title: mediansOf("title")[0], figure, ...beside };
}
console.log(`Milliseconds, median of ${RUNS}:`);
console.table(rows);
await browser.close();
