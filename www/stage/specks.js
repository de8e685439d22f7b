/** The dots of large piles, drawn as one path for each look. A node each would cost a restyle each, in every frame. */
import { applyStyle, svgNode } from "./paint.js";

/** @import { Mark } from "./marks.js" */

/** @type {(mark: Mark) => boolean} One that has a shape of its own, or stands out, keeps its node. */
export const isSpeck = ({ isMany, shape, front }) => !!isMany && !shape && !front;

export class Specks {
  /** @type {Map<string, { node: SVGElement, path: string }>} */
  #drawn = new Map();
  #layer;

  /** @param {SVGElement} layer */
  constructor(layer) {
    this.#layer = layer;
  }

  /**
   * @param {Iterable<{ mark: Mark, values: number[] }>} sprites the stage's, of which only the specks are drawn
   * @param {string} litPart
   */
  draw(sprites, litPart) {
    /** @type {Map<string, { mark: Mark, radius: number, path: string }>} */
    const looks = new Map();
    for (const { mark, values } of sprites) {
      const [x, y, size, opacity] = values;
      if (!isSpeck(mark) || opacity < 0.5) continue;
      const radius = Math.round(size * 4) / 4;
      const id = `${mark.tone} ${mark.style} ${mark.parts} ${radius} ${litPart}`;
      const look = looks.get(id) ?? { mark, radius, path: "" };
      // A stroke of no length, with round ends, is a dot.
      look.path += `M${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}h0`;
      looks.set(id, look);
    }
    for (const [id, { node }] of this.#drawn) {
      if (looks.has(id)) continue;
      node.remove();
      this.#drawn.delete(id);
    }
    for (const [id, { mark, radius, path }] of looks) {
      const drawn = this.#drawn.get(id) ?? { node: this.#add(mark, radius, litPart), path: "" };
      if (drawn.path !== path) drawn.node.setAttribute("d", path);
      this.#drawn.set(id, { ...drawn, path });
    }
  }

  /** @type {(mark: Mark, radius: number, litPart: string) => SVGElement} */
  #add(mark, radius, litPart) {
    const node = svgNode("path");
    applyStyle(node, { ...mark, kind: "line", style: `specks ${mark.style ?? ""}` }, litPart);
    node.style.strokeWidth = `${2 * radius}px`;
    this.#layer.prepend(node);
    return node;
  }
}
