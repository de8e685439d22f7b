/** `Table.from` takes data in the shapes that programs hold it in. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as arrow from "apache-arrow";
import init, { Table } from "resample-lab";

await init();

const contents = (table) => table.describe().columns.map(({ name, date }) => [name, date, table.column(name)]);
const day = new Date("1970-01-03T12:00:00Z");

test("rows and columns give the same table, and a key that a row lacks is a gap", () => {
  const expected = [
    ["n", false, [1, null, 3]],
    ["when", true, [2.5, null, null]],
    ["word", false, [null, "a", "b"]],
  ];
  const rows = [
    { n: 1n, when: day },
    { word: "a", when: new Date(NaN) },
    { n: 3, word: "b" },
  ];
  const columns = { n: [1n, null, 3], when: [day, null, undefined], word: [null, "a", "b"] };
  for (const table of [Table.from(rows), Table.from(columns), Table.fromColumns(columns)]) {
    assert.deepEqual(contents(table), expected);
  }
});

test("a key such as __proto__ is a column like any other", () => {
  const table = Table.from(JSON.parse('[{ "__proto__": 1 }, { "constructor": 2 }]'));
  assert.deepEqual(contents(table), [
    ["__proto__", false, [1, null]],
    ["constructor", false, [null, 2]],
  ]);
});

test("an Arrow table keeps its gaps, dates, decimals and dictionaries", () => {
  const column = (cells, type) => arrow.vectorFromArray(cells, type);
  const cents = new Uint32Array(Int32Array.of(-1250, -1, -1, -1, 0, 0, 0, 0).buffer);
  const price = arrow.makeData({ type: new arrow.Decimal(2, 9, 128), length: 2, data: cents });
  const table = new arrow.Table({
    count: column([7n, null], new arrow.Int64()),
    size: column([null, 0.5], new arrow.Float32()),
    kind: arrow.vectorFromArray(["b", null]),
    day: column([new Date("1970-01-03"), null], new arrow.DateDay()),
    moment: column([null, day], new arrow.TimestampMicrosecond()),
    price: arrow.makeVector(price),
  });
  assert.deepEqual(contents(Table.from(arrow.tableFromIPC(arrow.tableToIPC(table)))), [
    ["count", false, [7, null]],
    ["size", false, [null, 0.5]],
    ["kind", false, ["b", null]],
    ["day", true, [2, null]],
    ["moment", true, [null, 2.5]],
    ["price", false, [-12.5, 0]],
  ]);
});

test("Arrow's decimals keep their sign at every width", () => {
  for (const bits of [32, 64, 128, 256]) {
    const words = (value) => Array.from({ length: bits / 32 }, (_, i) => (i === 0 ? value : value >> 31));
    const data = new Uint32Array(Int32Array.from([1999, -450].flatMap(words)).buffer);
    const price = arrow.makeVector(arrow.makeData({ type: new arrow.Decimal(2, 9, bits), length: 2, data }));
    assert.deepEqual(Table.from(new arrow.Table({ price })).column("price"), [19.99, -4.5], `${bits} bits`);
  }
});

test("rows that would make too many cells are refused before any column is made", () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => ({ [`key ${row}`]: 1 }));
  assert.throws(() => Table.from(rows), { code: "limit", message: /cells/ });
});

test("any other shape is refused", () => {
  for (const [data, reason] of [
    [[[1, 2]], "row-not-an-object"],
    [[{ a: 1 }, null], "row-not-an-object"],
    [[], "no-columns"],
    ["a,b", "not-table-data"],
    [new Map([["a", [1]]]), "not-table-data"],
    [[{ a: day }, { a: 3 }], "mixed-cells"],
    [[{ a: { nested: 1 } }], "mixed-cells"],
  ]) {
    assert.throws(() => Table.from(data), { reason });
  }
});
