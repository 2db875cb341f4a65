// What the package exports. What is here is kept in every later release.
import { torch } from "./torch.ts";
import { catchPlainBrackets } from "../torch/indexing/plain-brackets.ts";

export { torch };

// A cell or a script that imports the package has the global, and brackets of its own.
if (Reflect.get(globalThis, "torch") !== torch) catchPlainBrackets({ besideCompiledCode: false });
