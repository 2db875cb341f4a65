// Environments from conda-forge, each in its own folder under build/. None is ever activated.
import { join } from "node:path";
import { SetupError } from "./command.js";
import { filesUnder, fingerprint } from "./fingerprint.js";
import { inBuild } from "./paths.js";
import { capture, exitCodeOf, findProgram, run } from "./programs.js";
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

function requireConda() {
  const conda = findConda();
  if (!conda) throw new SetupError("Neither micromamba nor conda is on PATH.");
  return conda;
}

/** @type {(folder: string) => string[]} */
const create = (folder) => [requireConda(), "create", "--yes", "--prefix", folder, ...channel];

/**
 * @param {Environment} environment
 * @returns {Promise<string>} its folder
 */
export async function installEnvironment(environment) {
  const folder = inBuild(environment.name);
  await ensure(stepFor(environment), () => {
    remove(folder);
    return run([...create(folder), ...environment.packages]);
  });
  return folder;
}

/**
 * Unpacks one build of a package somewhere under a folder, without installing it or its dependencies.
 * @param {{ name: string, version: string, build: string }} wanted
 * @param {string} folder
 * @returns {Promise<string>} where the package's files are
 */
export async function unpackPackage({ name, version, build }, folder) {
  const answer = JSON.parse(
    capture([requireConda(), "search", "--json", ...channel, `${name}=${version}`]) ?? "{}",
  );
  /** @type {{ build: string, url: string }[]} micromamba's form, then conda's */
  const builds = answer.result?.pkgs ?? answer[name] ?? [];
  const address = builds.find((candidate) => candidate.build === build)?.url;
  if (!address) throw new SetupError(`A search did not find ${name} ${version}, build ${build}.`);

  remove(folder);
  // An address, unlike a name, is not solved for. conda goes on to install one in spite of --download-only,
  // and fails at any dangling link; so what counts is the record that both tools write after unpacking.
  await exitCodeOf([...create(join(folder, "unused")), "--download-only", address], {
    env: { CONDA_PKGS_DIRS: folder },
  });
  const record = filesUnder(folder).find((file) => file.endsWith("/info/repodata_record.json"));
  if (!record) throw new SetupError(`Downloading ${name} failed, for the reason above.`);
  console.error(`Unpacked ${name}, which need not be installed.`);
  return join(record, "../..");
}
