// A folder's files that hold no tensors, as values that can be looked at and compared.
import { isUtf8 } from "node:buffer";
import { basename } from "node:path";
import { MOST_FULL_TEXT } from "../../protocol/data-file.ts";
import { LAST_LOGGED } from "../../protocol/folder-files.ts";
import { isObject, isPlainObject } from "../../torch/members.ts";
import type { Source } from "../io/source.ts";
import { type Unread, bytesOf, isNumbers, unread } from "../members.ts";
import { jsonText, parsePythonJson } from "../zarr/json.ts";

const LONGEST_PARSED = 1 << 20;
/** It holds the whole log of a run. */
const TRAINER_STATE = { name: "trainer_state.json", longest: 32 << 20 };
/** A part with more values stays text, since a row for each word of a vocabulary would bury the tensors. */
const MOST_VALUES = 200;
/** So does a longer list of records, such as a tokenizer's added tokens. */
const MOST_RECORDS = 10;

function countOf(value: unknown): number {
  if (!isObject(value) || isNumbers(value)) return 1;
  if (Array.isArray(value) && value.length > MOST_RECORDS && value.some(isPlainObject)) return Infinity;
  return Object.values(value).reduce((sum: number, member) => sum + countOf(member), 0);
}

/** The log stays text, so the latest number under each of its keys gets a member. */
function withLastLogged(state: object): object {
  if (!("log_history" in state) || !Array.isArray(state.log_history)) return state;
  const latest = new Map<string, unknown>();
  for (const entry of state.log_history.filter(isPlainObject))
    for (const [key, value] of Object.entries(entry)) if (typeof value === "number") latest.set(key, value);
  return { [LAST_LOGGED]: Object.fromEntries(latest), ...state, log_history: jsonText(state.log_history) };
}

function parsed(text: string, isTrainerState: boolean): unknown {
  try {
    const whole = parsePythonJson(text);
    if (!isObject(whole)) return text;
    const value = isTrainerState ? withLastLogged(whole) : whole;
    if (countOf(value) <= MOST_VALUES) return value;
    if (!isPlainObject(value) || Object.keys(value).length > MOST_VALUES) return text;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, countOf(part) > MOST_VALUES ? jsonText(part) : part]),
    );
  } catch {
    // What is not JSON after all is still text.
    return text;
  }
}

export const unreadFile = (file: Source, reason: string): Unread =>
  unread(reason, {}, { type: "a file", bytes: bytesOf(file) });

/** JSON as its values, short text as a string, and anything else as an unread member that has its bytes. */
export function readOtherFile(file: Source): unknown {
  const isJson = /\.json$/i.test(file.path);
  const isTrainerState = basename(file.path) === TRAINER_STATE.name;
  if (file.size > (isTrainerState ? TRAINER_STATE.longest : isJson ? LONGEST_PARSED : MOST_FULL_TEXT))
    return unreadFile(file, "it holds no tensors");
  const bytes = file.head(file.size);
  if (!isUtf8(bytes) || bytes.includes(0)) return unreadFile(file, "it holds no tensors");
  return isJson ? parsed(bytes.toString(), isTrainerState) : bytes.toString();
}
