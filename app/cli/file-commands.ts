// The commands that work on data files. Each imports its own code, so that --help needs no addon.
import type { Options } from "../formats/format.ts";
import { visible } from "../protocol/plain-text.ts";
import { refuse } from "./refuse.ts";

interface FileCommand {
  readonly usage: string;
  readonly fileCount: number;
  readonly flags?: readonly string[];
  /** How many of the files are read, counting from the first. */
  readonly inputCount: number;
  /** The exit code for a file that cannot be read or written, if it is not 1. */
  readonly failure?: 2;
  /** `readOptions` are those of each file that is read. */
  readonly run: (files: string[], readOptions: Options[], flags: string[]) => Promise<void>;
}

export const FILE_COMMANDS = new Map<string, FileCommand>(
  Object.entries({
    inspect: {
      usage: "inspect FILE [--json]",
      fileCount: 1,
      inputCount: 1,
      flags: ["--json"],
      async run([file], [options], flags) {
        const { inspectFile } = await import("./inspect-file.ts");
        console.log(await inspectFile(file, flags.includes("--json"), options));
      },
    },
    convert: {
      usage: "convert IN OUT",
      fileCount: 2,
      inputCount: 1,
      run: async ([input, output], [options]) =>
        (await import("./convert-file.ts")).convertFile(input, output, options),
    },
    diff: {
      usage: "diff A B",
      fileCount: 2,
      inputCount: 2,
      failure: 2,
      async run(files, options) {
        const { diffFiles } = await import("./diff-files.ts");
        const { report, exitCode } = await diffFiles(files, options);
        console.log(report);
        process.exitCode = exitCode;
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

export async function runOnFiles(command: FileCommand, words: string[]): Promise<void> {
  const flags = words.filter((word) => word.startsWith("-") && readOption(word).length === 0);
  const files = words.filter((word) => !word.startsWith("-"));
  const unknown = flags.find((flag) => !command.flags?.includes(flag));
  if (unknown !== undefined || files.length !== command.fileCount) {
    const mistake = unknown === undefined ? `got ${files.length} files` : `unknown option "${unknown}"`;
    return refuse(`${mistake}. Usage: kindling ${command.usage}`, 2);
  }
  const { UnknownOption, optionsByFile, withOptionsAsFlags } = await import("./read-options.ts");
  // In this process, only readers and writers give warnings.
  const { warn } = console;
  console.warn = (message: string) => warn(withOptionsAsFlags(message));
  try {
    await command.run(files, optionsByFile(files.slice(0, command.inputCount), optionsIn(words)), flags);
  } catch (error) {
    const message = visible((error as Error).message).replace(/^(load|save|readTable): /, "");
    refuse(withOptionsAsFlags(message), error instanceof UnknownOption ? 2 : (command.failure ?? 1));
  }
}
