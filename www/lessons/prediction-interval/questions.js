import { questions } from "../../questions/question.js";
import { rankFor } from "./bands.js";

export default questions([
  {
    name: "price-of-level",
    title: "What a higher level costs",
    moves: ["level"],
    pose(pick) {
      const level = pick([50, 90, 95]);
      return {
        ask: `A dealer wants a range of fuel use that is right for ${level}% of cars. How many miles per gallon wide is it, on average?`,
        async solve(look) {
          const [page, usual] = await Promise.all([look({ level }), look()]);
          const [answer, before] = [page, usual].map(({ stat }) => stat("Mean width"));
          return {
            answer,
            because: `It is ${answer} wide, against ${before} at 80%. A surer promise needs a wider range.`,
            mistakes: [{ answer: before, because: "That is the width at 80%. Move the level first." }],
            hint: `Set Level to ${level}%, and read the numbers above the figures.`,
          };
        },
      };
    },
  },
  {
    name: "which-miss",
    title: "Which hidden miss sets the band",
    moves: ["level", "hidden", "width"],
    pose(pick) {
      const [level, hidden] = [pick([50, 80, 90]), pick([19, 39])];
      return {
        ask: `Hide ${hidden} cars, give every car the same width, and set the level to ${level}%. Count the hidden misses from the smallest. Which place sets the band's reach?`,
        async solve(look) {
          const { column } = await look({ level, hidden, width: "constant" });
          const rank = rankFor(hidden, level);
          return {
            answer: String(rank),
            because: `A new miss may take any of ${hidden + 1} places, and ${level}% of those is ${rank}. That miss is ${column(1, "miss")[rank - 1].toFixed(2)}.`,
            mistakes: [
              {
                answer: String(rank - 1),
                because: "The new car takes a place too, so there is one more than there are hidden cars.",
              },
              { answer: String(hidden), because: "The largest miss would hold more cars than were promised." },
            ],
            hint: "Open the Working under the first figure.",
          };
        },
      };
    },
  },
  {
    name: "held-too-seldom",
    title: "Which cars one width fails",
    moves: ["level", "width"],
    pose(pick) {
      const level = pick([50, 80]);
      const options = ["under 85 hp", "85 to 109 hp", "110 hp or more"];
      return {
        ask: `Give every car the same width, at a level of ${level}%. Which kind of car falls inside least often?`,
        options,
        async solve(look) {
          const shares = (await look({ level, width: "constant" })).column(2, "share inside");
          const shown = shares.map((share) => (100 * share).toFixed(1));
          const least = shown[shares.indexOf(Math.min(...shares))];
          return {
            answer: options.filter((_, i) => shown[i] === least),
            because: `Only ${least}% of them do. The promise is about all cars together, and not about each kind.`,
            mistakes: options.map((answer) => ({ answer, because: "Another kind falls outside more often." })),
            hint: "Look at the figure of each kind of car.",
          };
        },
      };
    },
  },
]);
