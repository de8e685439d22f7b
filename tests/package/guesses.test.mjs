import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "../../js/index.js";
import { days, read, testCases } from "./reading.mjs";

const column = (...cells) => `x,y\n${cells.map((cell) => `"${cell}",1\n`).join("")}`;
const ones = (count) => Array(count).fill(1);
const priced = (...rows) => `g,y\na,2\nb,4\nc,10\n${rows.join("\n")}\n`;
const PRICES = { g: ["a", "b", "c"], y: [2, 4, 10] };
const BLOCKS = { g: ["a", "a", "b", "b"], y: [2, 4, 1, 8] };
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
  ["a grand total below a subtotal", priced("Subtotal,16", "d,1", "Total,17"), pricesAnd("d", 1), "skipped-lines"],
  ["subtotals named for their blocks", "g,y\na,2\na,4\na Total,6\nb,1\nb,8\nb Total,9\n", BLOCKS, "skipped-lines"],
  ["subtotals over their blocks", "g,y\nTotal a,6\na,2\na,4\nTotal b,9\nb,1\nb,8\n", BLOCKS, "skipped-lines"],
  ["subtotals with no label", "g,y\na,2\na,4\n,6\nb,1\nb,8\n,9\n", BLOCKS, "skipped-lines"],
  ["each block's total and mean", "g,y\na,2\na,4\nSum,6\nAverage,3\nb,1\nb,8\nSum,9\nAverage,4.5\n", BLOCKS, "skipped-lines"],
  ["German subtotals", "g,y\na,2\na,4\na Ergebnis,6\nb,1\nb,8\nb Ergebnis,9\n", BLOCKS, "skipped-lines"],
  ["ratings of Average", `r,y\n${"Good,4\nPoor,2\nAverage,3\n".repeat(3)}`, { r: Array(3).fill(["Good", "Poor", "Average"]).flat(), y: [4, 2, 3, 4, 2, 3, 4, 2, 3] }],
  ["two currencies", column("$5", "€7"), { x: [5, 7], y: ones(2) }, "ambiguous-number"],
  ["a total on top", "g,y\nTotal,16\na,2\nb,4\nc,10\n", PRICES, "skipped-lines"],
  ["a subtotal that does not add up", "g,y\na,2\nSubtotal,7\nb,4\n", { g: ["a", "Subtotal", "b"], y: [2, 7, 4] }, "possible-summary"],
  ["a level named all that adds up once", "g,y\na,1\nb,2\nall,3\na,1\nall,5\nb,2\nall,9\na,4\n", { g: ["a", "b", "all", "a", "all", "b", "all", "a"], y: [1, 2, 3, 1, 5, 2, 9, 4] }],

  ["years among quarters", column("2014Q1", "2014Q2", "2014"), { x: ["2014Q1", "2014Q2", "2014"], y: ones(3) }, "mixed-column"],
  ["births in two digits", column("25/03/55", "17/08/71", "21/12/02"), { x: days("1955-03-25", "1971-08-17", "2002-12-21"), y: ones(3) }, "ambiguous-date"],
  ["births that are all before 69", column("25-Mar-55", "17-Aug-62"), { x: days("1955-03-25", "1962-08-17"), y: ones(2) }, "ambiguous-date"],
  ["bonds that run on from today", column("25-Mar-27", "17-Aug-35"), { x: days("2027-03-25", "2035-08-17"), y: ones(2) }, "ambiguous-date"],
  ["a late year in full", column("25/03/2055", "17/08/1971"), { x: days("2055-03-25", "1971-08-17"), y: ones(2) }],

  ["flags", column("8.5 p", "7.4", "6.1 bep", ":", ": c"), { x: [8.5, 7.4, 6.1, null, null], y: ones(5) }, "flagged-numbers"],
  ["footnotes", column("8.5*", "1,204.5 (a)", "7[b]"), { x: [8.5, 1204.5, 7], y: ones(3) }, "flagged-numbers"],
  ["flags in the first row", "g;a;b\nx;8,5 p;1,5 e\ny;7,5;2,5\nz;6,5;3,5\n", { g: ["x", "y", "z"], a: [8.5, 7.5, 6.5], b: [1.5, 2.5, 3.5] }, "flagged-numbers", "flagged-numbers"],
  ["stars that grade", column("3*", "4*", "5*"), { x: ["3*", "4*", "5*"], y: ones(3) }],
  ["one unit, said to be numbers", [column("12 kg", "7.5 kg"), { types: { x: "number" } }], { x: [12, 7.5], y: ones(2) }],
  ["but not two units", [column("12 kg", "750 g", 3), { types: { x: "number" } }], { x: [null, null, 3], y: ones(3) }, "mixed-column"],

  ["years downwards", "g,2022,2020\na,7.5,6.5\nb,4.5,8.5\n", { g: ["a", "b"], 2022: [7.5, 4.5], 2020: [6.5, 8.5] }, "numeric-names"],
  ["years beside a word", "g,1990,2000,change\na,5,7,2\nb,4,8,4\n", { g: ["a", "b"], 1990: [5, 4], 2000: [7, 8], change: [2, 4] }, "numeric-names"],
  ["one year", "g,2020\na,5\nb,4\nc,6\nd,5\ne,7\n", { g: [..."abcde"], 2020: [5, 4, 6, 5, 7] }, "numeric-names"],
  ["wavelengths", "400,410,420\n0.5,0.7,0.6\n0.4,0.1,0.3\n", { 400: [0.5, 0.4], 410: [0.7, 0.1], 420: [0.6, 0.3] }, "numeric-names"],
  ["numbers beside a named target", "1,2,y\n0.5,0.1,0\n0.7,0.7,1\n", { 1: [0.5, 0.7], 2: [0.1, 0.7], y: [0, 1] }, "numeric-names"],
  ["rows that are all years", "1990,1995\n1984,2001\n1975,1980\n", { "column 1": [1990, 1984, 1975], "column 2": [1995, 2001, 1980] }, "no-header"],

  ["a survey's second line", "id,Q\n,Response\n7,Yes\n8,No\n", { id: [7, 8], Q: ["Yes", "No"] }, "skipped-lines"],
  ["and its boxes to tick", "id,How?,,,Why?\n,Bus,Car,Bike,Open-Ended Response\n7,Bus,,Bike,x\n8,,Car,,y\n", { id: [7, 8], "How? Bus": ["Bus", null], "How? Car": [null, "Car"], "How? Bike": ["Bike", null], "Why?": ["x", "y"] }, "skipped-lines"],
  ["questions under their codes", `Q1,Q2\nDo you cycle?,Do you walk?\n${"Yes,No\nNo,Yes\n".repeat(5)}`, { Q1: Array(5).fill(["Yes", "No"]).flat(), Q2: Array(5).fill(["No", "Yes"]).flat() }, "skipped-lines"],
  ["Qualtrics' three lines", 'Q1,Q2\nAge,Town\n"{""ImportId"":""Q1""}","{""ImportId"":""Q2""}"\n31,x\n45,y\n52,z\n', { Q1: [31, 45, 52], Q2: ["x", "y", "z"] }, "skipped-lines"],
  ["a patient's Response", "id,outcome\n1,Response\n2,Stable\n", { id: [1, 2], outcome: ["Response", "Stable"] }],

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

test("periods, packed dates and timestamps are times", async () => {
  // prettier-ignore
  const spellings = {
    "2018-04": ["2018Q2", "2018-Q2", "2018 q2", "Q2 2018", "Q2/2018", "2Q18", "2018T2", "apr2018"],
    "2018-07": ["2018H2", "2018-S2"],
    "2023-10-16": ["2023-W42", "2023w42"],
    "2023-10-20": ["20oct2023", "20OCT23", "2023oct20"],
    "2023-10-20T07:00Z": [
      "2023/10/20 9:00:00 AM GMT+2", "10/20/2023 3:00:00 AM EDT", "20OCT2023:07:00:00", "20.10.2023, 09:00 CEST",
      "Fri Oct 20 2023 09:00:00 GMT+0200 (Central European Summer Time)", "Fri Oct 20 07:00:00 UTC 2023",
      "2023-10-20 12:30 p.m. UTC+05:30", "2023-10-20T07:00:00.000Z", "2023-10-20 09:00:00 +0200 CEST",
    ],
  };
  for (const [time, texts] of Object.entries(spellings)) {
    for (const text of texts) {
      const { values, codes } = await read(column(text, text));
      assert.deepEqual([Math.round(values.x[0] * 864e5), codes], [Date.parse(time), []], text);
    }
  }
  for (const text of ["2018Q5", "Q1-18", "SEPT2", "2018X1"]) assert.equal((await read(column(text))).values.x[0], text);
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
