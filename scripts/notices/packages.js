// Notices for the npm packages in the app, whether a bundle holds them or they are loaded as it runs.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filesUnder } from "../setup/fingerprint.js";
import { inRoot } from "../setup/paths.js";
import { licensesFolder, licenseText } from "./notice.js";

/** monaco-editor holds this font, and its own notices leave it out. */
const codicons = {
  title: "Codicons, the editor's icon font",
  license: "CC-BY-4.0",
  source: "https://github.com/microsoft/vscode-codicons",
  texts: [
    "Copyright Microsoft Corporation. Used unchanged, under https://creativecommons.org/licenses/by/4.0/",
  ],
};

/** @cwasm/jpeg-turbo is a build of this library, and leaves its notices out. */
const libjpegTurbo = {
  title: "libjpeg-turbo, the JPEG decoder",
  license: "IJG AND BSD-3-Clause",
  source: "https://github.com/libjpeg-turbo/libjpeg-turbo",
  texts: [licenseText("libjpeg-turbo")],
};

/** @type {(folder: string) => any} */
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/**
 * @param {string} folder
 * @returns {import("./notice.js").Notice}
 */
export function packageNotice(folder) {
  const { name, version, license = "as below", author } = manifestOf(folder);
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|third.?party)/i.test(file))
    .flatMap((file) => filesUnder(join(folder, file)))
    .map((file) => readFileSync(file, "utf8"));
  if (texts.length === 0) {
    if (!existsSync(join(licensesFolder, `${license}.txt`)))
      throw new Error(`${name} comes with no licence text. Add ${license}.txt to ${licensesFolder}.`);
    if (author) texts.push(`By ${author.name ?? author}`);
    texts.push(licenseText(license));
  }
  const source = `https://www.npmjs.com/package/${name}/v/${version}`;
  return { title: `${name} ${version}`, license, source, texts };
}

/**
 * As Node finds it. A package's `exports` may hide its manifest from `require.resolve`.
 * @type {(name: string, from: string) => string}
 */
function folderOf(name, from) {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`${name} is not installed.`);
  return folderOf(name, dirname(from));
}

/** The packages that the app's source names, and all that those depend on. Some of that is never used. */
export function packageNotices() {
  const source = ["app", "main", "renderer"]
    .flatMap((folder) => filesUnder(inRoot(folder)))
    .filter((file) => /\.(tsx?|css)$/.test(file) && !/\.test\.tsx?$|[\\/]testing[\\/]/.test(file))
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  const { dependencies, devDependencies } = manifestOf(inRoot());
  /** @type {(name: string) => boolean} */
  const isLoaded = (name) =>
    new RegExp(`(from|import|require\\(|library\\(|resolve\\(|Packaged\\(|import\\() ?["\`]${name}["/]`).test(
      source,
    );
  const folders = new Set(
    Object.keys({ ...dependencies, ...devDependencies })
      // Electron's npm package only fetches the runtime, which has notices of its own.
      .filter((name) => name !== "electron" && isLoaded(name))
      .map((name) => folderOf(name, inRoot())),
  );
  // A set's iterator also visits what is added on the way.
  for (const folder of folders) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {}))
      if (!name.startsWith("@types/")) folders.add(folderOf(name, folder));
  }
  // Their declarations are bundled as text, for the editor.
  for (const name of ["@types/node", "undici-types"]) folders.add(folderOf(name, inRoot()));
  return [codicons, libjpegTurbo, ...[...folders].map(packageNotice)].sort((a, b) =>
    a.title.localeCompare(b.title, "en"),
  );
}
