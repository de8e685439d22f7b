/** How a lesson gets another table: which columns it takes, and why it refuses others. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileOf } from "../../www/data/as-file.js";
import { onStops, stopsUpTo } from "../../www/data/needs.js";
import { csvOf } from "./made-up-tables.mjs";
import { ask, frontEnd } from "./player.mjs";

const { DataChoice } = frontEnd;
const lab = { once: ask };
const role = (label, takes, more) => ({ label, takes, ...more });
const LINE = { x: role("From", ["number"]), y: role("Predict", ["number"]), fewestRows: 10, example: "Auto" };
const PLANE = { x: role("From", ["number"], { most: 2 }), y: role("Predict", ["classes"]), fewestRows: 10 };
const TREE = {
  x: role("From", ["number", "categories"], { most: Infinity }),
  y: role("Predict", ["classes", "number"]),
  fewestRows: 10,
};
const MEAN = { ...LINE, y: role("Paired with", ["number"], { isOptional: true }) };

const COLUMNS = {
  id: (i) => i + 1,
  name: (i) => `person ${i}`,
  same: () => 7,
  empty: () => "",
  rarely: (i) => (i % 3 === 0 ? i * i : ""),
  dust: (i) => `${(i * 7) % 11}e-60`,
  town: (i) => ["Ayr", "Bath", "Cork"][i % 3],
  "height, cm": (i) => 150 + ((i * 7) % 40),
  age: (i) => (i === 4 || i === 9 ? "" : 20 + ((i * 11) % 37)),
  twin: (i) => Number(i < 3),
  weight: (i) => 50 + ((i * 13) % 31),
};
const textOf = (columns, count = 60) =>
  csvOf(
    Object.keys(columns).map((name) => `"${name}"`),
    Array.from({ length: count }, (_, i) => Object.values(columns).map((cell) => cell(i))),
  );

async function choose(needs, settings, data = textOf(COLUMNS)) {
  const [choice, all] = [new DataChoice(needs), { data: "own", ...settings }];
  await choice.open(fileOf(data), lab, () => {});
  return { table: await choice.resolve(all, lab), ...choice.preparationAt(all) };
}

const cellsOf = async ({ source }, name) => (await ask("columns", source, { names: [name] }))[name];

test("with no data, x or y, a lesson keeps its own table", async () => {
  assert.equal(await new DataChoice(LINE).resolve({ seed: 2 }, lab), undefined);
});

test("an example's default columns are its preferred ones that suit the role", async () => {
  for (const [needs, settings, x, y] of [
    [LINE, { data: "Carseats" }, ["Price"], ["Sales"]],
    [LINE, { data: "Default" }, ["balance"], ["income"]],
    [LINE, { data: undefined, x: "weight" }, ["weight"], ["mpg"]],
    [LINE, { data: "Auto", y: "horsepower" }, ["weight"], ["horsepower"]],
    [PLANE, { data: "Carseats" }, ["Price", "Advertising"], ["US"]],
    [MEAN, { data: "Boston" }, ["lstat"], []],
    [TREE, { data: "Weekly" }, ["Lag1", "Lag2", "Year", "Lag3", "Lag4", "Lag5", "Volume"], ["Direction"]],
  ])
    assert.deepEqual((await choose(needs, settings)).roles, { x, y });
});

test("a file's target is its last column that suits, and its features leave out what would spoil a fit", async () => {
  assert.deepEqual((await choose(TREE, {})).roles, { x: ["town", "height, cm", "age", "twin"], y: ["weight"] });
  assert.deepEqual((await choose(PLANE, {})).roles, { x: ["height, cm", "age"], y: ["twin"] });
  assert.deepEqual((await choose(LINE, {})).roles, { x: ["height, cm"], y: ["weight"] });
});

test("x is one name, names split by commas, or a JSON list", async () => {
  for (const [x, names] of [
    ["height, cm", ["height, cm"]],
    ["age, weight", ["age", "weight"]],
    ["age,age,", ["age"]],
    ['["weight","height, cm"]', ["weight", "height, cm"]],
  ]) {
    const { table } = await choose(PLANE, { x });
    assert.deepEqual([table.x.column, table.features.map(({ column }) => column)], [names[0], names]);
  }
});

test("two numbers are classes where a role takes classes, and the table counts them", async () => {
  const { table } = await choose(PLANE, { x: "weight" });
  assert.deepEqual(table.y.levels, [
    { name: "0", count: 57 },
    { name: "1", count: 3 },
  ]);
  assert.deepEqual((await cellsOf(table, "twin")).slice(2, 4), ["1", "0"]);
  assert.ok(table.x.domain[0] < 50 && table.x.domain[1] > 80 && table.x.distinct === 31);
});

test("rows with a gap in a chosen column are left out, with a note, and the others stay in step", async () => {
  const { table, notes } = await choose(LINE, { x: "age" });
  const kept = Array.from({ length: 60 }, (_, i) => i).filter((i) => i !== 4 && i !== 9);
  assert.equal(table.rows, 58);
  assert.deepEqual(await cellsOf(table, "weight"), kept.map(COLUMNS.weight));
  assert.equal(notes.at(-1).text, "2 rows of 60 are left out for a gap in these columns.");
  assert.deepEqual(table.source.origins, kept);
  assert.equal((await choose(LINE, { x: "height, cm" })).table.rows, 60);
});

test("an unsuitable column or table gets its reason", async () => {
  const { weight, town, twin } = COLUMNS;
  const wide = Object.fromEntries(Array.from({ length: 201 }, (_, i) => [`c${i}`, weight]));
  const goneWithGaps = textOf({ a: (i) => (i < 5 ? i + 1 : 0), b: (i) => (i < 5 ? "" : weight(i)) });
  for (const [needs, settings, reason, data] of [
    [LINE, { x: "shoe" }, /Your table has no column “shoe”\. Choose another column under From/],
    [LINE, { x: "empty" }, /“empty” is empty/],
    [LINE, { y: "same" }, /“same” has the same value in every row.*under Predict/],
    [LINE, { x: "town" }, /“town” holds text \(3 different values\), and this lesson needs numbers\./],
    [LINE, { x: "twin" }, /“twin” has only two different values/],
    [LINE, { x: "dust" }, /“dust” are too small/],
    [LINE, { x: "big" }, /“big” are too large/, textOf({ big: (i) => `${i}e60`, weight })],
    [PLANE, { y: "town" }, /“town” has 3 different values, and this lesson needs exactly two/],
    [TREE, { y: "town" }, /needs numbers, or exactly two classes/],
    [TREE, { x: "name" }, /“name” has 60 different values, and a category can have 50/],
    [LINE, { x: "age,id" }, /From names 2 columns, and this lesson takes 1/],
    [LINE, { x: "age", y: "age" }, /“age” is under both From and Predict/],
    [TREE, { x: "[]" }, /Choose a column under From/],
    [PLANE, { data: "Portfolio" }, /Predict needs a column of exactly two classes.*Portfolio has none/],
    [LINE, {}, /From needs a column of numbers, and Your table has none to spare/, textOf({ town, weight })],
    [{ ...LINE, fewestRows: 61 }, {}, /has 60 rows, and this lesson needs 61/],
    [{ ...LINE, fewestRows: 30 }, { x: "rarely" }, /has 20 rows without a gap in these columns, and this lesson needs/],
    [{ ...LINE, mostRows: 59 }, {}, /has 60 rows, and this lesson takes up to 59/],
    [{ ...PLANE, fewestOfClass: 5 }, {}, /“twin” is “1” in only 3 rows.*needs 5/, textOf({ weight, twin })],
    [LINE, {}, /In the rows without a gap, “a” has the same value/, goneWithGaps],
    [LINE, {}, /has 50,001 rows and 2 columns, and a lesson takes up to 50,000/, textOf({ town, weight }, 50_001)],
    [LINE, {}, /has 12 rows and 201 columns/, textOf(wide, 12)],
    [LINE, { data: "Cars" }, /There is no table “Cars”\. Use Auto, /],
    [PLANE, { data: undefined, x: "age" }, /makes its own data, so x and y need a table/],
  ])
    await assert.rejects(choose(needs, settings, data), reason);
  await assert.rejects(new DataChoice(LINE).resolve({ data: "own" }, lab), /a file, which a link cannot carry/);
});

test("rows, columns, text, bytes and a File all give the same table", async () => {
  const columns = { "a, “b”": [1.5, 2, null, 4, 8], 'say "y"': [3, 1, 4, 1, 5], note: ["x", "y\nz", "x", "", "x"] };
  const rows = columns.note.map((_, i) => Object.fromEntries(Object.entries(columns).map(([k, v]) => [k, v[i]])));
  const text = '"a, “b”";"say ""y""";note\n1,5;3;x\n2;1;"y\nz"\n;4;x\n4;1;\n8;5;x\n';
  const typed = { ...columns, 'say "y"': Float64Array.from(columns['say "y"']) };
  for (const data of [rows, columns, typed, text, new TextEncoder().encode(text), new File([text], "mine.csv")]) {
    const { table } = await choose({ ...LINE, fewestRows: 3 }, {}, data);
    assert.equal(table.name, data instanceof File ? "mine.csv" : "Your table");
    assert.deepEqual(table.source.recipe.columns, { "a, “b”": [1.5, 2, 4, 8], 'say "y"': [3, 1, 1, 5] });
  }
});

test("what is no table is refused", async () => {
  for (const data of [7, null, [], [[1, 2]], [1, 2], {}, { a: 1 }])
    await assert.rejects(fileOf(data), /data must be a list of objects/);
  await assert.rejects(fileOf({ a: [1, 2], b: [1] }), /Column “b” has 1 value, but “a” has 2/);
});

test("stops rise from 1 to their top, and a value moves to the nearest", () => {
  for (let top = 2; top <= 4000; top += 1.5) {
    const stops = stopsUpTo(top, 15);
    assert.ok(stops[0] === 1 && stops.every((stop, i) => i === 0 || stop > stops[i - 1]), String(stops));
    assert.ok(Math.abs(stops[14] / Math.max(top, 15) - 1) <= 0.05, String(stops));
  }
  const controls = { leaves: { values: [1, 6, 11], forTable() {} }, k: { values: [2] } };
  assert.deepEqual(onStops(controls, { leaves: 8, k: 5 }), { leaves: 6, k: 5 });
});
