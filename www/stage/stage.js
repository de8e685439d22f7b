import { prefersStillness } from "../ui/stillness.js";
import { clamp, labelWidth } from "./boxes.js";
import { Keyboard } from "./keyboard.js";
import { flatten } from "./marks.js";
import { Motion } from "./motion.js";
import { svgNode } from "./paint.js";
import { Pointer } from "./pointer.js";

/** @import { Box } from "./boxes.js" */
/** @import { Mark, Scene } from "./marks.js" */

/** In milliseconds. */
const TRAVEL = 550;
/** In the stage's own pixels. A scene is laid out for a page font of 16 px, and scaled with the real one. */
const [PAGE_FONT, LABEL, NARROW_LABEL, NARROW] = [16, 15, 12, 620];
/** A lower stage shows its scene smaller, since the labels would otherwise meet. */
const LEAST_HEIGHT = { narrow: 300, wide: 420 };
/** In ems, as in stage.css. */
const [SMALL, LARGE] = [0.87, 1.5];

/** @type {(mark: Mark, stage: Box) => Mark} */
function keptInside(mark, { right, em }) {
  if (mark.kind !== "label" || !mark.text) return mark;
  const style = mark.style ?? "";
  const width = labelWidth(mark.text, em * (style.includes("large") ? LARGE : style.includes("small") ? SMALL : 1));
  const before = style.includes("middle") ? width / 2 : style.includes("end") ? width : 0;
  return { ...mark, at: [clamp(mark.at[0], before, right - width + before), mark.at[1]] };
}

/**
 * Draws a scene at whatever size it is given, and fires `settle` when the reader lets go of a mark.
 * With the attribute `still`, it is only a picture. With `projected`, no label is smaller than the page's text.
 */
export class Stage extends HTMLElement {
  #svg = svgNode("svg");
  #overlay = document.createElement("div");
  #motion = new Motion(this.#svg);
  #settle = () => {
    this.dispatchEvent(new Event("settle"));
  };
  #keyboard = new Keyboard(this.#overlay, this.#settle);
  #pointer = new Pointer(this.#svg, { pressed: (handle) => this.#keyboard.moveTo(handle), released: this.#settle });
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Box | undefined} */
  #box;
  #size = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));

  connectedCallback() {
    this.#svg.setAttribute("role", "img");
    this.replaceChildren(this.#svg, this.#overlay);
    this.#size.observe(this);
  }

  disconnectedCallback() {
    this.#size.disconnect();
  }

  /** @param {Scene | undefined} scene */
  set scene(scene) {
    this.#scene = scene;
    // A dragged mark must keep up with the finger.
    this.#draw(this.#pointer.isDragging || prefersStillness() ? 0 : TRAVEL);
  }

  /** @param {number} _number of the step. A drag ends with its step, since the next may lay its marks out anew. */
  set step(_number) {
    this.#pointer.letGo();
  }

  /** @param {string} description */
  set spoken(description) {
    this.#svg.setAttribute("aria-label", description);
  }

  /** @param {string} part the symbol whose marks stand out, or "" */
  set lit(part) {
    this.#svg.classList.toggle("dimmed", part !== "");
    this.#motion.light(part);
  }

  /** @param {DOMRectReadOnly} size */
  #resize({ width, height }) {
    // A hidden slide has no size.
    if (width === 0 || height === 0) return;
    const isProjected = this.hasAttribute("projected");
    const usual = parseFloat(getComputedStyle(this).fontSize) / (isProjected ? LABEL * SMALL : PAGE_FONT);
    const isNarrow = width / usual < NARROW;
    const mayShrink = !isProjected && !this.hasAttribute("still");
    const scale = mayShrink ? Math.min(usual, height / LEAST_HEIGHT[isNarrow ? "narrow" : "wide"]) : usual;
    const right = width / scale;
    const bottom = height / scale;
    this.#box = { left: 0, top: 0, right, bottom, isNarrow, em: isNarrow && !isProjected ? NARROW_LABEL : LABEL };
    this.#svg.setAttribute("viewBox", `0 0 ${right} ${bottom}`);
    this.#svg.setAttribute("font-size", String(this.#box.em));
    this.#draw(0);
  }

  /** @param {number} duration */
  #draw(duration) {
    const box = this.#box;
    if (!box) return;
    const marks = flatten(this.#scene?.(box)).map((mark) => keptInside(mark, box));
    const isStill = this.hasAttribute("still");
    this.#motion.show(marks, isStill ? 0 : duration);
    if (!isStill) for (const input of [this.#pointer, this.#keyboard]) input.use(marks, box);
  }
}
