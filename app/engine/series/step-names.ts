// Tells from names alone which neighbours are steps of one run.
//
// A name is cut into numbers and the text between them. Neighbours have the same text. One number is the step, and the
// word before each says whether it can be. The others may vary too, as a loss does, unless they tell runs apart.
import type { Run } from "../../protocol/series.ts";

/** A whole number, perhaps of thousands, or else a metric such as 0.43, -1e-4 or nan. */
const NUMBER =
  /((?:(?<=[=_-])-)?(?:\d+\.\d+(?:e[-+]?\d+)?|\de-\d+|(?<=[=_-]|loss)(?:nan|inf)(?![a-z]))|\d+(?:k(?![a-z]))?)/i;
const WHOLE = /^\d+k?$/i;
const TEMPORARY = /^(\.|~|te?mp[-_.])|(~|[-_.](te?mp|part|partial|incomplete|crdownload|lock))$/i;

/** The numbers in these are ranks, though no word says so. */
const NO_STEP = /\.distcp$|^(rng_state|random_states)_/i;

/** From the word that most surely marks the step. */
const COUNTERS: readonly (readonly [word: RegExp, unit: Run["unit"]])[] = [
  [/(steps?|iter(ation)?s?|updates?)$|^(it|ba|gs)$/, "step"],
  [/epochs?$|^(ep|e)$/, "epoch"],
  [/frames?$/, "frame"],
  [/(checkpoint|ckpt|chkpt|snapshot|round|episode)$/, "step"],
];
/** What these number are parts of one checkpoint, or different runs. */
const IDENTITY =
  /(rank|shard|seed|fold|layers?|version|trial)$|^(of|part|chunk|split|consolidated|tp|pp|dp|mp|gpu|worker|node|run|exp|job|v|lr|bs|wd|block|head|expert|stage|fp|bf|int|q|top)$/;
/** A number may touch these words and still count. In resnet50 or conv1, it is part of the word. */
const PLAIN_WORD = /^(|model|weights|params|state|net|t)$/;

interface Field {
  readonly index: number;
  readonly text: string;
  /** Its word's place in `COUNTERS`, or -1. */
  readonly counter: number;
  /** Whether it says which run or which part this is. */
  readonly isIdentity: boolean;
}

export interface NamedStep {
  readonly name: string;
  readonly number: number;
}

export interface NamedRun {
  readonly unit: Run["unit"];
  /** By their numbers. */
  readonly steps: readonly NamedStep[];
}

/** Text is at the even places, and numbers at the odd. */
const partsOf = (name: string): string[] => name.split(NUMBER);

const valueOf = (text: string): number => parseInt(text, 10) * (/k$/i.test(text) ? 1000 : 1);

function fieldsOf(parts: readonly string[]): Field[] {
  return parts.flatMap((text, index) => {
    if (index % 2 === 0) return [];
    const [before, after] = [parts[index - 1].toLowerCase(), parts[index + 1].toLowerCase()];
    const word = /([a-z]*)[-_=. ]*$/.exec(before)![1];
    // As in 1000_steps.
    const unit = /^[-_ ]?(steps|iters|iterations|epochs)(?![a-z])/.exec(after)?.[1];
    const counter = COUNTERS.findIndex(([pattern]) => pattern.test(unit ?? word));
    const isInWord =
      WHOLE.test(text) &&
      (/^[a-z]/.test(after) || (/[a-z]$/.test(before) && !PLAIN_WORD.test(word) && !/^0\d/.test(text)));
    // As in 00001-of-00004, and in GGUF's Q4_0.
    const isPart =
      /^[-_]of[-_]$/.test(after) || (before === "_" && /(^|[-_.])q$/i.test(parts[index - 3] ?? ""));
    return {
      index,
      text,
      counter,
      isIdentity: isPart || (counter < 0 && (IDENTITY.test(word) || isInWord)),
    };
  });
}

/** The fields that may be the step, the likeliest first. */
function candidatesOf(fields: readonly Field[], needsWord: boolean): Field[] {
  const whole = fields.filter(({ text, isIdentity }) => WHOLE.test(text) && !isIdentity);
  const counters = whole.filter(({ counter }) => counter >= 0).sort((a, b) => a.counter - b.counter);
  return counters.length > 0 || needsWord ? counters : whole;
}

/** Holds other fields to our own values, whole numbers before metrics, until no two names have one step. */
function stepsBy(step: Field, fields: readonly Field[], alike: readonly string[][]): NamedStep[] {
  const others = fields.filter((field) => field !== step);
  const loose = others
    .filter(({ isIdentity }) => !isIdentity)
    .sort((a, b) => Number(WHOLE.test(b.text)) - Number(WHOLE.test(a.text)));
  const holding = (names: readonly string[][], { index, text }: Field): string[][] =>
    names.filter((parts) => parts[index] === text);
  const repeats = (names: readonly string[][]): number =>
    names.length - new Set(names.map((parts) => valueOf(parts[step.index]))).size;
  let kept = others
    .filter(({ isIdentity }) => isIdentity)
    .reduce(
      holding,
      alike.filter((parts) => WHOLE.test(parts[step.index])),
    );
  for (const field of loose) {
    if (repeats(kept) === 0) break;
    const held = holding(kept, field);
    // A run that was resumed repeats a step with another loss, which is no reason to give it up.
    if (held.length > 1 || WHOLE.test(field.text)) kept = held;
  }
  return kept
    .map((parts) => ({ name: parts.join(""), number: valueOf(parts[step.index]) }))
    .filter(({ number }) => Number.isSafeInteger(number))
    .sort((a, b) => a.number - b.number || (a.name < b.name ? -1 : 1));
}

/** A folder above the open file must say that it is a step, or be a bare number: run_1 and run_2 are not. */
function candidatesIn(name: string, isAbove: boolean): { fields: Field[]; candidates: Field[] } {
  const fields = TEMPORARY.test(name) || NO_STEP.test(name) ? [] : fieldsOf(partsOf(name));
  return { fields, candidates: candidatesOf(fields, isAbove && !WHOLE.test(name)) };
}

export const mayBeStep = (name: string, isAbove: boolean): boolean =>
  candidatesIn(name, isAbove).candidates.length > 0;

/** The run of `own`, which is among its steps even if it is not among `names`. Undefined if it is alone. */
export function runAmong(own: string, names: readonly string[], isAbove = false): NamedRun | undefined {
  const ownParts = partsOf(own);
  const { fields, candidates } = candidatesIn(own, isAbove);
  const alike = [...new Set([own, ...names])]
    .filter((name) => name.startsWith(ownParts[0]) && name.endsWith(ownParts.at(-1)!))
    .map(partsOf)
    .filter(
      (parts) =>
        parts.length === ownParts.length && parts.every((part, at) => at % 2 === 1 || part === ownParts[at]),
    );
  for (const step of candidates) {
    const steps = stepsBy(step, fields, alike);
    if (steps.length > 1 && steps[0].number < steps.at(-1)!.number)
      return { unit: step.counter < 0 ? "step" : COUNTERS[step.counter][1], steps };
  }
  return undefined;
}

/** A name inside a step's folder may repeat the step, as in checkpoint-500/global_step500. */
export function renumbered(name: string, from: number, to: number): string {
  const parts = partsOf(name);
  for (const { index, text } of candidatesOf(fieldsOf(parts), false)) {
    if (text === String(from).padStart(text.length, "0"))
      parts[index] = String(to).padStart(text.startsWith("0") ? text.length : 0, "0");
  }
  return parts.join("");
}
