import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

export default questions([
  {
    name: "real-coverage",
    title: "Find what a 95% interval really delivers",
    moves: ["statistic", "n", "skew"],
    pose(pick) {
      const [n, skew] = [pick([10, 20, 50]), pick([0.5, 0.75, 1.5])];
      return {
        ask: `A report gives a 95% percentile interval for an SD, from ${n} rows with a skew of ${skew}. What percentage of such intervals really hold the true SD?`,
        async solve(look) {
          const [page, forMean] = await Promise.all([look({ statistic: "sd", n, skew }), look({ n, skew })]);
          const coverage = page.stat("Coverage");
          return {
            answer: coverage,
            because: `The coverage is ${coverage}. An SD leans on the rare large values even more than a mean does, and a small sample often has none.`,
            mistakes: [
              { answer: "95.0%", because: "That is the promise. Count how often it is kept." },
              { answer: forMean.stat("Coverage"), because: "That is for the mean. The report is about the SD." },
              { answer: `${fixed(100 - numberOf(coverage), 1)}%`, because: "That is the share that miss." },
            ],
            hint: `Choose the SD, ${n} rows and a skew of ${skew}, and keep the percentile interval.`,
          };
        },
      };
    },
  },
  {
    name: "side",
    title: "Which way the misses fall",
    moves: ["method", "n", "skew"],
    pose(pick) {
      const [n, skew] = [pick([10, 20, 50]), pick([0.75, 1, 1.5])];
      return {
        ask: `Use BCa intervals for the mean, with ${n} rows and a skew of ${skew}. In how many of the samples is the true mean larger than the interval's upper end?`,
        async solve(look) {
          const page = await look({ method: "bca", n, skew });
          const [low, high] = ["Too low", "Too high"].map((label) => page.stat(label));
          return {
            answer: low,
            because: `Those intervals are too low: ${low}, against ${high} too high. A sample that lacks the rare large values falls short, so the misses are lopsided.`,
            mistakes: [
              {
                answer: high,
                because: "Those intervals lie above the truth. We want those with the truth above them.",
              },
              { answer: String(numberOf(low) + numberOf(high)), because: "That counts the misses on both sides." },
            ],
            hint: "Count over all the samples, not just those drawn. The headline numbers part the misses by side.",
          };
        },
      };
    },
  },
  {
    name: "price",
    title: "What the studentized interval costs",
    moves: ["method", "n", "skew"],
    pose(pick) {
      const [n, skew] = [pick([10, 20]), pick([0.5, 0.75, 1])];
      return {
        ask: `Use ${n} rows and a skew of ${skew}. You switch from the percentile interval for the mean to the studentized one. By how much does the average interval get wider? Subtract the two numbers as they are shown.`,
        async solve(look) {
          const pages = await Promise.all([look({ n, skew }), look({ method: "studentized", n, skew })]);
          const [before, after] = pages.map((page) => page.stat("Mean width"));
          const [held, holds] = pages.map((page) => page.stat("Coverage"));
          return {
            answer: fixed(numberOf(after) - numberOf(before)),
            because: `The mean width goes from ${before} to ${after}, and the coverage from ${held} to ${holds}. The recipe has no new data, so it pays for coverage with a vaguer answer.`,
            mistakes: [
              { answer: after, because: "That is the studentized interval's whole width. How much of it is new?" },
              {
                answer: fixed(numberOf(after) / numberOf(before)),
                because: "That is how many times as wide it is. Subtract instead.",
              },
              {
                answer: fixed(numberOf(holds) - numberOf(held), 1),
                because: "That is the change in coverage. Its price is paid in width.",
              },
            ],
            hint: "Read the mean width with each of the two intervals in turn.",
          };
        },
      };
    },
  },
]);
