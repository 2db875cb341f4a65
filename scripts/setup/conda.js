// Environments from conda-forge, each in its own folder under build/. None is ever activated.
import { SetupError } from "./command.js";
import { fingerprint } from "./fingerprint.js";
import { inBuild } from "./paths.js";
import { capture, findProgram, run } from "./programs.js";
import { ensure, isCurrent, remove } from "./step.js";

/** @typedef {{ name: string, contents: string, packages: string[] }} Environment */

const channel = ["--override-channels", "--channel", "conda-forge"];

export const findConda = () => findProgram("micromamba") ?? findProgram("conda");

/**
 * @param {Environment} environment
 * @returns {import("./step.js").Step}
 */
function stepFor({ name, contents, packages }) {
  return {
    title: `Installing ${contents} from conda-forge`,
    stamp: inBuild("stamps", name),
    // An environment holds its own path, so it does not survive a move.
    fingerprint: fingerprint([inBuild(name), packages]),
    outputs: [inBuild(name, "conda-meta")],
  };
}

/**
 * Whether conda-forge supplies this environment. One that is installed stays in use in a shell whose PATH
 * lacks the installer.
 * @param {Environment} environment
 */
export function condaProvides(environment) {
  return findConda() !== undefined || isCurrent(stepFor(environment));
}

/**
 * @param {string} folder
 * @param {string[]} packages
 */
export async function createEnvironment(folder, packages) {
  const conda = findConda();
  if (!conda) throw new SetupError("This needs micromamba or conda on PATH.");
  remove(folder);
  await run([conda, "create", "--yes", "--prefix", folder, ...channel, ...packages]);
}

/**
 * @param {Environment} environment
 * @returns {Promise<string>} its folder
 */
export async function installEnvironment(environment) {
  const folder = inBuild(environment.name);
  await ensure(stepFor(environment), () => createEnvironment(folder, environment.packages));
  return folder;
}

/**
 * The address of one build of a package. Installing an address leaves its dependencies out.
 * @param {{ name: string, version: string, build: string }} wanted
 * @returns {string | undefined}
 */
export function findPackageAddress({ name, version, build }) {
  const conda = findConda();
  const text = conda && capture([conda, "search", "--json", ...channel, `${name}=${version}`]);
  if (!text) return undefined;
  const answer = JSON.parse(text);
  /** @type {{ build: string, url: string }[]} micromamba's form, then conda's */
  const builds = answer.result?.pkgs ?? answer[name] ?? [];
  return builds.find((candidate) => candidate.build === build)?.url;
}
