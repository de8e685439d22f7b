import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readTable } from "../../js/index.js";
import { days, read, testCases, workbook } from "./reading.mjs";

const styled = (value) => ({ xml: ` s="1"><v>${value}</v>` });
const iso = (text) => ({ xml: ` s="1" t="d"><v>${text}</v>` });
const shared = (index) => ({ xml: ` t="s"><v>${index}</v>` });
const column = (cells, options) => workbook({ data: [["x"], ...cells.map((cell) => [cell])] }, options);
const merged = (rows, ...merges) => workbook({ data: { rows, merges } });
const short = [["a"], [1]];
const long = [["b"], [1], [2]];
const RICH = '<si><r><t xml:space="preserve">New </t></r><r><rPr><b/></rPr><t>York</t></r></si>';
const PHONETIC = '<si><t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh></si>';
const prefixed = (xml) => xml.replace(/<(\/?)(?=\w)/g, "<$1x:");
const strict = (xml) =>
  xml.replaceAll("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument");

const zero = { xml: "><f>A2*2</f><v>0</v>" };
const uncomputed = (xml) => xml.replace("</sheets>", '</sheets><calcPr fullCalcOnLoad="1"/>');

function renamed(bytes) {
  const rename = (text) => text.replaceAll("xl/", "book/").replace("workbook.xml", "main.part");
  const parts = Object.entries(unzipSync(bytes)).map(([name, xml]) => [rename(name), strToU8(rename(strFromU8(xml)))]);
  return zipSync(Object.fromEntries(parts));
}

// prettier-ignore
testCases([
  ["a chart sheet", workbook({ plot: { type: "chartsheet" }, short }), { a: [1] }],
  ["hidden sheets lose", workbook({ one: { rows: long, state: "hidden" }, two: { rows: long, state: "veryHidden" }, short }), { a: [1] }],
  ["a hidden sheet by name", [workbook({ lists: { rows: long, state: "hidden" }, short }), { sheet: "lists" }], { b: [1, 2] }],
  ["stored numbers under a decimal comma", [column([1.5, 3.125, 1e-7, "2,5"]), { decimal: "comma" }], { x: [1.5, 3.125, 1e-7, 2.5] }],
  ["stored numbers of many digits", column([1234567890123456, 2]), { x: [1234567890123456, 2] }],
  ["a stored missing code", [column([4.5, -999]), { missing: ["-999.0"] }], { x: [4.5, null] }],
  ["stored values as levels", [column([1.125, styled(25570)]), { types: { x: "category" } }], { x: ["1.125", "1970-01-02"] }],
  ["rich text, phonetic runs and escapes", column([shared(0), shared(2), "a&amp;b_x000A_&#128512;"], { strings: `${RICH}<si/>${PHONETIC}` }), { x: ["New York", "東京", "a&b\n😀"] }],
  ["prefixed names", column([shared(0)], { strings: RICH, rewrite: prefixed }), { x: ["New York"] }],
  ["strict OOXML", column([styled(25570)], { rewrite: strict }), { x: [1] }],
  ["cells without addresses", column([5, 6], { rewrite: (xml) => xml.replace(/ r="\w+"/g, "") }), { x: [5, 6] }],
  ["formulas and new errors", column([{ xml: "><f>1+1</f><v>2</v>" }, { xml: ' t="e"><v>#SPILL!</v>' }]), { x: [2, null] }],
  ["a formula without its value", workbook({ data: [["a", "b"], [1, 2], [3, { xml: "><f>A3</f><v/>" }]] }), { a: [1, 3], b: [2, null] }, "unsaved-formula"],
  ["formulas stored as 0 until a spreadsheet computes them", workbook({ data: [["a", "b"], [1, zero], [3, zero]] }, { rewrite: uncomputed }), { a: [1, 3], b: [null, null] }, "unsaved-formula"],
  ["one 0 among computed formulas", column([zero, { xml: "><f>1+1</f><v>2</v>" }], { rewrite: uncomputed }), { x: [0, 2] }],
  ["computed formulas that are all 0", column([zero, zero]), { x: [0, 0] }],
  ["parts under other names", renamed(column([5, 6])), { x: [5, 6] }],
  ["the 1904 system", column([styled(43890)], { properties: 'date1904="true"' }), { x: days("2024-03-01") }],
  ["dates before March 1900", column([styled(1), styled(61)]), { x: days("1900-01-01", "1900-03-01") }],
  ["a timestamp that shows only its time", column([styled(25570.5)], { formats: [20] }), { x: [1.5] }],
  ["ISO times and durations", column([iso("06:00:00"), iso("PT36H"), iso("1899-12-30T12:00:00")], { formats: [21] }), { x: [0.25, 1.5, 0.5] }],
  ["labels merged down", merged([["arm", "y"], ["ctl", 1], [null, 2], ["trt", 3], [null, 4], [null, 5]], "A4:A5", "A2:A3"), { arm: ["ctl", "ctl", "trt", "trt", null], y: [1, 2, 3, 4, 5] }],
  ["a label merged across", merged([["a", "b", "y"], ["p", "q", 1], ["both", null, 2]], "A3:B3"), { a: ["p", "both"], b: ["q", "both"], y: [1, 2] }],
  ["a number merged down", merged([["dose", "y"], [5, 1], [null, 2]], "A2:A3"), { dose: [5, 5], y: [1, 2] }, "merged-cells"],
  ["a wide column made of merges", merged([["a", null, "y"], [5, null, 1]], "A1:B1", "A2:B2"), { a: [5], y: [1] }],
  ["a merged title and note", merged([["Trial"], [], ["a", "b"], [1, 2], ["Unaudited"]], "A1:B2", "A5:B5"), { a: [1], b: [2] }, "skipped-lines"],
  ["names in two tiers", merged([["id", "kg", null, "cm"], [null, "pre", "post", "pre", "post"], [7, 1, 2, 3, 4], [8, 5, 6, 7, 8]], "A1:A2", "B1:C1", "D1:E1"), { id: [7, 8], "kg pre": [1, 5], "kg post": [2, 6], "cm pre": [3, 7], "cm post": [4, 8] }],
  ["a table away from the corner", workbook({ data: [[], [null, null, "a", "b"], [null, null, 1, 2]] }), { a: [1], b: [2] }],
  ["a stored mean", workbook({ data: [["g", "y"], ["a", 1], ["b", 2], ["c", 7], ["Mean", 10 / 3]] }), { g: ["a", "b", "c"], y: [1, 2, 7] }, "skipped-lines"],
]);

test("a format tells dates from times, durations and numbers", async () => {
  const under = async (format, value) => (await read(column([styled(value)], { formats: [format] }))).values.x[0];
  const dates = [
    14,
    17,
    22,
    27,
    31,
    36,
    57,
    81,
    "mmm\\-yy",
    "yyyy",
    "dddd",
    "[$-F800]dddd\\,\\ mmmm\\ dd",
    "DD.MM.YYYY;@",
  ];
  for (const format of [...dates, '[$-411]ggge"年"m"月"d"日"', "yyyy-mm-dd hh:mm:ss.000", "m/d/yy h:mm AM/PM"]) {
    assert.equal(await under(format, 25571), 2, format);
  }
  for (const format of [18, 20, 21, 45, 46, 47, "[h]:mm", "[mm]:ss", "h:mm AM/PM", "mm:ss.0", "d hh:mm"]) {
    assert.deepEqual([await under(format, 0.25), await under(format, 1.5)], [0.25, 1.5], format);
  }
  for (const format of [2, 11, 44, 46, 49, "General", '0.0 "days"', "[Red]0.00E+00", "0\\ \\m", 'General" m"']) {
    assert.equal(await under(format, 25571), 25571, format);
  }
});

test("ISO dates do not depend on the time zone", async (t) => {
  const { TZ } = process.env;
  t.after(() => {
    if (TZ) process.env.TZ = TZ;
    else delete process.env.TZ;
  });
  process.env.TZ = "Asia/Tokyo";
  const bytes = column(["1970-01-02T12:00:00", "1970-01-03", "1970-01-02T00:00:00.000Z"].map(iso));
  assert.deepEqual((await read(bytes)).values.x, [1.5, 2, 1]);
});

test("a sheet's rows keep their numbers, and the sheets are listed", async () => {
  const table = await readTable(workbook({ short, data: [[], ["a", "b"], ["x\ny", 1], [], ["z", 2]] }));
  const { sheet, sheets, skipTop } = table.describe().reading;
  assert.deepEqual([table.lines(), sheet, sheets, skipTop], [[3, 5], "data", ["short", "data"], 1]);
});

test("a damaged workbook is refused, and the engine goes on", async () => {
  for (const xml of [
    '<row r="1"><c r="A1" t="s"><v>9</v></c></row>',
    '<row r="2"><c r="A2"><v>1</v></c></row><row r="1"><c r="A1"><v>1</v></c></row>',
    '<row r="1"><c r="A1"><v>1</v></row>',
    '<row r="1"><c r="?"><v>1</v></c></row>',
  ]) {
    await assert.rejects(readTable(workbook({ data: { xml } })), { code: "unreadable" });
  }
  assert.deepEqual((await read(workbook({ short }))).values, { a: [1] });
});

test("xlsx errors, booleans, dates and codes", async () => {
  const [error, date] = [{ xml: ' t="e"><v>#DIV/0!</v>' }, { xml: ' s="1"><v>25570</v>' }];
  const data = [["n", "b", "d", "code"], [1.234, true, date, "01"], [error, false, date, "02"]]; // prettier-ignore
  const expected = { n: [1.234, null], b: ["true", "false"], d: [1, 1], code: ["01", "02"] };
  assert.deepEqual((await read(workbook({ data }))).values, expected);
});

test("xlsx sheets: the longest unless one is named, and never an empty one", async () => {
  const bytes = workbook({ blank: [], short: [["a"], [1]], long: [["b"], [1], [2]] });
  const { values, codes } = await read(bytes);
  assert.deepEqual([values, codes], [{ b: [1, 2] }, ["several-sheets"]]);
  assert.deepEqual(await read(bytes, { sheet: "short" }), { values: { a: [1] }, codes: [], messages: "" });
  await assert.rejects(readTable(bytes, { sheet: "blank" }), { code: "invalid-request", message: /"long", "short"/ });
  await assert.rejects(readTable(workbook({ blank: [] })), { code: "unreadable", message: /empty/ });
});

test("an xlsx too large to unzip or to fill in is refused first", async () => {
  const bytes = Buffer.from(workbook({ data: Array.from({ length: 4e4 }, (_, i) => [Math.sin(i)]) }));
  // The unzipped size, in the directory's last entry.
  const at = bytes.lastIndexOf("PK\x01\x02") + 24;
  assert.ok(bytes.readUInt32LE(at - 4) * 1032 > 251e6);
  bytes.writeUInt32LE(251e6, at);
  await assert.rejects(readTable(bytes), { code: "limit", message: /^Unzipped/ });
  const xml = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  await assert.rejects(readTable(workbook({ data: { xml } })), { code: "limit", message: /XFD1048576/ });
});
