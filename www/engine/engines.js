/** The two builds of the engine. Each is loaded when it is first needed; resample-lab.js has only the full one. */

/**
 * @typedef {object} Engine
 * @property {() => typeof import("./service.js")} service one self-contained function, so that its text can start a worker
 * @property {string} packedWasm gzipped, in base64
 * @property {boolean} isFull
 */

/**
 * The one rule for what the lessons' engine cannot do: it cannot read a file. Every table of the workbench is a file,
 * its examples too, so calls that only the workbench makes go to the full engine as well.
 * @type {(order: import("./client.js").Order) => boolean}
 */
export const needsFullEngine = ({ source }) => !!source && "content" in source.recipe;

/** @type {(isFull: boolean) => Promise<Engine>} */
export const loadEngine = (isFull) => (isFull ? import("built:engine/full") : import("built:engine/lessons"));
