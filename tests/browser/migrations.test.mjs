/** Stored work opens whole. The links, files and numbers in released/ came from each release's own page. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, load, planOf, resultOf, set, textOf } from "./bench.mjs";
import { embedCode, forEachEmbed, hostPage, near, openLesson, saved, settled, site, stat, visit } from "./harness.mjs";

const EARLIER = /made with an earlier version/;
const [first, second, third] = [1, 2, 3].map(
  (version) => JSON.parse(readFileSync(new URL(`released/version-${version}.json`, import.meta.url), "utf8")).cases,
);
const caseNamed = (name) => first.find((released) => released.name === name);

const settingsOf = (page) => page.locator("resample-lab").evaluate((lab) => lab.settings);
const asText = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** Every value that was written is in force, and nothing is reported as ignored. */
async function assertKept(page, written) {
  const settings = await settingsOf(page);
  for (const [name, value] of Object.entries(written))
    if (name !== "v" && name !== "rules") assert.equal(asText(settings[name]), asText(value), name);
  assert.doesNotMatch(await textOf(page), /Ignored/);
}

/** The order of a sum may change between releases, and with it the last digits. */
const rounded = (estimate) =>
  Object.entries(estimate).map(([name, value]) => [name, typeof value === "number" ? value.toPrecision(10) : value]);

const writtenIn = (link) => Object.fromEntries(new URLSearchParams(link.split("?")[1]));
const fileIn = (analysis) => JSON.parse(analysis).file;

/** Gives a link that awaits its table the one in the analysis. */
async function supply(page, analysis) {
  await load(page, fileIn(analysis).name, Buffer.from(fileIn(analysis).base64, "base64"));
}

async function embedded(t, attributes) {
  const element = `<resample-lab lesson="workbench" ${attributes}></resample-lab>`;
  const page = await visit(t, hostPage(`<script src="${site}resample-lab.js"></script>${element}`));
  await settled(page);
  return page;
}

for (const { name, link, analysis, ses = [] } of first) {
  test(`version 1 opens with all that it set, and says how old it is: ${name}`, async (t) => {
    const page = await openLesson(t, link.slice(1));
    assert.match(await textOf(page), EARLIER);
    await assertKept(page, writtenIn(link));
    if (!analysis) {
      const terms = (await resultOf(page)).calls.find(({ call }) => call === "estimate")?.result.terms;
      // The method is another, but the statistic is the same.
      ses.forEach((se, i) => near(terms[i].se, se, 0.1 * se));
      return;
    }
    await load(page, "analysis.json", analysis);
    assert.match(await textOf(page), EARLIER);
    await assertKept(page, JSON.parse(analysis).settings);
    const again = JSON.parse(await saved(page, "Save analysis"));
    assert.deepEqual([again.version, again.file], [3, fileIn(analysis)]);
  });
}

test("what a version 1 link left unwritten follows today's defaults: a series keeps its order, and its gaps their rows", async (t) => {
  const { link, analysis } = caseNamed("a series with gaps");
  const rows = atob(fileIn(analysis).base64).trim().split("\n").length - 1;
  for (const hash of [link.slice(1), "workbench?data=own&file=series.csv"]) {
    const page = await openLesson(t, hash);
    await supply(page, analysis);
    const { scheme, missing } = await planOf(page);
    assert.deepEqual([scheme.method, missing, await stat(page, "Rows used")], ["rollingOrigin", "impute", rows]);
  }
});

/** Opens the workbench in a browser that holds this kept table. */
async function returnTo(t, kept, analysis) {
  const page = await openLesson(t, "sampling");
  await page.evaluate(
    async ([about, base64]) => {
      const request = indexedDB.open("resample-lab");
      request.onupgradeneeded = () => request.result.createObjectStore("tables");
      await new Promise((done) => (request.onsuccess = done));
      const transaction = request.result.transaction("tables", "readwrite");
      const content = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      transaction.objectStore("tables").put(about, `about:${about.id}`);
      transaction.objectStore("tables").put(content, `content:${about.id}`);
      await new Promise((done) => (transaction.oncomplete = done));
    },
    [kept, fileIn(analysis).base64],
  );
  await click(page, "Workbench", "link");
  return page;
}

test("a stored column is found again, though its file's encoding was then guessed otherwise", async (t) => {
  // Central European letters, which had been read as Western ones.
  const rows = Array.from({ length: 40 }, (_, i) => `${150 + i},${50 + ((7 * i) % 23)},\xa3\xf3d\x9f`);
  const file = { name: "pl.csv", options: {}, base64: btoa(["wzrost,ci\xea\xbfar,miasto", ...rows].join("\n")) };
  const settings = { data: "own", file: file.name, task: "bootstrap", target: "ciê¿ar" };
  const analysis = JSON.stringify({ format: "resample-lab-analysis", version: 2, settings, file });
  const opened = await openLesson(t, "workbench");
  await load(opened, "analysis.json", analysis);
  const kept = { ...second[0].kept, name: file.name, settings: { ...settings, v: "2" } };
  for (const page of [opened, await returnTo(t, kept, analysis)])
    assert.match((await resultOf(page)).answer, /mean of "ciê¿ar"/);
});

test("a kept table whose settings have no version is of version 1", async (t) => {
  const [{ kept, analysis }] = second;
  const settings = { data: "own", file: kept.name, task: "bootstrap", seed: 5 };
  const page = await returnTo(t, { ...kept, settings }, analysis);
  assert.match(await textOf(page), EARLIER);
  await assertKept(page, settings);
});

for (const [version, cases] of [
  [2, second],
  [3, third],
])
  for (const { name, link, analysis, kept, estimate } of cases) {
    test(`version ${version} with ${name} opens as a link, an analysis and a kept table`, async (t) => {
      const isEarlier = version < 3;
      const check = async (page, written) => {
        await assertKept(page, written);
        assert.equal((await resultOf(page)).estimate.rows, estimate.rows);
        if (!isEarlier) assert.deepEqual(rounded((await resultOf(page)).estimate), rounded(estimate));
      };
      const saysEarlier = async (page) => EARLIER.test(await textOf(page));

      const linked = await openLesson(t, link.slice(1));
      assert.equal(await saysEarlier(linked), isEarlier);
      await supply(linked, analysis);
      assert.equal(await saysEarlier(linked), isEarlier);
      await check(linked, writtenIn(link));

      const opened = await openLesson(t, "workbench?task=bootstrap");
      await load(opened, "analysis.json", analysis);
      assert.equal(await saysEarlier(opened), isEarlier);
      await check(opened, JSON.parse(analysis).settings);

      const returning = await returnTo(t, kept, analysis);
      assert.equal(await saysEarlier(returning), isEarlier);
      await check(returning, kept.settings);
    });
  }

test("an element or a program that names no version has today's defaults, and no notice", async (t) => {
  const page = await embedded(t, 'data="Portfolio" seed="2"');
  const lab = page.locator("resample-lab");
  const today = await settingsOf(await embedded(t, 'v="3" data="Portfolio" seed="2"'));
  assert.deepEqual([await settingsOf(page), today.missing, today.scheme], [today, "impute", "auto"]);
  assert.doesNotMatch(await textOf(page), EARLIER);
  await lab.evaluate((lab) => (lab.settings = { v: 3, data: "Portfolio", seed: 2 }));
  assert.deepEqual(await settingsOf(page), today);
  await lab.evaluate((lab) => lab.setAttribute("v", "1"));
  await page.getByText(EARLIER).waitFor();
  assert.deepEqual(await settingsOf(page), today);
  await lab.evaluate((lab) => lab.setAttribute("v", "9"));
  await page.getByText("Ignored v=9").waitFor();
});

test("a lock covers the controls that refine its setting", async (t) => {
  const released =
    "data,file,task,statistic,target,other,value,quantile,scheme,k,test,repeats,splits,resamples,level,loss,strata,groups,time,folds,balance,features,models,split,shown,deep,seed,rng";
  const page = await embedded(t, `data="Portfolio" lock="${released}"`);
  await page.locator("#seed:disabled").waitFor({ state: "attached" });
  const enabled = page.locator(".questions, .choices, .notices").locator(":is(input, select, button):enabled");
  assert.equal(await enabled.count(), 0);
});

test("a version 1 link is written back as version 3, with only what it set", async (t) => {
  const page = await openLesson(t, "workbench?v=1&data=Portfolio&k=5&show=comparison");
  await click(page, "New seed");
  assert.equal(new URL(page.url()).hash, "#workbench?v=3&data=Portfolio&k=5&show=comparison&seed=2");
  assert.doesNotMatch(await textOf(page), EARLIER);
});

test("every form of Embed, and a saved analysis, keep the answer", async (t) => {
  const page = await openLesson(t, "workbench?v=3&data=Portfolio&repeats=1");
  const { estimate } = await resultOf(page);
  const file = await saved(page, "Save analysis");
  await click(page, "Embed");
  assert.match(await embedCode(page, "Script tag"), / v="3" /);
  await forEachEmbed(t, page, async (scope, url) => assert.deepEqual((await resultOf(scope)).estimate, estimate, url));
  const other = await openLesson(t, "workbench?task=bootstrap");
  await load(other, "analysis.json", file);
  assert.deepEqual((await resultOf(other)).estimate, estimate);
});

test("a saved analysis follows its own plan until a setting changes, unless the engine refuses it", async (t) => {
  const { plan, ...rest } = JSON.parse(third[0].analysis);
  const page = await openLesson(t, "workbench?task=bootstrap");
  await load(page, "analysis.json", JSON.stringify({ ...rest, plan: { ...plan, models: [{ type: "knn", k: 7 }] } }));
  assert.match(await textOf(page), /repeats the plan that was saved/);
  assert.match((await resultOf(page)).answer, /7-NN|No model/);
  await set(page, { seed: 2 });
  assert.doesNotMatch(await textOf(page), /7-NN|plan that was saved/);
  await load(page, "analysis.json", JSON.stringify({ ...rest, plan: { ...plan, features: ["gone"] } }));
  assert.match(await textOf(page), /does not fit its table/);
  assert.deepEqual(rounded((await resultOf(page)).estimate), rounded(third[0].estimate));
});

test("a saved interval follows its own plan too", async (t) => {
  const page = await openLesson(t, "workbench?data=Portfolio&task=bootstrap");
  const { plan, ...rest } = JSON.parse(await saved(page, "Save analysis"));
  assert.equal(plan.method, "studentized");
  await load(page, "analysis.json", JSON.stringify({ ...rest, plan: { ...plan, method: "jackknife" } }));
  assert.equal(await stat(page, "Method"), "Jackknife with t");
  assert.match(await textOf(page), /repeats the plan that was saved/);
});
