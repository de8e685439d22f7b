/** The textbook's block diagram: a column for each fold, with its rows on top, and a line for each turn. */
import { centreOf, columns, heightOf, inset, labelWidth, pack, rows, widthOf } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options, Point } from "../../stage/marks.js" */

/**
 * Trays side by side, and a seat in its tray for each row.
 * @param {Box} outside
 * @param {number[][]} folds
 * @param {{ key?: string, names?: string[], tones?: Options["tone"][], largest?: number, look?: (row: number) => Options }} [options]
 *   `look` is of the small copy that a row leaves in its tray
 */
export function trays(outside, folds, { key = "tray", names, tones = [], largest, look } = {}) {
  const gap = folds.length > 10 ? 0.08 : 0.3;
  const boxes = columns(inset(outside, { top: names ? 1.4 : 0 }), folds.length, gap);
  const packs = boxes.map((tray, j) =>
    pack(inset(tray, { left: gap / 2, right: gap / 2, top: 0.1, bottom: 0.1 }), folds[j].length, largest),
  );
  /** @type {Point[]} */
  const seats = [];
  folds.forEach((members, j) => members.forEach((row, i) => (seats[row] = packs[j].places[i])));
  const marks = boxes.map((tray, j) => [
    box(`${key} ${j}`, tray, { tone: tones[j] ?? "muted", style: "tray" }),
    names &&
      label(`${key} ${j} name`, [centreOf(tray)[0], tray.top - 0.7 * tray.em], names[j], {
        tone: tones[j],
        style: "middle strong",
      }),
  ]);
  const radius = Math.min(...packs.map((block) => block.radius));
  const copies = folds
    .flat()
    .map((row) =>
      dot(`seat ${row}`, seats[row], 0.7 * radius, { tone: "muted", style: look ? "" : "guide soft", ...look?.(row) }),
    );
  return { boxes, seats, marks, radius, copies };
}

/**
 * @param {Box} outside
 * @param {object} spec
 * @param {number[][]} spec.folds each one's rows
 * @param {number} spec.turns how many have begun
 * @param {string[]} spec.scores of the turns that are over
 * @param {number} [spec.current] the turn that stands out, from 0
 * @param {{ name: string, value: string }} [spec.total]
 * @param {(turn: number) => void} [spec.pick]
 * @param {(row: number) => Options} [spec.look]
 * @param {{ unit?: string, score?: string, tone?: "validation" | "test" }} [spec.words]
 */
export function foldBoard(outside, { folds, turns, scores, current, total, pick, look, words = {} }) {
  const { em, isNarrow } = outside;
  const { unit = "fold", score: scoreName = "score", tone = "validation" } = words;
  const k = folds.length;
  const margins = { left: 3.7, right: 3.7 };
  const headHeight = k > 10 ? 2.6 : isNarrow ? 3.6 : 9.5;
  const head = { ...inset(outside, margins), bottom: outside.top + headHeight * em };
  const body = inset(outside, { ...margins, top: headHeight + (isNarrow ? 0.2 : 0.6), bottom: isNarrow ? 1.7 : 3 });
  const names =
    widthOf(head) / k > (k < 10 ? 1.35 : 1.9) * em ? folds.map((_, j) => String(j + 1)) : folds.map(() => "");
  const piles = trays(head, folds, { names, look, tones: folds.map((_, j) => (j === current ? tone : "muted")) });
  const strips = rows(body, k, k > 10 || isNarrow ? 0.12 : 0.3);
  const isRoomy = heightOf(strips[0]) > 0.85 * em;

  /** @type {(strip: Box, turn: number) => Marks} */
  const turnMarks = (strip, turn) => {
    const level = centreOf(strip)[1];
    const isCurrent = turn === current;
    const blocks = piles.boxes.map(({ left, right }, j) => {
      const edges = { ...strip, left, right };
      const key = `block ${turn} ${j}`;
      if (turn >= turns) return k <= 12 && box(key, edges, { style: "guide frame" });
      const text = j === turn ? "hide" : "fit";
      const fits = isRoomy && labelWidth(text, 0.87 * em) < right - left;
      return [
        (j === turn || k <= 12) &&
          box(key, edges, j === turn ? { tone, parts: `scores score-${turn}` } : { tone: "train", style: "faint" }),
        fits &&
          label(
            `${key} text`,
            centreOf(edges),
            text,
            j === turn ? { style: "middle small reversed" } : { tone: "train", style: "middle small plain" },
          ),
      ];
    });
    const grip =
      pick && turn < scores.length
        ? { group: "turns", name: `Turn ${turn + 1}: ${scores[turn]}`, pick: () => pick(turn) }
        : undefined;
    const weight = isCurrent ? "strong" : "";
    return [
      box(
        `turn ${turn}`,
        strip,
        k > 12 && turn < turns ? { tone: "train", style: "faint", grip } : { style: "hit", grip },
      ),
      blocks,
      (isRoomy || isCurrent) && [
        label(`turn ${turn} name`, [strip.left - 0.4 * em, level], `turn ${turn + 1}`, {
          tone: isCurrent ? "truth" : "muted",
          style: `end small ${weight}`,
        }),
        turn < scores.length &&
          label(`score ${turn}`, [outside.right, level], scores[turn], {
            tone,
            style: `end ${weight}`,
            parts: `scores score-${turn}`,
          }),
      ],
    ];
  };
  const foot = outside.bottom - (isNarrow ? 0.7 : 1.3) * em;
  const marks = [
    piles.marks,
    label("board unit", [head.left - 0.4 * em, head.top + (names[0] ? 0.7 : 2) * em], unit, { style: "guide end" }),
    scores.length > 0 &&
      isRoomy &&
      label("board score", [outside.right, body.top - 0.8 * em], scoreName, { style: "guide end small" }),
    strips.map(turnMarks),
    total && [
      label("total name", [outside.right - labelWidth(total.value, 1.5 * em) - 0.5 * em, foot], total.name, {
        style: "end",
      }),
      label("total", [outside.right, foot], total.value, { tone, style: "end large", parts: "total" }),
    ],
  ];
  const scoreSpot = (/** @type {number} */ turn) => [outside.right - 1.2 * em, centreOf(strips[turn])[1]];
  return { ...piles, marks, scoreSpot };
}
