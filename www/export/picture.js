/** A chart on screen as a file that stands alone. */

const STYLES =
  "fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linejoin stroke-linecap paint-order font-size font-weight text-anchor dominant-baseline".split(
    " ",
  );
const MARGIN = 12;
const TITLE = { size: 14, weight: 600, leading: 18, gap: 10 };

/**
 * Breaks a text into lines, between words where it can.
 * @param {string} text
 * @param {number} width
 * @param {string} font
 */
function wrapped(text, width, font) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  context.font = font;
  // The file may be opened where the font is a little wider.
  const fits = (/** @type {string} */ line) => context.measureText(line.trimEnd()).width <= 0.95 * width;
  const lines = [""];
  for (const piece of text.split(/(?<= )/).flatMap((word) => (fits(word) ? word : [...word]))) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

/** @param {SVGSVGElement} chart */
export function svgOf(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((original, i) => {
    if (original.matches(".hit")) return copies[i].remove();
    const style = getComputedStyle(original);
    if (original.matches("path, rect, circle, text")) {
      for (const name of STYLES) copies[i].setAttribute(name, style.getPropertyValue(name));
    }
    copies[i].removeAttribute("class");
  });
  const { backgroundColor, color, fontFamily } = getComputedStyle(chart);
  const { width, height } = chart.viewBox.baseVal;
  const font = `${TITLE.weight} ${TITLE.size}px ${fontFamily}`;
  const lines = wrapped(chart.getAttribute("aria-label") ?? "", width, font);
  const above = MARGIN + TITLE.gap + TITLE.size + (lines.length - 1) * TITLE.leading;
  const box = { x: -MARGIN, y: -above, width: width + 2 * MARGIN, height: above + height + MARGIN };
  /** @type {(node: Element, attributes: object) => Element} */
  const fill = (node, attributes) => {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const create = (/** @type {string} */ tag) => document.createElementNS(chart.namespaceURI, tag);
  const title = fill(create("text"), { fill: color, "font-size": TITLE.size, "font-weight": TITLE.weight });
  lines.forEach((line, i) => {
    const y = -TITLE.gap - (lines.length - 1 - i) * TITLE.leading;
    title.appendChild(fill(create("tspan"), { x: 0, y })).textContent = line;
  });
  copy.prepend(fill(create("rect"), { ...box, fill: backgroundColor }), title);
  fill(copy, {
    viewBox: Object.values(box).join(" "),
    width: box.width,
    height: box.height,
    "font-family": fontFamily,
  });
  // XML allows neither lit's comment markers nor control characters from a user's file.
  return new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->|[^\P{Cc}\n]/gu, "");
}

/** @param {SVGSVGElement} chart */
const svgUrl = (chart) => `data:image/svg+xml,${encodeURIComponent(svgOf(chart))}`;

/** @param {SVGSVGElement} chart */
export async function pngOf(chart) {
  const image = Object.assign(new Image(), { src: svgUrl(chart) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 3, image.height * 3);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @type {(root: ParentNode, figure?: number) => { title: string, url: string }[]} Of a lesson's charts, or of one from 1. */
export function picturesIn(root, figure) {
  const charts = /** @type {SVGSVGElement[]} */ ([...root.querySelectorAll("svg.chart, resample-lab-stage svg")]);
  return (figure && charts.length > 1 ? charts.slice(figure - 1, figure) : charts).map((chart) => ({
    title: chart.ariaLabel ?? "",
    url: svgUrl(chart),
  }));
}
