/** How Python and R write the page's values. A user's text reaches a lesson's code only through `text`. */

/** @import { View } from "../lesson.js" */
/** @typedef {View["stats"][number]} Stat */
/** @typedef {{ decimals: number, notation: "f" | "e", isPercent: boolean, isGrouped: boolean, zeros: number }} Format */

/** R has no seeds above this, and reaches the page's larger ones by negative numbers. */
export const LARGEST_R_SEED = 2 ** 31 - 1;

/** @param {string} digits */
const trailingZeros = (digits) => digits.length - digits.replace(/0+$/, "").length;

/**
 * How the page wrote a number. `zeros` end one that was rounded to tens or more.
 * @type {(written: string) => Format}
 */
function formatOf(written) {
  const isGrouped = written.includes(",");
  return {
    decimals: /\.(\d+)/.exec(written)?.[1].length ?? (/\d/.test(written) ? 0 : 2),
    notation: /\de/.test(written) ? "e" : "f",
    isPercent: written.endsWith("%"),
    isGrouped,
    zeros: isGrouped && !written.includes(".") ? trailingZeros(written.replaceAll(",", "")) : 0,
  };
}

/** @type {(value: string, format: Format) => string} Both languages round alike. */
const rounded = (value, { zeros }) => (zeros > 0 ? `round(${value}, -${zeros})` : value);

/** R refuses a mark of writing direction in its source, and Quarto would act on a double brace. */
const UNSAFE = /\p{Bidi_Control}|(?<=\{)\{/gu;

/** @type {(text: string) => string} Both languages read JSON's strings. */
const text = (text) =>
  JSON.stringify(text).replace(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @type {(items: (number | string)[]) => string} A long list is wrapped. */
const itemsOf = (items) =>
  items
    .map(
      (item, i) =>
        (i > 0 && i % 12 === 0 && items.length > 16 ? "\n    " : " ") + (typeof item === "string" ? text(item) : item),
    )
    .join(",")
    .trim();

export const PYTHON = {
  name: "Python",
  stream: "python",
  text,
  /** @param {(number | string)[]} items */
  list: (items) => `[${itemsOf(items)}]`,
  /** @param {number} seed */
  seed: (seed) => `rng = np.random.default_rng(${seed})`,
  /** @type {(stat: Stat, value: string) => string} Prints an expression under a number's label, and in its form. */
  print({ label, value: written }, value) {
    const format = formatOf(written);
    const spec = `${format.isGrouped ? "," : ""}.${format.decimals}${format.isPercent ? "%" : format.notation}`;
    return `print(f"${label}: {${rounded(value, format)}:${spec}}")`;
  },
};

/** @type {typeof PYTHON} */
export const R = {
  name: "R",
  stream: "r",
  text,
  list: (items) => `c(${itemsOf(items)})`,
  seed: (seed) => `set.seed(${seed > LARGEST_R_SEED ? Math.max(seed - 2 ** 32, -LARGEST_R_SEED) : seed})`,
  print({ label, value: written }, value) {
    const format = formatOf(written);
    const { decimals, notation, isPercent, isGrouped } = format;
    if (isGrouped)
      return `cat("${label}:", formatC(${rounded(value, format)}, ${decimals}, format = "f", big.mark = ","), "\\n")`;
    const spec = `%.${decimals}${notation}${isPercent ? "%%" : ""}`;
    return `cat(sprintf("${label.replaceAll("%", "%%")}: ${spec}\\n", ${isPercent ? "100 * " : ""}${value}))`;
  },
};

/** @typedef {typeof PYTHON} Language */
