// Tells each desktop which files Kindling opens, from the table of formats in app/formats/formats.ts.
import { pathToFileURL } from "node:url";
import { bundleForNode } from "../setup/node-bundle.js";
import { inBuild } from "../setup/paths.js";

/**
 * What is needed of `Format` in app/formats/format.ts.
 * @typedef {object} Format
 * @property {readonly string[]} extensions
 * @property {{ name: string, description?: string, magic?: string, isContested?: boolean }} [mediaType]
 */

/** These say nothing of what a file holds, so Kindling does not offer to open every such file. */
const GENERIC = [".pb", ".hdr", ".img", ".bin", ".json", ".txt"];

/** @type {(format: Format) => string[]} */
const claimedBy = ({ extensions }) =>
  extensions.filter((extension) => !GENERIC.includes(extension) && !extension.endsWith(".gz"));

/** @returns {Promise<readonly Format[]>} */
export async function loadFormats() {
  await bundleForNode({ formats: "app/formats/formats.ts" }, inBuild("formats"));
  return (await import(pathToFileURL(inBuild("formats/formats.js")).href)).FORMATS;
}

/**
 * For electron-builder's `mac.fileAssociations`.
 * @param {readonly Format[]} formats
 */
export function macAssociations(formats) {
  /** @type {(isOwn: boolean) => string[]} */
  const extensions = (isOwn) =>
    formats
      .filter(({ mediaType }) => (mediaType?.description !== undefined) === isOwn)
      .flatMap((format) => claimedBy(format).map((extension) => extension.slice(1)));
  return [
    { ext: ["ipynb"], name: "Notebook", role: "Editor", rank: "Alternate" },
    { ext: extensions(true), name: "Tensors", role: "Viewer", rank: "Default" },
    { ext: extensions(false), name: "Data", role: "Viewer", rank: "Alternate" },
  ];
}

/**
 * The line of a Linux desktop entry that lists its types.
 * @param {readonly Format[]} formats
 */
export function mimeTypeLine(formats) {
  const names = formats.flatMap(({ mediaType }) => mediaType?.name ?? []);
  return `MimeType=${["application/x-ipynb+json", ...names].join(";")};\n`;
}

/** @type {(bytes: string) => string} */
const withOctalEscapes = (bytes) =>
  bytes.replace(/\W/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);

/**
 * Defines the types that shared-mime-info lacks.
 * @param {readonly Format[]} formats
 */
export function mimePackage(formats) {
  const types = formats.flatMap((format) => {
    if (!format.mediaType?.description) return [];
    const { name, description, magic, isContested } = format.mediaType;
    // The usual weight is 50.
    const weight = isContested ? ' weight="40"' : "";
    return [
      `  <mime-type type="${name}">`,
      `    <comment>${description}</comment>`,
      ...claimedBy(format).map((extension) => `    <glob pattern="*${extension}"${weight}/>`),
      ...(magic
        ? [`    <magic><match type="string" offset="0" value="${withOctalEscapes(magic)}"/></magic>`]
        : []),
      "  </mime-type>",
    ];
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${types.join("\n")}
</mime-info>
`;
}
