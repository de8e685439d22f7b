/** `#course`: a course that a link holds, an example, or else the editor. */
import { html } from "lit";
import { exampleCourse } from "../course/examples.js";
import { lastDraft } from "../course/kept.js";
import { CourseRun } from "../course/run.js";
import { Editor } from "../editor/editor.js";
import { addCourses } from "../element/catalogue.js";
import { ResampleLab } from "../element/resample-lab.js";
import { unpackedFromLink } from "../stored/course-text.js";
import { versionOf } from "../stored/migrations.js";

addCourses(CourseRun);
if (!customElements.get("resample-lab-editor")) customElements.define("resample-lab-editor", Editor);

/** Both are kept, so that a visit to a lesson loses nothing. */
const [viewer, editor] = [Object.assign(new ResampleLab(), { lesson: "course" }), new Editor()];

export const hasUnkeptWork = () => viewer.hasUnkeptWork || editor.hasUnkeptWork;

/** @type {(given: Map<string, string>) => Promise<string | undefined>} */
async function textOf(given) {
  const [packed, example, version = versionOf("course")] = ["text", "example", "v"].map((name) => given.get(name));
  if (version !== versionOf("course"))
    throw new Error(`This link has format version ${version}; open it in a newer Resample Lab.`);
  if (packed !== undefined) return unpackedFromLink(packed);
  return example === undefined ? undefined : exampleCourse(example);
}

/**
 * @param {Map<string, string>} given all that the link sets
 * @returns {Promise<{ title?: string, content: unknown }>} with the title of a course, but not of the editor
 */
export async function coursePage(given) {
  const text = await textOf(given);
  const element = text === undefined ? editor : viewer;
  for (const name of ["theme", "student", "view"]) {
    if (given.has(name)) element.setAttribute(name, String(given.get(name)));
    else element.removeAttribute(name);
  }
  if (text === undefined) {
    const draft = !editor.draft.id && lastDraft();
    if (draft) editor.resume(draft);
    else if (!editor.draft.id) editor.start(await exampleCourse("starter"));
    editor.requestUpdate();
    return { content: editor };
  }
  viewer.course = text;
  await viewer.courseRun?.reading;
  const copy = html`<p class="onward">
    <a class="button" href="#course" @click=${() => editor.start(text)}>Edit a copy of this course</a>
  </p>`;
  return {
    title: viewer.courseRun?.study?.course.title ?? "A course",
    content: [viewer, given.has("example") ? copy : ""],
  };
}
