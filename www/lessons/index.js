import bootstrap from "./bootstrap.js";
import bootstrapError from "./bootstrap-error.js";
import classification from "./classification.js";
import comparingModels from "./comparing-models.js";
import coverage from "./coverage.js";
import estimatorRace from "./estimator-race.js";
import kFold from "./k-fold.js";
import leakage from "./leakage.js";
import leaveOneOut from "./leave-one-out.js";
import modelSelection from "./model-selection.js";
import overfitting from "./overfitting.js";
import repeatedCv from "./repeated-cv.js";
import stratification from "./stratification.js";
import trueError from "./true-error.js";
import validationSet from "./validation-set.js";

/** The course, in order. These names are part of every link and embed. */
export const LESSONS = new Map([
  ["overfitting", overfitting],
  ["validation-set", validationSet],
  ["leave-one-out", leaveOneOut],
  ["k-fold", kFold],
  ["stratification", stratification],
  ["repeated-cv", repeatedCv],
  ["true-error", trueError],
  ["classification", classification],
  ["model-selection", modelSelection],
  ["comparing-models", comparingModels],
  ["bootstrap", bootstrap],
  ["bootstrap-error", bootstrapError],
  ["estimator-race", estimatorRace],
  ["leakage", leakage],
  ["coverage", coverage],
]);
