import { existsSync, realpathSync } from "node:fs";
import { convert } from "../../formats/convert.ts";
import type { Options } from "../../formats/format.ts";
import { literal } from "../../protocol/plain-text.ts";

export function convertFile(input: string, output: string, options: Options): void {
  if ([input, output].every(existsSync) && realpathSync(input) === realpathSync(output)) {
    throw new Error(`${input} cannot be converted into itself; name another file`);
  }
  try {
    convert(input, output, options);
  } catch (error) {
    // The writers advise a script, which can pick a member. This command cannot.
    const script = `torch.save(torch.load(${literal(input)})["NAME"], ${literal(output)})`;
    if (error instanceof Error)
      error.message = error.message.replace("; pick one,", () => `; pick one in a script, with ${script},`);
    throw error;
  }
}
