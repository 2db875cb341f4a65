// kindling convert
import { existsSync, realpathSync } from "node:fs";
import { convert } from "../formats/conversion/convert.ts";
import type { Options } from "../formats/format.ts";

export function convertFile(input: string, output: string, options: Options): void {
  if ([input, output].every(existsSync) && realpathSync(input) === realpathSync(output)) {
    throw new Error(`${input} cannot be converted into itself; name another file`);
  }
  convert(input, output, options);
}
