/** Mouse and touch on the marks that have a grip. */
import { least } from "d3-array";
import { handlesOf, middleOf } from "./marks.js";

/** @import { Box } from "./boxes.js" */
/** @import { Handle, Mark, Point } from "./marks.js" */

/** In ems: how near a dot a press must be. */
const REACH = { mouse: 1.2, touch: 2 };

/** @type {(mark: Mark, point: Point) => number} */
function distance(mark, [x, y]) {
  const [left, top, right, bottom] = mark.at;
  if (mark.kind === "dot") return Math.hypot(x - left, y - top);
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

export class Pointer {
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Box | undefined} */
  #box;
  /** @type {{ mark: Mark, offset: Point } | undefined} */
  #drag;
  #wasOnMark = false;
  #svg;
  #listener;

  /**
   * @param {SVGElement} svg
   * @param {{ pressed: (handle: Handle) => void, released: () => void }} listener
   */
  constructor(svg, listener) {
    this.#svg = svg;
    this.#listener = listener;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("lostpointercapture", () => this.letGo());
    svg.addEventListener("click", (event) => this.#tap(event));
    // A finger on a mark drags it; anywhere else, it scrolls the page.
    svg.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
  }

  get isDragging() {
    return !!this.#drag;
  }

  /** @type {(marks: Mark[], box: Box) => void} */
  use(marks, box) {
    this.#marks = marks;
    this.#box = box;
  }

  letGo() {
    if (!this.#drag) return;
    this.#drag = undefined;
    this.#listener.released();
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    // From the size on screen, since a slide deck may scale the whole page.
    const { left, top, width } = this.#svg.getBoundingClientRect();
    const scale = Number(this.#box?.right) / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** @param {PointerEvent} event */
  #handleUnder(event) {
    const point = this.#pointOf(event);
    const nearest = least(handlesOf(this.#marks), (handle) => distance(handle, point));
    const reach = (event.pointerType === "touch" ? REACH.touch : REACH.mouse) * Number(this.#box?.em);
    return nearest && distance(nearest, point) <= (nearest.kind === "dot" ? reach : 0) ? nearest : undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const handle = this.#handleUnder(event);
    const point = this.#pointOf(event);
    const field = this.#marks.findLast((mark) => mark.sweep && distance(mark, point) === 0);
    this.#wasOnMark = !!handle;
    if (handle) {
      this.#listener.pressed(handle);
      handle.grip.pick?.();
      if (handle.grip.move) this.#drag = { mark: handle, offset: middleOf(handle).map((value, i) => value - point[i]) };
    } else if (field) {
      this.#drag = { mark: field, offset: [0, 0] };
      field.sweep?.(point);
    }
    if (this.#drag) this.#svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    if (this.#drag) {
      const { mark, offset } = this.#drag;
      const latest = this.#marks.find(({ kind, key }) => kind === mark.kind && key === mark.key) ?? mark;
      return (latest.grip?.move ?? latest.sweep)?.(this.#pointOf(event).map((value, i) => value + offset[i]));
    }
    const grip = this.#handleUnder(event)?.grip;
    this.#svg.style.cursor = grip?.move ? "grab" : grip ? "pointer" : "";
    if (!grip?.move) grip?.pick?.();
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    if (this.#wasOnMark) return;
    const point = this.#pointOf(event);
    this.#marks.findLast((mark) => mark.tap && distance(mark, point) === 0)?.tap?.(point);
  }
}
