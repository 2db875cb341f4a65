import type { DType } from "../../protocol/dtype.ts";
import { suits } from "../declaration/delivery.ts";
import type { Call, Derivative, Rule } from "../declaration/derivative.ts";
import { EVERY_FORM, operation, type Check, type Operation } from "../declaration/operation.ts";
import { INPUT, operand } from "../declaration/parameters.ts";
import type { Form } from "../declaration/signatures.ts";
import { apartFrom } from "../elements/copy.ts";
import { deferStep, defersAll } from "../fusion/fuse.ts";
import { NO_DIMENSIONS, broadcast, type Sizes } from "../layout/shape.ts";
import { checkWritable, isSameView } from "../layout/strides.ts";
import { kernel } from "../native/addon.ts";
import { entry } from "../native/entry.ts";
import { smallResult } from "../native/small.ts";
import { Tensor, allocate, deviceAmong } from "../tensor.ts";
import {
  CATEGORY,
  INTEGER,
  computeType,
  resultType,
  widened,
  type Operand,
  type TypeRule,
} from "../types/promotion.ts";
import { checkHolds } from "../types/scalar.ts";

const elementwiseRoutine = entry(
  "elementwise",
  "int position, ScalarType computeType, Tensor! output, Tensor first, Tensor? second, Tensor? third",
);

export function broadcastShape(operands: readonly Operand[]): Sizes {
  let sizes = NO_DIMENSIONS;
  for (const item of operands) if (item instanceof Tensor) sizes = broadcast(sizes, item.sizes);
  return sizes;
}

/** Runs a kernel over broadcast operands, which it sees as `common`. The result has that type too, by default. */
type Elementwise = (operands: readonly Operand[], common: DType, target?: Tensor, result?: DType) => Tensor;

/** A kernel that `mayRefuse` its elements is never deferred, so that the error comes from its own operation. */
export function elementwise(name: string, { mayRefuse = false } = {}): Elementwise {
  const position = kernel("elementwise", name);
  return (operands, common, target, result = common) => {
    const first = operands[0];
    if (
      !target &&
      result === common &&
      operands.length <= 2 &&
      first instanceof Tensor &&
      first.dtype === common &&
      !defersAll(first.numel())
    ) {
      const small = smallResult(position, first, operands[operands.length - 1]);
      if (small) return small;
    }
    const sizes = broadcastShape(operands);
    if (CATEGORY[common] === INTEGER) {
      for (const item of operands)
        if (!(item instanceof Tensor)) checkHolds(common, item, "; convert the tensor with .float()");
    }
    const device = deviceAmong(operands);
    const deferred =
      !mayRefuse && deferStep(position, computeType(common), operands, sizes, result, device, target);
    if (deferred) return deferred;
    let output: Tensor;
    let inputs = operands;
    if (suits(target, sizes, result)) {
      checkWritable(target);
      output = target;
      inputs = operands.map((item) =>
        item instanceof Tensor && !isSameView(item, target) ? apartFrom(target, item) : item,
      );
    } else {
      output = allocate(sizes, result, device);
    }
    elementwiseRoutine(position, computeType(common), output, inputs[0], inputs.at(1), inputs.at(2));
    return output;
  };
}

export const OPERANDS = [operand("input"), operand("other")] as const;

export type Unary<Offered extends Form = Form> = Operation<readonly [typeof INPUT], Tensor, Offered, "input">;
export type Binary<Offered extends Form = Form> = Operation<typeof OPERANDS, Tensor, Offered, "input">;

/** Declares an operation of one tensor that is the kernel of the same name. */
export function unary(
  name: string,
  rule: TypeRule,
  derivative?: Rule<Call<readonly [typeof INPUT]>>,
  check?: Check<readonly [typeof INPUT]>,
): Unary {
  const run = elementwise(name);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: [INPUT],
    derivative: derivative && { input: derivative },
    check,
    run: (input, target): Tensor => run([input], rule(widened(input.dtype)), target),
  });
}

type ChainRule = (gradient: Tensor, saved: Tensor) => Tensor;

/** A `unary` whose derivative reads its input alone. */
export function unaryByInput(name: string, rule: TypeRule, chain: ChainRule): Unary {
  return unary(
    name,
    rule,
    ({ input }) =>
      (gradient) =>
        chain(gradient, input),
  );
}

/** A `unary` whose derivative reads its result alone. */
export function unaryByResult(name: string, rule: TypeRule, chain: ChainRule): Unary {
  return unary(
    name,
    rule,
    ({ result }) =>
      (gradient) =>
        chain(gradient, result),
  );
}

/** Declares an operation of two operands that is the kernel of the same name. */
export function binary<Offered extends Form>(
  name: string,
  rule: TypeRule,
  forms: readonly Offered[],
  derivative?: Derivative<typeof OPERANDS>,
  check?: Check<typeof OPERANDS>,
): Binary<Offered> {
  const run = elementwise(name);
  return operation(name, {
    forms,
    parameters: OPERANDS,
    derivative,
    check,
    run(input, other, target): Tensor {
      const operands = [input, other];
      return run(operands, rule(resultType(operands)), target);
    },
  });
}
