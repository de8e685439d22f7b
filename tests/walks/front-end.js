/** The lessons, bundled for Node by player.mjs, with what it needs to act them out. */
export { dotPlot, ladder } from "../../www/charts/dot-plot.js";
export { errorCurve } from "../../www/charts/error-curve.js";
export { columns, histogram } from "../../www/charts/histogram.js";
export { plane, scatter } from "../../www/charts/scatter.js";
export { DataChoice } from "../../www/data/choice.js";
export { controlsFor, onStops } from "../../www/data/needs.js";
export { GLOSSARY } from "../../www/text/glossary.js";
export { LESSONS } from "../../www/lessons/index.js";
export { readSettings } from "../../www/settings/settings.js";
export { flatten } from "../../www/stage/marks.js";
export { termsIn } from "../../www/ui/prose.js";
export { writePoints } from "../../www/walk/points-format.js";
export { WalkRun } from "../../www/walk/run.js";
export { pageComputer } from "../../www/questions/look.js";
