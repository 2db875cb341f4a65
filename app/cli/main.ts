import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };

const USAGE = `Usage: kindling run FILE.ts [ARGUMENTS...]

Runs a script in Kindling's language: TypeScript with tensor operators, slices and a global torch.
Everything after the file goes to the script, in process.argv.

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

async function main([command, file, ...rest]: (string | undefined)[]): Promise<void> {
  if (command === "--help" || (command === "run" && file === "--help"))
    return void process.stdout.write(USAGE);
  if (command === "--version") return void process.stdout.write(`${manifest.version}\n`);
  if (command === undefined) return refuse(`no command given\n\n${USAGE.trimEnd()}`, 2);
  if (command !== "run") {
    const kind = command.startsWith("-") ? "option" : "command";
    const advice = command.endsWith(".ts")
      ? `Did you mean "kindling run ${command}"?`
      : `See "kindling --help"`;
    return refuse(`unknown ${kind} "${command}". ${advice}`, 2);
  }
  if (file === undefined) return refuse(`run needs a file, as in "kindling run script.ts"`, 2);
  if (file.startsWith("-"))
    return refuse(`unknown option "${file}". A script's arguments go after its name`, 2);
  const problem = findProblem(file);
  if (problem) return refuse(`cannot run ${file}: ${problem}`, 1);
  // Only a run needs the addon and the compiler.
  const { runScript } = await import("./run-script.ts");
  runScript(resolve(file), rest as string[]);
}

await main(process.argv.slice(2));
