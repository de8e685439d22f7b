import { said } from "../player.mjs";
import { count, fitsOf, isNear, resultOf } from "./measures.mjs";

export default [
  [
    said("gets only # wrong"),
    (screen, wrong) => wrong <= 6 && fitsOf(screen).every(({ trainError }) => 20 * trainError >= wrong - 1e-9),
  ],
  [said("it reports #% wrong\\. It has been fooled"), (_, error) => error < 35],
  [said("centre on #%, where the truth is 50%"), (_, error) => isNear(error, 50, 7)],
  [/select read their answers first/, (screen) => count(screen, /^leak \d/) === 4],
  [
    /nothing touches the hidden patients/,
    (screen) => count(screen, /^select \d/) === 16 && count(screen, /^fit \d/) === 16,
  ],
  [said("this kind of split reports #% wrong"), (_, error) => error < 12],
  [said("cross-validation reports #%, where the truth is 50%"), (_, error) => isNear(error, 50, 6)],
  [
    said("the error comes out as #"),
    (screen, error) => error < 0.75 * resultOf(screen, "study").candidates[0].trueError,
  ],
  [said("the estimate is #, against a true #"), (_, error, truth) => isNear(error, truth, 0.3)],
  [
    said("leaky estimate averages #%, and the sound one #%, against a true #%"),
    (_, leaky, sound, truth) => leaky < truth / 2 && isNear(sound, truth, 5),
  ],
];
