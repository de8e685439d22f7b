/** `<resample-lab>` as an anywidget. The Python package puts resample-lab.js before this module. */
import { toText } from "../../settings/settings.js";
import { writeAnalysis } from "../../stored/analysis.js";

/** @import { ResampleLab } from "../../element/resample-lab.js" */
/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/** @param {Element} place A notebook has its own theme, whatever the system's is. */
function themeAt(place) {
  const [red, green, blue] =
    getComputedStyle(place)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  return red + green + blue > 384 ? "dark" : "light";
}

/** @param {{ model: Model, el: HTMLElement }} widget */
async function render({ model, el }) {
  const lab = /** @type {ResampleLab} */ (document.createElement("resample-lab"));
  const attributes = { ...model.get("settings"), ...model.get("_attributes"), lesson: model.get("lesson") };
  for (const [name, value] of Object.entries(attributes)) lab.setAttribute(name, toText(value));
  const file = model.get("_file");
  if (file) {
    const textContent = await writeAnalysis({}, file);
    lab.append(Object.assign(document.createElement("script"), { type: "application/json", textContent }));
  }

  let reported = "";
  lab.addEventListener("change", () => {
    // Every request and result of the engine would be more than a kernel's connection takes.
    const shown = JSON.parse(JSON.stringify({ ...lab.result, calls: undefined, settings: lab.settings }));
    reported = toText(shown.settings);
    model.set("_shown", shown);
    model.set("settings", shown.settings);
    model.save_changes();
  });
  const follow = () => {
    if (toText(model.get("settings")) !== reported) lab.settings = model.get("settings");
  };
  model.on("change:settings", follow);

  // The still picture is for a notebook in which this does not run.
  const style = Object.assign(document.createElement("style"), {
    textContent: `.${model.get("_still")}{display:none}`,
  });
  el.dataset.lmSuppressShortcuts = "true";
  el.append(lab, style);
  const placed = new ResizeObserver(() => model.get("_attributes").theme || lab.setAttribute("theme", themeAt(el)));
  placed.observe(el);
  return () => {
    placed.disconnect();
    model.off("change:settings", follow);
  };
}

export default { render };
