/** Tells apart files of one name in a link. Bookmarks hold it, so it must not change. */

/** @type {WeakMap<Uint8Array, string>} */
const known = new WeakMap();

/** @param {Uint8Array} content FNV-1a, cut to four characters, which say nothing of what the file holds. */
export function checksumOf(content) {
  if (!known.has(content)) {
    let bits = 0x811c9dc5;
    for (let at = 0; at < content.length; at++) bits = Math.imul(bits ^ content[at], 0x01000193);
    known.set(content, ((bits >>> 0) % 36 ** 4).toString(36).padStart(4, "0"));
  }
  return String(known.get(content));
}
