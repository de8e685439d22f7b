/** The entry of dist/resample-lab.js. It has every lesson from the start, so an element's properties never wait. */
import { CourseRun } from "../course/run.js";
import { addCourses, addLesson } from "../element/catalogue.js";
import { LESSONS } from "../lessons/index.js";
import { playCourse } from "../scorm/player.js";
import { setScriptAddress } from "../export/script-address.js";
import { start } from "./start.js";
import workbench from "../workbench/workbench.js";

for (const [name, lesson] of LESSONS) addLesson(name, lesson);
addLesson("workbench", workbench);
addCourses(CourseRun);
// Only while the script first runs does the document say which it is.
setScriptAddress(/** @type {HTMLScriptElement | null} */ (document.currentScript)?.src);
start(() => {
  const course = document.getElementById("resample-lab-course")?.textContent;
  if (course) playCourse(course);
});
