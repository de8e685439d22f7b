/** A script as a Jupyter notebook or a Quarto file. Each of its paragraphs becomes a cell. */

/** @typedef {{ title: string, language: "python" | "r", code: string }} Script */

const KERNELS = {
  python: { name: "python3", display_name: "Python 3", language: "python" },
  r: { name: "ir", display_name: "R", language: "R" },
};

/** @param {string} code */
const cellsOf = (code) => code.trim().split(/\n\n+/);

/** @param {Script} script */
export function notebook({ title, language, code }) {
  const heading = { cell_type: "markdown", source: `# ${title}` };
  const cells = cellsOf(code).map((source) => ({ cell_type: "code", source, execution_count: null, outputs: [] }));
  const document = {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: KERNELS[language] },
    cells: [heading, ...cells].map((cell, i) => ({ id: `cell-${i}`, metadata: {}, ...cell })),
  };
  return `${JSON.stringify(document, null, 1)}\n`;
}

/** @param {Script} script */
export function quarto({ title, language, code }) {
  const chunks = cellsOf(code).map((cell) => `\`\`\`{${language}}\n${cell}\n\`\`\``);
  return `---\ntitle: ${JSON.stringify(title)}\n---\n\n${chunks.join("\n\n")}\n`;
}
