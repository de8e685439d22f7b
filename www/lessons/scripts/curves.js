/** The functions of the `curve` population of src/populations/, as R writes them. */
const CURVES = {
  nearlyLinear: "2 + 8 * x + 0.35 * sin(2 * pi * x)",
  moderate: "4 + 5 * x + 2.6 * sin(2.2 * pi * x)",
  wiggly: "6 + (2 + 3 * x) * sin(2 * pi * (1.2 * x + 1.6 * x * x))",
};

/** @param {keyof typeof CURVES} shape */
export const rCurve = (shape) => `truth <- function(x) ${CURVES[shape]}`;

/** @param {keyof typeof CURVES} shape */
export const pythonCurve = (shape) => `def truth(x):\n    return ${CURVES[shape].replace(/sin|pi/g, "np.$&")}`;
