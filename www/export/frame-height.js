/** How tall a frame must be to hold a lesson, found by laying the lesson out unseen. */
import { versioned } from "../stored/link.js";

/** @typedef {{ wide: number, narrow: number }} Heights in pixels, with the figures side by side, and stacked */

/** In pixels: the ends of each range over which a lesson keeps one layout. */
const WIDTHS = { narrow: [320, 500, 719], wide: [720, 799, 999, 1000, 1400] };
export const [NARROWEST, WIDEST] = [WIDTHS.wide[0], WIDTHS.wide[WIDTHS.wide.length - 1]];
/** In pixels: for the longer sentences and the warnings that other settings bring. */
const SPARE = 80;
/** In pixels: for the feedback that a question gets. */
const FEEDBACK = 70;
/** In milliseconds. A long study's layout is settled well before its numbers are. */
const PATIENCE = 2000;

const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * @param {import("./embed-code.js").Embed} embed
 * @param {ParentNode} offstage
 * @returns {Promise<Heights>}
 */
export async function frameHeights({ lesson, pairs }, offstage) {
  const lab = /** @type {HTMLElement & { status: string, result: unknown }} */ (document.createElement("resample-lab"));
  for (const [name, text] of [["lesson", lesson], ...versioned(lesson, pairs)]) lab.setAttribute(name, text);
  lab.setAttribute("hide", `${lab.getAttribute("hide") ?? ""} actions`);
  offstage.append(lab);
  const deadline = performance.now() + PATIENCE;
  do await nextFrame();
  while (lab.isConnected && lab.status === "busy" && !(lab.result && performance.now() > deadline));

  const tallestAt = async (/** @type {number[]} */ widths) => {
    let tallest = 0;
    for (const width of widths) {
      lab.style.width = `${width}px`;
      // One frame to notice the width, one to ask for a redraw, and one to have made it.
      for (let frame = 0; frame < 3; frame++) await nextFrame();
      tallest = Math.max(tallest, lab.offsetHeight);
    }
    const questions = lab.shadowRoot?.querySelectorAll(".question").length ?? 0;
    return Math.ceil((tallest + SPARE + questions * FEEDBACK) / 10) * 10;
  };
  const heights = { narrow: await tallestAt(WIDTHS.narrow), wide: await tallestAt(WIDTHS.wide) };
  lab.remove();
  return heights;
}
