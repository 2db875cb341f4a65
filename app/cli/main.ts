import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { causeOf } from "../formats/io/system-error.ts";
import { FILE_COMMANDS, runOnFiles, splitAtDashes } from "./file-commands.ts";
import { isInstalled, opensInWindow, openWindow } from "./open-window.ts";
import { refuse, reportFailedOutput } from "./refuse.ts";

const USAGE = `Usage: kindling run FILE.ts [ARGUMENTS...]
       kindling run NOTEBOOK.ipynb [--output FILE]
       kindling inspect FILE [--json] [--no-stats]
       kindling convert IN OUT
       kindling diff A B [--atol N] [--rtol N] [--in-order] [--values-only] [--json]
       kindling ${isInstalled ? "[FILE...]" : "FILE..."}

Commands:
  run      Run a script in Kindling's language: TypeScript with tensor operators, slices and a global torch.
           Everything after the file goes to the script, in process.argv.
           Or run a notebook's cells, up to the first error. --output saves it with its results
  inspect  List a file's tensors, with their shapes, types, ranges and counts of NaN and infinities
  convert  Write a file's tensors in the format that OUT's extension names
  diff     Rank the tensors of two files by |A-B|/|A|, and list what changed or is missing. Exits 1 if they differ.
           It matches names through prefixes, finds renamed tensors, and compares the overlap of grown ones
  FILE     Open data files, notebooks or a folder in the window

A folder counts as one data file: a Hugging Face model, a Zarr store, a torch.distributed checkpoint or a dump of files.

Options:
  --NAME=VALUE            An option for reading a file, as torch.load takes: --decimal=, --header=false --skipRows=2
  --no-stats              For inspect: list at once, without reading the elements
  --max-shard-size SIZE   For convert: write safetensors in shards of at most this, such as 5GB
  --atol N, --rtol N      For diff: elements agree if |a - b| <= atol + rtol * |b|. Each is 0 unless given
  --in-order              For diff: list the tensors in the file's order instead of ranking them
  --values-only           For diff: names, types, metadata and plain values do not count for the exit code
  --prefix NAME           For diff: the part of a checkpoint to match, such as ema, if several fit
  --json                  For inspect and diff: print everything as JSON
  --user-data-dir=FOLDER  Open a separate window, with settings of its own
  -h, --help              Show this text
  --version               Show the version
  --                      What follows is a file, even if its name starts with a dash
`;

function findProblem(file: string): string | undefined {
  try {
    const status = statSync(file);
    if (status.isDirectory()) return "it is a folder. Name a .ts file inside it";
    return status.isFile() ? undefined : "it is not a file. Save the text as one";
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" || code === "ENOTDIR" ? "there is no such file" : causeOf(error as Error);
  }
}

const isHelp = (word: string | undefined): boolean => word === "--help" || word === "-h";
const isNotebook = (file: string): boolean => extname(file).toLowerCase() === ".ipynb";

async function run(words: string[]): Promise<void> {
  const [file, ...rest] = words.slice(words[0] === "--" ? 1 : 0) as (string | undefined)[];
  if (file === undefined) return refuse(`run needs a file, as in "kindling run script.ts"`, 2);
  if (words[0] !== "--" && file.startsWith("-"))
    return refuse(`unknown option "${file}". A script's arguments go after its name`, 2);
  const problem = findProblem(file);
  if (problem) return refuse(`cannot run ${file}: ${problem}`, 1);
  if (isNotebook(file)) {
    const { runNotebook } = await import("./run-notebook.ts");
    return runNotebook(file, rest as string[]);
  }
  if (extname(file) !== ".ts" && (await import("../formats/formats.ts")).isNamedAsBinary(file))
    return refuse(`cannot run ${file}: it is a data file. "kindling inspect" lists its tensors`, 2);
  const { runScript } = await import("./run-script.ts");
  runScript(resolve(file), rest as string[]);
}

async function main(line: string[]): Promise<void> {
  const [command, ...words] = line;
  if (command === undefined && isInstalled) return openWindow(line);
  if (command === undefined) return refuse(`no command given\n\n${USAGE.trimEnd()}`, 2);
  const fileCommand = FILE_COMMANDS.get(command);
  // What follows a script's name is the script's, and so are its streams.
  const isScript = command === "run" && !isNotebook(words.at(0) ?? "");
  const own = isScript ? words.slice(0, 1) : splitAtDashes(words)[0];
  const wantsHelp = isHelp(command) || ((command === "run" || fileCommand) && own.some(isHelp));
  if (command === "run" && !wantsHelp) return run(words);
  reportFailedOutput(fileCommand?.failure ?? 1);
  if (wantsHelp) return void process.stdout.write(USAGE);
  if (command === "--version") return void process.stdout.write(`${manifest.version}\n`);
  if (fileCommand) return runOnFiles(fileCommand, words);
  if (command === "--" || opensInWindow(command)) return openWindow(line);
  const kind = command.startsWith("-") ? "option" : "command";
  const advice = command.endsWith(".ts")
    ? `Did you mean "kindling run ${command}"?`
    : `${kind === "command" && extname(command) ? "No file has that name either. " : ""}See "kindling --help"`;
  refuse(`unknown ${kind} "${command}". ${advice}`, 2);
}

await main(process.argv.slice(2));
