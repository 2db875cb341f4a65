// The commands that work on data files. Each imports its own code, so that --help needs no addon.
import type { Options } from "../formats/format.ts";
import type { Engine } from "../protocol/engine.ts";
import { type Reply, replyOf } from "../protocol/failure.ts";
import { visible } from "../protocol/plain-text.ts";
import { counted } from "../text/numbers.ts";
import { deferringSignals } from "./process.ts";
import { refuse } from "./refuse.ts";

interface FileCommand {
  readonly usage: string;
  readonly fileCount: number;
  readonly flags?: readonly string[];
  /** Flags of its own that take a value, and their names as options. */
  readonly options?: ReadonlyMap<string, string>;
  readonly writes?: true;
  /** The exit code for a file that cannot be read or written, if it is not 1. */
  readonly failure?: 2;
  /** Gives what to print. */
  readonly run: (engine: Engine, files: string[], job: Job, flags: string[]) => Promise<string | void>;
}

interface Job {
  readonly jobId: number;
  readonly options: Options;
}

export const FILE_COMMANDS = new Map<string, FileCommand>(
  Object.entries({
    inspect: {
      usage: "inspect FILE [--json] [--no-stats]",
      fileCount: 1,
      flags: ["--json", "--no-stats"],
      async run(engine, [path], job, flags) {
        const [summary, { summaryJson, summaryText }] = await Promise.all([
          engine.request("file/inspect", { ...job, path, isScanned: !flags.includes("--no-stats") }),
          import("./inspect-file.ts"),
        ]);
        return flags.includes("--json") ? summaryJson(summary) : summaryText(summary);
      },
    },
    convert: {
      usage: "convert IN OUT [--max-shard-size SIZE]",
      fileCount: 2,
      options: new Map([["--max-shard-size", "maxShardSize"]]),
      writes: true,
      run: (engine, [input, output], job) => engine.request("file/convert", { ...job, input, output }),
    },
    diff: {
      usage: "diff A B [--atol N] [--rtol N] [--in-order] [--values-only] [--prefix NAME] [--json]",
      fileCount: 2,
      flags: ["--json", "--in-order", "--values-only"],
      options: new Map(["atol", "rtol", "prefix"].map((name) => [`--${name}`, name])),
      failure: 2,
      async run(engine, [a, b], job, flags) {
        const { runDiff } = await import("./run-diff.ts");
        return runDiff(engine, { ...job, paths: [a, b] }, flags);
      },
    },
  } satisfies Record<string, FileCommand>),
);

/** `--skipRows=2` as the entry ["skipRows", 2], and nothing for any other word. */
function readOption(word: string): [string, unknown][] {
  const match = /^--(\w+)=(.*)$/s.exec(word);
  if (!match) return [];
  const [, name, text] = match;
  return [[name, /^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text]];
}

/** An option that is given several times is a list. */
function optionsIn(words: readonly string[]): Options {
  const options = new Map<string, unknown>();
  for (const [name, value] of words.flatMap(readOption))
    options.set(name, options.has(name) ? [options.get(name), value].flat() : value);
  return Object.fromEntries(options);
}

/** Spells a command's own `--some-name VALUE` and `--some-name=VALUE` as `readOption` takes them. */
function asOptions(words: readonly string[], { options }: FileCommand): string[] {
  const spelt = [];
  for (let place = 0; place < words.length; place++) {
    const [flag, given] = words[place].split(/=(.*)/s);
    const name = options?.get(flag);
    spelt.push(name ? `--${name}=${given ?? words[++place] ?? ""}` : words[place]);
  }
  return spelt;
}

/** The words before the first "--", and those after it, which are all names. */
export function splitAtDashes(words: readonly string[]): [string[], string[]] {
  const end = [...words, "--"].indexOf("--");
  return [words.slice(0, end), words.slice(end + 1)];
}

async function mistakeIn(flag: string): Promise<string> {
  const { ALL_READ_OPTIONS } = await import("../formats/formats.ts");
  return ALL_READ_OPTIONS.some((name) => flag === `--${name}`)
    ? `${flag} takes its value after "=", as in ${flag}=VALUE`
    : `unknown option "${flag}"`;
}

export async function runOnFiles(command: FileCommand, line: string[]): Promise<void> {
  const [given, names] = splitAtDashes(line);
  const words = asOptions(given, command);
  const flags = words.filter((word) => word.startsWith("-") && readOption(word).length === 0);
  const files = [...words.filter((word) => !word.startsWith("-")), ...names];
  const unknown = flags.find((flag) => !command.flags?.includes(flag));
  if (unknown !== undefined || files.length !== command.fileCount) {
    const mistake = unknown === undefined ? `got ${counted(files.length, "file")}` : await mistakeIn(unknown);
    return refuse(`${mistake}. Usage: kindling ${command.usage}`, 2);
  }
  const { createEngine } = await import("../engine/engine.ts");
  const { TerminalReporter } = await import("../formats/io/progress.ts");
  const [engine, reporter] = [createEngine(), new TerminalReporter()];
  const work = (): Promise<Reply<string | void>> =>
    replyOf(() => command.run(engine, files, { jobId: 1, options: optionsIn(words) }, flags)).finally(() =>
      reporter.clear(),
    );
  // Closing the engine unwinds its job, which removes what it has half written. A second signal does not wait for that.
  const interrupt = (signal: NodeJS.Signals): void => {
    process.removeAllListeners(signal);
    void engine.close();
  };
  const running = command.writes ? deferringSignals(interrupt, work) : work();
  // This loads every format, so it does that beside the engine's worker and not before it.
  const loading = import("./read-options.ts");
  engine.listen((message) => {
    if (message.kind !== "job") return;
    const { event } = message;
    void loading.then(({ withOptionsAsFlags }) =>
      reporter.show("warning" in event ? { warning: withOptionsAsFlags(event.warning) } : event),
    );
  });
  const [{ withOptionsAsFlags }, reply] = await Promise.all([loading, running]);
  if (!reply.ok) {
    refuse(
      withOptionsAsFlags(visible(reply.message)),
      reply.code === "UNKNOWN_OPTION" ? 2 : (command.failure ?? 1),
    );
  } else if (reply.value !== undefined) console.log(reply.value);
}
