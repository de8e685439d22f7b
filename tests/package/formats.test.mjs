/** Compressed tables are read, and any other format is refused by its name. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { readTable } from "../../js/index.js";
import { testCases, workbook } from "./reading.mjs";

const CSV = strToU8("a,b\n1,2\n3,4\n");
const TABLE = { a: [1, 3], b: [2, 4] };
const SHEET = workbook({ data: [["a", "b"], [1, 2], [3, 4]] }); // prettier-ignore
const bytes = (text) => Buffer.from(text.padEnd(600, "\0"), "latin1");
const zipOf = (...names) => zipSync(Object.fromEntries(names.map((name) => [name, CSV])));

testCases([
  ["gzip", gzipSync(CSV), TABLE],
  ["a zip of one table", zipOf("data.csv"), TABLE],
  ["a zip from macOS, with a note", zipOf("d/data.txt", "__MACOSX/d/._data.txt", "d/.DS_Store", "README.txt"), TABLE],
  ["a zip of a workbook", zipSync({ "data.xlsx": SHEET }), TABLE],
]);

const locked = zipOf("data.csv");
locked[6] |= 1;
const OFFICE = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

for (const [name, file, message] of [
  ["xls", bytes(OFFICE), /\(xls\)/],
  ["a protected workbook", Buffer.concat([bytes(OFFICE), Buffer.from("EncryptedPackage", "utf16le")]), /password/],
  ["a protected zip", locked, /password/],
  ["ods", zipOf("mimetype", "content.xml", "META-INF/manifest.xml"), /\(ods\)/],
  ["xlsb", zipOf("_rels/.rels", "xl/workbook.bin"), /\(xlsb\)/],
  ["docx", zipOf("_rels/.rels", "word/document.xml"), /Word/],
  ["SPSS", bytes("$FL2@(#) SPSS DATA FILE"), /SPSS/],
  ["Stata", bytes("<stata_dta><header>"), /Stata/],
  ["old Stata", bytes("\x72\x02\x01\0"), /Stata/],
  ["SAS", bytes(`${"\0".repeat(12)}\xc2\xea\x81\x60`), /SAS/],
  ["Parquet", bytes("PAR1\x15\x04"), /Parquet/],
  ["R's rds, which is gzipped", gzipSync(bytes("X\n\0\0\0\x03")), /an R data file/],
  ["a zip of several tables", zipOf("train.csv", "test.csv"), /"train.csv", "test.csv", not one table/],
  ["gzip cut short", gzipSync(CSV).subarray(0, -6), /cut short/],
]) {
  test(`${name} is refused by name`, () => assert.rejects(readTable(file), { code: "unreadable", message }));
}

test("text that only starts like another format is read", async () => {
  for (const name of ["PAR1", "FEA1", "ARROW1", "BZh"])
    assert.equal((await readTable(strToU8(`${name},b\n1,2\n`))).describe().rows, 1);
});

test("an archive that unpacks past the limit is refused", async () => {
  await assert.rejects(readTable(gzipSync(Buffer.alloc(251e6), { level: 1 })), { code: "limit", message: /^Unpacked/ });
});
