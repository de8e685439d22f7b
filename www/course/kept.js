/** What a course keeps in this browser, besides answers. Blocked or damaged storage holds nothing. */

/** @typedef {{ id: string, text: string, editedAt: number }} Draft Kept as `{ version: 1, text, editedAt }`. */

const VERSION = 1;
export const DRAFT = "resample-lab-draft ";
const [OPEN_DRAFT, STUDENT] = ["resample-lab-open-draft", "resample-lab-student"];

/** @type {<T>(use: () => T) => T | undefined} */
function tried(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: string | undefined) => void} */
const keepForTab = (key, value) =>
  tried(() => (value ? sessionStorage.setItem(key, value) : sessionStorage.removeItem(key)));

/** Only for the tab, so that it outlasts a reload but does not meet the next student. */
export const keptStudent = () => tried(() => sessionStorage.getItem(STUDENT)) ?? undefined;

/** @param {string | undefined} name */
export const keepStudent = (name) => keepForTab(STUDENT, name);

/** @returns {Draft[]} the latest first */
export function keptDrafts() {
  const keys = tried(() => Object.keys(localStorage))?.filter((key) => key.startsWith(DRAFT)) ?? [];
  const stored = keys.map((key) => ({
    ...tried(() => JSON.parse(String(localStorage.getItem(key)))),
    id: key.slice(DRAFT.length),
  }));
  return stored.filter(({ version }) => version === VERSION).sort((a, b) => b.editedAt - a.editedAt);
}

/** That of this tab, or else the latest. */
export function lastDraft() {
  const [drafts, open] = [keptDrafts(), tried(() => sessionStorage.getItem(OPEN_DRAFT))];
  return drafts.find(({ id }) => id === open) ?? drafts.at(0);
}

/** @param {Draft} draft */
export const noteOpenDraft = ({ id }) => keepForTab(OPEN_DRAFT, id);

/** @type {(draft: Draft) => boolean} False if storage is blocked or full. */
export const keepDraft = ({ id, text, editedAt }) =>
  tried(() => {
    localStorage.setItem(DRAFT + id, JSON.stringify({ version: VERSION, text, editedAt }));
    return true;
  }) ?? false;

/** @param {Draft} draft */
export const forgetDraft = ({ id }) => tried(() => localStorage.removeItem(DRAFT + id));
