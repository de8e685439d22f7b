/** Every Explore page, over many settings and seeds. SEEDS sets how many. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { FILLING_IN, drawn, labelsIn, pageOf, sentencesOf, someSettings } from "./explorer.mjs";
import { FILES } from "./made-up-tables.mjs";
import { ENGINE_WORDS, LESSONS, SLIP, assertSound, screensOf, valueOf } from "./player.mjs";

const SEEDS = Number(process.env.SEEDS ?? 20);
const SLOW = ["leave-one-out", "classification", "bootstrap-error", "leakage", "bagging", "permutation"];
/** How far the long calls have got, seed by seed. Early results are on screen too, and are quicker and wilder. */
const UNITS = [undefined, 1, 30, 3, 12, 30, 6, 12];

/** Settings at which a sentence takes an unusual turn. */
const LINKS = {
  overfitting: ["splits=1&seed=16&leaves=12", "splits=1&seed=26", "splits=1&seed=65"],
  "k-fold": ["shuffle=false&k=2", "shuffle=false", "k=3", "k=2&degree=10", "k=392", "k=392&shuffle=false&rng=r"],
  stratification: ["target=skewed&k=2&seed=6", "k=20&seed=32"],
  "repeated-cv": ["splits=1&share=5&seed=6"],
  classification: ["level=10", "model=knn"],
  "model-selection": ["validation=120&seed=14"],
  "comparing-models": ["n=30&seed=2"],
  bootstrap: ["repeats=5000", "repeats=100", "repeats=500&rng=r&seed=4294967295"],
  "bootstrap-error": ["repeats=10"],
  "estimator-race": ["n=20", "seed=7"],
  coverage: [
    "method=studentized",
    "method=studentized&statistic=sd",
    "statistic=sd&skew=1.5&n=50",
    "statistic=median&n=5&method=bca",
  ],
  permutation: ["effect=8&n=40"],
};

/** Pages that make a claim which few others do. `file` is one of FILES, and `units` is how far the long calls have got. */
const WITNESSES = {
  overfitting: ["leaves=2&splits=20&seed=2&file=spikes"],
  "validation-set": ["file=tiny", "file=fewest", "file=steps", "file=copies"],
  "leave-one-out": ["row=1&degree=7&file=spikes"],
  stratification: ["k=2&seed=11", "k=2&seed=27"],
  leakage: ["features=50&seed=30&units=1"],
  "comparing-models": ["n=30&units=1"],
  "bootstrap-error": [
    "labels=signal&k=25&repeats=200&seed=24&units=2",
    "labels=signal&k=25&repeats=25&seed=26&units=3",
  ],
  "estimator-race": ["n=80&seed=4&units=2", "n=200&seed=5&units=1", "model=lda&n=20&seed=46&units=3"],
  bagging: ["trees=2&tries=1"],
  tuning: ["method=ridge&n=30&shuffle=35&seed=1", "method=ridge&n=30&seed=75"],
};

function pageAt(name, link) {
  const { file, units, ...given } = Object.fromEntries(new URLSearchParams(link));
  return pageOf(name, { ...given, file: FILES[file] }, units && Number(units));
}

async function* pagesOf(name) {
  for (const link of ["", ...(LINKS[name] ?? []), ...(WITNESSES[name] ?? [])]) yield pageAt(name, link);
  const seeds = SLOW.includes(name) ? SEEDS / 3 : SEEDS;
  // A claim is checked against the figures, so it needs them to be there.
  const unitsAt = (seed) => (FILLING_IN.includes(name) ? undefined : UNITS[seed % UNITS.length]);
  for (let seed = 1; seed <= seeds; seed++) yield pageOf(name, someSettings(name, seed), unitsAt(seed));
}

function assertReadable(page, { question, tries }) {
  const sentences = sentencesOf(page);
  for (const text of sentences) assert.doesNotMatch(text, SLIP, page.where);
  const labels = page.figures.flatMap(({ chart, working }) => [...labelsIn(drawn(chart)), ...working().head]);
  const messages = page.calls.flatMap(({ result }) => (result.warnings ?? []).map(({ message }) => message));
  for (const text of [question, ...tries, ...sentences, ...page.stats.map(({ label }) => label), ...labels]) {
    assert.doesNotMatch(text, ENGINE_WORDS, page.where);
    assert.ok(!messages.includes(text), `the engine's own “${text}” at ${page.where}`);
  }
}

function assertShort({ code, where }) {
  for (const script of [code.python, code.r]) {
    assert.ok(script.trimEnd().split("\n").length <= 45, `more than 45 lines of code at ${where}:\n${script}`);
    assert.doesNotMatch(script, /undefined|NaN|\[object/, where);
  }
}

for (const [name, lesson] of LESSONS) {
  test(`${name}: Explore's claims are true, and in the reader's words`, async () => {
    const { default: claims } = await import(`./explore-claims/${name}.mjs`);
    const [made, untrue] = [new Set(), []];
    for await (const page of pagesOf(name)) {
      assertReadable(page, lesson);
      assertShort(page);
      const sentences = sentencesOf(page).join("\n");
      for (const [pattern, holds] of claims) {
        const [match, ...groups] = pattern.exec(sentences) ?? [];
        if (!match) continue;
        made.add(pattern);
        if (!(await holds(page, ...groups.map(valueOf)))) untrue.push(`“${match}” at ${page.where}`);
      }
    }
    assert.deepEqual(untrue, []);
    const unmade = claims.filter(([pattern]) => !made.has(pattern));
    assert.deepEqual(unmade, [], "claims that were never made");
  });
}

for (const name of FILLING_IN) {
  test(`${name}: before its slow figure fills in, the page shows no number that will change`, async () => {
    const [early, finished] = [await pageOf(name, {}, 1), await pageOf(name, {})];
    assertReadable(early, LESSONS.get(name));
    assert.notDeepEqual(sentencesOf(early), sentencesOf(finished));
    assert.equal(early.stats[0].value, finished.stats[0].value);
    early.stats.forEach(({ value }, i) => assert.ok(["…", finished.stats[i].value].includes(value), value));
    for (const { chart } of early.figures) assert.doesNotMatch(drawn(chart), /NaN|Infinity|undefined/);
  });
}

// No seed that was tried gives such a sample, so one is made.
test("coverage: an interval that could not be made is counted, and marked", async () => {
  const { data, settings } = await pageOf("coverage", {}, 3);
  data.methods.find(({ method }) => method === settings.method).intervals[0] = null;
  const { answer, figures } = LESSONS.get("coverage").view(data, settings);
  assert.match(answer, /Another 1 could not be made, which counts as a miss/);
  assert.match(figures[0].title, /× could not be made/);
});

test("a walk-through's last step is sound at Explore's unusual settings", async () => {
  for (const [name, links] of Object.entries(LINKS))
    for (const link of links) {
      const given = { ...Object.fromEntries(new URLSearchParams(link)), step: LESSONS.get(name).walk.steps.length };
      (await screensOf(name, given)).forEach(assertSound);
    }
});

test("a fold matrix's CSV gives every row's part in every split", async () => {
  const found = [];
  for (const [name, given] of [
    ["k-fold", {}],
    ["repeated-cv", {}],
    ["model-selection", { fold: 2 }],
    ["leakage", { leak: "time" }],
  ]) {
    for (const { chart, data, working } of (await pageOf(name, given, 2)).figures) {
      if (!labelsIn(drawn(chart)).includes("row")) continue;
      const { rows } = await (data ?? working)();
      const tested = rows.flat().filter((part) => /^(held out|validation|test)$/.test(part));
      found.push([name, rows.length, rows[0].length - 1, tested.length]);
    }
  }
  assert.deepEqual(found, [
    ["k-fold", 392, 10, 392],
    ["repeated-cv", 392, 20, 20 * 39],
    ["model-selection", 240, 5, 240],
    ["model-selection", 240, 5, 192],
    ["leakage", 100, 5, 100],
    ["leakage", 100, 9, 90],
  ]);
});

test("axes hold still while a slider moves", async () => {
  for (const [name, figure, ...settings] of [
    ["coverage", 0, { n: 5, skew: 1.5 }, { n: 200, skew: 0 }],
    ["coverage", 1, { statistic: "sd", skew: 1.5 }, { statistic: "sd", skew: 0 }],
    ["true-error", 1, { n: 50 }, { n: 400 }],
    ["k-fold", 2, { shuffle: false, k: 2 }, { shuffle: false, k: 196 }],
  ]) {
    const ticks = [];
    for (const given of settings) {
      const { chart } = (await pageOf(name, given, 30)).figures[figure];
      ticks.push([...drawn(chart).matchAll(/<text class="(?:end|middle)" [^>]*>([^<]+)/g)].map(([, text]) => text));
    }
    assert.deepEqual(ticks[0], ticks[1], name);
  }
});
