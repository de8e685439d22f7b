import bootstrapError from "./bootstrap-error/walk.js";
import bootstrap from "./bootstrap/walk.js";
import classification from "./classification/walk.js";
import comparingModels from "./comparing-models/walk.js";
import coverage from "./coverage/walk.js";
import estimatorRace from "./estimator-race/walk.js";
import kFold from "./k-fold/walk.js";
import leakage from "./leakage/walk.js";
import leaveOneOut from "./leave-one-out/walk.js";
import modelSelection from "./model-selection/walk.js";
import overfitting from "./overfitting/walk.js";
import repeatedCv from "./repeated-cv/walk.js";
import sampling from "./sampling/walk.js";
import stratification from "./stratification/walk.js";
import trueError from "./true-error/walk.js";
import validationSet from "./validation-set/walk.js";

/**
 * The course, in order. The lessons' names are part of every link and embed.
 * @type {{ title: string, cover: { lesson: string, step: number }, lessons: Record<string, import("./lesson.js").Lesson> }[]}
 */
export const PARTS = [
  {
    title: "Luck, and honest scores",
    cover: { lesson: "sampling", step: 4 },
    lessons: { sampling, overfitting, "validation-set": validationSet },
  },
  {
    title: "Taking turns",
    cover: { lesson: "k-fold", step: 3 },
    lessons: { "leave-one-out": leaveOneOut, "k-fold": kFold, stratification, "repeated-cv": repeatedCv },
  },
  {
    title: "Choosing how to predict",
    cover: { lesson: "classification", step: 2 },
    lessons: {
      "true-error": trueError,
      classification,
      "model-selection": modelSelection,
      "comparing-models": comparingModels,
    },
  },
  {
    title: "One sample, many copies",
    cover: { lesson: "bootstrap", step: 2 },
    lessons: { bootstrap, "bootstrap-error": bootstrapError },
  },
  {
    title: "Checking our own methods",
    cover: { lesson: "coverage", step: 3 },
    lessons: { "estimator-race": estimatorRace, leakage, coverage },
  },
];

export const LESSONS = new Map(PARTS.flatMap(({ lessons }) => Object.entries(lessons)));
