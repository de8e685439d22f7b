/** What a lesson lets you take away. The code behind each button is loaded when it is pressed. */
import { html, nothing } from "lit";
import { isSupported } from "../export/script/steps.js";

/**
 * @param {string} name the lesson's
 * @param {import("./run.js").LessonRun} run
 * @param {ShadowRoot} root
 * @param {string} [site] the address of the lab's own page, if it is known
 */
export function renderActions(name, run, root, site) {
  const { step } = run.settings;
  /** @type {(language: "python" | "r", label: string) => unknown} */
  const scriptButton = (language, label) => {
    const save = async () => {
      const { saveScript } = await import("./save-script.js");
      await saveScript(run, name, language);
    };
    return html`<button @click=${() => run.attempt(save)}>${label}</button>`;
  };
  const embed = async () => {
    const { offerEmbed } = await import("./offer-embed.js");
    await offerEmbed(run, root, { name, site });
  };
  return html`<div class="actions">
    ${!step && run.basis?.calls.some(isSupported) ? [scriptButton("python", "Python script"), scriptButton("r", "R script")] : nothing}
    <button class=${step ? "" : "primary"} ?disabled=${!run.view} @click=${() => run.attempt(embed)}>Embed</button>
    <resample-lab-embed></resample-lab-embed>
  </div>`;
}
