// Lays the reference out.

/** @import { Entry } from "./entries.js" */
/** @typedef {{ name: string, title: string, sections: { title: string, entries: Entry[] }[] }} Page */

const NOTICE = "<!-- `npm run docs` writes this page from the JSDoc. -->";

/** @type {(entry: Entry) => string[]} */
function entryBlocks({ name, calls, text, examples }) {
  const code = examples.map(({ code, expected }) => (expected ? `${code} // ${expected}` : code)).join("\n");
  return [
    `### ${name}`,
    calls.map((call) => `\`${call}\``).join(" · "),
    text,
    ...(code ? [`\`\`\`ts\n${code}\n\`\`\``] : []),
  ];
}

/** @type {(page: Page) => string} */
export function pageText({ title, sections }) {
  const blocks = sections.flatMap((section) => [
    `## ${section.title}`,
    ...section.entries.flatMap(entryBlocks),
  ]);
  return `${[NOTICE, `# ${title}`, ...blocks].join("\n\n")}\n`;
}

/** @type {(pages: Page[]) => string} */
export function indexText(pages) {
  const blocks = pages.flatMap(({ name, title, sections }) => {
    const rows = sections.map((section) => {
      const anchor = section.title.toLowerCase().replaceAll(",", "").replaceAll(" ", "-");
      return `| [${section.title}](${name}.md#${anchor}) | ${section.entries.map((entry) => `\`${entry.name}\``).join(" ")} |`;
    });
    return [`## ${title}`, ["| Section | Names |", "|---|---|", ...rows].join("\n")];
  });
  const introduction =
    "These names are the public library, and are kept from release to release. In a signature, `x` is a tensor and `…` stands for\n" +
    "the function's other parameters. [Calling operations](../language.md#calling-operations) gives the rules that all of them follow.\n" +
    "In a cell, `help(torch.quantile)` shows one entry.";
  return `${[NOTICE, "# Library reference", introduction, ...blocks].join("\n\n")}\n`;
}
