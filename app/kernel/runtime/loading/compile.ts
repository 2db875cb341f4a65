// Compiles a cell or a file in three passes. Each edits text and keeps a map of positions, by which an error finds the
// line and column that the user wrote.
//
// - Lowering rewrites operators, indexing and conditions (app/language/lower.ts).
// - Erasing removes types, with SWC. It is skipped when there are none.
// - Linking turns imports into requests, and top-level names into binding objects. So a name can be declared again, and
//   older functions see its new value (app/language/link.ts).
import type { Program } from "acorn";
import { compileFunction } from "node:vm";
import type { MappedText } from "../../../language/code.ts";
import { findTypes } from "../../../language/find-types.ts";
import { helper, type Helpers } from "../../../language/helpers.ts";
import { link } from "../../../language/link.ts";
import { lower } from "../../../language/lower.ts";
import { parse, parseErased } from "../../../language/parse.ts";
import { SourceError, walk } from "../../../language/syntax.ts";
import { HOST, type ModuleRequest, type UnitHost } from "../../../language/unit.ts";
import { operationNames } from "../../../torch/declaration/operation.ts";
import { blame, registerScript } from "../errors/stack.ts";
import { withProductCheck } from "../helpers/ambiguous-product.ts";
import { helpers } from "../helpers/helpers.ts";
import { eraseTypes } from "./erase-types.ts";
import type { Source } from "./source.ts";

/** A cell or a file, ready to run. The offsets in its requests are in the user's text. */
export interface Unit {
  readonly source: Source;
  readonly requests: readonly ModuleRequest[];
  /** A cell that ends in an expression gives its value, in an array. */
  start(host: UnitHost): Promise<[unknown] | undefined>;
}

const HELPER_NAMES = Object.keys(helpers) as (keyof Helpers)[];
const OPENING = `"use strict"; return async function (${[HOST, ...HELPER_NAMES.map(helper)].join(", ")}) {\n`;

type Body = (host: UnitHost, ...helpers: unknown[]) => Promise<[unknown] | undefined>;

const HAS_USING = parseInt(process.versions.node) >= 24;

function refuseUsing(program: Program): void {
  walk(program, (node) => {
    if (node.type !== "VariableDeclaration" || !node.kind.endsWith("using")) return;
    const advice =
      "Write try { … } finally { … }, or torch.noGrad(() => …) for Python's with torch.no_grad()";
    throw new SourceError(
      `"using" needs Node 24, and this is Node ${process.versions.node}. ${advice}`,
      node.start,
    );
  });
}

function tryParse(text: string): Program | undefined {
  try {
    return parseErased(text);
  } catch {
    return undefined;
  }
}

/** Lowers tensor syntax, erases types, and links top-level names. Throws an error that points at the text. */
export function compile(source: Source, stoppable: boolean): Unit {
  const stages: MappedText[] = [];
  const toSource = (offset: number, through = stages): number =>
    through.reduceRight((position, stage) => stage.originOf(position), offset);
  try {
    const program = parse(source.text);
    if (!HAS_USING) refuseUsing(program);
    const types = findTypes(program);
    let current = lower(source.text, program, { stoppable, operationNames });
    stages.push(current);
    let script = types.hasTypes ? undefined : tryParse(current.text);
    if (!script) {
      stages.push((current = eraseTypes(current.text)));
      script = parseErased(current.text);
    }
    const linked = link(current.text, script, { kind: source.kind, ...types });
    const requests = linked.requests.map((request) => ({
      ...request,
      offset: toSource(request.offset),
      required: request.required.map(({ name, offset }) => ({ name, offset: toSource(offset) })),
    }));
    const text = `${OPENING}${linked.text}\n}`;
    const filename = registerScript(source, text, (offset) =>
      toSource(linked.originOf(offset - OPENING.length)),
    );
    const body = (compileFunction(text, [], { filename }) as () => Body)();
    const own = withProductCheck(helpers, program, source.kind);
    return {
      source,
      requests,
      start: (host) => body(host, ...HELPER_NAMES.map((name): unknown => Reflect.get(own, name))),
    };
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    throw blame(new SyntaxError(error.message), source, toSource(error.offset));
  }
}
