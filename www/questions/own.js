/** A teacher's own question, about one of the page's headline numbers. */
import { isPlainNumber } from "./marking.js";
import { seedOf } from "./seeds.js";

/** @typedef {{ ask: string, about: string, at: string }} OwnQuestion the number's label, and its settings as in a link */

/** @type {(attribute: (name: string) => string | null | undefined) => OwnQuestion} */
export function readOwn(attribute) {
  const [ask, about, at] = ["ask", "ask-about", "ask-at"].map((name) => attribute(name) ?? "");
  return { ask, about, at };
}

/** @type {(own: OwnQuestion) => import("./question.js").Question} */
export const ownQuestion = ({ ask, about, at }) => ({
  // Another question must not inherit this one's answer.
  name: `own-${seedOf([ask, about, at].join()).toString(36)}`,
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
