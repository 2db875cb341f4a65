// A MATLAB 4 or 5 file, as an object of its variables.
import { filled } from "../../torch/elements/copy.ts";
import { setMember } from "../../torch/members.ts";
import { noteExtra } from "../extras.ts";
import { warn, listed } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { MEMBERS, withLabels } from "../labels.ts";
import { warnOfUnread } from "../members.ts";
import { Allowance } from "./allowance.ts";
import type { Variable } from "./names.ts";
import { byteOrderOf } from "./signature.ts";
import { asVersion4, variablesOfVersion4 } from "./version4.ts";
import { variablesOfVersion5 } from "./version5.ts";

const SAVE_AGAIN = 'load it there, and save it with "save -v7"';

/** What else is saved as .mat, by how it starts. */
const NAMESAKES = new Map([
  [/^(# (Created by Octave|name:)|Octave-1-[LB])/, `it is in Octave's own format; ${SAVE_AGAIN}`],
  [
    /^[\s\d.eE+-]*\d[\s\d.eE+-]*$/,
    'it is a table of text, as from "save -ascii"; give it the extension .txt',
  ],
  [/^MATLAB/, "its header is damaged or cut short"],
]);

function variablesIn(source: Source, allowance: Allowance): Iterable<Variable> {
  const head = source.head(128);
  const order = byteOrderOf(head);
  if (order) return variablesOfVersion5(source, order === "big", allowance);
  const version4 = asVersion4(source);
  if (version4) return variablesOfVersion4(version4, allowance);
  const namesake = [...NAMESAKES].find(([start]) => start.test(head.toString("latin1")));
  throw new Error(
    namesake?.[1] ?? `it does not start as a MATLAB file does; if MATLAB or Octave reads it, ${SAVE_AGAIN}`,
  );
}

export function readMatlab(source: Source): object {
  const allowance = new Allowance();
  const [root, ofStrings] = [{}, {}] as Record<string, unknown>[];
  const repeated = new Set<string>();
  for (const { name, value, isGlobal } of variablesIn(source, allowance)) {
    const refusal = allowance.refusalOfItems([]);
    if (refusal) throw new Error("it is over the limit of 4 million variables, cells, structs and fields");
    if (Object.hasOwn(root, name)) {
      repeated.add(`"${name}"`);
      noteExtra(`earlier "${name}"`, () => root[name]);
    }
    setMember(root, name, value);
    if (!isGlobal) continue;
    // As version 7.3 marks it.
    const attributes = { MATLAB_global: filled([], 1, "uint8") };
    if (value instanceof Object) withLabels(value, { attributes: Object.entries(attributes) });
    else setMember(ofStrings, name, attributes);
  }
  if (repeated.size > 0)
    warn(`of several variables named ${listed([...repeated])}, the last is given, as in MATLAB`);
  warnOfUnread(root);
  return Object.keys(ofStrings).length > 0 ? withLabels(root, { attributes: [[MEMBERS, ofStrings]] }) : root;
}
