// A reader's options on the command line: `--header=true` for what a script writes as `{ header: true }`.
import { ALL_READ_OPTIONS } from "../formats/formats.ts";

const NAME = `(?:${ALL_READ_OPTIONS.join("|")})\\b`;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const VALUE = String.raw`${STRING}|\w+`;
const ENTRY = String.raw`(${NAME}): (${VALUE}|\[(?:${STRING}|[^"\]])*\])`;
/** A name that is also a plain word, such as "missing", is an option only where one is offered. */
const BARE_NAME = String.raw`(?:(?<=pass |the option |[a-z][A-Z]\w+ or )|(?<=^| )(?=[a-z]+[A-Z]))${NAME}`;
/** A quotation from the file is matched only so that it stays as it is. */
const MENTION = new RegExp(String.raw`${STRING}|\{ ${ENTRY}(?:, ${ENTRY})* \}|${BARE_NAME}`, "g");

/** A value from a message, quoted so that a POSIX shell takes it for one word and runs nothing in it. */
function shellWord(value: string): string {
  const text = value.replace(/^"(.*)"$/s, "$1").replace(/\\(["\\])/g, "$1");
  return /^[\w.,:@%+=/-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function flagsFor(object: string): string {
  return [...object.matchAll(new RegExp(ENTRY, "g"))]
    .flatMap(([, name, value]) => {
      const items = value.startsWith("[") ? (value.match(new RegExp(STRING, "g")) ?? []) : [value];
      return items.map((item) => `--${name}=${shellWord(item)}`);
    })
    .join(" ");
}

/** Readers word their advice for scripts. */
export function withOptionsAsFlags(message: string): string {
  return message
    .replace(/\bmaxShardSize(?= must be)/, "--max-shard-size")
    .replace(MENTION, (mention) =>
      mention.startsWith('"') ? mention : mention.startsWith("{") ? flagsFor(mention) : `--${mention}`,
    );
}
