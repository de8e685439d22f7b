/** The full engine's service: the same answers, and files too. */
import { readTable } from "../../js/read.js";
import { setReader } from "./service.js";

setReader(readTable);

export * from "./service.js";
