// PyTorch takes over the values of a state dict as they are, so those that are neither lists nor dicts there are
// marked here for `torch.save`.

type PythonTypeHint = "tuple" | "collections.Counter";

const hints = new WeakMap<object, PythonTypeHint>();

export function savedAsPython<Value extends object>(type: PythonTypeHint, value: Value): Value {
  hints.set(value, type);
  return value;
}

export const pythonTypeHintOf = (value: object): PythonTypeHint | undefined => hints.get(value);
