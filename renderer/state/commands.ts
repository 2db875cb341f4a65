// Lets any part of the window run a command. What each does is given by the shell, which alone knows every feature.
import type { Command } from "../../app/protocol/commands.ts";

let runner: (command: Command) => void = () => {};

export function onCommand(run: typeof runner): void {
  runner = run;
}

export function runCommand(command: Command): void {
  runner(command);
}
