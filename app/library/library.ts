// What the package exports. What is here is kept in every later release.
import { torch } from "./torch.ts";
import { catchPlainBrackets } from "../torch/indexing/plain-brackets.ts";

export { torch };

// Only plain Node needs its brackets caught. A cell or a script has `torch` as a global, and the lowering handles its
// brackets.
if (Reflect.get(globalThis, "torch") !== torch) catchPlainBrackets({ besideCompiledCode: false });
