/** Turns bytes into text, in the encoding that chardet names. */
import { analyse } from "chardet";
import { labelsIn, sampleOf } from "./encoding-sample.js";
import { refusal, warning } from "./wording.js";

/** @param {Uint8Array} bytes chardet lists UTF-8 only where it fits, but may rank it below a code page for its prose. */
function encodingOf(bytes) {
  const names = analyse(sampleOf(bytes)).map(({ name }) => name);
  return names.includes("UTF-8") ? "UTF-8" : String(names[0]);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [asked] a `TextDecoder` label
 * @param {string} [earlier] that of the file which this one is read like
 */
export function decode(bytes, asked, earlier) {
  const guessed = asked ?? encodingOf(bytes);
  // Unicode shows itself, while a few new rows are too little to tell one code page from another.
  const encoding = !asked && earlier && !/^utf/i.test(earlier) && !guessed.startsWith("UTF") ? earlier : guessed;
  // A code page is only ever a guess, which the reader must get to see in order to correct.
  const decoder = decoderOf(encoding, { fatal: Boolean(asked) || encoding.startsWith("UTF") });
  let text;
  try {
    // Without `stream`, Node 20 reads windows-1252 as Latin-1.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw refusal("invalid-text", "encoding", { encoding });
  }
  const isUsual = /^(utf-|windows-1252)/.test(decoder.encoding);
  const [word = ""] = labelsIn(bytes, encoding);
  return {
    text,
    encoding,
    warnings:
      isUsual || asked || encoding === earlier ? [] : [warning("guessed-encoding", "encoding", { encoding, word })],
  };
}

/** @type {(encoding: string, options: TextDecoderOptions) => TextDecoder} */
function decoderOf(encoding, options) {
  try {
    return new TextDecoder(encoding, options);
  } catch {
    throw refusal("unknown-encoding", "encoding", { encoding });
  }
}
