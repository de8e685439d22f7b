import { fixed, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

/** @import { Page } from "../../questions/question.js" */

const SPLITS = range(1, 10);

/** @type {(page: Page, split: number, degree: number) => string} */
const scoreOf = (page, split, degree) => fixed(page.column(2, `split ${split}`)[degree - 1]);

export default questions([
  {
    name: "luck-of-the-split",
    title: "How far two honest scores can differ",
    moves: ["degree"],
    pose(pick) {
      const degree = pick([1, 3, 4, 5]);
      return {
        ask: `Ten students each score the degree-${degree} model, on one of the ten splits. How far apart are the highest and the lowest scores that they report?`,
        async solve(look) {
          const page = await look({ degree });
          const scores = SPLITS.map((split) => numberOf(scoreOf(page, split, degree)));
          const [low, high] = [Math.min(...scores), Math.max(...scores)];
          return {
            answer: fixed(high - low),
            tolerance: 0.011,
            because: `They run from ${fixed(low)} to ${fixed(high)}. Nobody made a mistake: the cars and the model are the same, and only the split differs.`,
            mistakes: [
              { answer: fixed(high), because: "That is the highest score. How far is it from the lowest?" },
              { answer: fixed(low), because: "That is the lowest score. How far is it from the highest?" },
            ],
            hint: `Set Degree to ${degree}. The sentence at the top gives the lowest and the highest score. The SD is a typical distance, and not the widest.`,
          };
        },
      };
    },
  },
  {
    name: "one-splits-choice",
    title: "The degree that one split would choose",
    moves: ["split", "degree"],
    pose(pick) {
      const split = pick(SPLITS.slice(1));
      const degrees = [1, 2, pick([3, 4]), pick([5, 6, 7]), pick([9, 10])];
      const option = (/** @type {number} */ degree) => `Degree ${degree}`;
      return {
        ask: `Suppose that split ${split} were your only split. Which of these degrees would its validation set lead you to choose?`,
        options: degrees.map(option),
        async solve(look) {
          const page = await look({ split });
          const winnersOn = (/** @type {number} */ split) => {
            const scores = degrees.map((degree) => numberOf(scoreOf(page, split, degree)));
            return degrees.filter((_, i) => scores[i] === Math.min(...scores));
          };
          const winners = winnersOn(split);
          const agreeing = SPLITS.filter((other) => winnersOn(other).includes(winners[0])).length;
          const moral =
            agreeing < SPLITS.length
              ? `It wins on ${agreeing} of the ten splits, so with another split you might have chosen differently.`
              : "Here it wins on all ten splits, but one split alone could not have told you that.";
          return {
            answer: winners.map(option),
            because: `${option(winners[0])} has the lowest error of these, ${scoreOf(page, split, winners[0])}. ${moral}`,
            mistakes: degrees
              .filter((degree) => !winners.includes(degree))
              .map((degree) => ({
                answer: option(degree),
                because: `On split ${split} it scores ${scoreOf(page, split, degree)}, and another of these scores lower. Go by this split alone.`,
              })),
            hint: `Set Split to ${split}, and move Degree to read each error.`,
          };
        },
      };
    },
  },
  {
    name: "same-split",
    title: "Compare two models on the same split",
    moves: ["split"],
    pose(pick) {
      const split = pick(SPLITS.slice(1));
      return {
        ask: `Go by split ${split}. How much mean squared error does a parabola save over a straight line, on cars that neither has seen?`,
        async solve(look) {
          const page = await look({ split });
          const [line, parabola] = [1, 2].map((degree) => page.stat(`Degree ${degree}`));
          const gap = (/** @type {number} */ split) =>
            fixed(numberOf(scoreOf(page, split, 1)) - numberOf(scoreOf(page, split, 2)));
          return {
            answer: gap(split),
            tolerance: 0.011,
            because: `The line scores ${line} and the parabola ${parabola}. Both were scored on the same cars, so much of the split's luck cancels in the gap.`,
            mistakes: [
              { answer: parabola, because: "That is the parabola's error. How far is it below the line's?" },
              { answer: line, because: "That is the line's error. How far is it above the parabola's?" },
              { answer: gap(1), because: `That is the saving on split 1. Move to split ${split}.` },
            ],
            hint: "A straight line has degree 1, and a parabola degree 2.",
          };
        },
      };
    },
  },
]);
