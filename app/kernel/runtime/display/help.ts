// `help()`, which reads the generated pages of the library reference that are shipped with the code.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { presentAs } from "../../../display/presentation.ts";
import { show } from "../../../display/screen.ts";
import { torch } from "../../../library/torch.ts";
import { DTYPES } from "../../../protocol/dtype.ts";
import { plainText, type Section, sectionsOf } from "../../../protocol/manual.ts";
import { hasIdentity, ownValue } from "../../../torch/members.ts";

interface Entry extends Section {
  /** The ways to write it: "torch.quantile" and "x.quantile". */
  readonly names: readonly string[];
  /** What those names stand for, and a class's prototype. */
  readonly values: readonly unknown[];
  /** Such as "torch.linalg". A method and a global have none. */
  readonly namespace: string | undefined;
}

const NO_ENTRY =
  'The reference has no entry for that. Give `help` a part of the library or its name, as in `help(torch.sum)`, `help(torch.nn)` or `help("sum")`. You can also search [the manual](../../README.md).';

/** The classes behind the names that the reference gives to instances. */
const INSTANCES = {
  x: torch.Tensor,
  storage: torch.Storage,
  generator: torch.Generator,
  timer: torch.Timer,
  module: torch.nn.Module,
  sequential: torch.nn.Sequential,
  list: torch.nn.ModuleList,
  dict: torch.nn.ModuleDict,
  parameterList: torch.nn.ParameterList,
  optimizer: torch.optim.Optimizer,
  scheduler: torch.optim.lrScheduler.StepLR,
};

/** An object or a function, and then each of its prototypes. */
function ancestry(value: unknown): object[] {
  return hasIdentity(value) ? [value, ...ancestry(Object.getPrototypeOf(value))] : [];
}

/** Runs no getter, since those need an instance. */
function member(owner: unknown, key: string): unknown {
  const holder = ancestry(owner).find((each) => Object.hasOwn(each, key));
  return holder && ownValue(holder, key);
}

function valueOf(name: string): unknown {
  const path = name.split(".");
  return path[0] in INSTANCES
    ? [path[0], "prototype", path[1]].reduce(member, INSTANCES)
    : path.reduce(member, globalThis);
}

/** An entry opens with a line of its calls, each in backticks. */
function readEntries(): Entry[] {
  const folder = dirname(createRequire(import.meta.url).resolve("#library-reference"));
  return readdirSync(folder)
    .flatMap((page) => sectionsOf(page, readFileSync(join(folder, page), "utf8")))
    .filter(({ body }) => body.startsWith("`"))
    .map((section) => {
      const names = section.body.split("\n")[0].match(/(?<=`)[\w.]+/g)!;
      const values = names.map(valueOf).flatMap((value) => [value, member(value, "prototype")]);
      return { ...section, names, values, namespace: /^torch.*(?=\.)/.exec(names[0])?.[0] };
    });
}

const link = (label: string, { address }: Entry): string => `[${label}](${address})`;
const inFull = (found: Entry[]): string =>
  found.map((entry) => `### ${link(entry.title, entry)}\n\n${entry.body}`).join("\n\n");

function aboutValue(value: unknown, all: Entry[]): string {
  if (torch.isTensor(value)) return aboutName("torch.Tensor", all);
  const members = all.filter(({ namespace }) => namespace && valueOf(namespace) === value);
  if (members.length > 0)
    return `### ${members[0].namespace}\n\n${members.map((entry) => link(entry.title, entry)).join(", ")}`;
  // An instance, or a class of the user's, gets the entry of the nearest class that has one.
  const found = ancestry(value).map((each) => all.filter(({ values }) => values.includes(each)));
  return found.map(inFull).find(Boolean) ?? NO_ENTRY;
}

/** Makes Python's spellings, such as masked_fill, Tensor.sum and F.relu, equal to ours. */
function loosely(name: string): string {
  return name
    .replace(/^(torch\.)?Tensor\./, "x.")
    .replace(/^F\./, "functional.")
    .replaceAll("_", "")
    .toLowerCase();
}

function aboutName(name: string, all: Entry[]): string {
  const { namespace } =
    all.find((entry) => entry.namespace === name || entry.namespace?.endsWith(`.${name}`)) ?? {};
  if (namespace) return aboutValue(valueOf(namespace), all);
  for (const spell of [String, loosely]) {
    const found = all.filter(({ names }) =>
      names.some((each) => `.${spell(each)}`.endsWith(`.${spell(name)}`)),
    );
    if (found.length > 0) return inFull(found);
  }
  if (DTYPES.some((dtype) => dtype === name))
    return "That is one of the [element types](../language.md#element-types).";
  const similar = loosely(name) ? all.filter(({ title }) => loosely(title).includes(loosely(name))) : [];
  if (similar.length === 0) return NO_ENTRY;
  return `No entry has that name. These contain it: ${similar.map((entry) => link(entry.names[0], entry)).join(", ")}`;
}

let entries: Entry[] | undefined;

/**
 * Shows the reference's entry for a function, a method, a class or an instance of one, or lists a namespace. A name
 * as a string works too, even in Python's spelling.
 * @example
 * help(torch.quantile);
 * help(torch.linalg);
 * help("masked_fill");
 */
export function help(subject?: unknown): void {
  // Not a default value, since `help(torch.misspelt)` passes undefined.
  if (arguments.length === 0) subject = help;
  entries ??= readEntries();
  const source = typeof subject === "string" ? aboutName(subject, entries) : aboutValue(subject, entries);
  const shown = {};
  presentAs(shown, () => ({ output: { kind: "help", source, text: plainText(source) } }));
  show(shown);
}
