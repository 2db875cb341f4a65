// `*` is Torch7's matrix product, where people from PyTorch and NumPy expect the element-wise one. This stops a `*` whose
// operands fit both, unless its author has said which they mean.
// Each cell or file gets the `*` that suits it through its helpers, so its compiled text is the same for every choice.
import type { Program } from "acorn";
import { isMatmul } from "../../../language/classify.ts";
import type { Helpers, Operation } from "../../../language/helpers.ts";
import { contains } from "../../../language/syntax.ts";
import type { UnitKind } from "../../../language/unit.ts";
import { isAmbiguousProduct } from "../../../torch/operators.ts";
import { describe } from "../../../torch/tensor.ts";
import { Reference } from "./index-helpers.ts";

export class AmbiguousProductError extends TypeError {
  /** Whether the notebook's choice would settle it. It cannot in code that also uses `@`. */
  readonly #canChoose: boolean;

  constructor(left: unknown, right: unknown, canChoose: boolean) {
    super(
      `${describe(left)} * ${describe(right)} is ambiguous${canChoose ? "" : " in code that also uses @"}. ` +
        "Write .* for the element-wise product, or @ for the matrix product",
    );
    this.#canChoose = canChoose;
  }

  get canChoose(): boolean {
    return this.#canChoose;
  }
}

let isUndecided = false;

/** Says whether this thread's notebook has yet to choose what `*` means. It holds for cells that have run already, too. */
export function setProductUndecided(undecided: boolean): void {
  isUndecided = undecided;
}

function checking(helpers: Helpers, canChoose: boolean): Helpers {
  const checked =
    (multiply: Operation): Operation =>
    (left, right, notation, isInner) => {
      if (typeof left === "object" && typeof right === "object" && (isUndecided || !canChoose)) {
        const first = Reference.is(left) ? left.current : left;
        if (isAmbiguousProduct(first, right)) throw new AmbiguousProductError(first, right, canChoose);
      }
      return multiply(left, right, notation, isInner);
    };
  const { binary, compound } = helpers;
  return {
    ...helpers,
    binary: { ...binary, "*": checked(binary["*"]) },
    compound: { ...compound, "*": checked(compound["*"]) },
  };
}

/** The helpers with the `*` that this cell or file is to have. */
export function withProductCheck(helpers: Helpers, program: Program, kind: UnitKind): Helpers {
  if (contains(program, isMatmul)) return checking(helpers, false);
  return kind === "cell" ? checking(helpers, true) : helpers;
}
