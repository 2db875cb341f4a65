import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { shellText } from "./command.js";
import { capture, exitCodeOf } from "./programs.js";

const node = (code) => [process.execPath, "--eval", code];

test("an exit code is given as a shell gives it", async () => {
  expect(await exitCodeOf(node("process.exit(7)"))).toBe(7);
  expect(await exitCodeOf(node('process.kill(process.pid, "SIGKILL")'))).toBe(137);
});

test("a signal reaches the program, and nothing runs after it", async () => {
  const program = node(`
    process.on("SIGTERM", () => { console.log("cleaned up"); process.exit(0); });
    console.log("ready");
    setTimeout(() => {}, 60_000);`);
  const script = `
    const { exitCodeOf } = await import(${JSON.stringify(new URL("programs.js", import.meta.url))});
    await exitCodeOf(${JSON.stringify(program)});
    console.log("went on");`;
  const parent = spawn(process.execPath, ["--input-type=module", "--eval", script]);
  let output = "";
  parent.stdout.on("data", (text) => (output += text));
  await once(parent.stdout, "data");
  parent.kill("SIGTERM");
  expect(await once(parent, "close")).toEqual([143, null]);
  expect(output).toBe("ready\ncleaned up\n");
});

test("a command that is shown to the user means the same when pasted", () => {
  const words = ["a b", "it's", "$HOME", "`id`", "*", "", "plain"];
  expect(capture(["sh", "-c", shellText(["printf", "%s|", ...words])])).toBe(`${words.join("|")}|`);
});
