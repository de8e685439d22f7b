/** Tells a workbook by its first bytes. It stands apart so that the page can ask without loading the reader. */

/** @param {Uint8Array} bytes an xlsx file starts as any zip archive does */
export const isArchive = (bytes) => String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
