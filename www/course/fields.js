/** The `name: value` lines inside a block or the header. */

/** @typedef {{ name: string, value: string, line: number }} Field */
/** @typedef {{ line: number, message: string }} Mistake Lines count from 1. */

const FIELD = /^([\p{L}-]+) *[:：](.*)$/u;

/**
 * An indented line carries on the value above it.
 * @param {string} text
 * @param {number} firstLine
 * @param {Mistake[]} mistakes added to
 */
export function readFields(text, firstLine, mistakes) {
  /** @type {Field[]} */
  const fields = [];
  text.split("\n").forEach((own, i) => {
    const [line, last] = [firstLine + i, fields.at(-1)];
    const [, name, value] = FIELD.exec(last ? own : own.trimStart()) ?? [];
    if (name) fields.push({ name: name.toLowerCase(), value: value.trim(), line });
    else if (/^\s/.test(own) && last) last.value = `${last.value}\n${own.trim()}`.trim();
    else if (/^(```|~~~)/.test(own))
      mistakes.push({ line, message: "The block above is still open. End it with a line of ``` first." });
    else if (own.trim())
      mistakes.push({
        line,
        message: "Write this as “name: value”. To carry on the line above, start it with a space.",
      });
  });
  return fields;
}

/** @type {(fields: Field[], mayRepeat: string[]) => Mistake[]} */
export const repeatsAmong = (fields, mayRepeat) =>
  fields
    .filter(({ name }, i) => !mayRepeat.includes(name) && fields.findIndex((other) => other.name === name) < i)
    .map(({ name, line }) => ({ line, message: `This block already has “${name}”. Keep one of them.` }));
