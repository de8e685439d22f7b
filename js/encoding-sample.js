/** The part of a file that shows its encoding. */

/** In bytes. chardet reads a few megabytes a second, and a file may have 250. */
const SAMPLE = 2 ** 16;
const MOST_LABELS = 4;
const LONGEST_LABEL = 30;

/** @param {Uint8Array} bytes From just before the first byte beyond ASCII, since all that comes earlier tells nothing. */
export function sampleOf(bytes) {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - SAMPLE / 64);
  return bytes.subarray(start, start + SAMPLE);
}

/**
 * A few of the cells whose letters depend on the encoding. There are none in Unicode or plain ASCII.
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
export function labelsIn(bytes, encoding) {
  const decoder = new TextDecoder(encoding);
  if (decoder.encoding.startsWith("utf-")) return [];
  const cells = decoder.decode(sampleOf(bytes), { stream: true }).split(/[\r\n\t,;|"]/);
  const labels = cells
    .filter((cell) => /\P{ASCII}/u.test(cell))
    .map((cell) => {
      const start = Math.max(0, cell.search(/\P{ASCII}/u) - LONGEST_LABEL / 2);
      return cell.slice(start, start + LONGEST_LABEL).trim();
    });
  return [...new Set(labels)].slice(0, MOST_LABELS);
}
