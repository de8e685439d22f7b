// What the tests of reading share.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import init, { readTable } from "../../js/index.js";

await init();

export async function read(input, options) {
  const table = await readTable(input, options);
  const { columns, warnings } = table.describe();
  const values = Object.fromEntries(columns.map(({ name }) => [name, table.column(name)]));
  table.free();
  return {
    values,
    codes: warnings.map(({ code }) => code),
    messages: warnings.map(({ message }) => message).join("\n"),
  };
}

/** A case is its name, the input or `[input, options]`, its columns, and then its warnings' codes. */
export function testCases(cases) {
  for (const [name, input, values, ...codes] of cases) {
    test(name, async () => {
      const found = await read(...(Array.isArray(input) ? input : [input]));
      assert.deepEqual([found.values, found.codes], [values, codes]);
    });
  }
}

export const days = (...dates) => dates.map((date) => Date.parse(date) / 864e5);

/** A cell is null, a number, a string, a boolean, or `{ xml }` for what follows its address. */
function sheetXml(rows) {
  const content = (cell) => {
    if (typeof cell === "string") return ` t="inlineStr"><is><t>${cell}</t></is>`;
    return cell?.xml ?? `${typeof cell === "boolean" ? ' t="b"' : ""}><v>${cell === null ? "" : Number(cell)}</v>`;
  };
  const row = (cells, i) =>
    cells.map((cell, j) => `<c r="${String.fromCharCode(65 + j)}${i + 1}"${content(cell)}</c>`).join("");
  return rows.map((cells, i) => `<row r="${i + 1}">${row(cells, i)}</row>`).join("");
}

/**
 * A sheet is its rows, or `{ rows, xml, merges, state, type }`. `formats` are the ids or codes of styles 1, 2 and so on.
 * `rewrite` changes the XML of every part.
 */
export function workbook(sheets, { formats = [14], strings = "", properties = "", rewrite = (xml) => xml } = {}) {
  const list = Object.entries(sheets).map(([name, sheet]) => ({
    name,
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }));
  const each = (items, write) => items.map(write).join("");
  const schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="${schema}/${type}" Target="${target}"/>`;
  const codes = each(formats, (code, i) => (code.length ? `<numFmt numFmtId="${164 + i}" formatCode='${code}'/>` : ""));
  const styles = each([0, ...formats], (code, i) => `<xf numFmtId="${code.length ? 163 + i : code}"/>`);
  const parts = {
    "_rels/.rels": `<Relationships>${relation("w", "officeDocument", "xl/workbook.xml")}</Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${schema}"><workbookPr ${properties}/><sheets>${each(list, ({ name, state = "visible" }, i) => `<sheet name="${name}" sheetId="${i + 1}" state="${state}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relation("s", "styles", "/xl/styles.xml")}${relation("t", "sharedStrings", "sharedStrings.xml")}${each(list, ({ type = "worksheet" }, i) => relation(`r${i}`, type, `worksheets/sheet${i}.xml`))}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${codes}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>${styles}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${strings}</sst>`,
  };
  list.forEach(({ rows, xml, type, merges = [] }, i) => {
    const merged = each(merges, (range) => `<mergeCell ref="${range}"/>`);
    parts[`xl/worksheets/sheet${i}.xml`] = type
      ? `<${type}/>`
      : `<worksheet><sheetData>${xml ?? sheetXml(rows)}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(rewrite(xml))])));
}
