/** Plain sentences, with the glossary's terms made tappable and each role's words in its colour. */
import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { GLOSSARY, ROLES } from "../text/glossary.js";

const TERMS = Object.entries(GLOSSARY).map(([name, { pattern }]) => ({
  name,
  pattern: new RegExp(`^(?:${pattern})$`, "i"),
}));
const TONES = Object.entries(ROLES).map(([tone, pattern]) => ({
  tone,
  pattern: new RegExp(`^(?:${pattern})\\b`, "i"),
}));
/** Longer terms come first, so that "standard error" is not taken for "error". */
const PHRASES = [
  ...Object.entries(GLOSSARY)
    .sort(([a], [b]) => b.length - a.length)
    .map(([, { pattern }]) => pattern),
  ...Object.values(ROLES),
];
const RESULT = String.raw`−?\d[\d,]*(?:\.\d+(?:e[+−]\d+|%)?|%)`;
const SPECIAL = new RegExp(String.raw`(?<![\w.-])(${PHRASES.join("|")}|${RESULT})(?![\w-])`, "gi");

/** @type {(phrase: string) => string | undefined} */
const termOf = (phrase) => TERMS.find(({ pattern }) => pattern.test(phrase))?.name;

/** @type {(text: string) => string[]} The glossary's names for the terms that a text uses. */
export const termsIn = (text) => [...text.matchAll(SPECIAL)].flatMap(([phrase]) => termOf(phrase) ?? []);

/** @type {(name: string, words: unknown, isNew?: boolean) => unknown} */
export function renderTerm(name, words, isNew = false) {
  /** @type {(event: Event, isOpen?: boolean) => void} */
  const toggle = ({ currentTarget }, isOpen) => {
    const term = /** @type {HTMLElement} */ (currentTarget);
    isOpen ??= term.ariaExpanded !== "true";
    term.ariaExpanded = String(isOpen);
    /** @type {Element} */ (term.nextElementSibling).textContent = isOpen ? GLOSSARY[name].meaning : "";
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (!["Enter", " ", "Escape"].includes(event.key)) return;
    event.preventDefault();
    toggle(event, event.key === "Escape" ? false : undefined);
  };
  // A span, because a button would let the punctuation after it wrap alone.
  const term = html`<span
      class="term ${isNew ? "new" : ""}"
      role="button"
      tabindex="0"
      aria-expanded="false"
      @click=${toggle}
      @keydown=${press}
      @blur=${(/** @type {Event} */ event) => toggle(event, false)}
      >${words}</span
    ><span class="meaning" aria-live="polite"></span>`;
  // Keyed, or the next sentence would reuse these nodes with the old meaning open.
  return keyed(name, term);
}

/**
 * @param {string} text
 * @param {object} [options]
 * @param {string[]} [options.defines]
 * @param {Set<string>} [options.seen] a term is tappable only the first time
 * @param {Set<string | undefined>} [options.tones] those of the picture beside it; a word takes no colour that no mark has
 */
export function renderProse(text, { defines = [], seen = new Set(), tones } = {}) {
  return text.split(SPECIAL).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const name = termOf(piece);
    const role = TONES.find(({ pattern }) => pattern.test(piece))?.tone;
    if (!name && !role) return html`<b>${piece}</b>`;
    const tone = !tones || tones.has(role) ? role : undefined;
    const words = tone ? html`<span class="role ${tone}"><span class="inked">${piece}</span></span>` : piece;
    if (!name || seen.has(name)) return words;
    seen.add(name);
    return renderTerm(name, words, defines.includes(name));
  });
}
