import { fixed, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";
import { ROWS } from "./explore.js";

/**
 * As the page shows it at n rows. One look gives every n, and each look is slow.
 * @type {(page: import("../../questions/question.js").Page, curve: string, n: number) => string}
 */
const read = (page, curve, n) => fixed(page.column(2, curve)[page.column(2, "rows").indexOf(n)]);

const [TREE, LINE, TRAINING] = ["tree, true", "line, true", "tree, training"];

export default questions([
  {
    name: "most-to-gain",
    title: "What twice the rows would buy",
    moves: ["n", "leaves"],
    pose(pick) {
      const [n, leaves] = [pick([30, 60, 80]), pick([4, 6, 12, 16])];
      return {
        ask: `The noise is 2. You have ${n} rows and a tree of ${leaves} leaves, and can afford ${n} more rows. What error should you then expect of the tree on new rows?`,
        async solve(look) {
          const page = await look({ leaves });
          const [tree, line] = [TREE, LINE].map((curve) => [n, 2 * n].map((size) => read(page, curve, size)));
          return {
            answer: tree[1],
            because: `It is the learning curve at ${2 * n} rows. The tree goes from ${tree.join(" to ")}, while the line goes from ${line.join(" to ")}.`,
            mistakes: [
              { answer: tree[0], because: "That is the error with the rows that you have already." },
              {
                answer: read(page, TRAINING, 2 * n),
                because: "That is the error on the tree's own rows. New rows are harder.",
              },
              { answer: line[1], because: "That is the line's error." },
            ],
            hint: `Set Leaves to ${leaves}, and Rows to the number that you would have in all.`,
          };
        },
      };
    },
  },
  {
    name: "overtaking",
    title: "When the flexible model overtakes the stiff one",
    moves: ["n", "leaves", "noise"],
    pose(pick) {
      const [leaves, noise] = pick([
        [6, 2.5],
        [8, 2.5],
        [12, 2],
        [16, 2],
        [12, 2.5],
        [4, 3],
      ]);
      const options = [...ROWS.map((n) => `${n} rows`), "None of these"];
      return {
        ask: `Set the noise to ${noise}, and allow ${leaves} leaves. What is the fewest rows with which the tree predicts new rows better than the line?`,
        options,
        async solve(look) {
          const page = await look({ leaves, noise });
          const leads = ROWS.map((n) => numberOf(read(page, LINE, n)) - numberOf(read(page, TREE, n)));
          // A tie, as the page shows it, may be read either way.
          const first = [...leads, 1].findIndex((lead) => lead >= 0);
          const last = [...leads, 1].findIndex((lead) => lead > 0);
          return {
            answer: options.slice(first, last + 1),
            because:
              "With fewer rows, the tree follows so much noise that the line wins, though the truth is not straight. A flexible model has to be paid for in rows.",
            mistakes: range(0, options.length - 1)
              .filter((i) => i < first || i > last)
              .map((i) => ({
                answer: options[i],
                because:
                  i < first
                    ? "The line still wins there. Compare true errors: a low training error says little about new rows."
                    : "The tree gets ahead sooner than that.",
              })),
            hint: "Find where the two true errors cross, and check the numbers on each side of it.",
          };
        },
      };
    },
  },
  {
    name: "hold-out",
    title: "What a hold-out really measures",
    moves: ["n", "leaves"],
    pose(pick) {
      const [n, leaves] = [pick([60, 80, 120, 160]), pick([6, 12, 16])];
      return {
        ask: `The noise is 2. You have ${n} rows, and score a tree of ${leaves} leaves by hiding half of them. By the learning curve, what will that hold-out report on average?`,
        async solve(look) {
          const page = await look({ leaves });
          // The third figure has the same point from other samples, and what hold-outs reported on those.
          const places = await look({ leaves, n });
          const inThirdFigure = ["true error at those rows", "mean estimate"].map((name) =>
            fixed(places.column(3, name)[0]),
          );
          return {
            answer: [...new Set([read(page, TREE, n / 2), ...inThirdFigure])],
            because: `The hold-out scores a tree that saw ${n / 2} rows, so it reports the curve there. The tree that you would use, fitted to all ${n}, has a true error of ${read(page, TREE, n)}.`,
            mistakes: [
              {
                answer: read(page, TREE, n),
                because: `That is the error of a tree fitted to all ${n} rows. How many does the hold-out's tree see?`,
              },
              {
                answer: read(page, TRAINING, n / 2),
                because: "That is a training error. A hold-out scores rows that the tree has not seen.",
              },
            ],
            hint: `Set Leaves to ${leaves}, and read the tree's true error at the number of rows that the hold-out fits on.`,
          };
        },
      };
    },
  },
]);
