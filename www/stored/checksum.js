/** Tells apart files of one name in a link. Bookmarks hold it, so it must not change. */

/** @type {WeakMap<Uint8Array, string>} */
const known = new WeakMap();

/** @param {Uint8Array} bytes */
export function fnv1a(bytes) {
  let bits = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) bits = Math.imul(bits ^ bytes[at], 0x01000193);
  return bits >>> 0;
}

/** @param {Uint8Array} content Four characters, which say nothing of what the file holds. */
export function checksumOf(content) {
  if (!known.has(content)) known.set(content, (fnv1a(content) % 36 ** 4).toString(36).padStart(4, "0"));
  return String(known.get(content));
}
