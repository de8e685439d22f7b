/** A mark's SVG node. */

/** @import { Frame } from "./boxes.js" */
/** @import { Mark } from "./marks.js" */

/** From back to front. */
export const LAYERS = ["guide", "area", "box", "line", "dot", "front", "label"];

/** @param {Mark} mark */
export function layerOf({ kind, style, front }) {
  if (kind === "label") return kind;
  return front ? "front" : style?.includes("guide") ? "guide" : kind;
}

/** @param {string} tag */
export const svgNode = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @type {Record<NonNullable<Mark["shape"]>, (x: number, y: number, r: number) => string>} */
const SHAPES = {
  circle: (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  diamond: (x, y, r) => `M${x - 1.3 * r} ${y}L${x} ${y - 1.3 * r}L${x + 1.3 * r} ${y}L${x} ${y + 1.3 * r}z`,
  square: (x, y, r) => `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  left: (x, y, r) => `M${x - r} ${y}l${2 * r} ${-r}v${2 * r}z`,
  right: (x, y, r) => `M${x + r} ${y}l${-2 * r} ${-r}v${2 * r}z`,
  up: (x, y, r) => `M${x} ${y - r}l${r} ${2 * r}h${-2 * r}z`,
  down: (x, y, r) => `M${x} ${y + r}l${r} ${-2 * r}h${-2 * r}z`,
};

/** @param {number[]} edges */
function roundedBox([left, top, right, bottom]) {
  const r = Math.max(0, Math.min(6, (right - left) / 6, (bottom - top) / 6));
  return `M${left + r} ${top}H${right - r}q${r} 0 ${r} ${r}V${bottom - r}q0 ${r} ${-r} ${r}H${left + r}q${-r} 0 ${-r} ${-r}V${top + r}q0 ${-r} ${r} ${-r}z`;
}

/** @type {(at: number[], within?: Frame) => string} A line through the points, broken where it leaves the frame. */
function polyline(at, within) {
  const top = (within?.top ?? -Infinity) - 0.5;
  const bottom = (within?.bottom ?? Infinity) + 0.5;
  let path = "";
  let isJoined = false;
  for (let i = 2; i < at.length; i += 2) {
    const [x0, y0, x1, y1] = at.slice(i - 2, i + 2);
    const cut = (/** @type {number} */ x, /** @type {number} */ y) => {
      const level = Math.max(top, Math.min(bottom, y));
      return `${level === y ? x : x0 + ((level - y0) / (y1 - y0)) * (x1 - x0)} ${level}`;
    };
    const isHidden = Math.max(y0, y1) < top || Math.min(y0, y1) > bottom;
    if (!isHidden) path += `${isJoined ? "" : `M${cut(x0, y0)}`}L${cut(x1, y1)}`;
    isJoined = !isHidden && y1 >= top && y1 <= bottom;
  }
  return path;
}

/** @type {(a: Mark, b: Mark) => boolean} Whether only their places can differ. In a pile of a thousand, most do. */
export const looksAlike = (a, b) =>
  a.tone === b.tone &&
  a.style === b.style &&
  a.shape === b.shape &&
  a.text === b.text &&
  a.parts === b.parts &&
  a.front === b.front &&
  a.isMany === b.isMany &&
  !a.grip?.move === !b.grip?.move;

/** @type {(node: SVGElement, mark: Mark, litPart: string) => void} Sets all but its place. */
export function applyStyle(node, { kind, tone = "", style = "", text = "", parts = "", grip }, litPart) {
  const paint = { dot: "fill", box: "fill", area: "fill", line: "line", label: "" }[kind];
  const isLit = litPart !== "" && parts.split(" ").includes(litPart);
  const classes = [style.includes("ring") ? "" : paint, tone, style, isLit && "lit", grip?.move && "movable"];
  node.setAttribute("class", classes.filter(Boolean).join(" "));
  if (kind === "area") node.setAttribute("d", text);
  if (kind === "label") node.textContent = text;
}

/**
 * `values` are its `at`, and then its opacity.
 * @type {(node: SVGElement, mark: Mark, values: number[], within?: Frame) => void}
 */
export function place(node, mark, values, within = mark.within) {
  const { kind, shape = "circle" } = mark;
  const at = values.slice(0, -1).map((value) => Math.round(value * 10) / 10);
  const opacity = values[values.length - 1];
  // Setting it costs a restyle even when nothing changes, so it is there only when needed.
  if (opacity < 1) node.setAttribute("opacity", opacity.toFixed(2));
  else node.removeAttribute("opacity");
  if (kind === "label") node.setAttribute("transform", `translate(${at})`);
  if (kind === "dot") node.setAttribute("d", SHAPES[shape](at[0], at[1], at[2]));
  if (kind === "box") node.setAttribute("d", roundedBox(at));
  if (kind === "line") node.setAttribute("d", polyline(at, within));
}
