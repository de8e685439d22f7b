/** Runs programs from the project's root, with its cached tools on the PATH. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
/** Outside the checkout, so that every clone shares it. */
export const toolCache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "resample-lab");

const isWindows = process.platform === "win32";
const ownTools = [join(toolCache, "bin"), join(root, "node_modules", ".bin")];
process.env.PATH = [...ownTools, process.env.PATH, join(cargoHome, "bin")].join(delimiter);

/** @param {string[]} names */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, isWindows ? `${name}.exe` : name)));
  return paths.find((path) => existsSync(path));
}

/**
 * What a program prints, or "" if it cannot run.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, ...args) {
  return spawnSync(program, args, { cwd: root, encoding: "utf8" }).stdout?.trim() ?? "";
}

/**
 * Shows a program's output on stderr, since `npm pack` reads stdout, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function succeeds(program, ...args) {
  console.error(`$ ${program} ${args.join(" ")}`);
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell: isWindows }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, ...args) {
  if (!succeeds(program, ...args)) stop(`${program} failed.`);
}

/** @param {string[][]} commands Runs one after another, while other work goes on. A failure ends all of it. */
export async function runInTurn(commands) {
  for (const [program, ...args] of commands) {
    console.error(`$ ${program} ${args.join(" ")}`);
    const child = spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2], shell: isWindows });
    const kill = () => child.kill();
    process.on("exit", kill);
    const [status] = await once(child, "exit");
    process.off("exit", kill);
    if (status !== 0) stop(`${program} ${args[0] ?? ""} failed.`);
  }
}

/**
 * Installs Debian packages, where that needs no password.
 * @param {string[]} packages
 */
export function installAsRoot(...packages) {
  if (process.getuid?.() === 0 && findProgram("apt-get") && succeeds("apt-get", "update")) {
    succeeds("apt-get", "install", "-y", "--no-install-recommends", ...packages);
  }
}
