/** Moves the marks from one scene to the next. A new scene takes over from wherever they have got to. */
import { easeCubicInOut, easeCubicOut } from "d3-ease";
import { interpolateNumberArray } from "d3-interpolate";
import { LAYERS, applyStyle, layerOf, looksAlike, place, svgNode } from "./paint.js";
import { Specks, isSpeck } from "./specks.js";

/** @import { Frame } from "./boxes.js" */
/** @import { Mark } from "./marks.js" */
/**
 * @typedef {{ start: number, duration: number, valuesAt: (share: number) => number[] }} Journey
 * @typedef {{ node: SVGElement, mark: Mark, values: number[], goal: number[], isLeaving?: boolean,
 *   within?: Frame }} Sprite
 */

/** In milliseconds. What leaves goes quickly, so as not to clutter what arrives. */
const FADE_OUT = 160;

/** @type {(mark: Mark) => string} A dot and its label may share a key. */
const idOf = ({ kind, key }) => `${kind} ${key}`;

/** @type {(from?: Frame, to?: Frame) => Frame | undefined} On its way between two plots, a line may show in both. */
const spanning = (from, to) =>
  from && to ? { ...to, top: Math.min(from.top, to.top), bottom: Math.max(from.bottom, to.bottom) } : to;

/** @param {Mark} mark */
function entrance({ kind, at, from, opacity = 1 }) {
  if (!from) return [...at, 0];
  return [...(kind === "dot" ? [...from, at[2]] : at.map((_, i) => from[i % 2])), opacity];
}

export class Motion {
  /** @type {Map<string, Sprite>} */
  #sprites = new Map();
  /** @type {Map<Sprite, Journey>} */
  #journeys = new Map();
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svgNode("g")]));
  #specks = new Specks(this.#layers.dot);
  #litPart = "";
  #frame = 0;

  /** @param {SVGElement} svg */
  constructor(svg) {
    svg.append(...Object.values(this.#layers));
  }

  /**
   * @param {Mark[]} marks
   * @param {number} duration in milliseconds; 0 cuts to the end
   */
  show(marks, duration) {
    const leaving = new Map(this.#sprites);
    for (const mark of marks) {
      const id = idOf(mark);
      const goal = [...mark.at, mark.opacity ?? 1];
      const known = this.#sprites.get(id);
      const sprite = known ?? this.#enter(id, mark);
      const isRedrawn = !known || !looksAlike(known.mark, mark);
      leaving.delete(id);
      sprite.within = spanning(sprite.within, mark.within);
      [sprite.mark, sprite.isLeaving] = [mark, false];
      if (isRedrawn) this.#redress(sprite, !known && duration > 0);
      this.#send(sprite, goal, mark.cuts ? 0 : Math.min(duration, mark.duration ?? duration), mark.delay);
    }
    for (const sprite of leaving.values()) {
      sprite.isLeaving = true;
      // One that has already faded, as a miss does on reaching its score, has no journey left to make.
      if (sprite.values.at(-1) === 0) this.#arrive(sprite);
      else this.#send(sprite, sprite.goal.with(-1, 0), Math.min(duration, FADE_OUT));
    }
    this.#tick();
  }

  /** @param {string} part of a formula, or "" for none */
  light(part) {
    this.#litPart = part;
    for (const { node, mark } of this.#sprites.values()) applyStyle(node, mark, part);
    this.#specks.draw(this.#sprites.values(), part);
  }

  /** @type {(id: string, mark: Mark) => Sprite} */
  #enter(id, mark) {
    const sprite = { node: svgNode(mark.kind === "label" ? "text" : "path"), mark, values: entrance(mark), goal: [] };
    sprite.node.dataset.key = mark.key;
    this.#sprites.set(id, sprite);
    return sprite;
  }

  /** @type {(sprite: Sprite, isWaiting: boolean) => void} A new mark stays out of sight until it sets off. */
  #redress({ node, mark, values }, isWaiting) {
    if (isSpeck(mark)) return node.remove();
    const layer = this.#layers[layerOf(mark)];
    if (node.parentNode !== layer) layer.append(node);
    applyStyle(node, mark, this.#litPart);
    place(node, mark, isWaiting ? values.with(-1, 0) : values);
  }

  /** @param {Sprite} sprite */
  #place({ node, mark, values, within }) {
    if (!isSpeck(mark)) place(node, mark, values, within);
  }

  /** @type {(sprite: Sprite, goal: number[], duration: number, delay?: number) => void} */
  #send(sprite, goal, duration, delay = 0) {
    const isSameGoal = goal.length === sprite.goal.length && goal.every((value, i) => value === sprite.goal[i]);
    const isUnderWay = this.#journeys.has(sprite);
    if (isSameGoal && (duration > 0 || !isUnderWay)) return;
    sprite.goal = goal;
    if (duration === 0 || goal.length !== sprite.values.length) return this.#arrive(sprite);
    const between = interpolateNumberArray(sprite.values, goal);
    // Easing in again would stall a mark that is sent on before it arrives.
    const ease = isUnderWay ? easeCubicOut : easeCubicInOut;
    const start = performance.now() + (isUnderWay ? 0 : delay);
    this.#journeys.set(sprite, { start, duration, valuesAt: (share) => between(ease(share)) });
  }

  /** @param {Sprite} sprite */
  #arrive(sprite) {
    this.#journeys.delete(sprite);
    sprite.values = sprite.goal;
    sprite.within = sprite.mark.within;
    if (!sprite.isLeaving) return this.#place(sprite);
    sprite.node.remove();
    this.#sprites.delete(idOf(sprite.mark));
  }

  #tick = () => {
    cancelAnimationFrame(this.#frame);
    const now = performance.now();
    for (const [sprite, { start, duration, valuesAt }] of this.#journeys) {
      if (now < start) continue;
      if (now >= start + duration) this.#arrive(sprite);
      else {
        sprite.values = valuesAt((now - start) / duration);
        this.#place(sprite);
      }
    }
    this.#specks.draw(this.#sprites.values(), this.#litPart);
    if (this.#journeys.size > 0) this.#frame = requestAnimationFrame(this.#tick);
  };
}
