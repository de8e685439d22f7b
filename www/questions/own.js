/** A teacher's own question, about one of the page's headline numbers. */
import { isPlainNumber } from "./marking.js";

/** @typedef {{ ask: string, about: string }} OwnQuestion `about` is the number's label */

/** @type {(own: OwnQuestion) => import("./question.js").Question} */
export const ownQuestion = ({ ask, about }) => ({
  name: "own",
  title: ask,
  moves: [],
  pose: () => ({
    ask,
    async solve(look) {
      const page = await look();
      const answer = page.stat(about);
      if (!isPlainNumber(answer)) throw new Error(`“${about}” is not a number here, so the question cannot be marked.`);
      const others = page.view.stats.filter(({ label, value }) => label !== about && isPlainNumber(value));
      return {
        answer,
        because: `It is the number under “${about}”, ${answer}.`,
        mistakes: others.map(({ label, value }) => ({
          answer: value,
          because: `That is the number under “${label}”. The question asks for another.`,
        })),
        hint: "The answer is one of the large numbers beside the figures.",
      };
    },
  }),
});
