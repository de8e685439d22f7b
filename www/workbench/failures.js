/** What a failure means to the workbench, told from its fields. */

/** @import { EngineError } from "../../js/boundary.js" */

/**
 * @param {unknown} error
 * @returns {error is EngineError}
 */
export const isEngineError = (error) => error instanceof Error && "reason" in error;

/** @type {(error: unknown) => unknown} Only the engine's errors have one. */
export const codeOf = (error) => (error instanceof Error && "code" in error ? error.code : undefined);

/**
 * Whether a failure to read a file may yield to other reading options.
 * @param {unknown} error
 * @returns {error is Error}
 */
export const isAboutReading = (error) =>
  ["unreadable", "invalid-request", "unknown-column", "limit"].some((code) => code === codeOf(error));

/**
 * Whether what follows a call may go ahead: it was not made, has its result, or was refused. One that was stopped is not over.
 * @type {(call: { result?: unknown, error?: Error } | undefined) => boolean}
 */
export const isOver = (call) => !call || !!call.result || isEngineError(call.error);
