/** The full engine's service: the same answers, and files too. */
import { readTable } from "../../js/read.js";
import { predictRows } from "./new-rows.js";
import { setFileCalls } from "./service.js";

setFileCalls({ readTable, predictRows });

export * from "./service.js";
