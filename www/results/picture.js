/** A chart as the text of an SVG file, made with no document. */
import paints from "built:paints";
import { escaped } from "../export/escape.js";

/** @import { Figure } from "../lessons/lesson.js" */

const FONT = "system-ui, 'Segoe UI', Inter, Roboto, sans-serif";
/** In pixels, for labels that a wider font pushes out. */
const MARGIN = 8;

/** @type {(value: any) => string} Of a lit template. Its own parts are markup, and every value is text. */
function markupOf(value) {
  if (Array.isArray(value)) return value.map(markupOf).join("");
  // XML allows no control characters.
  if (!value?.strings) return typeof value === "symbol" ? "" : escaped(String(value ?? "").replace(/\p{Cc}/gu, ""));
  /** @type {(part: string, i: number) => string} */
  const withValue = (part, i) =>
    part + (part.endsWith("=") ? `"${markupOf(value.values[i])}"` : markupOf(value.values[i]));
  return value.strings.map(withValue).join("");
}

/** @type {(tag: string, attributes: string) => string} With the stylesheet's effect in place of its classes. */
function painted(tag, attributes) {
  const own = Object.fromEntries([...attributes.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, text]) => [name, text]));
  const names = [tag, ...(own.class ?? "").split(/\s+/).map((name) => `.${name}`)];
  const applying = paints.filter(({ selector }) => selector.every((name) => names.includes(name)));
  const all = Object.assign(own, ...applying.map((paint) => paint.attributes), { class: "" });
  return Object.entries(all).reduce((start, [name, text]) => (text ? `${start} ${name}="${text}"` : start), tag);
}

/** @type {(figure: Figure, width: number) => string} */
export function pictureOf({ title, chart, height = 300 }, width) {
  const inside = markupOf(chart({ width, height, label: title }))
    .replace(/^<svg[^>]*>|<\/svg>$/g, "")
    .replace(/>\s+</g, "><")
    .replace(/<(\w+)([^>]*?)(\/?)>/g, (_, tag, attributes, end) => `<${painted(tag, attributes)}${end}>`);
  const [wide, high] = [width + 2 * MARGIN, height + 2 * MARGIN];
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${-MARGIN} ${-MARGIN} ${wide} ${high}" width="${wide}" height="${high}"` +
    ` role="img" aria-label="${markupOf(title)}" font-family="${FONT}">` +
    `<rect x="${-MARGIN}" y="${-MARGIN}" width="${wide}" height="${high}" fill="#fff"/>${inside.trim()}</svg>`
  );
}
