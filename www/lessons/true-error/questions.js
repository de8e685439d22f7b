import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const SHAPES = { moderate: "moderate", nearlyLinear: "nearly linear", wiggly: "wiggly" };
const SIDES = ["Too hopeful", "Too gloomy", "Right, to the digits shown"];

/** @param {Parameters<import("../../questions/question.js").Question["pose"]>[0]} pick */
function worldOf(pick) {
  const [[shape, name], n] = [pick(Object.entries(SHAPES)), pick([50, 75, 200])];
  return { world: { shape, n }, setUp: `Use the ${name} function and ${n} rows.` };
}

/** @type {(errors: number[]) => number} */
const leastAt = (errors) => errors.indexOf(Math.min(...errors));

export default questions([
  {
    name: "chosen-fit",
    title: "What cross-validation's choice really costs",
    moves: ["shape", "n"],
    pose(pick) {
      const { world, setUp } = worldOf(pick);
      return {
        ask: `${setUp} Let 10-fold choose the flexibility. What error will that fit really make on future rows?`,
        async solve(look) {
          const page = await look(world);
          const [dfs, truths, folds] = ["df", "true", "10-fold"].map((name) => page.column(2, name));
          const [chosen, best] = [folds, truths].map(leastAt);
          return {
            answer: fixed(truths[chosen]),
            because: `10-fold chooses ${dfs[chosen]} df, whose true error is ${fixed(truths[chosen])}. The best on offer is ${fixed(truths[best])}. Its own estimate was ${fixed(folds[chosen])}: it is usually better at choosing than at saying how good the choice is.`,
            mistakes: [
              {
                answer: fixed(folds[chosen]),
                because: "That is what 10-fold estimates from this one sample. Here we can also see the truth.",
              },
              {
                answer: fixed(truths[best]),
                because: "That belongs to the truly best flexibility, which 10-fold cannot see and did not choose.",
              },
            ],
            hint: "Find the ring on the 10-fold curve, move Flexibility there, and read the true error.",
          };
        },
      };
    },
  },
  {
    name: "trust-training",
    title: "What choosing by training error costs",
    moves: ["shape", "n", "df"],
    pose(pick) {
      const { world, setUp } = worldOf(pick);
      return {
        ask: `${setUp} A friend chooses the flexibility with the lowest training error. What error will their fit really make on future rows?`,
        async solve(look) {
          const curves = await look(world);
          const df = curves.column(2, "df")[leastAt(curves.column(2, "training"))];
          const page = await look({ ...world, df });
          const [truth, training] = [page.stat("True error"), page.stat("Training error")];
          return {
            answer: truth,
            because: `Training error keeps falling, so it picks ${df} df and promises ${training}. The true error there is ${truth}, and the best on offer is ${fixed(Math.min(...curves.column(2, "true")))}.`,
            mistakes: [
              { answer: training, because: "That is the error on the rows that the fit has already seen." },
              { answer: page.stat("10-fold"), because: "That is an estimate. Here we can also see the truth." },
            ],
            hint: "Move Flexibility to where the training curve is lowest, and read the true error there.",
          };
        },
      };
    },
  },
  {
    name: "which-side",
    title: "Which way one sample's estimate errs",
    moves: ["shape", "n", "df"],
    pose(pick) {
      const [{ world, setUp }, df] = [worldOf(pick), pick([5, 8, 10, 12])];
      return {
        ask: `${setUp} At ${df} df, what do you make of the 10-fold estimate on your sample?`,
        options: SIDES,
        async solve(look) {
          const page = await look({ ...world, df });
          const [estimate, truth] = [page.stat("10-fold"), page.stat("True error")];
          return {
            answer: SIDES[estimate === truth ? 2 : Number(numberOf(estimate) > numberOf(truth))],
            because: `It says ${estimate}, against a true ${truth}. A quiet sample pulls the estimate down and a noisy one pushes it up, so a classmate may well find otherwise.`,
            mistakes: SIDES.slice(0, 2).map((answer, i) => ({
              answer,
              because: `That would mean an estimate ${["below", "above"][i]} the true error. Compare the two at ${df} df.`,
            })),
            hint: `Set Flexibility to ${df}, and compare 10-fold with the true error.`,
          };
        },
      };
    },
  },
]);
