// The form that every third party's notice takes.
import { readFileSync } from "node:fs";
import { inRoot } from "../setup/paths.js";

/**
 * @typedef {object} Notice
 * @property {string} title
 * @property {string} license its SPDX name
 * @property {string} source where its source code is
 * @property {string[]} texts
 */

export const noticesName = "THIRD-PARTY-NOTICES.txt";

/** Texts for what comes without its own. */
export const licensesFolder = inRoot("scripts/notices/licenses");

/** @type {(name: string) => string} */
export const licenseText = (name) => readFileSync(`${licensesFolder}/${name}.txt`, "utf8");

/** @param {Notice[]} notices */
export function formatNotices(notices) {
  const rule = "=".repeat(100);
  return notices
    .map(({ title, license, source, texts }) =>
      [`${rule}\n${title}\nLicence: ${license}\nSource: ${source}\n${rule}`, ...texts]
        .map((text) => `${text.trimEnd()}\n\n`)
        .join(""),
    )
    .join("");
}
