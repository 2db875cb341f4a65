// Every element-wise and reducing kernel that the CPU has, in each of its types, on awkward values.
import assert from "node:assert/strict";
import { torch } from "../../../library/torch.ts";
import { toArray } from "../../elements/typed-arrays.ts";
import { addon } from "../../native/addon.ts";
import { anyEntry } from "../../testing/entries.ts";

const elementwise = anyEntry("elementwise");
const reduce = anyEntry("reduce");

const TYPES = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"];
const WHOLES = [0, 1, -1, 2, -3, 7, 64, 127, -128];
const FLOATS = [0, -0, 1, -1, 0.5, 0.3, -2.5, 7.75, 1e-20, 1e-40, 30, -100, 1e20, Infinity, -Infinity, NaN];
/** For a kernel that refuses others. */
const PROBABILITIES = [0, 1, 0.5, 0.3, 1e-20, 0.999];

const isFloat = (dtype) => dtype.startsWith("float");

function valuesFor(name, dtype) {
  const values = name === "binaryLoss" ? PROBABILITIES : isFloat(dtype) ? FLOATS : WHOLES;
  return torch.tensor(values, isFloat(dtype) ? "float64" : "int64").to(dtype);
}

/** Gives false if the CPU has no such kernel. The two have different exp, log and sine, so floats may differ in their last places. */
function agrees(title, dtype, device, compute) {
  let wanted;
  try {
    wanted = toArray(compute("cpu"));
  } catch (error) {
    if (/there is no \w+ kernel for|another number of inputs/.test(error.message)) return false;
    throw error;
  }
  const found = toArray(compute(device));
  const [share, floor] = { float32: [2e-6, 1e-6], float64: [1e-14, 1e-14] }[dtype] ?? [0, 0];
  const wrong = wanted.findIndex(
    (x, at) => !Object.is(found[at], x) && !(share && Math.abs(found[at] - x) <= share * Math.abs(x) + floor),
  );
  assert.equal(
    wrong,
    -1,
    `${title} of ${dtype} has ${found[wrong]} for ${wanted[wrong]} at element ${wrong}`,
  );
  return true;
}

function checkElementwise(name, device) {
  const position = addon.elementwiseKernels.indexOf(name);
  const types = TYPES.filter((dtype) =>
    [1, 2, 3].some((arity) =>
      agrees(name, dtype, device, (where) => {
        // Each operand runs along a dimension of its own, so every combination is met.
        const values = valuesFor(name, dtype).to(where);
        const inputs = [0, 1, 2].map((dim) =>
          dim < arity ? values.view([-1, ...Array(dim).fill(1)]) : null,
        );
        const output = torch.zeros(Array(arity).fill(values.numel()), dtype, where);
        elementwise(position, dtype, output, ...inputs);
        return output;
      }),
    ),
  );
  assert.ok(types.length > 0);
}

function checkReduction(name, device) {
  const position = addon.reductionKernels.indexOf(name);
  const types = TYPES.filter((dtype) =>
    agrees(name, dtype, device, (where) => {
      const values = valuesFor(name, dtype).to(where);
      const output = torch.zeros(values.numel() - 2, isFloat(dtype) ? dtype : "int64", where);
      reduce(position, dtype, 1, output, values.unfold(0, 3, 1));
      return output;
    }),
  );
  assert.ok(types.length > 0);
}

/** A name, and a function of a device that throws unless it agrees with the CPU. */
export const FORMULAS = [
  ...addon.elementwiseKernels.map((name) => [name, (device) => checkElementwise(name, device)]),
  ...addon.reductionKernels.map((name) => [name, (device) => checkReduction(name, device)]),
];
