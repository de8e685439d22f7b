/** Seeds from names, and a question's draws. Marks in gradebooks rest on these, so they must not change. */
import { fnv1a } from "../stored/checksum.js";

/** @param {string} text FNV-1a, and then MurmurHash3's finalizer, so that like texts part in every bit. */
function hash(text) {
  let bits = fnv1a(new TextEncoder().encode(text));
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** R's `set.seed` takes this many, and a student may check their numbers there. */
const SEEDS = 2 ** 31 - 1;

/** @param {string} student Capitals and spacing do not count, so that a name typed again gives the same numbers. */
export const seedOf = (student) => hash(student.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ")) % SEEDS;

/** @type {(seed: number, question: string) => <T>(values: T[]) => T} */
export function pickerFor(seed, question) {
  let draws = 0;
  return (values) => values[hash(`${seed} ${question} ${draws++}`) % values.length];
}

/**
 * @param {object} controls
 * @param {import("../settings/settings.js").Settings} settings
 * @returns {import("../settings/settings.js").Settings}
 */
export const withStudent = (controls, settings) =>
  settings.student && "seed" in controls ? { ...settings, seed: seedOf(settings.student) } : settings;
