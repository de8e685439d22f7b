/** The entry of the hosted site, dist/index.html, which loads each lesson when it is asked for. */
import { setScriptAddress } from "../export/script-address.js";
import { start } from "./start.js";

setScriptAddress(new URL("resample-lab.js", location.href).href);
document.querySelector(".loading")?.remove();
start();
