import { writeLink } from "../link.js";

/** The page's own links, which carry the theme, and each lesson's settings as the reader left them. */
export class Links {
  /** @type {string | undefined} */
  theme;
  /** @type {Map<string, [string, string][]>} */
  #left = new Map();

  /** @type {(name: string, pairs: [string, string][]) => void} */
  note(name, pairs) {
    this.theme = new Map(pairs).get("theme");
    this.#left.set(
      name,
      pairs.filter(([key]) => key !== "theme"),
    );
  }

  /** @type {(name: string, pairs?: [string, string][]) => string} */
  plain(name, pairs = []) {
    return writeLink(name, this.theme ? [...pairs, ["theme", this.theme]] : pairs);
  }

  /** @param {string} name */
  firstStep(name) {
    return this.plain(name, [...(this.#left.get(name) ?? []).filter(([key]) => key !== "step"), ["step", "1"]]);
  }

  /** @param {string} name */
  whereLeft(name) {
    return this.#left.has(name) ? this.plain(name, this.#left.get(name)) : this.firstStep(name);
  }
}
