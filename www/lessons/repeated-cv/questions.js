import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const NEVER = "Rows Monte Carlo never tested";

export default questions([
  {
    name: "left-untested",
    title: "How many rows random splits miss",
    moves: ["splits", "share"],
    pose(pick) {
      const [share, splits] = pick([
        [5, 20],
        [20, 5],
        [25, 5],
        [50, 2],
        [50, 3],
      ]);
      return {
        ask: `Hold out ${share}% of the cars, ${splits} times. Folds would have reached every car by then. How many cars does Monte Carlo actually test?`,
        async solve(look) {
          const page = await look({ share, splits });
          const rows = page.column(3, "rows").reduce((sum, count) => sum + count);
          const never = page.stat(NEVER);
          return {
            answer: String(rows - numberOf(never)),
            because: `Of ${rows} cars, ${never} are never tested. Each split is drawn afresh, so tests are spent on some cars twice while others wait. With the same fits, repeated k-fold tests them all.`,
            mistakes: [
              { answer: never, because: "That many are never tested. How many does that leave?" },
              {
                answer: String(rows),
                because:
                  "That is true of k-fold, whose folds take turns. Monte Carlo's splits take no notice of each other.",
              },
            ],
            hint: `Set both sliders. There are ${rows} cars in all, and the page counts those that were missed.`,
          };
        },
      };
    },
  },
  {
    name: "stop-early",
    title: "What stopping early costs",
    moves: ["splits", "share"],
    pose(pick) {
      const [splits, share] = [pick([2, 3, 5]), pick([5, 10, 20])];
      return {
        ask: `Hold out ${share}% of the cars. If you stop Monte Carlo after ${splits} splits, how far is your estimate from the one that 200 would give? Give no sign.`,
        async solve(look) {
          const page = await look({ share, splits });
          const [random, rounds] = ["Monte Carlo", "k-fold"].map((name) =>
            [splits, 200].map((count) => fixed(page.column(1, name)[count - 1])),
          );
          const gap = (/** @type {string[]} */ [early, late]) => fixed(Math.abs(numberOf(early) - numberOf(late)));
          return {
            answer: gap(random),
            tolerance: 0.011,
            because: `It moves from ${random[0]} to ${random[1]}. That gap is the luck of the splits, which repeating wears away. The luck of which cars are in the data stays, however long you go on.`,
            mistakes: [
              { answer: gap(rounds), because: "That is how far repeated k-fold moves. Follow Monte Carlo." },
              {
                answer: gap([random[0], rounds[0]]),
                because: "That is the gap between the two methods. Compare Monte Carlo with itself, later on.",
              },
              { answer: random[0], because: "That is the early estimate. How far is it from the late one?" },
            ],
            hint: "Set both sliders. The sentence at the top gives each method's estimate now, and after 200 fits.",
          };
        },
      };
    },
  },
  {
    name: "enough-splits",
    title: "How many random splits test every row",
    moves: ["splits", "share"],
    pose(pick) {
      const share = pick([10, 20, 25, 50]);
      const counts = [5, 10, 20, 40, 60, 100, 200];
      const option = (/** @type {number} */ count) => `${count} splits`;
      return {
        ask: `Hold out ${share}% of the cars. You want Monte Carlo to have tested every car at least once. Which is the fewest of these that does it?`,
        options: counts.map(option),
        async solve(look) {
          const missed = await Promise.all(counts.map(async (splits) => (await look({ share, splits })).stat(NEVER)));
          const enough = missed.indexOf("0");
          return {
            answer: option(counts[enough]),
            because: `A car escapes each split with chance ${fixed(1 - share / 100)}, so the last few take a long time to be caught. k-fold needs only ${100 / share} fits to test them all.`,
            mistakes: counts
              .map((count, i) => ({
                answer: option(count),
                because:
                  i < enough
                    ? "Some cars are still untested then. Random splits do not take turns, as folds do."
                    : "Every car has been tested by then, but fewer splits would have done.",
              }))
              .filter((_, i) => i !== enough),
            hint: "Raise the number of splits until no row is left untested.",
          };
        },
      };
    },
  },
]);
