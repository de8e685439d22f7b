/** Cups sorted into right and wrong, and a pile of coins' scores. */
import { range } from "../../text/format.js";
import { columns, heightOf, inset, pack, widthOf } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { box, label, token } from "../../stage/marks.js";
import { lanes, rule } from "../../stage/plot.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

/**
 * Cups wait in a line until they are marked, and then go down into a tray.
 * @param {Box} area
 * @param {boolean[]} answers
 * @param {{ who: string, marked?: number, set?: (answers: boolean[]) => void }} options with `set`, a cup can be moved
 * @returns {Marks}
 */
export function cups(area, answers, { who, marked = answers.length, set }) {
  const queue = { ...area, bottom: area.top + (marked < answers.length ? 0.28 * heightOf(area) : 0) };
  const trays = columns({ ...area, top: queue.bottom }, 2, 0.8);
  const waiting = pack(queue, answers.length, 1.2);
  const seats = trays.map((tray) =>
    pack(inset(tray, { top: 1.8, bottom: 0.3, left: 0.3, right: 0.3 }), answers.length, 1.8),
  );
  const members = [true, false].map((side) => range(0, marked - 1).filter((cup) => answers[cup] === side));
  const cup = (/** @type {boolean} */ isRight, /** @type {number} */ i) => {
    const side = isRight ? 0 : 1;
    if (i >= marked)
      return token(`cup ${i}`, waiting.places[i], waiting.radius, String(i + 1), { tone: "muted", style: "ring" });
    /** @type {Options["grip"]} */
    const grip = set && {
      group: "cups",
      name: `Cup ${i + 1}, ${isRight ? "right" : "wrong"}`,
      stride: widthOf(trays[0]),
      move: ([x]) => set(answers.with(i, x < trays[1].left)),
    };
    return token(`cup ${i}`, seats[side].places[members[side].indexOf(i)], seats[side].radius, String(i + 1), {
      grip,
      ...(isRight ? { tone: "train" } : { tone: "muted", style: "ring" }),
    });
  };
  return [
    trays.map((tray, side) => {
      const tone = side ? "muted" : "train";
      const text = side ? `${members[1].length} wrong` : `${who}: ${members[0].length} right`;
      return [
        box(`tray ${side}`, tray, { tone, style: "tray" }),
        label(`tray ${side}`, [tray.left + 0.6 * area.em, tray.top + area.em], text, { tone, style: "strong plain" }),
      ];
    }),
    answers.map(cup),
  ];
}

/** @type {(area: Box, n: number, name: string) => Plot} */
export function scoreLane(area, n, name) {
  const ticks = range(0, n).filter((score) => score % (n / (area.isNarrow || n % 8 ? 4 : 8)) === 0);
  const axis = { label: `cups right, of ${n}`, domain: [-n / 32, n + n / 32], ticks };
  return lanes(area, axis, [{ key: "scores", name }])[0];
}

/**
 * @param {Plot} lane
 * @param {number[]} scores
 * @param {number} hers
 * @param {Parameters<typeof heap>[3] & { showsTail?: boolean }} [options]
 * @returns {Marks}
 */
export function pile(lane, scores, hers, { showsTail, each, ...options } = {}) {
  /** @type {(coin: number) => Options} */
  const look = (coin) => ({
    ...(showsTail && scores[coin] >= hers && { tone: "validation", parts: "tail coins" }),
    ...each?.(coin),
  });
  const tail = { ...lane, left: (lane.x(hers - 1) + lane.x(hers)) / 2 };
  return [
    lane.axes,
    showsTail &&
      box(
        "tail",
        { ...tail, left: Math.max(lane.left, tail.left) },
        { tone: "validation", style: "tray", parts: "tail" },
      ),
    heap("coin", lane, scores, { tone: "muted", parts: "coins", each: look, ...options }),
    rule("hers", lane, hers, `her ${hers}`, { tone: "validation", style: "dash", front: false }),
  ];
}
