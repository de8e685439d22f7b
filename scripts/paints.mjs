/** Turns the charts' stylesheets into SVG attributes, for pictures that are made with no document and shown anywhere. */
import { transform } from "lightningcss";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const SHEETS = ["www/charts/charts.css", "www/element/element.css", "www/stage/stage.css"];
const PAINTS = /^(fill|stroke|paint-order|text-anchor|font-size|font-weight)/;

/** @param {string} css Gives the selectors and the declarations of each rule that is outside any at-rule. */
const rulesIn = (css) =>
  [...css.replace(/\/\*.*?\*\//gs, "").matchAll(/^([^@\s}][^{]*)\{([^}]*)\}/gm)].map(([, selectors, body]) => ({
    selectors: selectors.split(",").map((selector) => selector.trim()),
    declarations: [...body.matchAll(/([\w-]+): ([^;]+);/g)].map(([, name, value]) => [name, value]),
  }));

export function paintsModule() {
  const [charts, ...others] = SHEETS.map((path) => rulesIn(readFileSync(join(root, path), "utf8")));
  const variables = Object.fromEntries(others[0].find(({ selectors }) => selectors[0] === ".root")?.declarations ?? []);
  /** @type {(value: string) => string} */
  const inLight = (value) =>
    value
      .replace(/light-dark\((#\w+), #\w+\)/g, "$1")
      .replace(/var\(--rl-\w+, (#\w+)\)/g, "$1")
      .replace(/var\((--\w+)\)/g, (_, name) => inLight(variables[name]));
  /** @param {string} value */
  const literal = (value) =>
    value.startsWith("color-mix")
      ? transform({ filename: "", code: Buffer.from(`a{color:${value}}`), minify: true })
          .code.toString()
          .slice(8, -1)
      : value;
  // A tone is a class that sets nothing but a colour.
  const tones = others
    .flat()
    .filter(
      ({ selectors, declarations }) =>
        /^\.\w+$/.test(selectors[0]) && String(declarations.map(([name]) => name)) === "color",
    );
  const paints = [...tones, ...charts].flatMap(({ selectors, declarations }) => {
    const kept = declarations.filter(([name]) => name === "color" || PAINTS.test(name));
    const attributes = Object.fromEntries(kept.map(([name, value]) => [name, literal(inLight(value))]));
    const paintOf = (/** @type {string} */ selector) => ({
      selector: selector.replace(".chart ", "").match(/\.?[\w-]+/g),
      specificity: selector.split(".").length + (/ [a-z]/.test(selector) ? 0.5 : 0),
      attributes,
    });
    return kept.length > 0 ? selectors.map(paintOf) : [];
  });
  return `export default ${JSON.stringify(paints.sort((a, b) => a.specificity - b.specificity))};`;
}
