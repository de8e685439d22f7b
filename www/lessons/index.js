/** Every lesson at once, for resample-lab.js. The hosted site loads them one at a time, and must not import this. */
import bagging from "./bagging/walk.js";
import bootstrapError from "./bootstrap-error/walk.js";
import bootstrap from "./bootstrap/walk.js";
import chance from "./chance/walk.js";
import classification from "./classification/walk.js";
import comparingModels from "./comparing-models/walk.js";
import { COURSE } from "./course.js";
import coverage from "./coverage/walk.js";
import estimatorRace from "./estimator-race/walk.js";
import kFold from "./k-fold/walk.js";
import leakage from "./leakage/walk.js";
import learningCurve from "./learning-curve/walk.js";
import leaveOneOut from "./leave-one-out/walk.js";
import modelSelection from "./model-selection/walk.js";
import overfitting from "./overfitting/walk.js";
import permutation from "./permutation/walk.js";
import predictionInterval from "./prediction-interval/walk.js";
import repeatedCv from "./repeated-cv/walk.js";
import sampling from "./sampling/walk.js";
import stratification from "./stratification/walk.js";
import trueError from "./true-error/walk.js";
import tuning from "./tuning/walk.js";
import validationSet from "./validation-set/walk.js";

/** @import { Lesson, LessonBody } from "./lesson.js" */

/** @type {Record<string, LessonBody>} */
const BODIES = {
  bagging,
  "bootstrap-error": bootstrapError,
  bootstrap,
  chance,
  classification,
  "comparing-models": comparingModels,
  coverage,
  "estimator-race": estimatorRace,
  "k-fold": kFold,
  leakage,
  "learning-curve": learningCurve,
  "leave-one-out": leaveOneOut,
  "model-selection": modelSelection,
  overfitting,
  permutation,
  "prediction-interval": predictionInterval,
  "repeated-cv": repeatedCv,
  sampling,
  stratification,
  "true-error": trueError,
  tuning,
  "validation-set": validationSet,
};

/** @type {Map<string, Lesson>} in the course's order */
export const LESSONS = new Map([...COURSE].map(([name, heading]) => [name, { name, ...heading, ...BODIES[name] }]));
