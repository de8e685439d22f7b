/** From the engine's JSON Schema to Python: a TypedDict for each part of a request, a class for each result, and the calls. */

/**
 * @typedef {Record<string, any>} Schema
 * @typedef {{ name: string, description: string, kind: string, takesTable: boolean, request: Schema, result: Schema }} Call
 * @typedef {{ calls: Call[], requests: Record<string, Schema>, results: Record<string, Schema> }} Engine
 * @typedef {{ name: string, schema: Schema, isRequired: boolean }} Field
 */

const WIDTH = 116;
/** @type {Record<string, string>} */
const SCALARS = { string: "str", number: "float", integer: "int", boolean: "bool", null: "None" };
/** @type {Record<string, string>} What Python takes besides the engine's own forms. */
const ALSO = { Model: "Estimates", Statistic: "Callable[..., Any]", NamedMetric: "Callable[..., Any]" };

/** @type {(name: string) => string} */
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
/** @type {(name: string) => string} */
const capitalized = (name) => name[0].toUpperCase() + name.slice(1);
/** @type {(schema: Schema) => string} */
const nameOf = (schema) => schema.$ref.split("/").pop();

/** @type {(schema: Schema) => Field[]} The required ones first, in the engine's order. */
function fieldsOf({ properties = {}, required = [] }) {
  const names = [...new Set([...required, ...Object.keys(properties)])];
  return names.map((name) => ({ name: snake(name), schema: properties[name], isRequired: required.includes(name) }));
}

/** @type {(schema: any) => Schema[]} It, and every schema inside it. */
const within = (schema) =>
  typeof schema === "object" && schema ? [schema, ...Object.values(schema).flatMap(within)] : [];

/** @type {(schema: Schema) => boolean} */
const isRecord = (schema) => !!schema.properties;

/**
 * @param {Schema} schema
 * @param {{ named: (name: string) => string, list: string, map: string }} style
 * @returns {string}
 */
function typeOf(schema, style) {
  const inner = (/** @type {Schema} */ part) => typeOf(part, style);
  const alternatives =
    schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (alternatives) return [...new Set(alternatives.map(inner))].join(" | ").replaceAll("] | Literal[", ", ");
  if (schema.$ref) return style.named(nameOf(schema));
  if (schema.enum || schema.const)
    return `Literal[${(schema.enum ?? [schema.const]).map((/** @type {string} */ text) => `"${text}"`).join(", ")}]`;
  if (schema.type === "array") return `${style.list}[${inner(schema.items ?? schema.prefixItems[0])}]`;
  if (schema.type === "object")
    return `${style.map}[str, ${inner(Object.values(schema.properties ?? {})[0] ?? schema.additionalProperties)}]`;
  return SCALARS[schema.type] ?? "Any";
}

/** @type {(text: string, indent: string) => string[]} */
const wrapped = (text, indent) =>
  (text.match(new RegExp(`\\S.{0,${WIDTH - indent.length}}(?=\\s|$)`, "g")) ?? []).map((line) => indent + line);

/** @param {Engine} engine */
export function pythonSources({ calls, requests, results }) {
  const everything = within([requests, results]);
  const names = new Set([
    ...everything.flatMap(({ properties = {} }) => Object.keys(properties)),
    ...calls.map(({ name }) => name),
  ]);
  const spelt = [...names].filter((name) => /^[a-z]+[A-Z]/.test(name)).sort();
  const keyedByUser = within(requests).flatMap(({ properties = {} }) =>
    Object.keys(properties).filter((name) => typeof properties[name].additionalProperties === "object"),
  );

  /** @type {(schema: Schema) => string} Its description, in Python's terms. */
  const about = ({ description = "" }) =>
    description
      .replaceAll("\n", " ")
      .replace(/[^.]*(::|In Rust|In JavaScript)[^.]*\.?/g, "")
      .replace(/\[(`.*?`)\](\(.*?\))?/g, "$1")
      .replace(
        /`(\w+)`/g,
        (/** @type {string} */ _, /** @type {string} */ word) => `\`${spelt.includes(word) ? snake(word) : word}\``,
      )
      .replace(/\b[Nn]ull\b/g, "None")
      .replaceAll('"', "'")
      .trim();
  /** @type {(paragraphs: string[][]) => string[]} */
  const docstring = (paragraphs) => {
    const lines = paragraphs.filter(({ length }) => length > 0).flatMap((own, i) => (i > 0 ? ["", ...own] : own));
    if (lines.length === 0) return [];
    const opening = `    """${lines[0].trim()}`;
    return lines.length === 1 ? [`${opening}"""`] : [opening, ...lines.slice(1), '    """'];
  };
  /** @type {(fields: Field[]) => string[]} */
  const described = (fields) =>
    fields
      .filter(({ schema }) => about(schema))
      .flatMap(({ name, schema }) => [`    ${name}`, ...wrapped(about(schema), "        ")]);
  /** @type {(title: string, lines: string[]) => string[]} */
  const section = (title, lines) =>
    lines.length > 0 ? [`    ${title}`, `    ${"-".repeat(title.length)}`, ...lines] : [];

  const asked = { named: String, list: "Sequence", map: "Mapping" };
  /** @type {(name: string, schema: Schema) => string} `lambda` is a keyword, so a class cannot have it as a field. */
  function typedDict(name, schema) {
    const fields = fieldsOf(schema);
    const of = (/** @type {Field} */ field) =>
      field.isRequired ? typeOf(field.schema, asked) : `NotRequired[${typeOf(field.schema, asked)}]`;
    if (fields.some((field) => field.name === "lambda")) {
      return [
        `${name} = TypedDict("${name}", {`,
        ...fields.map((field) => `    "${field.name}": ${of(field)},`),
        "})",
      ].join("\n");
    }
    const doc = docstring([wrapped(about(schema), "    ")]);
    return [
      `class ${name}(TypedDict):`,
      ...doc,
      ...(doc.length > 0 ? [""] : []),
      ...fields.map((field) => `    ${field.name}: ${of(field)}`),
    ].join("\n");
  }
  /** @type {(entry: [string, Schema]) => string} */
  function requestType([name, schema]) {
    if (isRecord(schema)) return typedDict(name, schema);
    if (name === "TunerScheme") return `${name}: TypeAlias = Scheme`;
    if (name === "OwnCode") return `${name}: TypeAlias = Estimates | Callable[..., Any]`;
    const variants = /** @type {Schema[]} */ (schema.oneOf?.filter(isRecord) ?? []);
    const variantName = (/** @type {Schema} */ { properties }) =>
      capitalized((properties.type ?? properties.method).const) + name;
    const own =
      variants.length > 0 ? variants.map(variantName).join(" | ") : typeOf(schema, asked).replace(" | OwnCode", "");
    const alias = `${name}: TypeAlias = ${[own, ALSO[name]].filter(Boolean).join(" | ")}`;
    return [...variants.map((variant) => typedDict(variantName(variant), variant)), alias].join("\n\n\n");
  }

  const given = {
    named: (/** @type {string} */ name) => (name in requests ? `request.${name}` : name),
    list: "list",
    map: "dict",
  };
  const ofCalls = calls.filter(({ kind }) => kind !== "model").map(({ result }) => nameOf(result));
  /** @type {(entry: [string, Schema]) => string} */
  function resultType([name, schema]) {
    if (!isRecord(schema)) return `${name}: TypeAlias = ${typeOf(schema, given)}`;
    const fields = fieldsOf(schema);
    const doc = docstring([wrapped(about(schema), "    "), section("Attributes", described(fields))]);
    const lines = fields.map((field) => `    ${field.name}: ${typeOf(field.schema, given)}`);
    return [
      `class ${name}(${ofCalls.includes(name) ? "Result" : "Record"}):`,
      ...doc,
      ...(doc.length > 0 ? [""] : []),
      ...lines,
    ].join("\n");
  }

  /** @param {Call} call */
  function functionOf({ name, description, kind, takesTable, request, result }) {
    const fields = request.$ref ? fieldsOf(requests[nameOf(request)]) : [];
    const style = { ...asked, named: (/** @type {string} */ own) => `asked.${own}` };
    const whole = request.$ref ? (name === "fitPlan" ? "plan" : "request") : "values";
    const isLong = kind !== "quick";
    const parameters = [
      ...(takesTable ? ["table: TableLike"] : []),
      request.$ref ? `${whole}: Mapping[str, Any] | None = None` : `${whole}: ${typeOf(request, style)}`,
      ...(request.$ref ? ["*"] : []),
      ...fields.map(
        (field) =>
          `${field.name}: ${name === "score" && /^pr/.test(field.name) ? "Any" : typeOf(field.schema, style)} = UNSET`,
      ),
      ...(isLong ? ["n_jobs: int | None = None", "progress: Progress = True"] : []),
    ];
    const needed = fields.filter(({ isRequired }) => isRequired).map((field) => `\`${field.name}\``);
    const how =
      needed.length > 0
        ? `It needs ${needed.join(", ")}. Give the fields by keyword, or in \`${whole}\`, which keywords overrule.`
        : "";
    const running = isLong
      ? [
          "    n_jobs",
          "        Threads for our models, and joblib's workers for yours.",
          "    progress",
          "        False for no bar, or a function of the units done and their number.",
        ]
      : [];
    const doc = docstring([
      wrapped(about({ description }), "    "),
      wrapped(how, "    "),
      section("Parameters", [...described(fields), ...running]),
    ]);
    const returned = kind === "model" ? "FittedModel" : `given.${nameOf(result)}`;
    const body = `    return call("${name}", ${returned}, ${takesTable ? "table" : "None"}, ${whole}, locals())`;
    return [`def ${snake(name)}(`, ...parameters.map((own) => `    ${own},`), `) -> ${returned}:`, ...doc, body].join(
      "\n",
    );
  }

  /** @type {(title: string, imports: string, parts: string[]) => string} */
  const file = (title, imports, parts) =>
    `"""${title} Made by \`npm run python-types\`; do not edit."""\n\n${imports}\n\n\n${parts.join("\n\n\n")}\n`;
  /** @type {(name: string, items: string[]) => string} */
  const listOf = (name, items) =>
    [`${name} = [`, ...wrapped(items.map((item) => `"${item}",`).join(" "), "    "), "]"].join("\n");
  // An alias is evaluated where it stands, so those of plain values come first.
  const isPlain = (/** @type {[string, Schema]} */ [name, schema]) =>
    !within(schema).some(isRecord) && name !== "TunerScheme";
  const inOrder = Object.entries(requests).sort((a, b) => Number(isPlain(b)) - Number(isPlain(a)));
  const future = "from __future__ import annotations\n\n";
  return {
    "names.py": file("The engine's names, as far as converting them needs.", listOf("CAMEL_CASE", spelt), [
      `# The keys inside these fields are the caller's own, such as columns.\n${listOf("KEYED_BY_CALLER", [...new Set(keyedByUser)].sort())}`,
    ]),
    "request_types.py": file(
      "The parts of requests.",
      `${future}from collections.abc import Callable, Mapping, Sequence\nfrom typing import Any, Literal, NotRequired, TypeAlias, TypedDict\n\nfrom .protocols import Estimates`,
      inOrder.map(requestType),
    ).replace("Estimates\n\n\n", "Estimates\n\n"),
    "result_types.py": file(
      "Results and their parts. An undefined field is None, and an undefined entry of a list of numbers is NaN.",
      `${future}from typing import Any, Literal, TypeAlias\n\nfrom . import request_types as request\nfrom .record import Record\nfrom .result import Result`,
      Object.entries(results)
        .filter(([name]) => !(name in requests))
        .map(resultType),
    ),
    "calls.py": file(
      "Every call of the engine.",
      `${future}from collections.abc import Mapping, Sequence\nfrom typing import Any\n\nfrom . import request_types as asked\nfrom . import result_types as given\nfrom .calling import call\nfrom .model import FittedModel\nfrom .progress import Progress\nfrom .protocols import TableLike\nfrom .request import UNSET\n\n${listOf("__all__", calls.map(({ name }) => snake(name)).sort())}`,
      calls.map(functionOf),
    ),
  };
}
