// Spells out what a .pt file asks Python to do, so that two files can be compared without Python.
import { unzipSync } from "fflate";
import { ByteReader } from "../io/byte-reader.ts";
import { Source } from "../io/source.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  Persistent,
  Tuple,
  WholeFloat,
  bytesIn,
} from "../pytorch/pickle-model.ts";
import { Unpickler } from "../pytorch/unpickler.ts";

/** The text of each member of the file's dictionary, by its key. A storage is spelt with its bytes. */
export function membersInPython(file) {
  const entries = Object.entries(unzipSync(file));
  const entry = (name) => Buffer.from(entries.find(([path]) => path.endsWith(`/${name}`))[1]);
  const root = new Unpickler(new ByteReader(Source.ofBuffer(entry("data.pkl")), "the pickle")).read();

  const firstMet = new Map();
  let member;
  const list = (nodes) => nodes.map(spell).join(", ");
  const pairs = (nodes) =>
    nodes.map((node, index) => (index % 2 ? ": " : index ? ", " : "") + spell(node)).join("");
  function spell(node) {
    if (node instanceof WholeFloat) return `${Object.is(node.value, -0) ? "-0" : node.value}.0`;
    if (typeof node === "number" && !Number.isSafeInteger(node)) return node.toExponential();
    if (typeof node !== "object" || node === null)
      return typeof node === "string" ? JSON.stringify(node) : String(node);
    if (node instanceof Global) return node.path;
    if (node instanceof Bytes) return `b'${bytesIn(node).head(Infinity).toString("hex")}'`;
    if (node instanceof Tuple) return `(${list(node)})`;
    const isStorage = node instanceof Persistent;
    const identity = isStorage ? node.id[2] : node;
    if (firstMet.has(identity) && node.callable?.path !== "numpy.dtype")
      return `<as in ${firstMet.get(identity)}>`;
    firstMet.set(identity, member);
    if (isStorage) return `${list(node.id.toSpliced(2, 1))} ${entry(`data/${identity}`).toString("hex")}`;
    if (!(node instanceof Dictionary)) return `[${list(node)}]`;
    if (!(node instanceof Instance)) return `{${pairs(node.pairs)}}`;
    return [
      `${node.making === "call" ? "" : "new "}${spell(node.callable)}(${list(node.args)})`,
      node.items.length > 0 && `[${list(node.items)}]`,
      node.pairs.length > 0 && `{${pairs(node.pairs)}}`,
      node.state !== undefined && `with ${spell(node.state)}`,
    ]
      .filter(Boolean)
      .join(" ");
  }
  const members = {};
  for (let index = 0; index < root.pairs.length; index += 2) {
    member = root.pairs[index];
    members[member] = spell(root.pairs[index + 1]);
  }
  return members;
}
