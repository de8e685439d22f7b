/** The entry of dist/resample-lab.js. It runs the site only on the lab's own page. */
import { ResampleLab } from "./element/resample-lab.js";
import { startPage } from "./page/page.js";
import { Stage } from "./stage/stage.js";
import { EmbedDialog } from "./ui/embed-dialog.js";

function define() {
  if (customElements.get("resample-lab")) return;
  customElements.define("resample-lab-embed", EmbedDialog);
  customElements.define("resample-lab-stage", Stage);
  customElements.define("resample-lab", ResampleLab);
  if (document.body.hasAttribute("data-resample-lab-site")) startPage(document.body);
}

// An element may hold its data as a child, which is there only once parsing is over.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", define);
else define();
