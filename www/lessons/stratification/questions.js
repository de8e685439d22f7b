import { counted, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const ARMS = ["plain", "stratified"];

export default questions([
  {
    name: "blind-folds",
    title: "Folds that never test the rare class",
    moves: ["k"],
    pose(pick) {
      const k = pick(range(13, 17));
      return {
        ask: `Use ${k} folds, dealt plainly. On how many of them would a model that never predicts the rare class get a perfect score?`,
        async solve(look) {
          const page = await look({ k });
          const [plain, stratified] = [1, 2].map(
            (figure) => page.column(figure, "the rare class").filter((count) => count === 0).length,
          );
          return {
            answer: String(plain),
            because: `It is perfect on any fold that holds none of the rare class, and the plain deal has ${counted(plain, "such fold")}. The stratified deal has ${stratified || "none"}.`,
            mistakes: [
              { answer: String(stratified), because: "That is so for the stratified folds. Look at the plain ones." },
              {
                answer: String(k - plain),
                because: "That many folds hold some of the rare class, and the model gets each such row wrong.",
              },
            ],
            hint: `Set Folds to ${k}. The model errs only on rows of the rare class, and the first figure counts those in each fold.`,
          };
        },
      };
    },
  },
  {
    name: "hold-out-luck",
    title: "How far a single hold-out swings",
    moves: ["target", "k"],
    pose(pick) {
      const [k, arm] = [pick([4, 5, 8, 10]), pick([0, 1])];
      return {
        ask: `Predict the skewed number. A colleague will score the model on just one ${ARMS[arm]} hold-out of ${200 / k} of the 200 rows. Set the folds to match. What is the SD of such a score, from one shuffle to another?`,
        async solve(look) {
          const page = await look({ target: "skewed", k });
          const [one, pooled] = ["one fold", "the estimate"].map((part) => page.stat(`SD of ${part}, ${ARMS[arm]}`));
          return {
            answer: one,
            because: `A hold-out of ${200 / k} rows is like one of ${k} folds alone, whose SD is ${one}. Pooling all ${k} tests every row once, and its SD is only ${pooled}.`,
            mistakes: [
              {
                answer: pooled,
                because: "That is for all the folds pooled. Your colleague scores only one set of rows.",
              },
              {
                answer: page.stat(`SD of one fold, ${ARMS[1 - arm]}`),
                because: `That is for a ${ARMS[1 - arm]} fold, and this hold-out is ${ARMS[arm]}.`,
              },
            ],
            hint: `Choose the skewed number, and as many folds as makes each hold ${200 / k} rows.`,
          };
        },
      };
    },
  },
  {
    name: "what-steadies",
    title: "Stratifying against using every fold",
    moves: ["k"],
    pose(pick) {
      const k = pick(range(3, 8));
      const options = ["Stratify, and still score one fold", "Keep plain folds, and pool them all"];
      return {
        ask: `Use ${k} folds. Your score on one plain fold changes too much from shuffle to shuffle. Which of these steadies it more?`,
        options,
        async solve(look) {
          const page = await look({ k });
          const sds = [page.stat("SD of one fold, stratified"), page.stat("SD of the estimate, plain")];
          const isBest = sds.map((sd) => numberOf(sd) === Math.min(...sds.map(numberOf)));
          return {
            answer: options.filter((_, i) => isBest[i]),
            because: `One plain fold has an SD of ${page.stat("SD of one fold, plain")}. Stratifying makes that ${sds[0]}, and pooling makes it ${sds[1]}. Pooling tests every row, so it no longer matters which fold a hard row falls in.`,
            mistakes: options.map((answer, i) => ({
              answer,
              because: `That gives an SD of ${sds[i]}. What does the other give?`,
            })),
            hint: "Compare the SD of one stratified fold with that of the plain estimate.",
          };
        },
      };
    },
  },
]);
