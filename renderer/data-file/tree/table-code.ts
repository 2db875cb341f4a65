// The code that gives a table's figures in a notebook.
import type { DataFile, Member } from "../../../app/protocol/data-file.ts";
import { literal } from "../../../app/protocol/plain-text.ts";
import { enclosed } from "../../documents/enclosed-code.ts";
import { STATISTICS_CODE } from "../../documents/figures-code.ts";
import { unusedName } from "../../documents/unused-name.ts";
import { loadCodeOf } from "../../state/data-tab.ts";
import type { Sort } from "../table/row-table.tsx";
import { matching, patternsOf } from "../table/search.ts";
import { IN_FILE_ORDER } from "./columns.ts";
import { isData } from "./member-tree.ts";

const FIGURES = `${STATISTICS_CODE}
const figuresOf = ([name, tensor]) => ({ name, shape: [...tensor.shape], ...statisticsOf([tensor]) });`;

/** More tensors than this are found by walking the file, since a line for each would bury the cell. */
const MOST_SPELLED = 60;

const WALK = `const tensorsIn = (value, keys = [], around = []) => {
  if (torch.isTensor(value)) return [[keys.join("."), value]];
  if (typeof value !== "object" || value === null || around.includes(value)) return [];
  const entries = value instanceof Map || value instanceof Set ? [...value.entries()] : Object.entries(value);
  if (value.__files__) entries.push(["__files__", value.__files__]);
  return entries.flatMap(([key, member]) => tensorsIn(member, [...keys, key], [...around, value]));
};`;

/** By the title of a column, its field of a row. */
const FIELDS: Partial<Record<string, string>> = {
  Elements: "elements",
  NaN: "nan",
  "+Inf": "positiveInfinity",
  "-Inf": "negativeInfinity",
  Min: "min",
  Max: "max",
  Mean: "mean",
  Std: "std",
  Zeros: "zeros",
};

function sortCode(sort: Sort): string[] {
  if (sort === IN_FILE_ORDER) return [];
  const field = FIELDS[sort.title];
  const [a, b] = sort.direction === "ascending" ? "ab" : "ba";
  if (!field) return [`  .sort((a, b) => ${a}.name.localeCompare(${b}.name, "en", { numeric: true }))`];
  return [
    `  .sort((a, b) => Number(Number.isNaN(a.${field})) - Number(Number.isNaN(b.${field})) || Number(${a}.${field}) - Number(${b}.${field}))`,
  ];
}

/** A row for each tensor among `listed`, which are the members that the query finds, in the order of the sort. */
export function tableCode(
  file: Pick<DataFile, "path" | "options">,
  listed: readonly Member[],
  query: string,
  sort: Sort,
): string {
  // An accessor in parentheses names data that `torch.load` skips.
  const tensors = listed.filter((member) => isData(member) && !member.accessor.startsWith("("));
  // The walk knows nothing of the parameters' names that a search may have found.
  const isWalked = tensors.length > MOST_SPELLED && matching(tensors, query).length === tensors.length;
  const rows = isWalked
    ? [
        WALK,
        "return tensorsIn(file)",
        ...patternsOf(query).map(
          (pattern) => `  .filter(([name]) => new RegExp(${literal(pattern)}, "isu").test(name))`,
        ),
        "  .map(figuresOf)",
        ...sortCode(sort),
      ]
    : [
        "return [",
        ...tensors.map(({ name, accessor }) => `  [${literal(name)}, file${accessor}],`),
        "].map(figuresOf)",
      ];
  const name = unusedName("table");
  return `${enclosed(name, [`const file = ${loadCodeOf(file)};`, FIGURES, `${rows.join("\n")};`])}\n${name}`;
}
