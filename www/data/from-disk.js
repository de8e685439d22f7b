/** A file that the reader chose, as the text or workbook that it is or holds. */
import { unpack } from "../../js/unpack.js";
import { requireSize } from "./size.js";

/** @type {(name: string, blob: Blob) => Promise<import("../engine/sources.js").UserFile>} */
export async function fromDisk(name, blob) {
  requireSize({ name, size: blob.size });
  const content = new Uint8Array(await blob.arrayBuffer());
  const checkSize = (/** @type {number} */ size) => requireSize({ name: `Unpacked, ${name}`, size });
  return { ...(await unpack({ name, content }, checkSize)), options: {} };
}
