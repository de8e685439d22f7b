/** Wording that all the questions share. */
import { significant } from "../text/format.js";

/** @type {(name: unknown) => string} */
export const quoted = (name) => `"${name}"`;

/** @type {(text: string) => string} */
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(...sentences: (string | false | null | undefined)[]) => string} Of those that apply. */
export const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");

/** @type {(value: number | null | undefined) => string} */
export const short = (value) => significant(value, 3);
