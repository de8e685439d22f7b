/** @type {string | undefined} Where resample-lab.js is, for Embed's script tag. An inline copy has no address. */
export let scriptAddress;

/** @param {string | undefined} address */
export function setScriptAddress(address) {
  scriptAddress = address;
}
