// Finds the tensors of a model, wherever they are, and sorts all else into parts that a comparison can tell apart.
import { createHash } from "node:crypto";
import { textOf } from "../plain-values.ts";
import { isPlainValue } from "./constants.ts";
import { DELIMITED, Message, type Field, type Span } from "./protobuf.ts";
import { ATTRIBUTE, FUNCTION, GRAPH, MODEL, NODE, SPARSE, TENSOR, TRAINING } from "./schema.ts";

/** Protobuf's own limit of 100 messages allows 33. */
const DEEPEST_SUBGRAPH = 64;
const MOST_TENSORS = 1e6;
/** Of a place, which may go before the names of many tensors. */
const LONGEST_LABEL = 200;

export interface Found {
  readonly kind: "dense" | "sparse" | "plain";
  /** A TensorProto, a SparseTensorProto or an AttributeProto. */
  readonly message: Message;
  readonly name: string;
  /** What leads to its subgraph or function, with a slash after each step. It is empty for the main graph. */
  readonly scope: string;
  /** False for a setting of some other node than a Constant. */
  readonly isMember: boolean;
  /** The TensorProtos that it is made of. */
  readonly tensors: readonly Message[];
}

function tensorsOf(kind: Found["kind"], message: Message): Message[] {
  if (kind !== "sparse") return kind === "dense" ? [message] : [];
  return [SPARSE.values, SPARSE.indices].map(
    (number) => message.message(number) ?? new Message(message.reader, []),
  );
}

type Part = "nodes" | "inputs and outputs" | "rest of the graph";
/** By a field's number, what to do with a message there. */
type Visitors = Readonly<Record<number, ((message: Message) => void) | undefined>>;

const label = (text: string): string => text.slice(-LONGEST_LABEL);

export class Graphs {
  readonly found: Found[] = [];
  /**
   * Fields with their tags, and marks for where messages start and end. The length of a message that may hold a tensor
   * is left out, since it tells how the tensor is packed.
   */
  readonly #parts: Record<Part, (Span | string)[]> = {
    nodes: [],
    "inputs and outputs": [],
    "rest of the graph": [],
  };
  #depth = 0;

  /** `metadata` has the numbers of the fields that are compared as that. */
  constructor(
    private readonly model: Message,
    metadata: readonly number[],
  ) {
    this.#graph(model.message(MODEL.graph)!, "");
    const inTraining = (step: string) => (graph: Message) => this.#graph(graph, `training/${step}/`);
    const training = {
      [TRAINING.initialization]: inTraining("initialization"),
      [TRAINING.algorithm]: inTraining("algorithm"),
    };
    const visitors: Visitors = {
      [MODEL.trainingInfo]: (info) => this.#walk(info, "rest of the graph", training),
      [MODEL.functions]: (definition) => this.#function(definition),
    };
    this.#walk(model, "rest of the graph", visitors, [MODEL.graph, ...metadata]);
  }

  get parts(): Part[] {
    return Object.keys(this.#parts) as Part[];
  }

  digestOf(part: Part): string {
    const hash = createHash("sha256");
    const { reader } = this.model;
    for (const item of this.#parts[part]) {
      if (typeof item === "string") hash.update(JSON.stringify(item));
      else if (item.end - item.start < 1 << 20) hash.update(reader.bytes(item));
      else for (const piece of reader.part(item).pieces()) hash.update(piece);
    }
    return `digest ${hash.digest("hex").slice(0, 32)}`;
  }

  #keep(part: Part, { tagStart: start, end }: Field): void {
    const items = this.#parts[part];
    const last = items.at(-1);
    if (typeof last === "object" && last.end === start) items[items.length - 1] = { start: last.start, end };
    else items.push({ start, end });
  }

  #walk(message: Message, part: Part, visitors: Visitors, skipped: readonly number[] = []): void {
    this.#parts[part].push("(");
    for (const field of message.fields) {
      const visit = field.wireType === DELIMITED && visitors[field.number];
      if (visit) visit(new Message(message.reader, [field]));
      else if (!skipped.includes(field.number)) this.#keep(part, field);
    }
    this.#parts[part].push(")");
  }

  #add(found: Omit<Found, "tensors">): void {
    const { kind, message, name, scope } = found;
    if (this.found.length === MOST_TENSORS)
      throw new Error("it has more than the limit of a million tensors");
    const tensors = tensorsOf(kind, message);
    this.found.push({ ...found, tensors });
    // The main graph's initializers may come in any order. A tensor elsewhere has a place.
    if (scope) this.#parts.nodes.push(name);
    for (const field of tensors.flatMap(({ fields }) => fields)) {
      if (field.number !== TENSOR.docString && field.number !== TENSOR.metadataProps) continue;
      this.#parts["rest of the graph"].push(name);
      this.#keep("rest of the graph", field);
    }
  }

  #graph(graph: Message, scope: string): void {
    if (++this.#depth > DEEPEST_SUBGRAPH)
      throw new Error(`its subgraphs are nested deeper than the limit of ${DEEPEST_SUBGRAPH}`);
    const initializer = (kind: Found["kind"], message: Message, named: Message | undefined): void =>
      this.#add({ kind, message, name: named?.text(TENSOR.name) ?? "", scope, isMember: true });
    for (const tensor of graph.messages(GRAPH.initializer)) initializer("dense", tensor, tensor);
    for (const sparse of graph.messages(GRAPH.sparseInitializer))
      initializer("sparse", sparse, sparse.message(SPARSE.values));
    for (const field of [GRAPH.input, GRAPH.output].flatMap((number) => graph.all(number)))
      this.#keep("inputs and outputs", field);
    this.#parts["inputs and outputs"].push(")");
    const taken = [GRAPH.initializer, GRAPH.sparseInitializer, GRAPH.input, GRAPH.output];
    this.#walk(graph, "rest of the graph", { [GRAPH.node]: (node) => this.#node(node, scope) }, taken);
    this.#depth--;
  }

  #function(definition: Message): void {
    const name = label(definition.text(FUNCTION.name) ?? "");
    this.#walk(definition, "nodes", {
      [FUNCTION.node]: (node) => this.#node(node, `${name}/`),
      [FUNCTION.attributeProto]: (attribute) => this.#attribute(attribute, name, ""),
    });
  }

  #node(node: Message, scope: string): void {
    const first = node.all(NODE.output).at(0);
    const output = first ? textOf(node.reader.bytes(first)) : "";
    const isConstant =
      node.text(NODE.opType) === "Constant" && ["", "ai.onnx"].includes(node.text(NODE.domain) ?? "");
    const owner = label(node.text(NODE.name) ?? "") || label(output);
    this.#walk(node, "nodes", {
      [NODE.attribute]: (attribute) =>
        this.#attribute(attribute, owner, scope, isConstant ? output : undefined),
    });
  }

  /** `constant` is the output of the Constant node that it belongs to. */
  #attribute(attribute: Message, owner: string, scope: string, constant?: string): void {
    const path = `${owner}/${label(attribute.text(ATTRIBUTE.name) ?? "")}`;
    const adding =
      (kind: Found["kind"]) =>
      (message: Message): void => {
        this.#parts.nodes.push(kind);
        this.#add({ kind, message, name: constant ?? path, scope, isMember: constant !== undefined });
      };
    if (constant !== undefined && isPlainValue(attribute)) return adding("plain")(attribute);
    const subgraph = (graph: Message): void => {
      this.#parts.nodes.push("graph");
      this.#graph(graph, label(`${scope}${path}/`));
      this.#parts.nodes.push("end");
    };
    this.#walk(attribute, "nodes", {
      [ATTRIBUTE.tensor]: adding("dense"),
      [ATTRIBUTE.tensors]: adding("dense"),
      [ATTRIBUTE.sparseTensor]: adding("sparse"),
      [ATTRIBUTE.sparseTensors]: adding("sparse"),
      [ATTRIBUTE.graph]: subgraph,
      [ATTRIBUTE.graphs]: subgraph,
    });
  }
}
