// npm warns of, and Yarn refuses, a dependency that wants another Node than the one it runs on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import semver from "semver";

const read = (name) => JSON.parse(readFileSync(new URL(`../../${name}`, import.meta.url), "utf8"));
const { engines, devEngines } = read("package.json");
const locked = Object.entries(read("package-lock.json").packages).filter(([path]) => path);

const unableToRunOn = (promised, packages) =>
  packages
    .filter(([, { engines }]) => !semver.subset(promised, engines?.node ?? "*"))
    .map(([path, { engines }]) => `${path} wants Node ${engines.node}`);

test("the package's dependencies run on every Node that it promises", () => {
  const shipped = locked.filter(([, { dev }]) => !dev);
  assert.deepEqual(unableToRunOn(engines.node, shipped), []);
});

test("the tools run on every Node that the README promises", () => {
  assert.deepEqual(unableToRunOn(devEngines.runtime.version, locked), []);
});
