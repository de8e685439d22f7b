/** New rows are read as the model's table was. Where they are not, no wrong prediction comes out. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Table, fit, fitPlan, readTable } from "../../js/index.js";
import { days, read, workbook } from "./reading.mjs";

const file = (cells, mark = ";") => `x${mark}y\n${cells.map(([x, y]) => `${x}${mark}${y}\n`).join("")}`;
const thrice = (pairs) => [...pairs, ...pairs, ...pairs];
const newFile = (...cells) => `ref;x\n${cells.map((cell, i) => `r${i};${cell}\n`).join("")}`;
const newSheet = (...cells) => workbook({ data: [["ref", "x"], ...cells.map((cell, i) => [`r${i}`, cell])] });
const linear = (table) => fit(table, { target: "y", features: ["x"], models: [{ type: "linear" }], missing: "impute" });
const rounded = ({ values }) => values.map((value) => value && Number(value.toFixed(6)));

const KM = file([["1.200", "120,0"], ["950", "95,0"], ["2.400", "240,0"]]); // prettier-ignore
const PERCENT = file([["10%", 1], ["20%", 2], ["40%", 4]]); // prettier-ignore
const POINTS = file([[10, 1], [20, 2], [40, 4]]); // prettier-ignore
const DAY_FIRST = file([["13/01/2024", 13], ["20/01/2024", 20], ["02/02/2024", 33]]); // prettier-ignore
const levels = (...names) => file(thrice(names.map((name, i) => [name, 10 * (i + 1)])));

/** A name, the first file, the second, the right predictions, and whether those come out without `like` too. */
// prettier-ignore
const CASES = [
  ["thousands with a point", KM, newFile("1.200", "1.500"), [120, 150], false],
  ["thousands with a comma", file([["1,200", "120.0"], ["950", "95.0"], ["2,400", "240.0"]]), newFile("1,500"), [150], false],
  ["a mark that only another column showed", file([[900, "90,5"], [950, "95,5"], [800, "80,5"]]), newFile("1.000"), [100.5], false],
  ["a second file that shows its own mark", KM, newFile("1200.5", "1.000"), [120.05, 0.1], true],
  ["another column with the other mark", KM, "share;x\n0.5;1.200\n", [120], false],
  ["a file that was written the other way throughout", KM, 'share,x\n0.5,"1,200"\n', [120], false],
  ["days first", DAY_FIRST, newFile("01/02/2024", "03/02/2024"), [32, 34], false],
  ["months first", file([["01/13/2024", 13], ["01/20/2024", 20], ["02/02/2024", 33]]), newFile("02/01/2024"), [32], false],
  ["dates that can only be in the other order", DAY_FIRST, newFile("01/15/2024", "02/01/2024"), [15, 32], true],
  ["ISO dates after days first", DAY_FIRST, newFile("2024-02-01"), [32], true],
  ["a month that looks like a season", file([["2011-01", 0], ["2011-02", 31], ["2011-03", 59]]), newFile("2011-12"), [334], false],
  ["the level None", levels("None", "1", "2 or more"), newFile("None", "1", "None"), [10, 20, 10], false],
  ["a dash as a level", levels("-", "1", "many"), newFile("-", "1"), [10, 20], false],
  ["percentages as levels", levels("control", "5%", "10%"), newFile("5%", "10%"), [20, 30], true],
  ["those levels in a workbook", levels("control", "5%", "10%"), newSheet(0.05, 0.1), [20, 30], true],
  ["codes that lost their zeros", levels("01", "02", "10"), newFile("1", "10"), [10, 30], true],
  ["small numbers under another delimiter", file([["0,5", 1], ["1,5", 3], ["4,5", 9]]), "ref,x\na,1.125\n", [2.25], false],
  ["codes", levels("01", "02", "10"), newFile("10", "10"), [30, 30], true],
  ["levels that look like months", levels("2024-01", "2024-02", "later", "never", "soon"), newFile("2024-02"), [20], false],
  ["TRUE, then a workbook's true", levels("TRUE", "FALSE"), newSheet(true, false), [10, 20], true],
  ["True, then TRUE", levels("True", "False"), newFile("FALSE"), [20], true],
  ["bare numbers after percentages", PERCENT, newFile(10, 25), [1, 2.5], false],
  ["shares after percentages", PERCENT, newFile(0.1, 0.25), [1, 2.5], true],
  ["a workbook's percentages", PERCENT, newSheet(0.1, 0.25), [1, 2.5], true],
  ["percentages after bare numbers", POINTS, newFile("7%", "25%"), [0.7, 2.5], false],
  ["NA, said to be a level", [levels("EU", "NA"), { notMissing: ["NA"] }], newFile("NA", "EU"), [20, 10], false],
  ["a missing code", [POINTS, { missing: ["-999"] }], newFile(-999, 40), [2, 4], false],
  ["a unit", [file([["10 kg", 1], ["20 kg", 2], ["40 kg", 4]]), { types: { x: "number" } }], newFile("30 kg"), [3], false],
];

for (const [name, first, second, expected, isRightAlone] of CASES) {
  test(`a second file: ${name}`, async () => {
    const table = await readTable(...[first].flat());
    const model = linear(table);
    for (const like of [table, model])
      assert.deepEqual(rounded(model.predict(await readTable(second, { like }))), expected);

    const alone = await readTable(second);
    if (isRightAlone) return assert.deepEqual(rounded(model.predict(alone)), expected);
    let predicted;
    try {
      predicted = model.predict(alone);
    } catch (error) {
      return assert.match(error.message, /read the file like the model/);
    }
    assert.ok(predicted.warnings.length > 0);
    rounded(predicted).forEach((value, row) =>
      assert.ok(value === expected[row] || predicted.notes[row], `row ${row}`),
    );
  });
}

test("rows that were read otherwise than the model's get no prediction, and say why", async () => {
  const { values, notes, warnings } = linear(await readTable(KM)).predict(await readTable(newFile("1.200")));
  assert.deepEqual([values, notes], [[null], ["not read like the model's table: x"]]);
  assert.deepEqual([warnings[0].code, warnings[0].path, warnings[0].column], ["unlike-reading", "like", "x"]);
});

test("a guess at percentages, and another currency, are announced", async () => {
  const percent = linear(await readTable(PERCENT));
  assert.match(percent.predict(await readTable(newFile(10), { like: percent })).warnings[0].message, /"10".*as 0\.1/);
  const dollars = linear(await readTable(POINTS.replace(/^(?=\d)/gm, "$")));
  assert.match(dollars.predict(await readTable(newFile("€20"), { like: dollars })).warnings[0].message, /in €.*\$/);
});

test("a plan's model remembers its table too, even once that is freed", async () => {
  const rows = Array.from({ length: 40 }, (_, i) => [
    `1.${100 + ((i * 37) % 40) * 20}`,
    `${110 + ((i * 37) % 40) * 2},0`,
  ]);
  const table = await readTable(file(rows));
  const model = fitPlan(table, { target: "y", models: [{ type: "linear" }], time: null, seed: 1 });
  table.free();
  assert.deepEqual(rounded(model.predict(await readTable(newFile("1.200"), { like: model }))), [120]);
  assert.deepEqual(model.predict(await readTable(newFile("1.200")), { level: 0.9 }).low, [null]);
});

test("like carries the names, the century and the code page, and an option overrules it", async () => {
  const numbered = await readTable("7,3\n0.5,1.5\n0.25,2.5\n", { header: true });
  assert.deepEqual((await read("7,3\n8,4\n", { like: numbered })).values, { 3: [4], 7: [8] });
  const bonds = await readTable(file([["2050-01-01", 1], ["2060-01-01", 2]])); // prettier-ignore
  assert.deepEqual((await read(newFile("25/03/55"), { like: bonds })).values.x, days("2055-03-25"));
  const cyrillic = await readTable(Buffer.from("x\n\xe4\xe0\n\xed\xe5\xf2\n", "latin1"), { encoding: "windows-1251" });
  assert.deepEqual((await read(Buffer.from("x\n\xe4\xe0\n", "latin1"), { like: cyrillic })).values.x, ["да"]);
  assert.deepEqual((await read(newFile("1.200"), { like: await readTable(KM), decimal: "point" })).values.x, [1.2]);
  const made = Table.from({ x: ["NA", "7"] });
  assert.deepEqual((await read(newFile("NA", 7), { like: made })).values.x, ["NA", "7"]);
  await assert.rejects(readTable("x\n1\n", { like: {} }), { reason: "not-a-table-or-model", path: "like" });
});

test("a level that the model knows is never taken for a summary", async () => {
  const like = await readTable(levels("Partial", "None", "Total"), { skipBottom: 0 });
  assert.deepEqual((await read("x;k\nPartial;1\nNone;2\nTotal;3\n", { like })).values.k, [1, 2, 3]);
});

test("as text, every cell stays as it was written", async () => {
  const cells = ["-.5", "NA", "#N/A", "007", "5%"];
  assert.deepEqual((await read(newFile(...cells), { types: { x: "text" } })).values.x, cells);
});
