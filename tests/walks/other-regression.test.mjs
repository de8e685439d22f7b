/** The four lessons that cross-validate a regression, on other tables than the cars. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawn, labelsIn, pageOf, sentencesOf, shapesIn } from "./explorer.mjs";
import { ENGINE_WORDS, LESSONS, SLIP, assertSound, labelsOf, marksOf, screensOf, setUp, valueOf } from "./player.mjs";

/** For each lesson, its sliders at their ends. A value past the last stop moves to it. */
const SETTINGS = {
  "leave-one-out": [{}, { row: 1, degree: 10 }, { row: 9999, model: "ridge", degree: 1 }],
  "k-fold": [{}, { k: 2, degree: 10, shuffle: false }, { k: 9999, fold: 9999, degree: 1 }],
  "validation-set": [{}, { split: 10, degree: 10 }],
  "repeated-cv": [{}, { splits: 1, share: 5 }, { splits: 200, share: 50 }],
};
const OWN_WORDS = /\bcars?\b|horsepower|gallon|\bmpg\b|(?<![\d.,])392\b(?![.,]\d)|by year|textbook/;

const scattered = (row, stride) => (row * stride) % 1;
const noise = (row) => scattered(row * row, 0.7548777) - 0.5;
const fileOf = (rows, cells, head = "dose,effect") =>
  [head, ...Array.from({ length: rows }, (_, row) => cells(scattered(row + 1, 0.618034), row).join())].join("\n");
const bowl = (scale) => fileOf(60, (x, row) => [x * scale, (9 * x * x + 6 * noise(row)) * scale]);

const TABLES = {
  Carseats: { data: "Carseats" },
  "no signal": { data: "Weekly" },
  "five values": { data: "Auto", x: "cylinders" },
  "three values, one of them once": { file: fileOf(40, (x, row) => [row ? row % 2 : 5, 9 * x]) },
  "fewest rows": { file: fileOf(30, (x, row) => [x, 9 * noise(row)]) },
  "one far row": { file: fileOf(50, (x, row) => [row ? x : 40, 3 * x + noise(row)]) },
  "an exact line": { file: fileOf(40, (x) => [x, 3 * x + 1]) },
  "gaps and odd names": {
    file: fileOf(
      45,
      (x, row) => [row % 9 ? x : "", 9 * x + 9 * noise(row)],
      `Доза <b>μg</b>,${"A Very Long Name ".repeat(9)}`,
    ),
  },
  "several features": { data: "Carseats", x: "Price,Age,ShelveLoc" },
  "only a category": { data: "Carseats", x: "ShelveLoc" },
  "two classes": { data: "OJ", x: "LoyalCH,PriceDiff", y: "Purchase" },
  "few rows of two classes": { file: fileOf(30, (x, row) => [x, x + noise(row) > 0.6 ? "ill" : "well"]) },
  "classes that a line parts": { file: fileOf(40, (x) => [x, Number(x > 0.5)]) },
  tiny: { file: bowl(1e-5) },
  huge: { file: bowl(1e7) },
  long: { file: fileOf(12_000, (x, row) => [x, 9 * x * x + 9 * noise(row)]) },
};

const lastScreens = (name, given) => screensOf(name, { ...given, step: LESSONS.get(name).walk.steps.length });
const statsOf = ({ stats }) => Object.fromEntries(stats.map(({ label, value }) => [label, value]));
const numbersIn = (text) => text.match(/\d\.\d+e[+−-]\d+|\d[\d,]*(?:\.\d+)?/g) ?? [];

async function assertClaims(claims, text, subject) {
  for (const [pattern, holds] of claims) {
    const [match, ...groups] = pattern.exec(text) ?? [];
    // The claims read neither exponents nor a rounding error that is written as 0.
    if (!match || /\de[+−-]\d|(?<![\d.,])0(?![.,]?\d)/.test(match)) continue;
    if (/^e[+−-]/.test(text.split(match)[1])) continue;
    assert.ok(await holds(subject, ...groups.map(valueOf)), `“${match}” at ${subject.where}`);
  }
}

for (const [name, settings] of Object.entries(SETTINGS)) {
  for (const [title, table] of Object.entries(TABLES)) {
    test(`${name} on ${title}: Explore and the last step are sound and true`, async () => {
      const [explore, walk] = await Promise.all(
        ["explore", "walk"].map(async (part) => (await import(`./${part}-claims/${name}.mjs`)).default),
      );
      const isSlow = ["long", "no signal", "two classes"].includes(title);
      for (const given of settings.slice(0, isSlow ? 1 : undefined).map((some) => ({ ...table, ...some }))) {
        const page = await pageOf(name, given);
        const screens = await lastScreens(name, given);
        screens.forEach(assertSound);
        const sentences = [...sentencesOf(page), ...(page.tries ?? LESSONS.get(name).tries)];
        const charts = page.figures.map(({ chart }) => drawn(chart));
        const texts = [...sentences, ...Object.entries(statsOf(page)).flat(), ...charts.flatMap(labelsIn)];
        for (const text of texts)
          for (const fault of [SLIP, ENGINE_WORDS]) assert.doesNotMatch(text, fault, page.where);
        for (const svg of charts) assert.doesNotMatch(svg, /NaN/, page.where);
        const messages = page.calls.flatMap(({ result }) => (result.warnings ?? []).map(({ message }) => message));
        assert.ok(!sentences.some((text) => messages.includes(text)), page.where);

        const told = screens.flatMap((screen) => [screen.words, screen.spoken, ...labelsOf(screen)]);
        const { title: heading, acts } = LESSONS.get(name).walk.steps.at(-1);
        if (table.data !== "Auto")
          for (const text of [...texts, ...told, heading, ...acts.map(({ label }) => label)])
            assert.doesNotMatch(text, OWN_WORDS, page.where);

        if (title !== "an exact line") await assertClaims(explore, sentencesOf(page).join("\n"), page);
        for (const screen of screens) await assertClaims(walk, screen.words, screen);
        const opening = page.stats
          .map(({ value }) => value.replace("%", ""))
          .concat(numbersIn(page.answer).filter((n) => /\./.test(n)));
        const ending = numbersIn(screens.at(-1).words);
        assert.ok(
          ending.some((number) => opening.includes(number)),
          `${ending} / ${opening} at ${page.where}`,
        );
      }
    });
  }

  test(`${name}: a change of unit changes the exponents, and not the digits or the words`, async () => {
    const digits = (text) =>
      text.replace(/\d[\d,]*(\.\d+)?(e[+−-]\d+)?/g, (number) => number.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, ""));
    const [plain, ...others] = await Promise.all(
      [1, 1e-5, 1e7].map(async (scale) => {
        const page = await pageOf(name, { file: bowl(scale) });
        const last = (await lastScreens(name, { file: bowl(scale) })).at(-1);
        return [page.answer, ...page.stats.map(({ value }) => value), last.words].map(digits);
      }),
    );
    assert.deepEqual(others, [plain, plain]);
  });
}

test("Carseats gives the numbers of scikit-learn, and of R's lm", async () => {
  const on = async (name, given) => statsOf(await pageOf(name, { data: "Carseats", x: "Price", y: "Sales", ...given }));
  const python = { rng: "python", seed: 1 };
  // LeaveOneOut, and lm refitted without each row.
  const loo = await on("leave-one-out", { degree: 10 });
  assert.deepEqual(Object.values(loo).slice(0, 4), ["782.8", "782.8", "6.444", "6.484"]);
  // KFold(10, shuffle=True), ShuffleSplit(10, test_size=200), ShuffleSplit(20, test_size=0.1) and RepeatedKFold(n_splits=10, n_repeats=2).
  assert.equal((await on("k-fold", python))["Cross-validated error"], "6.488");
  assert.equal((await on("validation-set", { ...python, split: 6 }))["Degree 2"], "7.056");
  assert.deepEqual(Object.values(await on("repeated-cv", python)).slice(0, 2), ["6.324", "6.509"]);
  const fewValues = await pageOf("leave-one-out", { ...TABLES["five values"], degree: 10 });
  assert.equal(statsOf(fewValues)["Closed form"], "22.12");
});

test("Weekly and Default give the textbook's errors, from a plain link", async () => {
  const weekly = await pageOf("leave-one-out", { data: "Weekly", x: "Lag1,Lag2", y: "Direction", row: 1 });
  // Exercise 7: 490 of 1,089 are wrong, and without the first week it gets a chance of 0.571.
  assert.deepEqual(Object.values(statsOf(weekly)), ["45.0%", "44.4%", "57.1%"]);
  assert.match(weekly.text.at(-1), /a mistake, since it was “Down”/);
  // As scikit-learn's unpenalized LogisticRegression gives it, with ShuffleSplit(10, test_size=5000, random_state=1).
  const given = { data: "Default", x: "income,balance", y: "default", rng: "python" };
  assert.equal(statsOf(await pageOf("validation-set", given))["Degree 1"], "2.50%");
});

test("a link that named no class keeps its columns and its degree", async () => {
  for (const [data, x, y] of [
    ["Weekly", "Lag1", "Today"],
    ["Default", "balance", "income"],
    ["OJ", "LoyalCH", "PriceDiff"],
  ]) {
    const { table, settings } = await setUp("k-fold", { data });
    assert.deepEqual([table.features.map(({ column }) => column), table.y.column, settings.degree], [[x], y, 2]);
  }
  assert.equal((await setUp("k-fold", { data: "Weekly", y: "Direction", degree: 2 })).settings.degree, 2);
  await assert.rejects(setUp("k-fold", { file: fileOf(30, (x, row) => [`kind ${row % 12}`, x]) }), /12 coefficients/);
});

test("the bootstrap has the textbook's numbers for a coefficient, a quantile and any n", async () => {
  const on = async (given) => statsOf(await pageOf("bootstrap", given));
  const { Coefficient, "Formula's SE": se } = await on({
    data: "Default",
    x: "income,balance",
    y: "default",
    repeats: 2,
  });
  assert.deepEqual([Coefficient, se], ["2.081e−5", "4.99e−6"]);
  assert.equal((await on({ data: "Boston", x: "medv", statistic: "median" })).Median, "21.200");
  assert.equal((await on({ data: "Boston", x: "medv", statistic: "quantile" })).Quantile, "12.750");
  const chances = await Promise.all(
    ["1", "5", "100", "10,000"].map(async (n) => (await on({ n }))["Chance of being drawn"]),
  );
  assert.deepEqual(chances, ["100.00%", "67.23%", "63.40%", "63.21%"]);
});

test("overfitting has all three phases on Bank", async () => {
  const phases = await Promise.all(
    [2, 18, 3200].map(async (leaves) => statsOf(await pageOf("overfitting", { data: "Bank", leaves })).Phase),
  );
  assert.deepEqual(phases, ["learning", "plateau", "overfitting"]);
});

test("the stops suit the table", async () => {
  const stopsOf = async (name, table, setting) => (await setUp(name, TABLES[table])).controls[setting].values;
  assert.deepEqual(await stopsOf("k-fold", "five values", "degree"), [1, 2, 3]);
  assert.deepEqual((await stopsOf("k-fold", "fewest rows", "k")).slice(-3), [20, 28, 30]);
  assert.equal((await stopsOf("k-fold", "long", "k")).at(-1), 49);
  assert.deepEqual(await stopsOf("leave-one-out", "no signal", "model"), ["linear", "ridge"]);
  const linked = await pageOf("leave-one-out", { data: "Weekly", model: "kernel" });
  assert.equal(linked.controls.model.value, "linear");
  const { stats } = await pageOf("leave-one-out", { ...TABLES["fewest rows"], model: "kernel" });
  assert.equal(stats[0].value, stats[1].value);
});

test("a long table is scored whole, drawn in part, and says so", async () => {
  const page = await pageOf("leave-one-out", { ...TABLES.long, row: 700 });
  const svg = drawn(page.figures[0].chart);
  assert.equal(shapesIn(svg, "fill", "train").length, 1199);
  assert.ok(labelsIn(svg).includes("dose (showing 1,200 of 12,000)"));
  const { rows, note } = page.figures[0].working();
  assert.equal(statsOf(page)["Closed form"], (rows.reduce((sum, row) => sum + row[3], 0) / 12_000).toPrecision(4));
  const { controls } = await setUp("leave-one-out", TABLES.long);
  assert.match(note, new RegExp(`^Row ${controls.row.name(700)}:`));
  const [screen] = await lastScreens("validation-set", TABLES.long);
  assert.equal(marksOf(screen).filter(({ key }) => key.startsWith("car ")).length, 1200);
});

test("an exact fit scores 0, and the simplest is the best", async () => {
  assert.match((await pageOf("k-fold", TABLES["an exact line"])).answer, /degree 2 at 0\. Degree 1 scores lowest/);
});

test("axes hold while a slider moves, and a wild fit does not flatten the rest", async () => {
  for (const [name, figure, ...settings] of [
    ["leave-one-out", 1, { degree: 1 }, { degree: 10, row: 1 }],
    ["k-fold", 2, { k: 2 }, { k: 20, degree: 10 }],
    ["k-fold", 3, { k: 2 }, { k: 20, degree: 10 }],
    ["validation-set", 1, { degree: 1 }, { degree: 10, split: 7 }],
    ["repeated-cv", 0, { share: 5 }, { share: 50, splits: 200 }],
  ]) {
    const ticks = [];
    for (const given of settings) {
      const { chart } = (await pageOf(name, { ...TABLES["fewest rows"], ...given })).figures[figure];
      ticks.push([...drawn(chart).matchAll(/<text class="end" [^>]*>([^<]+)/g)].map(([, text]) => valueOf(text)));
    }
    assert.deepEqual(ticks[0], ticks[1], name);
    // The table's y has a variance near 7.
    assert.ok(ticks[0].length > 1 && ticks[0].at(-1) < 20, `${name}: ${ticks[0]}`);
  }
});
