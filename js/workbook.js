/** Turns one sheet of an xlsx workbook into tab-separated text. */
import { Zip, ZipPassThrough, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { checkBytes } from "../pkg/engine.js";
import { refusal } from "./boundary.js";

/** As `CELLS` in src/limits.rs. */
const MOST_CELLS = 60e6;

/**
 * The reader fills in every cell up to the last one used, however far out that is.
 * @param {Uint8Array} part
 */
function checkExtent(part) {
  let [rows, last] = [0, ""];
  for (const [, column, row] of new TextDecoder().decode(part).matchAll(/<c r="([A-Z]+)(\d+)"[^<>/]*>/g)) {
    rows = Math.max(rows, Number(row));
    if (column.length > last.length || (column.length === last.length && column > last)) last = column;
  }
  const columns = [...last].reduce((count, letter) => count * 26 + letter.charCodeAt(0) - 64, 0);
  if (rows * columns <= MOST_CELLS) return;
  const most = MOST_CELLS.toLocaleString("en");
  throw refusal(
    "limit",
    `A sheet reaches ${last}${rows}, but the limit is ${most} cells; clear those outside the table.`,
  );
}

/**
 * Inflates the workbook first: the reader would set no limit, and would start workers, which a host may block.
 * @param {Uint8Array} bytes
 */
async function readSheets(bytes) {
  const isRead = (/** @type {string} */ name) => /\.(xml|rels)$/.test(name);
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isRead(name)) size += originalSize;
      return false;
    },
  });
  checkBytes(size);
  /** @type {BlobPart[]} */
  const chunks = [];
  const stored = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, part] of Object.entries(unzipSync(bytes, { filter: ({ name }) => isRead(name) }))) {
    checkExtent(part);
    const entry = new ZipPassThrough(name);
    stored.add(entry);
    entry.push(part, true);
  }
  stored.end();
  return readWorkbook(new Blob(chunks));
}

/** @param {unknown} cell */
function cellText(cell) {
  if (cell instanceof Date) return cell.toJSON() ?? "";
  // A stored number must not be open to a second reading, as 1.200 would be.
  if (typeof cell === "number") return /\.\d{3}$/.test(String(cell)) ? `${cell}0` : String(cell);
  return `"${String(cell ?? "").replaceAll('"', '""')}"`;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [wanted] a sheet's name; the longest sheet unless given
 */
export async function sheetText(bytes, wanted) {
  const sheets = await readSheets(bytes).catch((error) => {
    if (error.code === "limit") throw refusal("limit", error.message.replace("The file", "Unzipped, the workbook"));
    const message = "The file is an archive but not a readable xlsx workbook, or is cut short; save it as xlsx or CSV.";
    throw refusal("unreadable", message);
  });
  const filled = sheets.filter(({ data }) => data.length > 0).sort((a, b) => b.data.length - a.data.length);
  const names = filled.map(({ sheet }) => `"${sheet}"`).join(", ");
  const chosen = filled.find(({ sheet }) => wanted === undefined || sheet === wanted);
  if (!chosen && filled.length > 0) throw refusal("invalid-request", `sheet is "${wanted}"; use one of ${names}.`);
  const message = `The workbook has the sheets ${names}. The longest was read; name a sheet to read another.`;
  return {
    text: (chosen?.data ?? [])
      .map((row) => row.map(cellText).join("\t"))
      .join("\n")
      .normalize(),
    warnings: filled.length > 1 && wanted === undefined ? [{ code: "several-sheets", message }] : [],
  };
}
