/** A chart on screen as a file that stands alone. */

const STYLES =
  "fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linejoin stroke-linecap paint-order font-size font-weight text-anchor dominant-baseline".split(
    " ",
  );
const MARGIN = 12;
const TITLE = 24;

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
  const box = { x: -MARGIN, y: -MARGIN - TITLE, width: width + 2 * MARGIN, height: height + 2 * MARGIN + TITLE };
  /** @type {(node: Element, attributes: object) => Element} */
  const fill = (node, attributes) => {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  };
  const create = (/** @type {string} */ tag) => document.createElementNS(chart.namespaceURI, tag);
  const title = fill(create("text"), { y: -10, fill: color, "font-size": 14, "font-weight": 600 });
  title.textContent = chart.getAttribute("aria-label");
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
export const svgUrl = (chart) => `data:image/svg+xml,${encodeURIComponent(svgOf(chart))}`;

/** @param {SVGSVGElement} chart */
export async function pngOf(chart) {
  const image = Object.assign(new Image(), { src: svgUrl(chart) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 3, image.height * 3);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
