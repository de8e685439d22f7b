/** Tells a file's format by its first bytes. It stands apart so that the page can ask without loading any reader. */

/**
 * Formats that hold tables, or are taken to, and that cannot be read: each one's name, and how its files start.
 * @type {[string, RegExp][]}
 */
/* eslint-disable no-control-regex -- a signature is bytes */
const OTHER_FORMATS = [
  [
    "an Excel 97–2003 workbook (xls), or another old Office file",
    /^\xd0\xcf\x11\xe0|^\x09[\0\x02\x04\x08][\x04-\x10]\0/,
  ],
  ["an SPSS data file (sav)", /^\$FL[23]/],
  ["an SPSS portable file (por)", /^[^]{0,80}ASCII SPSS PORT FILE/],
  ["a Stata data file (dta)", /^<stata_dta>|^[\x66-\x73][\x01\x02]\x01\0/],
  ["a SAS data file", /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}LIB/],
  ["an R data file", /^RD[ABX][23]\n|^[ABX]\n\0\0\0[\x02\x03]/],
  ["a Parquet file", /^PAR1[\0-\x1f]/],
  ["an Arrow or Feather file", /^ARROW1\0|^FEA1\0/],
  ["an SQLite database", /^SQLite format 3\0/],
  ["an HDF5 file", /^\x89HDF/],
  ["a MATLAB file", /^MATLAB \d\.\d MAT-file/],
  ["a NumPy file", /^\x93NUMPY/],
  ["a Python pickle", /^\x80[\x02-\x05]/],
  ["a PDF document", /^%PDF/],
  ["a 7z archive", /^7z\xbc\xaf/],
  ["a RAR archive", /^Rar!\x1a/],
  ["a tar archive", /^[^]{257}ustar[\0 ]/],
  ["compressed with bzip2", /^BZh\d1AY&SY/],
  ["compressed with xz", /^\xfd7zXZ/],
  ["compressed with Zstandard", /^\x28\xb5\x2f\xfd/],
];
/* eslint-enable no-control-regex */

/** @type {(bytes: Uint8Array, length: number) => string} */
const startOf = (bytes, length) => String.fromCharCode(...bytes.subarray(0, length));

/** @param {Uint8Array} bytes An xlsx workbook is one. */
export const isZip = (bytes) => startOf(bytes, 4) === "PK\x03\x04";

/** @param {Uint8Array} bytes */
export const isGzip = (bytes) => startOf(bytes, 2) === "\x1f\x8b";

/** @param {Uint8Array} bytes Office wraps a protected workbook in its old format, as a stream of this name. */
export function hasPassword(bytes) {
  if (isZip(bytes)) return (bytes[6] & 1) === 1;
  return (
    startOf(bytes, 4) === "\xd0\xcf\x11\xe0" && new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage")
  );
}

/** @param {Uint8Array} bytes */
export function otherFormatOf(bytes) {
  const start = startOf(bytes, 512);
  return OTHER_FORMATS.find(([, signature]) => signature.test(start))?.[0];
}
