/** What the page's code expects of a browser, as far as it must work in the Python package's QuickJS. English only. */

class ListFormat {
  /**
   * @param {string} _
   * @param {{ type?: string }} [options]
   */
  constructor(_, { type } = {}) {
    this.last = type === "disjunction" ? " or " : " and ";
  }

  /** @param {string[]} items */
  format(items) {
    return items.length > 1 ? items.slice(0, -1).join(", ") + this.last + items.at(-1) : items.join("");
  }
}

Object.assign(globalThis, { Intl: { ListFormat } });

/** @this {number} Only whole numbers are written so. */
Number.prototype.toLocaleString = function () {
  return String(this).replace(/\B(?=(\d{3})+$)/g, ",");
};
