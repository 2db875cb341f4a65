// An ONNX model as an object of its initializers and constants, or a lone TensorProto as a tensor.
import { Tensor } from "../../torch/tensor.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { noteExtra, noteStoredForm } from "../extras.ts";
import { startsWith } from "../format.ts";
import { neighbourOf } from "../io/neighbours.ts";
import type { Source } from "../io/source.ts";
import { withLabels } from "../labels.ts";
import { METADATA, Unread, warnOfUnread, withHidden } from "../members.ts";
import { underDistinctNames } from "../plain-values.ts";
import { readPlainValue } from "./constants.ts";
import { isExternal, placesOf, readExternal, type Named } from "./external.ts";
import { Graphs, type Found } from "./graph.ts";
import { METADATA_FIELDS, metadataOf } from "./metadata.ts";
import { DELIMITED, Message, VARINT, WireError, WireReader } from "./protobuf.ts";
import { MODEL, TENSOR } from "./schema.ts";
import { readSparse, readTensor } from "./tensors.ts";

const TENSORFLOW =
  "If it is a TensorFlow model, convert it with " +
  '"python -m tf2onnx.convert --saved-model FOLDER --output model.onnx", or with --graphdef for a frozen graph';

/** A SequenceProto or an OptionalProto starts with a name and a type, which could pass for a tensor's shape and type. */
function isContainer(top: Message): boolean {
  const first = top.all(TENSOR.dims).at(0);
  return (
    !!first &&
    /^[A-Za-z_][\w./:]*$/.test(top.reader.bytes(first).toString()) &&
    top.all(TENSOR.name).length === 0
  );
}

/** Nothing in a file says which message it holds, so that is told by the fields that each must have. */
function open(file: Source): { top: Message; isModel: boolean } {
  let top: Message;
  try {
    top = new Message(new WireReader(file), [{ start: 0, end: file.size }]);
  } catch (cause) {
    // Every writer puts the IR version or a shape first.
    if (!(cause instanceof WireError) || startsWith(file.head(1), "\x08")) throw cause;
    throw new Error(`it is not an ONNX file in binary form, or ${cause.message}`, { cause });
  }
  const hasType = top.all(TENSOR.dataType, VARINT).length > 0;
  if (!hasType && top.all(MODEL.graph, DELIMITED).length > 0) return { top, isModel: true };
  if (hasType) return { top, isModel: false };
  throw new Error(`it is neither an ONNX model nor an ONNX tensor. ${TENSORFLOW}`);
}

/** A tensor of a subgraph or a function whose name is not unique has its place before that. */
function named(members: readonly Found[]): Map<string, Found> {
  const counts = new Map<string, number>();
  for (const { name } of members) counts.set(name, (counts.get(name) ?? 0) + 1);
  const entries = members
    .toSorted((a, b) => Number(!!a.scope) - Number(!!b.scope))
    .map((each) => [counts.get(each.name) === 1 ? each.name : each.scope + each.name, each] as const);
  return underDistinctNames(entries, METADATA);
}

function readModel(file: Source, model: Message): Record<string, unknown> {
  const graphs = new Graphs(model, METADATA_FIELDS);
  const external = readExternal(file, tensorsIn(graphs));
  const valueOf = ({ kind, message, name, tensors }: Found): unknown => {
    if (kind === "plain") return readPlainValue(message, name);
    const parts = tensors.map((tensor) => external.get(tensor) ?? readTensor(tensor, name));
    return kind === "dense" ? parts[0] : readSparse(message, parts, !tensors.some(isExternal));
  };
  const found = named(graphs.found.filter(({ isMember }) => isMember));
  const members = withKeyKinds(Object.fromEntries([...found].map(([name, each]) => [name, valueOf(each)])));
  warnOfUnread(members);
  for (const each of graphs.found)
    if (!each.isMember) noteStoredForm(each.scope + each.name, () => valueOf(each));
  for (const part of graphs.parts) noteExtra(part, () => graphs.digestOf(part));
  return withHidden(members, METADATA, metadataOf(model));
}

const tensorsIn = ({ found }: Graphs): Named[] =>
  found.flatMap(({ name, tensors }) => tensors.map((tensor) => ({ tensor, name })));

const loneIn = (tensor: Message): Named => ({ tensor, name: tensor.text(TENSOR.name) ?? "" });

function readLoneTensor(file: Source, tensor: Message): unknown {
  const { name } = loneIn(tensor);
  const value = readExternal(file, [{ tensor, name }]).get(tensor) ?? readTensor(tensor, name);
  if (value instanceof Unread) {
    if (!isContainer(tensor)) throw new Error(value.__unread__);
    throw new Error(
      "it holds an ONNX sequence, map or optional value, and not one tensor; " +
        "unpack it with onnx.numpy_helper's to_list, to_dict or to_optional",
    );
  }
  const own = Object.entries({ name, doc_string: tensor.text(TENSOR.docString) }).filter(([, text]) => text);
  const attributes = underDistinctNames([...own, ...tensor.entries(TENSOR.metadataProps)]);
  if (attributes.size === 0) return value;
  if (value instanceof Tensor) return withLabels(value, { attributes });
  noteExtra("attributes", () => attributes);
  return value;
}

export function readOnnx(file: Source): unknown {
  const { top, isModel } = open(file);
  return isModel ? readModel(file, top) : readLoneTensor(file, top);
}

export function externalFilesOf(file: Source): string[] {
  const { top, isModel } = open(file);
  const tensors = isModel ? tensorsIn(new Graphs(top, METADATA_FIELDS)) : [loneIn(top)];
  return [...placesOf(file, tensors).keys()].map((name) => neighbourOf(file, name));
}
