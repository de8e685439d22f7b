/** Stored work keeps its meaning. The links, files and numbers in released/ came from that release's own page. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, load, resultOf } from "./bench.mjs";
import { embedCode, forEachEmbed, hostPage, near, openLesson, saved, settled, site, visit } from "./harness.mjs";

const { cases } = JSON.parse(readFileSync(new URL("released/version-1.json", import.meta.url), "utf8"));
const [usual, , , grouped] = cases;

async function assertReleased(page, { stats, ses = [] }) {
  const result = await resultOf(page);
  const shown = Object.fromEntries(result.stats.map(({ label, value }) => [label, value]));
  assert.deepEqual(shown, { ...shown, ...stats });
  const terms = result.calls.find(({ call }) => call === "bootstrap")?.result.terms;
  ses.forEach((se, i) => near(terms[i].se, se, 1e-9));
}

async function embedded(t, attributes) {
  const page = await visit(
    t,
    hostPage(
      `<script src="${site}resample-lab.js"></script><resample-lab lesson="workbench" ${attributes}></resample-lab>`,
    ),
  );
  await settled(page);
  return page;
}

async function change(page, act) {
  await page.locator("resample-lab").evaluate(act);
  await page.waitForFunction(() => document.querySelector("resample-lab").status === "ready");
}

for (const released of cases) {
  test(`version 1 shows its numbers for ${released.name}`, async (t) => {
    const page = await openLesson(t, released.link.slice(1));
    if (released.analysis) {
      const { file } = JSON.parse(released.analysis);
      await load(page, file.name, Buffer.from(file.base64, "base64"));
      const other = await openLesson(t, "workbench?v=2&task=bootstrap");
      await load(other, "analysis.json", released.analysis);
      await assertReleased(other, released);
    }
    await assertReleased(page, released);
  });
}

test("a link, an element or a program that names settings without a version is of version 1", async (t) => {
  await assertReleased(await openLesson(t, "workbench?seed=2"), usual);
  const page = await embedded(t, 'seed="2"');
  await assertReleased(page, usual);
  await change(page, (lab) => (lab.settings = { scheme: "holdout", groups: "year" }));
  await assertReleased(page, grouped);
  await change(page, (lab) => (lab.settings = { ...lab.settings, scheme: "kfold", groups: "", seed: 2 }));
  await assertReleased(page, usual);
});

test("an element follows its v, and an old list of locks covers the new controls", async (t) => {
  const page = await embedded(t, 'v="2" data="Portfolio"');
  const settingsOf = async () => (await resultOf(page)).settings;
  await change(page, (lab) => lab.setAttribute("seed", "3"));
  assert.equal((await settingsOf()).missing, "impute");
  await change(page, (lab) => (lab.settings = { data: "Portfolio", seed: 3 }));
  assert.equal((await settingsOf()).missing, "impute");
  await change(page, (lab) => lab.setAttribute("v", "1"));
  assert.deepEqual([(await settingsOf()).missing, (await settingsOf()).seed], ["drop", 3]);
  const released =
    "data,file,task,statistic,target,other,value,quantile,scheme,k,test,repeats,splits,resamples,level,loss,strata,groups,time,folds,balance,features,models,split,shown,deep,seed,rng";
  await page.locator("resample-lab").evaluate((lab, list) => lab.setAttribute("lock", list), released);
  await page.locator("#seed:disabled").waitFor();
  assert.equal(
    await page.locator(".questions, .choices, .notices").locator(":is(input, select, button):enabled").count(),
    0,
  );
});

test("version 1 is written back as version 2 with its defaults spelt out, or takes today's", async (t) => {
  const page = await openLesson(t, "workbench?v=1");
  await click(page, "New seed");
  const hash = new URL(page.url()).hash;
  assert.match(hash, /^#workbench\?v=2&.*missing=drop.*scheme=kfold&k=10/);
  await assertReleased(await openLesson(t, hash.slice(1)), usual);
  const file = await saved(page, "Save analysis");
  assert.equal(JSON.parse(file).version, 2);
  await click(page, "Portfolio");
  await click(page, "Use today's defaults");
  assert.equal(new URL(page.url()).hash, "#workbench?v=2&data=Portfolio&seed=2");
  await load(page, "analysis.json", file);
  await assertReleased(page, usual);
});

test("every form of Embed, and a saved analysis, keep version 2's answer", async (t) => {
  const page = await openLesson(t, "workbench?v=2&data=Portfolio&repeats=1");
  const { estimate } = await resultOf(page);
  const file = await saved(page, "Save analysis");
  await click(page, "Embed");
  assert.match(await embedCode(page, "Script tag"), / v="2" /);
  await forEachEmbed(t, page, async (scope, url) => assert.deepEqual((await resultOf(scope)).estimate, estimate, url));
  const other = await openLesson(t, "workbench?task=bootstrap");
  await load(other, "analysis.json", file);
  assert.deepEqual((await resultOf(other)).estimate, estimate);
});
