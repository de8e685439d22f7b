/** The hosted site's first script. SystemJS loads the rest as classic scripts, which work where modules do not. */
import "systemjs/dist/s.js";
import { failure } from "../engine/failure.js";

/**
 * @typedef {object} Loader The hooks of SystemJS that are used here.
 * @property {(id: string, parent?: string) => Promise<unknown>} import
 * @property {(id: string, parent?: string) => string} resolve
 * @property {(url: string, parent?: string) => Promise<[dependencies: string[], declare: unknown]>} instantiate
 * @property {(url: string) => HTMLScriptElement} createScript
 */

const NOT_LOADED =
  "Part of the lab could not be loaded. Check your connection and try again. If that does not help, the lab may have been updated, so reload the page.";

/** @type {Loader} */
const system = Reflect.get(globalThis, "System");
/** @type {Loader} */
const hooks = Object.getPrototypeOf(system);
const { createScript, instantiate, resolve } = hooks;
/** @type {Map<string, number>} how often each chunk has failed to load */
const failures = new Map();

hooks.createScript = (url) => {
  const script = createScript.call(system, url);
  // A request in CORS mode would fail from disk, where the page has no origin.
  script.removeAttribute("crossorigin");
  return script;
};

// SystemJS remembers a failure for good, so each new attempt has an address of its own.
hooks.resolve = (id, parent) => {
  const url = resolve.call(system, id, parent);
  return failures.has(url) ? `${url}?retry=${failures.get(url)}` : url;
};

hooks.instantiate = async (url, parent) => {
  try {
    const registration = await instantiate.call(system, url, parent);
    // Waiting here makes a chunk fail along with what it imports, so that it too is tried again.
    await Promise.all(registration[0].map((dependency) => system.import(dependency, url)));
    return registration;
  } catch (cause) {
    const [chunk] = url.split("?");
    failures.set(chunk, (failures.get(chunk) ?? 0) + 1);
    throw Object.assign(failure({ code: "not-loaded", message: NOT_LOADED }), { cause });
  }
};

system.import(String(document.currentScript?.dataset.entry)).catch(() => {
  const message = "Resample Lab could not be loaded. Check your connection, and reload the page.";
  document.querySelector(".loading")?.replaceChildren(message);
});
