// The attributes that a tensor or a dictionary is saved with.
import { camelCase } from "../../torch/declaration/spelling.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Unread, membersOf } from "../members.ts";
import { pairsOf, slotsOf } from "./layouts.ts";
import { numpyPartsOf } from "./numpy-values.ts";
import { isObject, originOf } from "./origins.ts";
import { Instance } from "./pickle-model.ts";
import type { Entries } from "./place.ts";

/** Those of PyTorch's that Kindling's tensors may lack. */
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

function hiddenMember(value: object, name: string): unknown {
  const own = Object.getOwnPropertyDescriptor(value, name);
  return own && (!own.enumerable || value instanceof Tensor) ? own.value : undefined;
}

/**
 * A value that replaces another has that one's, unless it has its own. One that came from another format, or from
 * the user, may not suit Python, and goes to `onUnfit` instead.
 */
export function attributesOf(value: object, origin: unknown, onUnfit: (name: string) => void): Entries {
  const inherited =
    originOf(value) === undefined && origin instanceof Instance ? origin.loadedAttributes : undefined;
  const [attributes, metadata] = [
    hiddenMember(value, "__attributes__") ?? inherited,
    hiddenMember(value, "__metadata__"),
  ];
  const kept: Entries = isObject(metadata) ? [["__metadata__", metadata]] : [];
  if (!isObject(attributes)) return kept;
  const isTensor = value instanceof Tensor;
  const canHold = isTensor ? !numpyPartsOf(origin) : !Array.isArray(value) && membersOf(value) !== undefined;
  const loaded = slotsOf(pairsOf(originOf(attributes)), false);
  for (const [name, attribute] of Object.entries(attributes)) {
    if (loaded.has(name) || (canHold && isFreeName(name, isTensor) && !(attribute instanceof Unread)))
      kept.push([name, attribute]);
    else onUnfit(name);
  }
  return kept;
}
