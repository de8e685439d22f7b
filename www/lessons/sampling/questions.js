import { numberOf, questions } from "../../questions/question.js";

const SIZES = [2, 5, 10, 20, 40, 80];

export default questions([
  {
    name: "typical-miss",
    title: "How far one survey typically misses",
    moves: ["n"],
    pose(pick) {
      const n = pick([2, 5, 20, 40, 80]);
      return {
        ask: `You will ask ${n} people, once, and report their mean. Going by the 1,000 samples, how many minutes does such a mean typically land from the town's mean?`,
        async solve(look) {
          const page = await look({ n });
          const error = page.stat("Standard error");
          return {
            answer: error,
            because: `It is the standard error, ${error}: the spread of the means from one sample to the next.`,
            mistakes: [
              {
                answer: page.stat("The town's SD"),
                because: "That is how far one person typically lies from the mean. A mean of several varies less.",
              },
              {
                answer: page.stat("Mean of the means"),
                because: "That is where the pile of means is centred. We want to know how wide it is.",
              },
            ],
            hint: `Set People asked to ${n}, and look above the figures for the number that measures the width of the pile of means.`,
          };
        },
      };
    },
  },
  {
    name: "enough-people",
    title: "How many people are enough",
    moves: ["n"],
    pose(pick) {
      const goal = pick([1, 1.5, 1.7, 2.2, 2.5, 3, 3.5, 4.5]);
      return {
        ask: `Every interview costs money. What is the fewest people that you can ask, and have a standard error below ${goal}?`,
        options: SIZES.map(String),
        async solve(look) {
          const errors = await Promise.all(SIZES.map(async (n) => (await look({ n })).stat("Standard error")));
          const first = errors.findIndex((error) => numberOf(error) < goal);
          return {
            answer: String(SIZES[first]),
            because: `${SIZES[first]} people give ${errors[first]}, where ${SIZES[first - 1]} give ${errors[first - 1]}. Precision is dear: halving the standard error takes about four times as many people.`,
            mistakes: SIZES.map((n, i) => ({
              answer: String(n),
              because:
                i < first
                  ? "With so few people, the mean still varies too much from sample to sample."
                  : "That is precise enough, but a smaller survey would be too.",
            })),
            hint: "Move People asked up from 2, and watch the standard error.",
          };
        },
      };
    },
  },
  {
    name: "people-or-samples",
    title: "More people, or more samples",
    moves: ["n", "samples"],
    pose(pick) {
      const n = pick([5, 10, 20]);
      return {
        ask: `Start with ${n} people and 500 samples. You may multiply one of the two by four, but not both. What is the lowest standard error that you can reach?`,
        async solve(look) {
          const [start, people, samples] = await Promise.all(
            [
              { n, samples: 500 },
              { n: 4 * n, samples: 500 },
              { n, samples: 2000 },
            ].map(async (changes) => (await look(changes)).stat("Standard error")),
          );
          return {
            answer: people,
            because: `Four times the people take it from ${start} to ${people}. Four times the samples give ${samples}: they draw the same pile more smoothly, and do not narrow it.`,
            mistakes: [
              { answer: samples, because: "More samples hardly moved it. Try the other slider." },
              { answer: start, because: "That is where you start. Now change one slider." },
            ],
            hint: "Try each change in turn, and put the other slider back to where it started.",
          };
        },
      };
    },
  },
]);
