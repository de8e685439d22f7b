/** Reads a scheme, whatever its method. */

/**
 * A fold column keeps rows together as groups do.
 * @type {(scheme: import("../../../pkg/engine.js").Scheme) => { strata?: string, groups?: string, time?: string }}
 */
export const columnsOfScheme = (scheme) => ({
  strata: "strata" in scheme ? scheme.strata : undefined,
  groups: "groups" in scheme ? scheme.groups : "column" in scheme ? scheme.column : undefined,
  time: "time" in scheme ? scheme.time : undefined,
});
