import { numberOf, questions } from "../../questions/question.js";

const COUNTS = [50, 100, 200, 500];
const NONE = "None of these";

export default questions([
  {
    name: "fooled",
    title: "What selecting before the folds would report",
    moves: ["features"],
    pose(pick) {
      const features = pick([50, 100, 200]);
      return {
        ask: `Use ${features} noise features. A colleague looks at all the rows to pick the best 20 features, and then cross-validates a model on those. On average, what error will they report, in percent?`,
        async solve(look) {
          const page = await look({ features });
          const [leaky, truth] = [page.stat("Leaky estimate"), page.stat("True error")];
          return {
            answer: leaky,
            because: `They report ${leaky}, though the true error is ${truth}. The held-out rows helped to pick the features, so they were never really hidden.`,
            mistakes: [
              { answer: truth, because: "That is what their model really does. What will they believe that it does?" },
              {
                answer: page.stat("Sound estimate"),
                because: "That comes from picking the features afresh inside each fold. Your colleague did not.",
              },
            ],
            hint: `Set Noise features to ${features}, and wait for all the data sets. Did the held-out rows help to pick?`,
          };
        },
      };
    },
  },
  {
    name: "more-noise",
    title: "How much noise it takes to look skilful",
    moves: ["features"],
    pose(pick) {
      const goal = pick([20, 25, 30, 35]);
      return {
        ask: `With the features selected before the folds, what is the fewest noise features that bring the estimate below ${goal}%?`,
        options: [...COUNTS.map(String), NONE],
        async solve(look) {
          const lesson = "More features give luck more chances, while the true error stays at a coin flip's.";
          const mistakes = [];
          const hint = "Move Noise features up from 50, and let all the data sets come in at each stop.";
          for (const features of COUNTS) {
            const leaky = (await look({ features })).stat("Leaky estimate");
            if (numberOf(leaky) < goal) {
              mistakes.push({ answer: NONE, because: "The sound estimate never gets there. Watch the other one." });
              return { answer: String(features), because: `There it is ${leaky}. ${lesson}`, mistakes, hint };
            }
            mistakes.push({ answer: String(features), because: "That does not yet give luck enough chances." });
          }
          return { answer: NONE, because: `It takes more than these. ${lesson}`, mistakes, hint };
        },
      };
    },
  },
  {
    name: "forecast",
    title: "Which estimate to give for a forecast",
    moves: ["leak"],
    pose: () => ({
      ask: "Set the leak to time order. Your model will forecast days that have not yet come, and in real life you cannot see the true error. On average, what error does the right kind of cross-validation estimate?",
      async solve(look) {
        const page = await look({ leak: "time" });
        const [sound, leaky] = [page.stat("Sound estimate"), page.stat("Leaky estimate")];
        return {
          answer: sound,
          because: `Letting the past predict the future gives ${sound}. Shuffling the days gives ${leaky}, because it only asks the model to fill gaps between days that it knows.`,
          mistakes: [
            { answer: leaky, because: "That comes from shuffled days, which let the model see tomorrow." },
            { answer: page.stat("True error"), because: "That is the truth, which only a simulation can show you." },
          ],
          hint: "Wait for all the data sets. Which of the two lower figures looks like a real forecast?",
        };
      },
    }),
  },
]);
