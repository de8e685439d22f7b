// The package's own `decompress` brings the encoder along, which is three times the size.
// @ts-expect-error Only its entry has types.
import { Decoder } from "../node_modules/lzma1/lib/decoder.js";
// @ts-expect-error
import { InputBuffer, OutputBuffer } from "../node_modules/lzma1/lib/streams.js";

/**
 * @param {Uint8Array} packed
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function fromLzma(packed) {
  const output = new OutputBuffer();
  new Decoder().decompress(new InputBuffer(packed), output);
  return output.toArray();
}
