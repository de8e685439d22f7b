/** Where the lab can be reached from another page. */
import { scriptAddress as ownScript } from "./script-address.js";

/**
 * @typedef {object} Addresses
 * @property {string} [link] the lab's page
 * @property {string} [frame] the same, if another page can frame it
 * @property {string} [script]
 * @property {string[]} cautions why one is missing, or will not reach everyone
 */

/** In milliseconds: how long a page may take to load, and how long the lab may then take to speak up. */
const [LOADING, STARTING] = [15_000, 2000];

const isOnWeb = (/** @type {string} */ address) => /^https?:/.test(address);

/** @param {string} address */
const isPrivate = (address) =>
  /^(.*\.)?local(host)?$|^(127|10|0|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$|^\[::1\]$/.test(
    new URL(address).hostname,
  );

/**
 * Whether the lab's page is at this address. Another origin's page cannot be read, but the lab reports its height to
 * whatever frames it.
 * @param {string} address
 * @param {ParentNode} offstage
 * @returns {Promise<boolean>}
 */
async function answersInFrame(address, offstage) {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", src: address });
  const listening = new AbortController();
  const answers = await new Promise((resolve) => {
    const hear = (/** @type {MessageEvent} */ { source, data }) => {
      if (source === frame.contentWindow && data?.subject === "lti.frameResize") resolve(true);
    };
    addEventListener("message", hear, { signal: listening.signal });
    frame.addEventListener("load", () => setTimeout(resolve, STARTING, false));
    setTimeout(resolve, LOADING, false);
    offstage.append(frame);
  });
  listening.abort();
  frame.remove();
  return answers;
}

/**
 * @param {string | undefined} known the address of the lab's own page; without it, that is sought beside the script
 * @param {ParentNode} offstage where a frame can run unseen
 * @returns {Promise<Addresses>}
 */
export async function findAddresses(known, offstage) {
  const site = known ?? (ownScript && isOnWeb(ownScript) ? new URL("index.html", ownScript).href : undefined);
  const isOwnPage = document.body.hasAttribute("data-resample-lab-site");
  if (isOwnPage && site?.startsWith("file:")) {
    const caution =
      "The lab is open from disk, so the link works only on this computer, and no web page could load an iframe or a script from here. For students, publish the lab first, or share the HTML file.";
    return { link: site, cautions: [caution] };
  }
  // Under any other name it is part of the host's own bundle, which would bring the host's code with it.
  const script = ownScript && isOnWeb(ownScript) && /\/resample-lab[^/]*$/.test(ownScript) ? ownScript : undefined;
  const page = site && isOnWeb(site) && (isOwnPage || (await answersInFrame(site, offstage))) ? site : undefined;
  const cautions = [
    !page &&
      "There is no link or iframe, because the lab's own page was not found on the web from here. Press Embed on a published lab, or share the HTML file.",
    !script &&
      "There is no script tag, because this page does not load resample-lab.js from the web as a file of its own.",
    [page, script].some((address) => address && isPrivate(address)) &&
      "These addresses work only on this computer or its network. For students, publish the lab first, or share the HTML file.",
  ];
  return { link: page, frame: page, script, cautions: cautions.filter((caution) => typeof caution === "string") };
}
