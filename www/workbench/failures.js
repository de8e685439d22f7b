/** What a failure means to the workbench, told from its code. */

/** @type {(error: unknown) => unknown} Only the engine's errors have one. */
export const codeOf = (error) => (error instanceof Error && "code" in error ? error.code : undefined);

/**
 * Whether a failure to read a file may yield to other reading options.
 * @param {unknown} error
 * @returns {error is Error}
 */
export const isAboutReading = (error) =>
  ["unreadable", "invalid-request", "unknown-column", "limit"].some((code) => code === codeOf(error));
