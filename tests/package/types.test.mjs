/** The published types serve a strict ES2022 project that also checks its libraries. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../scripts/shell.mjs";

const CONSUMER = `
import init, { Job, Table, crossValidate, readTable, run } from "resample-lab";
import type { CrossValidateResult, EngineError, Model, Scheme, Warning } from "resample-lab";

await init();
const table: Table = await readTable("x,y\\n1,1\\n", { encoding: "utf-8" });
const models: Model[] = [
  { type: "linear" },
  { type: "knn", k: [1, 3] },
  { type: "ridge", lambda: 1 },
  { type: "kernelRidge", lambda: 1, gamma: 1 },
];
const scheme: Scheme = { method: "kfold", k: 5 };
const request = { target: "y", features: ["x"], models, scheme };

export const results: CrossValidateResult[] = [
  crossValidate(table, request),
  await run("crossValidate", table, request, { signal: AbortSignal.timeout(1000) }),
  new Job("crossValidate", table, request).result(),
];
export const auc: number | null = crossValidate(table, { ...request, metrics: ["auc"] }).candidates[0].metrics.auc.mean;
export const warnings: Warning[] = table.describe().warnings;
export const texts = (error: EngineError): string[] => [error.code, error.reason, error.path, error.message];
export const column = (error: EngineError): unknown => error.values.column;

// @ts-expect-error: knn needs k.
models.push({ type: "knn" });
// @ts-expect-error: ridge needs lambda.
models.push({ type: "ridge" });
// @ts-expect-error: kernelRidge needs gamma.
models.push({ type: "kernelRidge", lambda: 1 });
// @ts-expect-error: a learner of one's own has no JSON.
models.push({ type: "pipeline" });
// @ts-expect-error: kfold needs k.
crossValidate(table, { ...request, scheme: { method: "kfold" } });
// @ts-expect-error: a request needs a target.
crossValidate(table, { features: ["x"], models, scheme });
// @ts-expect-error: an error has one of a few codes.
export const code: EngineError["code"] = "unheard-of";
`;

const app = mkdtempSync(join(tmpdir(), "resample-lab-types-"));
after(() => rmSync(app, { recursive: true, force: true }));

// A copy outside the checkout, so that no development dependency can lend its types.
for (const path of ["package.json", "js", "pkg"]) {
  cpSync(join(root, path), join(app, "node_modules", "resample-lab", path), { recursive: true });
}
writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module" }));
writeFileSync(join(app, "consumer.ts"), CONSUMER);

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["es2022", "bundler"],
]) {
  test(`a consumer compiles with ${moduleResolution} resolution`, () => {
    const compilerOptions = {
      target: "es2022",
      lib: ["es2022", "dom"],
      module,
      moduleResolution,
      types: [],
      strict: true,
      skipLibCheck: false,
      noEmit: true,
    };
    writeFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["consumer.ts"] }));
    const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
    const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: app, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
  });
}
