/// <reference path="./saxen.d.ts" />
/** The XML parts of an xlsx file. Each is parsed in pieces, and never held as text or as a tree. */
import { unzipSync } from "fflate";
import { Parser } from "saxen";
import { checkBytes } from "../../pkg/engine.js";
import { refusal } from "../wording.js";

/** @typedef {Record<string, string | undefined>} Attributes */
/**
 * Names come without their namespace prefixes, which differ between writers.
 * @typedef {{
 *   open?(name: string, attributes: () => Attributes): void,
 *   text?(text: string): void,
 *   close?(name: string): void,
 * }} Listener
 */

const PIECE = 2 ** 16;

/** @param {string} name */
const local = (name) => name.slice(name.indexOf(":") + 1);

/** @type {Attributes} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/**
 * The parser's own decoder garbles characters past U+FFFF.
 * @param {string} text
 */
const unescaped = (text) =>
  text.includes("&")
    ? text.replace(/&(?:#(x?[\da-f]+)|(\w+));/gi, (entity, code, name) =>
        code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? entity),
      )
    : text;

export class Archive {
  #bytes;
  /** @type {Map<string, string>} each part's name in the archive, by its path in lower case */
  #names = new Map();

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    let size = 0;
    unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (/(^|[/\\])media[/\\]/i.test(name)) return false;
        size += originalSize;
        this.#names.set(name.replaceAll("\\", "/").replace(/^\//, "").toLowerCase(), name);
        return false;
      },
    });
    checkBytes(size, "Unzipped, the workbook");
  }

  /** @param {string} path */
  has(path) {
    return this.#names.has(path.toLowerCase());
  }

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  parse(path, { open, text, close }) {
    const wanted = this.#names.get(path.toLowerCase());
    const [part] = Object.values(unzipSync(this.#bytes, { filter: ({ name }) => name === wanted }));
    if (!part) throw refusal("missing-part", "", { part: path });
    const parser = new Parser();
    if (open) parser.on("openTag", (name, attributes) => open(local(name), attributes));
    if (close) parser.on("closeTag", (name) => close(local(name)));
    if (text) parser.on("text", (escaped) => text(unescaped(escaped))).on("cdata", text);
    const decoder = new TextDecoder();
    for (let at = 0; at < part.length; at += PIECE) {
      parser.write(decoder.decode(part.subarray(at, at + PIECE), { stream: true }));
    }
    parser.end();
  }

  /**
   * The elements of a small part that have one of `names`.
   * @param {string} path
   * @param {string[]} names
   */
  elements(path, names) {
    /** @type {{ name: string, attributes: Attributes }[]} */
    const found = [];
    this.parse(path, {
      open(name, attributes) {
        if (!names.includes(name)) return;
        const entries = Object.entries(attributes()).map(([key, value = ""]) => [local(key), unescaped(value)]);
        found.push({ name, attributes: Object.fromEntries(entries) });
      },
    });
    return found;
  }

  /**
   * The parts that a part refers to. The last word of a type is the same in strict and transitional workbooks.
   * @param {string} path "" for the whole package
   */
  relations(path) {
    const list = path.replace(/[^/]*$/, (name) => `_rels/${name}.rels`);
    return this.elements(list, ["Relationship"]).map(({ attributes: { Id, Type = "", Target = "" } }) => ({
      id: Id,
      type: Type.split("/").pop(),
      path: decodeURI(new URL(Target, `file:///${path}`).pathname).slice(1),
    }));
  }
}
