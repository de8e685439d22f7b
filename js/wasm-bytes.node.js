import { readFile } from "node:fs/promises";

export const wasmBytes = () => readFile(new URL("../pkg/engine_bg.wasm", import.meta.url));
