/** Writes the text of a course, and its form in a link. `course/parse.js` reads it; docs/courses.md has the format. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromBase64, toBase64 } from "../text/base64.js";

/** @import { Pairs } from "./migrations.js" */

export const COURSE_VERSION = 1;
/** The header's field that holds the version. */
export const VERSION_FIELD = "resample-lab";
/** In bytes. A short link could otherwise unpack into more than a page can hold. */
const MOST_IN_LINK = 2_000_000;

/** @param {Pairs} fields A value's further lines are indented, and so cannot end the block. */
const fieldLines = (fields) =>
  fields.map(([name, value]) => `${name}: ${value.trim().replace(/\r?\n/g, "\n    ")}\n`).join("");

/** @param {string} title */
export const writeHeader = (title) =>
  `---\n${fieldLines([
    [VERSION_FIELD, String(COURSE_VERSION)],
    ["title", title],
  ])}---\n`;

/** @type {(heading: string, body: Pairs | string) => string} */
export const writeBlock = (heading, body) =>
  `\`\`\`${heading}\n${typeof body === "string" ? `${body}\n` : fieldLines(body)}\`\`\`\n`;

/** @param {string} text So that Markdown shows it as it is. */
export const asPlainText = (text) => text.replace(/[\\`*_~[\]<>{}$&]/g, "\\$&");

/** @param {string} text */
export async function packedForLink(text) {
  const base64 = await toBase64(deflateSync(strToU8(text), { level: 9 }));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
export function unpackedFromLink(packed) {
  let bytes;
  try {
    const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
    bytes = inflateSync(fromBase64(base64), { out: new Uint8Array(MOST_IN_LINK + 1) });
  } catch {
    throw new Error(
      "This link to a course is damaged, or was cut short. Ask for the link again, or for the course as a file.",
    );
  }
  if (bytes.length > MOST_IN_LINK) throw new Error("This course is too long for a link. Ask for it as a file.");
  return strFromU8(bytes);
}
