/**
 * The settings at which each lesson's code is run: between them, they reach every variant of it. `MATCHING` stands for
 * the language's own stream. Where a script draws its own numbers, each may be `chance` away from the page's, as a share
 * of it or, for a percentage, in points.
 */
import { FILES } from "../walks/made-up-tables.mjs";

export const MATCHING = "rng=MATCHING";

const tableOf = (head, rowAt) => [head, ...Array.from({ length: 60 }, (_, i) => rowAt(i, (i * i) % 17))].join("\n");

export const OWN_FILES = {
  ...FILES,
  western: Buffer.from(
    tableOf("x,y,town", (x, y) => `${x},${y},Zürich`),
    "latin1",
  ),
  inches: tableOf("x,y,part", (x, y) => `${x},${y},${x % 7 ? "plain" : '5" wide'}`),
  // Only the marks of writing direction keep this from being plain.
  hebrew: tableOf("\u202bגובה\u202c,y", (x, y) => `${x},${y}`),
  labels: tableOf("x,pain,grade", (x, y) => `${x},${x + y > 38 ? "None,1.5" : "Some,2.5"}`),
  skewed: tableOf("x,y", (x, y) => `${Math.round(1.2 ** x)},${y}`),
  ratings: tableOf("x,y", (x, y) => `${x < 2 ? x : 2 + (x % 3)},${y}`),
  // Decimal commas, a title, and names that would end a string or start a formula.
  messy: `Trial 7\n\n"a""\\ {{< x >}} #";=b\n${Array.from({ length: 40 }, (_, i) => `${(7 * i) % 41},5;${(i * i) % 17},25`).join("\n")}`,
};

export const CASES = {
  sampling: { chance: 0.2, links: ["", "n=40&samples=200&seed=4294967295"] },
  overfitting: {
    chance: [0.45, 5],
    links: ["", "leaves=1&splits=2", "data=Carseats&splits=2", "data=Carseats&y=US&splits=2"],
  },
  "validation-set": {
    chance: 0.35,
    links: [
      "",
      `${MATCHING}&split=3&degree=7`,
      `${MATCHING}&file=huge&x=a&y=size`,
      `${MATCHING}&file=messy`,
      "rng=r&file=ratings&x=x&y=y",
      `${MATCHING}&data=Default&x=income,balance,student&y=default`,
    ],
  },
  "leave-one-out": {
    links: [
      "degree=10",
      "model=ridge&degree=3",
      "model=kernel&file=gaps&x=a&y=size",
      "data=Default&x=balance&y=income",
      "data=Boston&x=zn&y=medv&degree=10",
      "file=skewed&x=x&y=y&degree=9",
      "file=western&x=x&y=y",
      "data=Weekly&x=Lag1,Lag2&y=Direction",
      "data=Carseats&x=Price,Age,ShelveLoc&degree=2",
      "file=inches&x=x&y=y",
      "file=hebrew&x=\u202bגובה\u202c&y=y",
    ],
  },
  "k-fold": {
    chance: 0.05,
    links: [
      "",
      `${MATCHING}&degree=10&seed=3000000000`,
      "shuffle=false&k=3",
      "file=fewest&x=a&y=size&k=30",
      `${MATCHING}&file=fewest&x=a&y=size&k=13`,
      `${MATCHING}&file=tiny&x=a&y=size`,
      `${MATCHING}&file=names&k=5`,
      `${MATCHING}&data=Auto&x=horsepower,weight&degree=3`,
      `${MATCHING}&data=Carseats&x=ShelveLoc`,
      `${MATCHING}&data=OJ&y=Purchase&k=5`,
      "rng=r&file=ratings&x=x&y=y&k=2&seed=2",
    ],
  },
  stratification: { chance: 0.8, links: ["k=5", "target=skewed&k=4", "data=OJ&k=3", "data=Auto&k=3"] },
  "repeated-cv": {
    chance: 0.15,
    links: [
      "",
      `${MATCHING}&splits=3&share=5`,
      `${MATCHING}&data=Boston&share=25`,
      `${MATCHING}&data=Carseats&x=Advertising,Urban&y=US&splits=3`,
    ],
  },
  "true-error": { chance: 0.45, links: ["", "shape=wiggly&n=50&df=14", "shape=nearlyLinear&n=400&df=2"] },
  classification: {
    chance: [0, 9],
    links: [
      "",
      "model=knn&level=5",
      "model=lda&file=steps&x=size&y=kind",
      "model=knn&data=OJ",
      "data=OJ&level=10",
      "file=labels&x=x&y=pain",
      "file=labels&x=x&y=grade",
    ],
  },
  "model-selection": { chance: [0, 7], links: [""] },
  leakage: { chance: [0.3, 6], links: ["", "leak=groups", "leak=time"] },
  "comparing-models": { chance: [Infinity, 12], links: ["repeats=6&n=30"] },
  bootstrap: {
    chance: 0.1,
    links: [
      "",
      MATCHING,
      "repeats=1",
      `${MATCHING}&data=Default&x=income&repeats=50`,
      `${MATCHING}&data=Auto&x=mpg&y=weight`,
      `${MATCHING}&data=Boston&x=medv&statistic=median`,
      `${MATCHING}&data=Boston&x=medv&statistic=quantile`,
      `${MATCHING}&data=Auto&x=horsepower&y=mpg&statistic=coefficient&repeats=200`,
      `${MATCHING}&data=Default&x=income,balance&y=default&repeats=20`,
    ],
  },
  coverage: {
    chance: [0, 9],
    links: [
      "method=studentized",
      "method=studentized&n=5",
      "method=bca&statistic=sd&n=10",
      "method=normal&skew=0&n=5",
      "method=basic&statistic=median&n=5",
    ],
  },
  "bootstrap-error": { chance: [0, 4], links: ["repeats=25", "labels=signal&k=5&repeats=10"] },
  "estimator-race": {
    chance: 0.5,
    // A bias lies near 0, so only the RMSE is compared.
    unchecked: /^Bias/,
    links: ["n=20", "model=knn&estimator=holdout", "model=lda&estimator=5-fold", "model=line&estimator=e632plus"],
  },
  "learning-curve": { chance: 0.2, links: [""] },
  bagging: { chance: 0.25, links: ["trees=20", "trees=5&tries=6"] },
  tuning: { chance: 0.35, links: ["n=200", "method=ridge&n=200&features=10"] },
  "prediction-interval": { chance: [0.3, 14], links: ["", "width=constant&level=50&hidden=79"] },
  chance: { chance: 0.3, exact: /^Exact/, links: ["right=11", "n=48&right=24&coins=5000"] },
  permutation: { chance: 0.6, exact: /^Gap/, links: ["", "n=4&statistic=median&experiment=2", "n=40&skewed=true"] },
};
