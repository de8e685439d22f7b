import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { days, read, testCases } from "./reading.mjs";

const column = (...cells) => `x,y\n${cells.map((cell) => `"${cell}",1\n`).join("")}`;
const ones = (count) => Array(count).fill(1);
const priced = (...rows) => `g,y\na,2\nb,4\nc,10\n${rows.join("\n")}\n`;
const PRICES = { g: ["a", "b", "c"], y: [2, 4, 10] };
const pricesAnd = (label, y) => ({ g: [...PRICES.g, label], y: [...PRICES.y, y] });

// prettier-ignore
testCases([
  ["ticked options leave another column's point alone", 'p,s\n"1,2",1.512\n2,1.304\n', { p: [1.2, 2], s: [1.512, 1.304] }, "ambiguous-number"],
  ["so they do between tabs", "p\ts\n1,2\t1.512\n2\t1.304\n", { p: [1.2, 2], s: [1.512, 1.304] }],
  ["so do quoted decimal commas", 'p,s\n"7,25",1.512\n"2,5",1.304\n', { p: [7.25, 2.5], s: [1.512, 1.304] }, "ambiguous-number"],
  ["a mark taken from another column is announced", "a;b\n7,25;1.200\n2,5;3.400\n", { a: [7.25, 2.5], b: [1200, 3400] }, "ambiguous-number"],
  ["a mark that another column confirms is not", "a;b\n7,25;1,200\n2,5;3,400\n", { a: [7.25, 2.5], b: [1.2, 3.4] }],
  ["1.200 pasted beside 950", "a\tb\nx\t950\ny\t1.200\n", { a: ["x", "y"], b: [950, 1.2] }, "ambiguous-number"],
  ["three decimals in a clean file", "a,b\nx,2\ny,1.125\n", { a: ["x", "y"], b: [2, 1.125] }],

  ["a missing code however written", ["x;y\n4.5;-999,0\n-999.00;2,5\n", { missing: ["-999"] }], { x: [4.5, null], y: [null, 2.5] }],
  ["a missing code is not a thousandth of itself", ["x\n1.000\n2.5\n1000\n", { missing: ["1000"] }], { x: [1, 2.5, null] }],
  ["mostly a known mark", column("ND", "ND", "ND", "n.d.", "ND", 1, 1), { x: [null, null, null, null, null, 1, 1], y: ones(7) }, "mixed-column"],
  ["mostly an unknown mark", column("<0.5", "<0.5", "<0.5", 1.5, 2.5), { x: [null, null, null, 1.5, 2.5], y: ones(5) }, "mixed-column"],
  ["none among a few counts", column("none", 1, 1, 2, 2), { x: ["none", "1", "1", "2", "2"], y: ones(5) }, "mixed-column"],
  ["a name that is also a mark", "s,na\na,1\nb,2\n", { s: ["a", "b"], na: [1, 2] }],
  ["mostly words", column("a", "b", "c", 1, 2), { x: ["a", "b", "c", "1", "2"], y: ones(5) }],
  ["NA among codes", column("EU", "NA", "AS"), { x: ["EU", null, "AS"], y: ones(3) }, "ambiguous-missing"],
  ["NA as a level, but not among numbers", ["r,y\nEU,1\nNA,NA\n", { notMissing: ["NA"] }], { r: ["EU", "NA"], y: [1, null] }],

  ["rows of dashes are answers", "p,q\n-,-\n+,-\n--,++\n-,-\n", { p: ["-", "+", "--", "-"], q: ["-", "-", "++", "-"] }],
  ["a first row of dashes", "p,q\n-,-\n1,2\n3,4\n", { p: [null, 1, 3], q: [null, 2, 4] }],
  ["a rule under the names", "p,q\n---,---\n1,2\n", { p: [1], q: [2] }, "skipped-lines"],
  ["a first row of listed marks", ["p,q\nxx,xx\n1,2\n3,4\n", { missing: ["xx"] }], { p: [null, 1, 3], q: [null, 2, 4] }],
  ["a first row of known marks", "p,q\nND,BDL\n1,2\n3,4\n", { p: [null, 1, 3], q: [null, 2, 4] }, "mixed-column", "mixed-column"],
  ["a first row of unknown marks", "s,p,q\ns1,xx,xx\ns2,1,2\ns3,3,4\n", { s: ["s1", "s2", "s3"], p: [null, 1, 3], q: [null, 2, 4] }, "mixed-column", "mixed-column"],
  ["one unit twice", "p,q\ncm,cm\n1,2\n3,4\n", { p: [1, 3], q: [2, 4] }, "skipped-lines"],

  ["aligned columns and one tab", 'a   b\tname\n1.5   4\t"x y"\n2.5   5\t"z"\n', { a: [1.5, 2.5], b: [4, 5], name: ["x y", "z"] }],
  ["and labels without quotes", "a   b\tcar name\n1.5   4\tx y z\n2.5   5\tz\n", { a: [1.5, 2.5], b: [4, 5], "car name": ["x y z", "z"] }],
  ["or the tab first", "n\ta  b\nx\t1  p\ny\t3  q\n", { n: ["x", "y"], a: [1, 3], b: ["p", "q"] }],
  ["spaces inside cells between tabs", "phone\tn\n555 1234\t1 200\n555 9876\t3 400\n", { phone: ["555 1234", "555 9876"], n: [1200, 3400] }],

  ["years first or last", column("24-01-05", "24-01-12", "24-02-02"), { x: ["24-01-05", "24-01-12", "24-02-02"], y: ones(3) }, "ambiguous-date"],
  ["years first, by option", [column("24-01-05"), { types: { x: "yearFirstDate" } }], { x: days("2024-01-05"), y: [1] }],
  ["years that can only be first", column("98-01-05", "99-03-02"), { x: days("1998-01-05", "1999-03-02"), y: ones(2) }],
  ["years more likely last", column("31/03/24", "15/04/24"), { x: days("2024-03-31", "2024-04-15"), y: ones(2) }, "ambiguous-date"],
  ["a spreadsheet's months", column("Dec-22", "Jan-23"), { x: days("2022-12", "2023-01"), y: ones(2) }, "ambiguous-date"],
  ["seasons are not months", column("2010-11", "2011-12", "2012-13"), { x: ["2010-11", "2011-12", "2012-13"], y: ones(3) }],
  ["nor are weeks", column("2022-11", "2022-12", "2022-13"), { x: ["2022-11", "2022-12", "2022-13"], y: ones(3) }],
  ["months with a point", column("12.2022", "01.2023"), { x: days("2022-12", "2023-01"), y: ones(2) }],
  ["months as names", "site,Jan 2024,2024-02\na,1,2\nb,3,4\n", { site: ["a", "b"], "Jan 2024": [1, 3], "2024-02": [2, 4] }],
  ["a month as a title", "March 2024,\nx,y\n2024-03-01,1\n2024-03-02,1\n", { x: days("2024-03-01", "2024-03-02"), y: ones(2) }, "skipped-lines"],
  ["codes are not months", column("4410-01", "5120-02"), { x: ["4410-01", "5120-02"], y: ones(2) }],

  ["several summaries", priced("Total,16", "Mean,5.33", "SD,4.2", "Max,10"), PRICES, "skipped-lines"],
  ["a total with a note under it", priced("Grand total:,16", "Unaudited,"), PRICES, "skipped-lines"],
  ["a total in another language", "g;y\na;2,5\nb;4\nSumme;6,5\n", { g: ["a", "b"], y: [2.5, 4] }, "skipped-lines"],
  ["a total with no label", priced(",16"), PRICES, "skipped-lines"],
  ["a row rated average", priced("average,2"), pricesAnd("average", 2), "possible-summary"],
  ["and near the mean by chance", priced("average,5"), pricesAnd("average", 5), "possible-summary"],
  ["and above a total", priced("average,2", "Total,18"), pricesAnd("average", 2), "skipped-lines", "possible-summary"],
  ["a total that is none", priced("Total,3"), pricesAnd("Total", 3), "possible-summary"],
  ["a boy named Max", priced("Max,10"), pricesAnd("Max", 10), "possible-summary"],
  ["a grand total below a subtotal", priced("Subtotal,16", "d,1", "Total,17"), { g: ["a", "b", "c", "Subtotal", "d"], y: [2, 4, 10, 16, 1] }, "skipped-lines", "possible-summary"],

  ["skipping none at the bottom", [priced("Total,16"), { skipBottom: 0 }], pricesAnd("Total", 16)],
  ["skipping a footer that is too wide", [priced("", "x,y,z", "Total,3", ""), { skipBottom: 2 }], PRICES],
  ["skipping none at the top", ["a,\nb,c\n1,2\n", { skipTop: 0, types: { a: "category", "column 2": "category" } }], { a: ["b", "1"], "column 2": ["c", "2"] }],
  ["skipping a title with an open quote", [`"My; own\r\n\r\np,q\n${priced()}`, { skipTop: 3 }], PRICES],
  ["skipping lines by number", [priced("d,7", "e,8"), { skipLines: [6, 5] }], PRICES],
]);

test("months and dates in many spellings", async () => {
  const months = ["2022-12", "2022/12", "12/2022", "12-2022", "Dec 2022", "December, 2022", "2022 Dec", "2022M12"];
  const dates = ["1st December 2022", "Thu, 1 Dec 2022", "1. Dezember 2022", "1 de diciembre de 2022", "01-DEC-22"];
  for (const text of [...months, ...dates, "déc. 2022", "2022年12月", "2022年12月1日"]) {
    const { values, codes } = await read(column(text, text));
    assert.deepEqual([values.x, codes], [days("2022-12", "2022-12"), []], text);
  }
});

test("describe() gives each guess as a field", async () => {
  const text = "Survey\n\ng;y\n;(kg)\nEU;2,5\nN/A;4\nTotal;6,5\n";
  assert.deepEqual((await readTable(Buffer.from(`\ufeff${text}`))).describe().reading, {
    encoding: "UTF-8",
    sheets: [],
    delimiter: ";",
    decimal: "comma",
    header: true,
    skipTop: 2,
    skipBottom: 1,
    firstLines: [5, 6],
    skipped: [
      { line: 1, reason: "title", text: "Survey" },
      { line: 4, reason: "units", text: "(kg)" },
      { line: 7, reason: "summary", text: "Total" },
    ],
    missingMarks: ["N/A"],
  });
  assert.deepEqual((await readTable(text, { skipTop: 2, skipBottom: 0, skipLines: [4] })).lines(), [5, 6, 7]);
  await assert.rejects(readTable(text, { skipTop: 9 }), { code: "unreadable", message: /skip fewer/ });
});
