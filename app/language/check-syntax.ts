import type { Program } from "acorn";
import { PREFIX } from "./helpers.ts";
import { SourceError, walk } from "./syntax.ts";

/** Refuses what parses but cannot run. */
export function checkSyntax(program: Program): void {
  walk(program, (node) => {
    if (node.type === "Decorator") throw new SourceError("Decorators are not supported", node.start);
    if (node.type === "Identifier" && node.name.startsWith(PREFIX)) {
      throw new SourceError(`Names that start with ${PREFIX} are reserved`, node.start);
    }
  });
}
