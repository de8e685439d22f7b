/** Turns bytes into text, in the encoding that chardet names. */
import { detect } from "chardet";
import { strFromU8, strToU8 } from "fflate";
import { refusal, warning } from "./wording.js";

const MOST_SAMPLED = { bytes: 2 ** 20, words: 500 };

/**
 * chardet expects prose, and given a small table whole it garbles about one Western file in nine. So it gets the
 * distinct words beyond ASCII, without the numbers and labels that drown them.
 * @param {Uint8Array} bytes
 */
function prose(bytes) {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 40);
  const text = strFromU8(bytes.subarray(start, start + MOST_SAMPLED.bytes), true);
  const words = (text.match(/[@-\xff]+/g) ?? []).filter((word) => /[\x80-\xff]/.test(word));
  // The last may be cut inside a character.
  if (words.length > 1 && /[\x80-\xff]$/.test(text)) words.pop();
  // One Western word outweighs a chance match in a word or two, and chardet ignores fewer than a dozen wide characters.
  const sentence = [...[...new Set(words)].slice(0, MOST_SAMPLED.words), "in "].join(" ");
  return strToU8(sentence.slice(0, 8192).repeat(4), true);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [asked] a `TextDecoder` label
 */
export function decode(bytes, asked) {
  const encoding = asked ?? String(detect(prose(bytes)));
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
  return { text, encoding, warnings: isUsual || asked ? [] : [guessed(encoding, text)] };
}

/** @type {(encoding: string, options: TextDecoderOptions) => TextDecoder} */
function decoderOf(encoding, options) {
  try {
    return new TextDecoder(encoding, options);
  } catch {
    throw refusal("unknown-encoding", "encoding", { encoding });
  }
}

/** @type {(encoding: string, text: string) => import("../pkg/engine.js").Warning} */
function guessed(encoding, text) {
  const at = text.includes("\ufffd") ? text.indexOf("\ufffd") : text.search(/\P{ASCII}/u);
  const [word] = /\p{L}*\P{ASCII}\p{L}*/u.exec(text.slice(Math.max(0, at - 10), at + 12)) ?? [""];
  return warning("guessed-encoding", "encoding", { encoding, word });
}
