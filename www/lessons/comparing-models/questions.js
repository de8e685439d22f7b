import { numberOf, questions } from "../../questions/question.js";

const VERDICTS = ["Neither", "Only Wilcoxon", "Only the corrected t", "Both"];

/** @type {(shown: string) => string} A p-value that a student can type. */
const typable = (shown) => (shown.startsWith("<") ? "0.000" : shown);

/**
 * 1 for an alarm, 0 for none; one that rounds to the threshold may be read either way.
 * @type {(shown: string) => number[]}
 */
const alarmsOf = (shown) => (shown === "0.050" ? [0, 1] : [Number(numberOf(typable(shown)) < 0.05)]);

export default questions([
  {
    name: "which-p",
    title: "Which p-value speaks about new data",
    moves: ["repeats", "n"],
    pose(pick) {
      const [repeats, n] = [pick([6, 8, 15]), pick([30, 50])];
      return {
        ask: `Use ${repeats} repeats and ${n} rows. You want to know whether one model would still be ahead on a new sample. What p-value should you quote? If it is below 0.001, give 0.`,
        async solve(look) {
          const page = await look({ repeats, n });
          const p = page.stat("Corrected t p");
          return {
            answer: typable(p),
            because: `Quote the corrected t's p, ${p}. It allows for every repeat reusing the same ${n} rows.`,
            mistakes: [
              {
                answer: typable(page.stat("Wilcoxon p")),
                because: "That test asks only whether the gap survives reshuffling these same rows.",
              },
              { answer: page.stat("Mean difference"), because: "That is the gap itself. Could luck have made it?" },
            ],
            hint: "Move both sliders. Of the two tests, which allows for the training sets overlapping?",
          };
        },
      };
    },
  },
  {
    name: "false-alarms",
    title: "How often reshuffling finds a gap that is not there",
    moves: ["repeats", "n"],
    pose(pick) {
      const [repeats, n] = [pick([6, 8, 15]), pick([30, 50])];
      return {
        ask: `Use ${repeats} repeats and ${n} rows. A colleague names a winner whenever the gap reliably survives reshuffling the rows. In what percentage of data sets will they name one, though the models are equally good?`,
        async solve(look) {
          const page = await look({ repeats, n });
          const [rate, sound] = [page.stat("Wilcoxon false alarms"), page.stat("Corrected t false alarms")];
          return {
            answer: rate,
            because: `That is Wilcoxon's test over the repeats, and it raises a false alarm in ${rate}, against ${sound} for the corrected t. Reshuffling brings no new rows, so a sample's own luck survives it.`,
            mistakes: [
              { answer: sound, because: "That test allows for the rows being reused. Your colleague's does not." },
              { answer: "5%", because: "That is what a sound test promises. See whether this one keeps the promise." },
            ],
            hint: "Move both sliders, and wait for all the data sets. Which test looks only at reshuffles?",
          };
        },
      };
    },
  },
  {
    name: "verdicts",
    title: "Turn two p-values into verdicts",
    moves: ["repeats", "n"],
    pose(pick) {
      const [repeats, n] = [pick([3, 5, 6, 8]), pick([30, 50])];
      return {
        ask: `Use ${repeats} repeats and ${n} rows. On your one data set, which tests call the two models different?`,
        options: VERDICTS,
        async solve(look) {
          const page = await look({ repeats, n });
          const [wilcoxon, t] = [page.stat("Wilcoxon p"), page.stat("Corrected t p")];
          return {
            answer: alarmsOf(wilcoxon).flatMap((first) => alarmsOf(t).map((second) => VERDICTS[first + 2 * second])),
            because: `Wilcoxon's p is ${wilcoxon} and the corrected t's is ${t}, and a test calls them different below 0.05. They are equally good by design, so any such call is a false alarm.`,
            mistakes: [
              {
                answer: "Neither",
                because: "The models are equally good, but a test does not know that. Look at its p-value.",
              },
              { answer: "Only the corrected t", because: "It is a small p-value that calls the models different." },
            ],
            hint: "Compare each test's p with 0.05. The false alarms are about other data sets.",
          };
        },
      };
    },
  },
]);
