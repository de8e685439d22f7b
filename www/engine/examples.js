/** The lessons' example tables, each loaded when it is first used. */

/** @import { ExampleName, Recipe, Source } from "./sources.js" */

/** @type {Record<ExampleName, () => Promise<{ default: Recipe }>>} */
const EXAMPLES = {
  Auto: () => import("built:example/Auto"),
  OJ: () => import("built:example/OJ"),
  Portfolio: () => import("built:example/Portfolio"),
};

/** @type {(source: Source) => Promise<Source & { recipe: Recipe }>} An example's name gives way to its contents. */
export async function withContents(source) {
  const { recipe } = source;
  return { ...source, recipe: "example" in recipe ? (await EXAMPLES[recipe.example]()).default : recipe };
}
