/** Overfitting, classification, stratification and the bootstrap, on other tables than their own. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { column, isLeast, isNear, mean, stat } from "./explore-claims/measures.mjs";
import overfittingClaims from "./explore-claims/overfitting.mjs";
import stratificationClaims from "./explore-claims/stratification.mjs";
import { drawn, labelsIn, pageOf, sentencesOf } from "./explorer.mjs";
import { FILES } from "./made-up-tables.mjs";
import { ENGINE_WORDS, LESSONS, SLIP, assertSound, labelsOf, said, screensOf, setUp, valueOf } from "./player.mjs";

const OWN_WORDS =
  /shopper|juice|loyalty|fruit|apple|orchard|patient|simulated|textbook|asset|portfolio|invest|top histogram/i;

const onFiles = (...givens) =>
  Object.entries(FILES).flatMap(([name, file]) =>
    givens.filter(({ x, y }) => name !== "names" || !(x || y)).map((given) => ({ ...given, file })),
  );

const CASES = {
  overfitting: [
    ...onFiles({}, { y: "size", x: "a", leaves: 1000 }),
    ...["Weekly", "Carseats", "Portfolio"].map((data) => ({ data, splits: 2 })),
    { data: "Carseats", y: "US", x: "Price,Advertising", splits: 1, seed: 13 },
    { data: "Carseats", y: "Urban", x: "ShelveLoc", seed: 3 },
    { data: "Auto", x: "cylinders", splits: 1 },
    { data: "Default", x: "balance", splits: 1 },
  ],
  classification: [
    ...onFiles({ level: 10, x: "a" }, { model: "knn", level: 10 }, { model: "lda", x: "a,b", seed: 2 }).filter(
      // The highest degrees are slow in a plane.
      ({ model, file }) => model !== "lda" || [FILES.fewest, FILES.steps, FILES.spikes, FILES.copies].includes(file),
    ),
    { data: "Weekly", x: "Lag1" },
    { data: "Weekly", model: "knn" },
  ],
  stratification: [
    ...onFiles({}, { y: "size", k: 20 }),
    { data: "Weekly", k: 2 },
    { data: "Auto", y: "cylinders", x: "weight" },
    { data: "Boston", y: "chas", target: "skewed" },
  ],
  bootstrap: [
    ...onFiles({ repeats: 200 }, { y: "b", repeats: 100 }),
    ...[1, 2, 3].map((repeats) => ({ file: FILES.spikes, y: "b", repeats })),
    { data: "Default", repeats: 500 },
    { data: "Weekly", y: "Lag2", rng: "r" },
  ],
};

const cellsOf = ({ table }, { column }) => table.source.recipe.columns[column];
const rarest = ({ table }) => Math.min(...table.y.levels.map(({ count }) => count));
const bestOf = ({ figures }) =>
  figures[1]
    .working()
    .rows.slice(0, -1)
    .reduce((best, row) => (row[2] < best[2] ? row : best));
const leadOverGuessing = (page) => (rarest(page) / page.table.rows - bestOf(page)[2]) / bestOf(page)[3];
const treeErrors = (page) => column(page.figures[0], "validation error");
const leadOverOneLeaf = (page) => {
  const errors = treeErrors(page);
  return (errors[0] - Math.min(...errors)) / column(page.figures[0], "SE")[errors.indexOf(Math.min(...errors))];
};
const only = (claims, pattern) => claims.filter(([{ source }]) => pattern.test(source));

/** Those of a lesson's own claims whose checks hold on any table, and then those that only other tables make. */
const CLAIMS = {
  overfitting: [
    ...only(overfittingClaims, /both errors fall|within|wide|wanders|plateau|unclear|falls further/),
    [
      said("is least at # lea"),
      (page, size) =>
        isLeast(
          treeErrors(page),
          column(page.figures[0], "candidate").findIndex((name) => name.startsWith(`tree, ${size} `)),
        ),
    ],
    [/Not here|no learning phase/, (page) => !(leadOverOneLeaf(page) > 1)],
    [/no more than three standard errors/, (page) => leadOverOneLeaf(page) > 1 && leadOverOneLeaf(page) <= 3],
    [/real structure/, (page) => leadOverOneLeaf(page) > 3],
    [
      /how much of each class/,
      ({ figures: [, figure], data: { fit } }) => {
        const total = (name) => column(figure, name).reduce((sum, count, i) => sum + (i % 2) * count, 0);
        return isNear(total("mistakes") / total("rows"), fit.candidates[0].testError, 0);
      },
    ],
  ],
  classification: [
    [said("10-fold picks (.+?), with an error of #%"), (page, name) => bestOf(page)[0] === name],
    [/is clearly better/, (page) => leadOverGuessing(page) > 2],
    [/is not clearly better/, (page) => leadOverGuessing(page) <= 2],
    [
      said("guessing “(.+?)”, which gets #% wrong"),
      (page, name, share) =>
        isNear(100 * mean(cellsOf(page, page.table.y).map((cell) => Number(cell !== name))), share, 0.05) &&
        share <= 50,
    ],
    [
      /the true error and the Bayes boundary are unknown/,
      ({ stats }) => !stats.some(({ label }) => /True|Bayes/.test(label)),
    ],
  ],
  stratification: [
    ...only(stratificationClaims, /chance alone|by luck|has only/),
    [/their SD falls/, ({ data: { folds } }) => folds.series[1].sd < folds.series[0].sd && folds.series[0].sd > 1e-12],
    [/their SD rises/, ({ data: { folds } }) => folds.series[1].sd > folds.series[0].sd],
    [said("# are in class “"), (page, count) => count === rarest(page)],
    [
      /over a tenth of them share the highest/,
      (page) => mean(cellsOf(page, page.table.y).map((y, _, all) => Number(y === Math.max(...all)))) > 0.1,
    ],
  ],
  bootstrap: [
    [
      said("draws # rows with replacement.* holds # different rows and misses #"),
      ({ table }, rows, held, missed) => rows === table.rows && held + missed === rows,
    ],
    [
      said("Resample #: copies of each row"),
      (page, number) => {
        const copies = column(page.figures[0], "copies");
        if (page.table.y) return copies.length === page.table.rows;
        const own = mean(cellsOf(page, page.table.x).map((x, row) => x * copies[row]));
        return isNear(own / column(page.figures[1], "resampled")[number - 1], 1, 0);
      },
    ],
    [
      /the formula for a mean gives/,
      ({ data: { result } }) => isNear(result.terms[0].se / result.terms[0].formulaSe, 1, 0.25),
    ],
    [/no population to draw fresh samples/, ({ calls }) => calls.every(({ call }) => call !== "coverage")],
  ],
};

function assertReadable(page) {
  const charts = page.figures.map(({ chart }) => drawn(chart));
  const messages = page.calls.flatMap(({ result }) => (result.warnings ?? []).map(({ message }) => message));
  const notes = page.figures.flatMap(({ note }) => note ?? []);
  for (const text of [...sentencesOf(page), ...notes, ...page.tries, ...charts.flatMap(labelsIn)]) {
    // Quoted names are the table's own.
    const ours = [page.table.y, ...page.table.features].reduce((rest, own) => rest.replaceAll(own?.label, "it"), text);
    for (const fault of [SLIP, ENGINE_WORDS, OWN_WORDS]) assert.doesNotMatch(ours, fault, page.where);
    assert.ok(!messages.includes(text), `the engine's own “${text}” at ${page.where}`);
  }
  for (const chart of charts) assert.doesNotMatch(chart, /NaN|Infinity/, page.where);
  assert.equal(page.error, undefined);
}

const lastStepOf = (name, given) => screensOf(name, { ...given, step: LESSONS.get(name).walk.steps.length });

for (const [name, cases] of Object.entries(CASES))
  test(`${name}: Explore and the last step are sound, and true, on other tables`, async () => {
    const [made, untrue] = [new Set(), []];
    for (const [i, given] of cases.entries()) {
      const page = await pageOf(name, given);
      assertReadable(page);
      const sentences = [...sentencesOf(page), ...page.figures.map(({ note }) => note)].join("\n");
      for (const [pattern, holds] of CLAIMS[name]) {
        const [match, ...groups] = pattern.exec(sentences) ?? [];
        if (match) made.add(pattern);
        if (match && !holds(page, ...groups.map(valueOf))) untrue.push(`“${match}” in case ${i}, ${page.where}`);
      }
      const screens = await lastStepOf(name, given);
      for (const screen of screens) {
        assertSound(screen);
        assert.doesNotMatch([screen.words, screen.spoken, ...labelsOf(screen)].join(" "), OWN_WORDS, screen.where);
      }
      const numbers = screens.at(-1).words.match(/\d[\d,]*\.\d+|\d+,\d{3}|\b0\b/g) ?? [];
      assert.ok(
        numbers.some((number) => sentences.includes(number)),
        `ends on none of Explore's numbers: ${page.where}`,
      );
    }
    assert.deepEqual(untrue, []);
    assert.deepEqual(
      CLAIMS[name].filter(([pattern]) => !made.has(pattern)),
      [],
      "claims that were never made",
    );
  });

// The values are scikit-learn's and NumPy's, on the same splits.
test("the numbers agree with an independent computation", async () => {
  for (const [name, given, expected] of [
    ["overfitting", { data: "Boston", splits: 1, leaves: 4 }, { "Training error": 24.49, "Validation error": 31.36 }],
    ["bootstrap", { data: "Auto", x: "horsepower", y: "mpg" }, { Correlation: -0.778, "Bootstrap SE": 0.016 }],
    ["bootstrap", { data: "Default", repeats: 10 }, { Mean: 835.37, "Formula's SE": 4.84 }],
    ["stratification", { data: "Carseats", y: "US" }, { "SD of one fold, stratified": 0.049 }],
  ]) {
    const page = await pageOf(name, given);
    for (const [label, value] of Object.entries(expected)) assert.equal(stat(page, label), value, page.where);
  }
  const page = await pageOf("classification", { data: "Default", x: "balance", y: "default", level: 1 }, Infinity);
  const { own, guess } = page.data;
  for (const [found, value] of [
    [own.training, 0.0275],
    [own.folds, 0.0277],
    [guess.training, 0.0333],
  ])
    assert.ok(isNear(found, value, 0), `${found} is not ${value}`);
});

test("the stops follow the table", async () => {
  const stopsOf = async (name, given, control) => (await setUp(name, given)).controls[control].values;
  assert.equal((await stopsOf("overfitting", { data: "Default" }, "leaves")).at(-1), 3500);
  assert.equal((await stopsOf("stratification", { file: FILES.fewest }, "k")).at(-1), 10);
  assert.equal((await setUp("stratification", { data: "OJ" })).controls.target.absent, true);
  const levelOf = async (model) =>
    (await setUp("classification", { file: FILES.steps, level: 9, model })).settings.level;
  assert.deepEqual([await levelOf("logistic"), await levelOf("knn")], [2, 9]);
});

test("a long table's dots are thinned, with a note, and its resamples are never all listed", async () => {
  const tree = await pageOf("overfitting", { data: "Default", x: "balance,income", splits: 1 });
  assert.equal(tree.figures[1].note, "Only 1,200 of the 10,000 customers are drawn.");
  const page = await pageOf("bootstrap", { data: "Default", repeats: 100 });
  assert.deepEqual(page.calls.map(({ call }) => call).sort(), ["bootstrap", "describeSplits", "summarize"]);
});

test("on Portfolio, both columns give the lesson's own share, and swapped they give the rest", async () => {
  const [own, same, swapped] = await Promise.all(
    [{}, { x: "X", y: "Y" }, { x: "Y", y: "X" }].map((given) => pageOf("bootstrap", { ...given, repeats: 100 })),
  );
  assert.deepEqual(same.stats.slice(0, 2), own.stats.slice(0, 2));
  assert.ok(isNear(stat(own, "Portfolio share") + stat(swapped, "Portfolio share"), 1, 0));
  assert.match((await lastStepOf("bootstrap", { x: "Y", y: "X" }))[1].words, /lowest at α = 0\.424/);
});

test("axes hold still while a slider moves", async () => {
  for (const [name, figure, given, ...moves] of [
    ["overfitting", 0, { data: "Boston", splits: 1 }, { leaves: 1 }, { leaves: 100 }],
    ["stratification", 2, { data: "Boston" }, { k: 2 }, { k: 20 }],
    ["stratification", 2, { data: "OJ" }, { k: 2 }, { k: 20 }],
    ["bootstrap", 1, { data: "Auto" }, { repeats: 100 }, { repeats: 1000 }],
  ]) {
    const ticks = [];
    for (const move of moves) {
      const { chart } = (await pageOf(name, { ...given, ...move })).figures[figure];
      ticks.push([...drawn(chart).matchAll(/<text class="middle" [^>]*>([^<]+)/g)].map(([, text]) => text));
    }
    assert.ok(ticks[0].length > 2);
    assert.deepEqual(ticks[0], ticks[1], name);
  }
});
