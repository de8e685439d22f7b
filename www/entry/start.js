/** Defines the elements, and runs the site if this is the lab's own page. */
import { ResampleLab } from "../element/resample-lab.js";
import { startPage } from "../page/page.js";
import { Stage } from "../stage/stage.js";
import { FittedChart } from "../ui/fitted-chart.js";

/** @param {() => void} [then] */
function define(then) {
  if (customElements.get("resample-lab")) return;
  customElements.define("resample-lab-stage", Stage);
  customElements.define("resample-lab-chart", FittedChart);
  customElements.define("resample-lab", ResampleLab);
  if (document.body.hasAttribute("data-resample-lab-site")) startPage(document.body);
  then?.();
}

/** @param {() => void} [then] runs once the elements are defined */
export function start(then) {
  // An element may hold its data as a child, which is there only once parsing is over.
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => define(then));
  else define(then);
}
