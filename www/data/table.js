/** Makes a lesson's table from an example or a file. It is loaded only when a lesson is given other data. */
import { counted, range, whole } from "../text/format.js";
import { cautionsOn } from "./cautions.js";
import { columnOf, isTakenAsText, profileOf, reasonAgainst } from "./columns.js";
import { TABLES, isExample } from "./examples.js";
import { assignRoles, faultOfRoles } from "./roles.js";
import { tableFileOf } from "./table-file.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @import { Profile } from "./columns.js" */
/** @import { LessonTable, Needs } from "./needs.js" */
/** @import { ColumnRoles } from "./roles.js" */
/**
 * @typedef {{ text: string, brief?: string }} Note `brief` stands in where there is little room; without one, nothing does
 * @typedef {{ name: string, source: Source, rows: number, encoding?: string | null, profiles: Profile[], notes: Note[] }} Contents
 * @typedef {{ names: string[], roles: ColumnRoles, notes: Note[], table?: LessonTable, fault?: string }} Preparation
 */

/** A lesson redraws every row as a slider moves. */
const [MOST_ROWS, MOST_COLUMNS] = [50_000, 200];

const GUESSED = "Reading the file took some guesses, which Explore lists.";
const NO_CORRECTIONS = "A lesson takes a file as it is, so make any correction in the file itself.";

/** @type {(name: string, source: Source, lab: Session) => Promise<Contents>} */
export async function readContents(name, source, lab) {
  const { rows, columns, warnings, reading } = await lab.once("describe", source, {});
  if (rows > MOST_ROWS || columns.length > MOST_COLUMNS) {
    throw new Error(
      `${name} has ${counted(rows, "row")} and ${counted(columns.length, "column")}, and a lesson takes up to ${whole(MOST_ROWS)} and ${MOST_COLUMNS}. The workbench takes larger tables.`,
    );
  }
  const cells = await lab.once("columns", source, { names: columns.map(({ name }) => name) });
  // The page shows the letters themselves, beside the list of encodings.
  const messages = warnings.filter(({ code }) => code !== "guessed-encoding").map(({ message }) => message);
  return {
    name,
    source,
    rows,
    encoding: reading?.encoding,
    profiles: columns.map(({ name, type, date }) =>
      profileOf({ name, isNumber: type === "number", isDate: date }, cells[name]),
    ),
    notes: messages.length > 0 ? [{ text: `${messages.join(" ")} ${NO_CORRECTIONS}`, brief: GUESSED }] : [],
  };
}

/** @type {(needs: Needs, table: LessonTable, hasGaps: boolean) => string | undefined} */
function faultOfSize({ fewestRows, mostRows = MOST_ROWS, fewestOfClass = 2 }, { name, rows, y }, hasGaps) {
  const size = `${name} has ${counted(rows, "row")}${hasGaps ? " without a gap in these columns" : ""}`;
  if (rows < fewestRows) return `${size}, and this lesson needs ${fewestRows}.`;
  if (rows > mostRows) return `${size}, and this lesson takes up to ${whole(mostRows)}.`;
  const rare = y?.levels?.find(({ count }) => count < fewestOfClass);
  if (rare)
    return `“${y.label}” is “${rare.name}” in only ${counted(rare.count, "row")}, and this lesson needs ${fewestOfClass} of each class.`;
}

/**
 * @param {Needs} needs
 * @param {Contents} contents
 * @param {{ data?: string, x?: string, y?: string }} settings
 * @param {Session} lab
 * @returns {Promise<Preparation>}
 */
export async function prepare(needs, contents, settings, lab) {
  const { name, source, rows, profiles, notes } = contents;
  const example = isExample(name) ? TABLES[name] : undefined;
  const roles = assignRoles(needs, profiles, settings, example ?? { x: [], y: [] });
  const outline = { names: profiles.map(({ name }) => name), roles, notes };
  const rolesFault = faultOfRoles(needs, profiles, roles, name);
  if (rolesFault && rows < needs.fewestRows)
    return { ...outline, fault: `${name} has ${counted(rows, "row")}, and this lesson needs ${needs.fewestRows}.` };
  if (rolesFault) return { ...outline, fault: rolesFault };

  const chosen = [...roles.x, ...roles.y].map((name) => profiles[outline.names.indexOf(name)]);
  const roleAt = (/** @type {number} */ i) => (i < roles.x.length ? needs.x : needs.y);
  const complete = range(0, rows - 1).filter((row) => chosen.every(({ cells }) => cells[row] !== null));
  const used = chosen.map((profile, i) => {
    const isText = isTakenAsText(roleAt(i), profile);
    const cells = complete.map((row) => (isText ? String(profile.cells[row]) : profile.cells[row]));
    return profileOf({ ...profile, isNumber: !isText }, cells);
  });
  const columns = used.map((profile) => columnOf(profile, !profile.isNumber));
  const recipe = { columns: Object.fromEntries(used.map(({ name, cells }) => [name, cells])) };
  const key = JSON.stringify([source.key, roles, used.map(({ isNumber }) => isNumber)]);
  const table = {
    name,
    noun: example?.noun ?? "row",
    source: { key, recipe, isFile: false, origins: complete },
    file: await tableFileOf(contents, used),
    rows: complete.length,
    x: columns[0],
    features: columns.slice(0, roles.x.length),
    y: columns[roles.x.length],
  };

  const gaps = rows - complete.length;
  const lostWithGaps = used.map((profile, i) => reasonAgainst(roleAt(i), profile)).find(Boolean);
  const fault =
    faultOfSize(needs, table, gaps > 0) ??
    (lostWithGaps ? `In the rows without a gap, ${lostWithGaps}` : needs.faultOf?.(table));
  if (fault) return { ...outline, fault };
  const leftOut = `${counted(gaps, "row")} of ${whole(rows)} ${gaps === 1 ? "is" : "are"} left out for a gap in these columns.`;
  const isGuessed = !example && (settings.x ?? settings.y) === undefined;
  // Where nothing is predicted, the bootstrap has its own warning of a series.
  const cautions = needs.y.isOptional ? [] : await cautionsOn(contents, roles.y[0], lab);
  const others = [
    ...(isGuessed ? [{ text: "These columns are only a first guess." }] : []),
    ...(gaps > 0 ? [{ text: leftOut, brief: leftOut }] : []),
  ];
  return { ...outline, table, notes: [...notes, ...others, ...cautions] };
}
