/** The course, in order: what can be said of each lesson without loading it. */

/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string} question
 * @property {string} [walkQuestion] stands in, until Explore, for a question that a beginner cannot yet read
 */

/**
 * A lesson's name is its folder's, and is part of every link and embed.
 * @type {{ title: string, cover: { lesson: string, step: number }, lessons: Record<string, Heading> }[]}
 */
export const PARTS = [
  {
    title: "Luck, and honest scores",
    cover: { lesson: "sampling", step: 4 },
    lessons: {
      sampling: {
        title: "Sampling",
        question: "How much does an answer depend on whom we ask?",
      },
      overfitting: {
        title: "Overfitting",
        question: "Does a bigger tree predict better?",
        walkQuestion: "Does a closer match make a better prediction?",
      },
      "validation-set": {
        title: "The validation set",
        question: "How far can one random split be trusted?",
      },
    },
  },
  {
    title: "Taking turns",
    cover: { lesson: "k-fold", step: 3 },
    lessons: {
      "leave-one-out": {
        title: "Leave-one-out",
        question: "Must we refit once for every row?",
      },
      "k-fold": {
        title: "k-fold cross-validation",
        question: "Can every row be used both to train and to test?",
      },
      stratification: {
        title: "Stratification",
        question: "Does every fold get its share of the unusual rows?",
      },
      "repeated-cv": {
        title: "Repeated cross-validation",
        question: "How many random splits are enough?",
      },
    },
  },
  {
    title: "Choosing how to predict",
    cover: { lesson: "classification", step: 2 },
    lessons: {
      "true-error": {
        title: "The true error",
        question: "When we know the truth, how close does cross-validation get?",
      },
      classification: {
        title: "Classification",
        question: "How curved should a decision boundary be?",
      },
      "model-selection": {
        title: "Model selection",
        question: "Can the winner's own score be believed?",
      },
      "comparing-models": {
        title: "Comparing two models",
        question: "Is one model really better, or only on this data?",
      },
    },
  },
  {
    title: "One sample, many copies",
    cover: { lesson: "bootstrap", step: 2 },
    lessons: {
      bootstrap: {
        title: "The bootstrap",
        question: "How much would an estimate vary, if we cannot collect new data?",
      },
      "bootstrap-error": {
        title: "Bootstrap estimates of error",
        question: "Can the bootstrap estimate prediction error too?",
      },
    },
  },
  {
    title: "Checking our own methods",
    cover: { lesson: "coverage", step: 3 },
    lessons: {
      "estimator-race": {
        title: "The estimator race",
        question: "Which estimate of error is the most accurate?",
      },
      leakage: {
        title: "Leakage",
        question: "Can cross-validation find skill where there is none?",
      },
      coverage: {
        title: "Coverage",
        question: "Does a 95% interval hold the truth 95% of the time?",
      },
    },
  },
  {
    title: "Resampling at work",
    cover: { lesson: "bagging", step: 2 },
    lessons: {
      "learning-curve": {
        title: "Learning curves",
        question: "Would more data help?",
      },
      tuning: {
        title: "Tuning",
        question: "How hard should a model be held back?",
      },
      bagging: {
        title: "Bagging and forests",
        question: "Can many jumpy trees make one good prediction?",
      },
      "prediction-interval": {
        title: "Prediction intervals",
        question: "How far from its prediction may a new row fall?",
      },
    },
  },
  {
    title: "Could it be luck?",
    cover: { lesson: "chance", step: 4 },
    lessons: {
      chance: {
        title: "Chance",
        question: "Could so many right answers be luck?",
        walkQuestion: "Could 14 of 16 be luck?",
      },
      permutation: {
        title: "Permutation tests",
        question: "Could luck alone have made the gap between two groups?",
      },
    },
  },
];

export const COURSE = new Map(PARTS.flatMap(({ lessons }) => Object.entries(lessons)));
