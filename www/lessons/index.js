import bootstrap from "./bootstrap/walk.js";
import bootstrapError from "./bootstrap-error/walk.js";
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

/** The course, in order. These names are part of every link and embed. */
export const LESSONS = new Map([
  ["sampling", sampling],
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
