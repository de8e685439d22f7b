/** A case so small that every arrangement can be drawn. */
import { fixed, range } from "../../text/format.js";
import { cells, centreOf, heightOf, inset, rows, widthOf } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";
import { fraction, symbol } from "../../walk/formula.js";
import { step } from "../../walk/step.js";
import { meansOf } from "../ask.js";
import { counting } from "../scenes/piles.js";
import { arrangementsOf, groupsOf, testOf } from "./experiments.js";
import { twoGroups } from "./scenes.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */

/** In order of height, as the cards draw them. */
const SIX = { heights: [16, 19, 23, 26, 28, 34], isFed: [false, false, false, true, true, true] };
const [ACROSS, DOWN] = [5, 4];
const WAYS = ACROSS * DOWN;

/**
 * One arrangement: who is called fed, and the gap.
 * @type {(key: string, cell: Box, labels: boolean[], text: string, look: Options) => Marks}
 */
function card(key, cell, labels, text, { grip, style, ...look }) {
  const [x, y] = centreOf(cell);
  const pitch = Math.min(widthOf(cell) / (labels.length + 1), 1.3 * cell.em);
  const rise = 0.21 * heightOf(cell);
  return [
    box(key, cell, { ...look, style, grip }),
    labels.map((isFed, row) =>
      dot(`${key} ${row}`, [x + (row - (labels.length - 1) / 2) * pitch, y - rise], 0.33 * pitch, {
        ...look,
        style: isFed ? "" : "ring thin",
      }),
    ),
    label(key, [x, y + rise], text, { ...look, style: "middle small strong plain" }),
  ];
}

export const everyArrangement = step({
  title: "Count every way",
  defines: ["exact test"],
  ownData: true,
  start: { count: 1, current: 0 },
  acts: [
    {
      label: "List every way",
      options: ["Below 0.05", "Not below 0.05"],
      frames: counting(range(2, WAYS)).concat({ count: WAYS, current: 0 }),
      pace: 380,
    },
  ],
  async show({ state: { count, current }, done, settings: { seed }, lab, set }) {
    const [test, arrangement] = await Promise.all([testOf(lab, SIX, seed), arrangementsOf(lab, SIX.isFed, seed)]);
    const ways = test.gaps
      .map((gap, i) => ({ gap, labels: arrangement(i), isInTail: test.inTail[i] }))
      .sort((a, b) => b.gap - a.gap);
    const { gap, labels } = ways[current];
    const centres = await meansOf(lab, groupsOf({ ...SIX, isFed: labels }));
    return {
      words: [
        "A tiny experiment: six plants, and the three that we fed are the three tallest. With so few, we can list every way to deal the labels. On each card, the filled dots are called fed.\nGuess: where will p fall?",
        `There are ${ways.length} ways, and only ours gives ${fixed(test.gap)} cm. Twice that share gives p = ${fixed(test.p)}. Counting every way is an exact test. With three plants a group, even this best case cannot get below 0.05.\nPoint at a card to see its groups.`,
      ],
      formula: done > 0 && [
        [
          "p = 2 ×",
          fraction([symbol(String(test.reached), "tail", "test")], [symbol(String(ways.length), "ways", "train")]),
          "=",
          fixed(test.p),
        ],
      ],
      rightOption: test.isFound ? 0 : 1,
      spoken: `Six plants with a gap of ${fixed(gap)} cm, above a card for each way to label them. The gaps so far: ${ways
        .slice(0, count)
        .map(({ gap }) => fixed(gap))
        .join(", ")}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.1], 0.3);
        const places = cells(inset(bottom, { bottom: 0.3 }), ACROSS, DOWN, 0.35);
        return [
          twoGroups(top, SIX, { labels: current > 0 ? labels : undefined, centres, gap }),
          places.slice(count).map((cell, i) => box(`way ${count + i} empty`, cell, { style: "guide frame" })),
          ways.slice(0, count).map(({ gap, labels, isInTail }, i) =>
            card(`way ${i}`, places[i], labels, isInTail && !stage.isNarrow ? `ours: ${fixed(gap)}` : fixed(gap), {
              tone: isInTail ? "test" : "train",
              style: i === current ? "faint" : "tray",
              parts: isInTail ? "ways tail" : "ways",
              grip: { group: "Way", name: `Way ${i + 1}: a gap of ${fixed(gap)} cm`, pick: () => set({ current: i }) },
            }),
          ),
        ];
      },
    };
  },
});
