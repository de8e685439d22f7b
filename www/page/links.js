import { writeLink } from "../stored/link.js";

/** What goes with the reader from page to page. The workbench has no student. */
const CARRIED = ["theme", "student"];

/** The page's own links, which carry the theme, and each lesson's settings as the reader left them. */
export class Links {
  /** @type {(() => void) | undefined} for links that are already on the page */
  onCarriedChange;
  /** @type {[string, string][]} */
  #carried = [];
  /** @type {Map<string, [string, string][]>} */
  #left = new Map();

  get theme() {
    return new Map(this.#carried).get("theme");
  }

  /** @type {(name: string, pairs: [string, string][]) => void} */
  note(name, pairs) {
    const before = String(this.#carried);
    const waiting = this.#carried.filter(([key]) => name === "workbench" && key === "student");
    this.#carried = [...pairs.filter(([key]) => CARRIED.includes(key)), ...waiting];
    const given = new Map(pairs);
    // A student's seed comes from their name, which may have changed by the time they return.
    const passing = [...CARRIED, "v", "view", given.has("student") && "seed"];
    // Outside a presentation, a figure alone leads nowhere.
    if (given.get("view") === "present") passing.push("figure");
    this.#left.set(
      name,
      pairs.filter(([key]) => !passing.includes(key)),
    );
    if (String(this.#carried) !== before) this.onCarriedChange?.();
  }

  /** @type {(name: string, pairs?: [string, string][]) => string} */
  plain(name, pairs = []) {
    return writeLink(name, [
      ...pairs,
      ...this.#carried.filter(([key]) => !["workbench", "course"].includes(name) || key === "theme"),
    ]);
  }

  /**
   * The lesson as it was left, but at a step or a figure.
   * @type {(name: string, place: [string, string][]) => string}
   */
  at(name, place) {
    const replaced = ["step", "figure", ...place.map(([key]) => key)];
    return this.plain(name, [...(this.#left.get(name) ?? []).filter(([key]) => !replaced.includes(key)), ...place]);
  }

  /** @param {string} name */
  firstStep(name) {
    return this.at(name, [["step", "1"]]);
  }

  /** @param {string} name */
  whereLeft(name) {
    return this.#left.has(name) ? this.plain(name, this.#left.get(name)) : this.firstStep(name);
  }
}
