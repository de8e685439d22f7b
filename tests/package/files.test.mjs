import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Table, readTable } from "../../js/index.js";
import { read, testCases, workbook } from "./reading.mjs";

const isNumber = (cell) => !Number.isNaN(Number(cell));
const join = (rows, mark, end = "\n") => rows.map((row) => row.join(mark) + end).join("");
const each = (rows, change) => rows.map((row) => row.map(change));
const quoted = (rows) => each(rows, (cell) => (isNumber(cell) ? cell : `"${cell}"`));
const commas = (rows) => each(rows, (cell) => (isNumber(cell) ? cell.replace(".", ",") : cell));
const indexed = ([names, ...rows], corner, label) => [
  [...corner, ...names],
  ...rows.map((row, i) => [label(i), ...row]),
];
const rowName = (i) => `"${i + 1}"`;
const stored = (rows) => each(rows, (cell) => (isNumber(cell) ? Number(cell) : cell));
const padded = (text, rows) => rows[0].map((_, i) => (i === 0 ? text : ""));
const annotated = (rows) => [padded("A title", rows), [], ...rows, [], padded("Source: a survey", rows)];

const FORMS = {
  "cells pasted from a spreadsheet": (rows) => join(rows, "\t", "\r\n"),
  "a BOM and CRLF": (rows) => Buffer.from(`\ufeff${join(rows, ",", "\r\n")}`),
  "UTF-16": (rows) => Buffer.from(`\ufeff${join(rows, "\t")}`, "utf16le"),
  "thousands separators": (rows) =>
    join(
      each(rows, (cell) => cell.replace(/^(\d)(\d{3})$/, '"$1,$2"')),
      ",",
    ),
  "a title and a footnote": (rows) => join(annotated(rows), ","),
  "a row of dashes for units": ([names, ...rows]) => join([names, names.map((_, i) => (i ? "-" : "")), ...rows], ","),
  "write.table": (rows) => join(indexed(quoted(rows), [], rowName), " "),
  "write.table with decimal commas": (rows) => join(indexed(commas(quoted(rows)), [], rowName), " "),
  "write.csv2": (rows) => join(indexed(commas(quoted(rows)), ['""'], rowName), ";"),
  "pandas' index": (rows) => join(indexed(rows, [""], String), ","),
  Markdown: ([names, ...rows]) =>
    join(
      [names, names.map(() => "---"), ...rows].map((row) => ["", ...row, ""]),
      " | ",
    ),
  xlsx: (rows) => workbook({ data: stored(rows) }),
  "xlsx with a title and a footnote": (rows) => workbook({ data: annotated(stored(rows)) }),
};

for (const name of ["Auto", "Carseats"]) {
  const text = readFileSync(new URL(`../../data/${name}.csv`, import.meta.url), "utf8");
  const all = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  for (const [form, write] of Object.entries(FORMS)) {
    test(`${name} as ${form}`, async () => {
      // A short table gives the guesses less to go on.
      for (const rows of [all, all.slice(0, 4)]) {
        const [names, ...cells] = stored(rows);
        const expected = Object.fromEntries(names.map((name, i) => [name, cells.map((row) => row[i])]));
        assert.deepEqual((await read(write(rows))).values, expected);
      }
    });
  }
}

// prettier-ignore
testCases([
  ["R's escaped quotes", '"a" "b"\n"1" 5 "x \\"y\\" z"\n"2" 6 "w"\n', { a: [5, 6], b: ['x "y" z', "w"] }],
  ["a backslash that ends a CSV field", '"a","b"\n"C:\\",1\n"D:\\",2\n', { a: ["C:\\", "D:\\"], b: [1, 2] }],
  ["R's empty strings", '"a" "b"\n"1" "" ""\n"2" "x" "y"\n"3" "z" "w"\n', { a: [null, "x", "z"], b: [null, "y", "w"] }],
  ["R's one column", '"x"\n"1" 18\n"2" 15\n', { x: [18, 15] }],
  ["R's text", '"a" "b"\n"x, y" "z"\n"v, w" "u"\n', { a: ["x, y", "v, w"], b: ["z", "u"] }],
  ["NumPy's header", "# a b\n1 2\n3 4\n", { a: [1, 3], b: [2, 4] }],
  ["a printed data frame", "     a  b\n0  1.5  x\n1  2.5  y\n", { a: [1.5, 2.5], b: ["x", "y"] }],
  ["pandas' default names", ",0,1\n0,1.5,2\n1,2.5,7\n", { 0: [1.5, 2.5], 1: [2, 7] }, "numeric-names"],
  ["spaces and decimal commas", "a b\n1,5 2,5\n3,5 4,25\n", { a: [1.5, 3.5], b: [2.5, 4.25] }],
  ["spaces that could pass for thousands", "x y\n10 130\n12 140\n", { x: [10, 12], y: [130, 140] }],
  ["one column of decimal commas", '"mass, kg"\n1,5\n2,5\n', { "mass, kg": [1.5, 2.5] }],
  ["one column with a stray word", "x\n1,5\n2,5\nabc\n3,5\n", { x: [1.5, 2.5, null, 3.5] }, "mixed-column"],
  ["one column of labels", "group\nGroup 1\nGroup 2\n", { group: ["Group 1", "Group 2"] }],
  ["one column of names", "name\nSmith, J\nDoe, A\n", { name: ["Smith, J", "Doe, A"] }],
  ["only text", "a,b\nx,y\nz,w\n", { a: ["x", "z"], b: ["y", "w"] }],
  ["a title and no header", "My data\n1;5\n4;2\n4;3\n", { "column 1": [1, 4, 4], "column 2": [5, 2, 3] }, "skipped-lines", "no-header"],
  ["gaps in the first row", "a,b,c\n1,NA,NA\n1,2,3\n3,4,5\n", { a: [1, 1, 3], b: [null, 2, 4], c: [null, 3, 5] }],
  ["gaps in the first row and no header", "?,a\n1,b\n3,c\n", { "column 1": [null, 1, 3], "column 2": ["a", "b", "c"] }, "no-header"],
  ["a word in the first row", "n,v\nann,absent\nbob,2\ncy,3\n", { n: ["ann", "bob", "cy"], v: [null, 2, 3] }, "mixed-column"],
  ["a row of units", "a,b\nkg,m2\n1,2\n3,4\n", { a: [1, 3], b: [2, 4] }, "skipped-lines"],
  ["unnamed years", ",a\n2001,5\n1990,7\n", { a: [5, 7] }, "row-numbers"],
  ["leading zeros", "id,v\n007,0\n07,0.5\n7,10\n", { id: ["007", "07", "7"], v: [0, 0.5, 10] }, "code-column"],
  ["long codes", "id\n12345678901234567890\n12345678901234567891\n", { id: ["12345678901234567890", "12345678901234567891"] }, "code-column"],
  ["a level in two spellings", "c\nYes\nyes.\nYes\n", { c: ["Yes", "yes.", "Yes"] }, "similar-levels"],
  ["a percentage without its sign", "p\n5%\n10\n7%\n", { p: [0.05, 10, 0.07] }, "ambiguous-number"],
  ["times with offsets", "t\n1970-01-02T07:30+0130\n1970-01-02 12:00 UTC\n1970-01-02 6:00 pm\n", { t: [1.25, 1.5, 1.75] }],
  ["padding with NUL", `a,b\n${"x".repeat(30)}\0,1\ny,2\n`, { a: ["x".repeat(30), "y"], b: [1, 2] }],
  ["a last row cut short", "a,b\n1,2\n3,4\n5", { a: [1, 3, 5], b: [2, 4, null] }, "short-rows"],
  ["Windows-1252", Buffer.from("a,b\n\x805,caf\xe9\n\x806,x\n", "latin1"), { a: [5, 6], b: ["café", "x"] }],
]);

test("what is ambiguous names its line and column, and an option settles it", async () => {
  for (const [cells, options, settled] of [
    ["01/01/1970\n02/01/1970", { types: { x: "dayFirstDate" } }, [0, 1]],
    ["5\n1,200", { decimal: "comma" }, [5, 1.2]],
    ["5\n007", { types: { x: "number" } }, [5, 7]],
  ]) {
    assert.match((await read(`x\n${cells}\n`)).messages, /Column "x" holds .* on line 3,/);
    assert.deepEqual(await read(`x\n${cells}\n`, options), { values: { x: settled }, codes: [], messages: "" });
  }
});

test("a file cut short inside a quote, a character or an archive is refused", async () => {
  await assert.rejects(readTable('a,b\n1,"x y"\n2,"x'), { code: "unreadable", message: /line 3/ });
  for (const bytes of [Buffer.from("a,b\n1,é\n2,éé\n3,é"), workbook({ data: [["a"], [1]] }).slice(0, -40)]) {
    await assert.rejects(readTable(bytes.subarray(0, -1)), { code: "unreadable", message: /cut short/ });
  }
});

test("each row knows its own line in the file", async () => {
  const table = await readTable('Survey\n\nx,note\n1,"two\nlines"\n\n2,b\n3,c\n');
  assert.deepEqual(table.lines(), [4, 7, 8]);
  assert.deepEqual(Table.fromColumns({ x: [5, 6] }).lines(), [1, 2]);
});
