/** The lessons' example tables, each loaded when it is first used. */

/** @import { ExampleName, Recipe, Source, TableName } from "./sources.js" */

/** @type {Record<ExampleName, () => Promise<{ default: Recipe }>>} */
const EXAMPLES = {
  Auto: () => import("built:example/Auto"),
  OJ: () => import("built:example/OJ"),
  Portfolio: () => import("built:example/Portfolio"),
};

/** @type {Record<TableName, () => Promise<{ default: Recipe | undefined }>>} */
const WHOLE_TABLES = {
  Auto: () => import("built:table/Auto"),
  Boston: () => import("built:table/Boston"),
  Carseats: () => import("built:table/Carseats"),
  Default: () => import("built:table/Default"),
  OJ: () => import("built:table/OJ"),
  Portfolio: () => import("built:table/Portfolio"),
  Weekly: () => import("built:table/Weekly"),
};

/** @param {TableName} name */
async function loadTable(name) {
  const { default: recipe } = await WHOLE_TABLES[name]();
  if (recipe) return recipe;
  throw new Error(`Only the lab's own site has the table ${name}. Embed it from there, as an iframe or one HTML file.`);
}

/** @type {(source: Source) => Promise<Source & { recipe: Recipe }>} An example's name gives way to its contents. */
export async function withContents(source) {
  const { recipe } = source;
  if ("table" in recipe) return { ...source, recipe: await loadTable(recipe.table) };
  return { ...source, recipe: "example" in recipe ? (await EXAMPLES[recipe.example]()).default : recipe };
}
