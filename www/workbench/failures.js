/** What a failure means to the workbench, told from its code. */

/** @type {(error: unknown) => unknown} Only the engine's errors have one. */
export const codeOf = (error) => (error instanceof Error && "code" in error ? error.code : undefined);
