import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

export default questions([
  {
    name: "give-or-take",
    title: "The uncertainty that one sample can tell you",
    moves: ["repeats"],
    pose(pick) {
      const repeats = pick([50, 100, 200, 500]);
      return {
        ask: `Draw ${repeats} resamples. You have only these 100 rows, and must tell an investor the best share in X, “give or take” its typical error. What number follows “give or take”?`,
        async solve(look) {
          const page = await look({ repeats });
          const [se, fresh] = [page.stat("Bootstrap SE"), page.stat("SD of fresh samples")];
          return {
            answer: se,
            because: `It is the standard error, ${se}: the SD of the resamples' shares. It needs only your rows, and stands in for the SD of fresh samples, ${fresh}, which you could not know.`,
            mistakes: [
              { answer: fresh, because: "That needs fresh samples from the population. You have only the one sample." },
              { answer: page.stat("Portfolio share"), because: "That is the share itself. How far off might it be?" },
            ],
            hint: `Set Resamples to ${repeats}. Which spread is worked out from your own rows alone?`,
          };
        },
      };
    },
  },
  {
    name: "rows-missed",
    title: "The rows that one resample leaves out",
    moves: ["repeats"],
    pose(pick) {
      const repeats = pick([2, 3, 4, 5, 10, 20]);
      return {
        ask: `Look at resample ${repeats}. If you fitted a model to it, how many of the 100 rows would be new to that model, and so fair to test it on?`,
        async solve(look) {
          const copies = (await look({ repeats })).column(1, "copies");
          const [missed, once] = [0, 1].map((times) => copies.filter((count) => count === times).length);
          return {
            answer: String(missed),
            because: `This resample never drew ${missed} of the rows, since repeats of others took their places. On average, a little over a third are left out.`,
            mistakes: [
              {
                answer: String(copies.length - missed),
                because: "That many rows are in the resample, so the model has seen them.",
              },
              { answer: String(once), because: "That many rows were drawn just once. The model has seen those too." },
              {
                answer: "0",
                because: "A resample has 100 draws, but some rows are drawn again and again, and others never.",
              },
            ],
            hint: `Set Resamples to ${repeats}. The first figure and the text show that one resample, and not the average.`,
          };
        },
      };
    },
  },
  {
    name: "more-resamples",
    title: "What more resamples do to the standard error",
    moves: ["repeats"],
    pose(pick) {
      const few = pick([100, 200, 500]);
      return {
        ask: `A friend says that ten times as many resamples will make the estimate far more precise. Test that: what is the bootstrap's standard error with ${10 * few} resamples, divided by that with ${few}? Give two decimals.`,
        async solve(look) {
          const [before, after] = (await Promise.all([few, 10 * few].map((repeats) => look({ repeats })))).map((page) =>
            page.stat("Bootstrap SE"),
          );
          const ratio = numberOf(after) / numberOf(before);
          return {
            answer: fixed(ratio),
            tolerance: 0.011,
            because: `It goes from ${before} to ${after}, and any change is just luck. More resamples measure the spread more exactly, but only more rows would shrink it.`,
            mistakes: [
              {
                answer: fixed(Math.sqrt(0.1)),
                because: "Ten times as many rows would do that. Resamples add no new rows.",
              },
              {
                answer: fixed(0.1),
                because: "That is the ratio of the numbers of resamples. Read the two standard errors.",
              },
              {
                answer: fixed(1 / ratio),
                because: "That is the other way up. Divide by the one with fewer resamples.",
              },
            ],
            hint: `Read the bootstrap's SE with Resamples at ${few}, and again at ${10 * few}.`,
          };
        },
      };
    },
  },
]);
