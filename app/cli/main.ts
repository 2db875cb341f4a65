import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };

const USAGE = `Usage: kindling run FILE.ts [ARGUMENTS...]
       kindling inspect FILE [--json]
       kindling convert IN OUT
       kindling diff A B

Commands:
  run      Run a script in Kindling's language: TypeScript with tensor operators, slices and a global torch.
           Everything after the file goes to the script, in process.argv
  inspect  List a file's tensors, with their shapes, types, ranges and counts of NaN and infinities
  convert  Write a file's tensors in the format that OUT's extension names
  diff     Rank the tensors of two files by |A-B|/|A|, and list what changed or is missing. Exits 1 if they differ

Options:
  --help     Show this text
  --version  Show the version
`;

/** As in other command-line tools, 2 tells a mistaken command from a script that failed. */
function refuse(message: string, exitCode: 1 | 2): void {
  process.stderr.write(`kindling: ${message}\n`);
  process.exitCode = exitCode;
}

function findProblem(file: string): string | undefined {
  try {
    if (statSync(file).isDirectory()) return "it is a folder. Name a .ts file inside it";
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" || code === "ENOTDIR" ? "there is no such file" : message;
  }
  return extname(file) === ".ipynb" ? "it is a notebook. Open it in the app, or name a .ts file" : undefined;
}

async function run([file, ...rest]: (string | undefined)[]): Promise<void> {
  if (file === undefined) return refuse(`run needs a file, as in "kindling run script.ts"`, 2);
  if (file.startsWith("-"))
    return refuse(`unknown option "${file}". A script's arguments go after its name`, 2);
  const problem = findProblem(file);
  if (problem) return refuse(`cannot run ${file}: ${problem}`, 1);
  const { runScript } = await import("./run-script.ts");
  runScript(resolve(file), rest as string[]);
}

interface FileCommand {
  readonly usage: string;
  readonly fileCount: number;
  readonly options: readonly string[];
  /** The exit code for a file that cannot be read or written. */
  readonly failure?: 2;
  readonly run: (files: string[], options: string[]) => Promise<void>;
}

// Each imports its own code, so that --help needs no addon.
const FILE_COMMANDS = new Map<string, FileCommand>(
  Object.entries({
    inspect: {
      usage: "inspect FILE [--json]",
      fileCount: 1,
      options: ["--json"],
      async run([file], options) {
        const { inspectFile } = await import("./inspect-file.ts");
        console.log(await inspectFile(file, options.includes("--json")));
      },
    },
    convert: {
      usage: "convert IN OUT",
      fileCount: 2,
      options: [],
      run: async ([input, output]) => (await import("./convert-file.ts")).convertFile(input, output),
    },
    diff: {
      usage: "diff A B",
      fileCount: 2,
      options: [],
      failure: 2,
      async run([first, second]) {
        const { report, differ } = (await import("./diff-files.ts")).diffFiles(first, second);
        console.log(report);
        process.exitCode = Number(differ);
      },
    },
  } satisfies Record<string, FileCommand>),
);

async function runOnFiles(command: FileCommand, words: string[]): Promise<void> {
  const options = words.filter((word) => word.startsWith("-"));
  const files = words.filter((word) => !word.startsWith("-"));
  const unknown = options.find((option) => !command.options.includes(option));
  if (unknown !== undefined || files.length !== command.fileCount) {
    const mistake = unknown === undefined ? `got ${files.length} files` : `unknown option "${unknown}"`;
    return refuse(`${mistake}. Usage: kindling ${command.usage}`, 2);
  }
  try {
    await command.run(files, options);
  } catch (error) {
    refuse((error as Error).message.replace(/^(load|save): /, ""), command.failure ?? 1);
  }
}

async function main([command, ...words]: string[]): Promise<void> {
  if (command === undefined) return refuse(`no command given\n\n${USAGE.trimEnd()}`, 2);
  const fileCommand = FILE_COMMANDS.get(command);
  if (command === "--help" || ((command === "run" || fileCommand) && words[0] === "--help"))
    return void process.stdout.write(USAGE);
  if (command === "--version") return void process.stdout.write(`${manifest.version}\n`);
  if (command === "run") return run(words);
  if (fileCommand) return runOnFiles(fileCommand, words);
  const kind = command.startsWith("-") ? "option" : "command";
  const advice = command.endsWith(".ts")
    ? `Did you mean "kindling run ${command}"?`
    : `See "kindling --help"`;
  refuse(`unknown ${kind} "${command}". ${advice}`, 2);
}

await main(process.argv.slice(2));
