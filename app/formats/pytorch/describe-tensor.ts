// Describes a tensor by PyTorch's calls: as a Parameter or a subclass if its origin was that, and quantised
// or sparse if it is still as it was loaded.
import { isComplex, isFloating } from "../../protocol/dtype.ts";
import { edgeOf } from "../../torch/autograd/recording.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { cannotHoldUnread } from "../losses.ts";
import { Unread, asTensor } from "../members.ts";
import { bitsOf, storedFloatsOf } from "../small-floats.ts";
import { describeState } from "./describe-instance.ts";
import type { Describer } from "./describer.ts";
import { DEVICE_TENSORS, FROM_TYPE, PARAMETERS, QUANTIZED, innerOf } from "./layouts.ts";
import { Global, Instance, Tuple, callOf, calleeOf, globalAt, tuple } from "./pickle-model.ts";
import type { Entries, Place } from "./place.ts";
import { noHooks, standInOf, storageClassOf } from "./storage-table.ts";
import { type StoredCall, storedCallOf } from "./stored-call.ts";

/** What the user has asked for counts, and otherwise what the file said. */
const requiresGrad = (value: unknown, stored: unknown): boolean =>
  value instanceof Tensor
    ? (isFloating(value.dtype) || isComplex(value.dtype)) &&
      (stored === true || (stored === false && edgeOf(value) !== undefined))
    : stored === true;

function describeStored(describer: Describer, { call, args: values }: StoredCall, place: Place): Instance {
  const { callable, args: old } = call;
  const argument = (index: number): unknown => describer.describe(values[index], old[index], place);
  if (calleeOf(call) !== QUANTIZED)
    return new Instance(
      callable,
      values.map((_, index) => argument(index)),
    );
  const integers = values[0] as Tensor | Storage;
  const args =
    integers instanceof Storage
      ? tuple([describer.storages.storage(integers, old[0]), ...old.slice(1, 4)])
      : describer.storages.view(integers, old[0], storageClassOf(old[0], integers));
  args.push(argument(4), false, noHooks());
  return new Instance(callable, args);
}

/** The elements to write, and PyTorch's name for their type. It has no 6-bit floats, and 4-bit ones only in pairs. */
function elementsOf(value: object): [elements: Tensor | undefined, type?: string] {
  if (value instanceof Unread) return [standInOf(value), value.stored?.type];
  const tensor = asTensor(value);
  const floats = tensor && storedFloatsOf(tensor);
  const bits = floats && bitsOf(floats.type);
  const isKept = floats && (bits === 8 || (bits === 4 && tensor.sizes.at(-1)! % 2 === 0));
  return isKept ? [floats.codes, floats.type] : [tensor];
}

/** Also for an object that stands for a tensor, such as a nested one, inside a Parameter or a subclass. */
export function describeTensorCall(
  describer: Describer,
  value: object,
  origin: unknown,
  place: Place,
  attributes: Entries,
): unknown {
  const [path, inner] = [calleeOf(origin), innerOf(origin)];
  const isTyped = FROM_TYPE.includes(path) && inner !== undefined;
  const old = origin instanceof Instance ? origin.args : [];
  if (PARAMETERS.includes(path)) {
    const data = describer.object(value, inner, place, []);
    if (calleeOf(data).startsWith("torch._utils._rebuild_tensor")) (data as Instance).args[4] = false;
    const name = `torch._utils._rebuild_parameter${attributes.length > 0 ? "_with_state" : ""}`;
    const call = describer.start(value, callOf(name, data, requiresGrad(value, old[1] !== false), noHooks()));
    if (attributes.length > 0) call.args.push(describeState(describer, attributes, old[3], place));
    return call;
  }
  if (isTyped || attributes.length > 0) {
    const { callable, args } = describer.object(value, isTyped ? inner : origin, place, []) as Instance;
    const type = isTyped ? old[1] : globalAt("torch.Tensor");
    const call = describer.start(
      value,
      callOf(isTyped ? path : FROM_TYPE[1], callable, type, args instanceof Tuple ? args : tuple(args)),
    );
    call.args.push(describeState(describer, attributes, isTyped ? old[3] : undefined, place));
    return call;
  }
  if (DEVICE_TENSORS.includes(path) && value instanceof Tensor) {
    const data = describer.object(value, inner, place, []);
    return callOf(path, data, new Global("torch", value.dtype), old[2], requiresGrad(value, old[3]));
  }
  const storedCall = storedCallOf(value);
  if (storedCall) return describeStored(describer, storedCall, place);
  const [tensor, type] = elementsOf(value);
  if (!tensor && value instanceof Unread) throw cannotHoldUnread(place.name, value);
  if (!tensor) throw new TypeError(`${place.label} is ${describe(value)}, which cannot be saved`);
  const [storage, , , , stored] = path.startsWith("torch._utils._rebuild_tensor") ? old : [];
  return describer.storages.tensor(tensor, type ?? tensor.dtype, requiresGrad(value, stored), storage);
}
