// Which calls a saved pickle may ask Python to make. A pickle spells the call of a class and that of a function
// alike, so any call that is not known to make a value is refused.
import { FROM_TYPE } from "./layouts.ts";
import { Global, Instance, listOf, pathOf } from "./pickle-model.ts";

/** By module. None of these calls a function that it is given. */
const MAKERS: Readonly<Record<string, string>> = {
  builtins: "bytearray complex dict frozenset range set slice xrange",
  collections: "Counter OrderedDict defaultdict deque",
  datetime: "date datetime time timedelta timezone",
  decimal: "Decimal",
  fractions: "Fraction",
  pathlib: "Path PosixPath PurePosixPath PureWindowsPath WindowsPath",
  "pathlib._local": "Path PosixPath PurePosixPath PureWindowsPath WindowsPath",
  random: "Random",
  types: "SimpleNamespace",
  numpy: "dtype",
  "numpy.core._internal": "_convert_to_stringdtype_kwargs",
  "numpy.core.multiarray": "_reconstruct scalar",
  "numpy.core.numeric": "_frombuffer",
  "numpy.ma.core": "_mareconstruct",
  "numpy.random.bit_generator":
    "SeedSequence __pyx_unpickle_SeedSequence __pyx_unpickle_SeedlessSeedSequence",
  torch: "Generator Size device",
  "torch._C": "Generator",
  "torch.nn.parameter": "Parameter UninitializedBuffer UninitializedParameter",
  "torch.serialization": "_get_layout",
  "torch._utils": `_rebuild_device_tensor_from_cpu_tensor _rebuild_device_tensor_from_numpy _rebuild_xla_tensor
    _rebuild_meta_tensor_no_storage _rebuild_nested_tensor _rebuild_parameter _rebuild_parameter_with_state
    _rebuild_qtensor _rebuild_sparse_csr_tensor _rebuild_sparse_tensor _rebuild_tensor _rebuild_tensor_v2
    _rebuild_tensor_v3 _rebuild_wrapper_subclass`,
  "torch.nested._internal.nested_tensor": "_rebuild_njt",
};

const MAKER_PATHS = new Set(
  Object.entries(MAKERS).flatMap(([module, names]) => names.split(/\s+/).map((name) => `${module}.${name}`)),
);

/** These call their argument, which must be one of NumPy's own. */
const GENERATOR_MAKER = /^numpy\.random\._pickle\.__(bit_generator|generator|randomstate)_ctor$/;
const BASE_CLASS =
  /^builtins\.(object|dict|list|tuple|set|frozenset|int|long|float|str|unicode|bytes|bool|complex)$/;

/** Merely to make an instance of a class of these, such as `map`, can call a function or start a program. */
const ACTIVE_MODULE =
  /^_?(builtins|functools|io|itertools|nt|operator|os|posix|subprocess|types)\.(?!object$)/;

function isInertClass(node: unknown): boolean {
  // A dotted name is that of a nested class, or else a way into another module.
  return node instanceof Global && !ACTIVE_MODULE.test(node.path) && /^(_*[A-Z]\w*\.)*[^.]+$/.test(node.name);
}

/** Why a pickle may not ask for this instance, as the rest of a sentence about its member. */
export function whyRefused({ callable, args, making }: Instance): string | undefined {
  const path = pathOf(callable);
  if (path === undefined)
    return "holds a pickled call of the result of another call, which is never written again";
  if (path.startsWith("__torch__."))
    return "is a TorchScript object, which is nothing without its archive's code; save its tensors instead";
  const refusal = `holds a pickled call of ${path}, which could run any code and so is never written again; delete or replace it`;
  if (making !== "call") return isInertClass(callable) ? undefined : refusal;
  if (FROM_TYPE.includes(path)) return whyRefused(new Instance(args[0], listOf(args[2])));
  if (/^copyreg\.(__newobj__|__newobj_ex__|_reconstructor)$/.test(path)) {
    const hasPlainBase = path !== "copyreg._reconstructor" || BASE_CLASS.test(pathOf(args[1]) ?? "");
    return hasPlainBase ? whyRefused(new Instance(args[0], [], "new")) : refusal;
  }
  if (GENERATOR_MAKER.test(path)) {
    const isOwn = (argument: unknown): boolean =>
      typeof argument === "string" ||
      /^numpy\.random\.(_\w+\.)?(MT19937|PCG64|PCG64DXSM|Philox|SFC64|__bit_generator_ctor)$/.test(
        pathOf(argument instanceof Instance ? argument.callable : argument) ?? "",
      );
    return args.every(isOwn) ? undefined : refusal;
  }
  if (path === "collections.defaultdict" && args[0] instanceof Global)
    return BASE_CLASS.test(args[0].path) || isInertClass(args[0]) ? undefined : refusal;
  return MAKER_PATHS.has(path) ? undefined : refusal;
}
