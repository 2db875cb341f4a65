// The attributes that a tensor or a dictionary is saved with.
import { camelCase } from "../../torch/declaration/spelling.ts";
import { isObject } from "../../torch/members.ts";
import { Tensor } from "../../torch/tensor.ts";
import { ATTRIBUTES, METADATA, Unread, hiddenOf, membersOf } from "../members.ts";
import { DICTIONARIES, pairsOf, slotsOf } from "./layouts.ts";
import { numpyPartsOf } from "./numpy-values.ts";
import { originOf } from "../provenance.ts";
import { Instance, calleeOf } from "./pickle-model.ts";
import type { Entries } from "./place.ts";

/** Members of PyTorch's tensors that Kindling's may lack. */
const TENSOR_NAMES =
  /^(H|T|mH|mT|data|device|grad\w*|is_\w+|itemsize|layout|names?|nbytes|output_nr|volatile|values|indices|type)$/;
const DICTIONARY_NAMES =
  /^(clear|copy|fromkeys|get|items|keys|move_to_end|pop|popitem|setdefault|update|values)$/;

/** In Python, an attribute with a name that its class has would fail the load, change the value, or hide a method. */
function isFreeName(name: string, isTensor: boolean): boolean {
  if (/^(__\w+__|_(base|version|cdata|grad\w*|backward_hooks))$/.test(name)) return false;
  return isTensor
    ? !TENSOR_NAMES.test(name) && !(camelCase(name) in Tensor.prototype)
    : !DICTIONARY_NAMES.test(name);
}

/**
 * A value's attributes or, if it has none, those of the value that it replaced. An attribute that Python could not
 * take, which may come from another format or from the user, goes to `onUnfit` instead.
 */
export function attributesOf(value: object, origin: unknown, onUnfit: (name: string) => void): Entries {
  const isDictionary = !Array.isArray(value) && membersOf(value) !== undefined;
  const isHeir =
    originOf(value) === undefined &&
    (DICTIONARIES.includes(calleeOf(origin)) ? isDictionary : value instanceof Tensor);
  const inherited = isHeir && origin instanceof Instance ? origin.loadedAttributes : undefined;
  const hidden = hiddenOf(value);
  const attributes = hidden.find(([key]) => key === ATTRIBUTES)?.[1] ?? inherited;
  const kept: Entries = hidden.filter(([key]) => key === METADATA);
  if (!isObject(attributes)) return kept;
  const isTensor = value instanceof Tensor;
  const canHold = isTensor ? !numpyPartsOf(origin) : isDictionary;
  const loaded = slotsOf(pairsOf(originOf(attributes)), false);
  for (const [name, attribute] of Object.entries(attributes)) {
    if (loaded.has(name) || (canHold && isFreeName(name, isTensor) && !(attribute instanceof Unread)))
      kept.push([name, attribute]);
    else onUnfit(name);
  }
  return kept;
}
