/** What falls outside a chart's axes is marked at their edge. */
import { svg } from "lit";

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Edges */

/** In pixels: a value on the axis's very end can round to just beyond it. */
const SLACK = 0.2;
const ARROWS = { "-1,0": "←", "1,0": "→", "0,-1": "↑", "0,1": "↓" };

/** @type {(edges: Edges, point: number[]) => number[]} The nearest point within the edges. */
export const pinned = ({ left, right, top, bottom }, [x, y]) => [
  Math.max(left, Math.min(right, x)),
  Math.max(top, Math.min(bottom, y)),
];

/**
 * One step towards a point that is beyond the edges.
 * @type {(edges: Edges, point: number[]) => number[] | undefined}
 */
function wayTo(edges, point) {
  const [across, down] = pinned(edges, point).map((within, i) => point[i] - within);
  if (Math.abs(across) > SLACK) return [Math.sign(across), 0];
  return Math.abs(down) > SLACK ? [0, Math.sign(down)] : undefined;
}

/** @type {(edges: Edges, point: number[]) => boolean} */
export const isBeyond = (edges, point) => !!wayTo(edges, point);

/**
 * With an arrow, if what it names is beyond the edges.
 * @type {(edges: Edges, point: number[], label: string) => string}
 */
export function pointing(edges, point, label) {
  const way = wayTo(edges, point);
  return way && label ? `${label} ${ARROWS[/** @type {keyof typeof ARROWS} */ (String(way))]}` : label;
}

/**
 * An arrowhead for each point that is beyond the edges.
 * @type {(edges: Edges, points: number[][], tone?: string, size?: number) => unknown}
 */
export function edgeArrows(edges, points, tone = "", size = 4.5) {
  const arrow = (/** @type {number[]} */ point) => {
    const way = wayTo(edges, point);
    if (!way) return "";
    const [across, down] = way.map((step) => step * size);
    return `M${pinned(edges, point).join(" ")}l${-2 * across + down} ${-2 * down + across}l${-2 * down} ${-2 * across}z`;
  };
  return svg`<path class="fill still beyond ${tone}" d=${points.map(arrow).join("")}/>`;
}
