// Describes a tensor by PyTorch's calls: as a Parameter, a subclass or a quantized one, if its origin was that.
import { isComplex, isFloating } from "../../protocol/dtype.ts";
import { edgeOf } from "../../torch/autograd/recording.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { cannotHoldUnread } from "../losses.ts";
import { Unread, asTensor } from "../members.ts";
import { describeState } from "./describe-instance.ts";
import type { Describer } from "./describer.ts";
import { DEVICE_TENSORS, FROM_TYPE, PARAMETERS, QUANTIZED, innerOf } from "./layouts.ts";
import { originOf } from "../provenance.ts";
import { Global, Instance, Tuple, callOf, calleeOf, globalAt, tuple } from "./pickle-model.ts";
import type { Entries, Place } from "./place.ts";
import { noHooks, standInOf, storageClassOf } from "./storage-table.ts";

/** What the user has asked for counts, and otherwise what the file said. */
const requiresGrad = (value: unknown, stored: unknown): boolean =>
  value instanceof Tensor
    ? (isFloating(value.dtype) || isComplex(value.dtype)) &&
      (stored === true || (stored === false && edgeOf(value) !== undefined))
    : stored === true;

export function describeQuantized(
  describer: Describer,
  value: object,
  { callable, args: old }: Instance,
  place: Place,
): Instance {
  const { integers, storage, quantizer } = value as Record<string, unknown>;
  const type = integers instanceof Tensor ? storageClassOf(old[0], integers) : undefined;
  let args;
  if (type) args = describer.storages.view(integers as Tensor, old[0], type);
  else if (storage instanceof Storage)
    args = tuple([describer.storages.storage(storage, old[0]), ...old.slice(1, 4)]);
  else
    throw new TypeError(
      `${place.at("integers").label} is ${describe(integers)}, which is not the type that it was loaded with`,
    );
  args.push(describer.describe(quantizer, old[4], place.at("quantizer")), false, noHooks());
  return new Instance(callable, args);
}

/** Also for an object that stands for a tensor, such as a sparse one, inside a Parameter or a subclass. */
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
  if (value instanceof Unread && path === QUANTIZED && originOf(value) !== undefined)
    return describeQuantized(describer, value, origin as Instance, place);
  const tensor = value instanceof Unread ? standInOf(value) : asTensor(value);
  if (!tensor && value instanceof Unread) throw cannotHoldUnread(place.name, value);
  if (!tensor) throw new TypeError(`${place.label} is ${describe(value)}, which cannot be saved`);
  const [storage, , , , stored] = path.startsWith("torch._utils._rebuild_tensor") ? old : [];
  const type = (value instanceof Unread && value.stored?.type) || tensor.dtype;
  return describer.storages.tensor(tensor, type, requiresGrad(value, stored), storage);
}
