/** A file that the reader chose, as the text or workbook that it is or holds. */
import { requireSize } from "./size.js";

/** @type {(name: string, blob: Blob) => Promise<import("../engine/sources.js").UserFile>} */
export async function fromDisk(name, blob) {
  requireSize({ name, size: blob.size });
  const [{ unpack }, bytes] = await Promise.all([import("../../js/unpack.js"), blob.arrayBuffer()]);
  const checkSize = (/** @type {number} */ size) => requireSize({ name: `Unpacked, ${name}`, size });
  return { ...(await unpack({ name, content: new Uint8Array(bytes) }, checkSize)), options: {} };
}
