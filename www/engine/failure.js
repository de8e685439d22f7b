/** Errors as plain data, since a message from a worker would lose an Error's own fields. */

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {string} [code] only a trap has none
 * @property {string} [reason]
 * @property {unknown} [path]
 * @property {unknown} [values]
 */

/** @param {Fault} fault */
export const failure = ({ message, ...fields }) => Object.assign(new Error(message), fields);

/** @type {(error: Error & Fault) => Fault} */
export function faultOf({ message, code, reason, path, values }) {
  const given = Object.entries({ code, reason, path, values }).filter(([, value]) => value !== undefined);
  return { message: String(message), ...Object.fromEntries(given) };
}

/** @type {(error: unknown, code: string) => boolean} */
export const hasCode = (error, code) => error instanceof Error && "code" in error && error.code === code;
