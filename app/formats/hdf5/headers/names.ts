// What an object holds by name: a group's links, and any object's attributes.
import { isUtf8 } from "node:buffer";
import { damaged } from "../../format.ts";
import { eachOldRecord, recordsOf } from "./b-tree.ts";
import { readDataspace } from "./dataset.ts";
import type { Datatype } from "./datatype.ts";
import { onceEach, type AddressSpace, type Fields } from "./fields.ts";
import { FractalHeap } from "./fractal-heap.ts";
import { HEAP_IDENTIFIER_BYTES, MESSAGES, SHARED, type Headers, type Message } from "./headers.ts";

const [HARD, SOFT, EXTERNAL] = [0, 1, 64];
/** In a symbol table's entry. */
const CACHES_SOFT_LINK = 2;

/** An address, a path in this file or another, or nothing for a kind of link that some program has defined. */
export type Target = number | { readonly path: string; readonly file?: string } | undefined;

export interface Attribute {
  readonly type: Datatype;
  readonly shape: number[] | null;
  /** Its elements, and perhaps some padding. */
  readonly bytes: Buffer;
}

interface Entry<Value> {
  readonly name: Buffer;
  readonly order?: number;
  readonly value: Value;
}

/** Null stands for what has a name that is not UTF-8. */
type Named<Value> = Map<string, Value | null>;

/** In the order of creation if the writer kept that, and otherwise by name. */
function byName<Value>(entries: Entry<Value>[]): Named<Value> {
  const named: Named<Value> = new Map();
  entries.sort((a, b) => (a.order ?? 0) - (b.order ?? 0) || a.name.compare(b.name));
  for (const { name, value } of entries) {
    const text = name.toString();
    const isValid = !text.includes("\ufffd") || isUtf8(name);
    if (isValid && named.has(text)) throw damaged(`the name "${text}" is there twice`);
    named.set(text, isValid ? value : null);
  }
  return named;
}

function oldLinks(space: AddressSpace, table: Fields): Entry<Target>[] {
  const root = table.address();
  const heap = space.fieldsAt(table.address(), 64, "HEAP").skip(4);
  const length = heap.length();
  const { all: names } = space.fieldsAt(heap.skip(space.lengthBytes).address(), length);
  let unused = names.length;
  const nameAt = (offset: number): Buffer => {
    const name = space.fieldsOf(names).skip(offset).name();
    if ((unused -= name.length) < 0) throw damaged("a group's names overlap");
    return name;
  };
  const entries: Entry<Target>[] = [];
  const entryBytes = space.lengthBytes + space.addressBytes + 24;
  const once = onceEach();
  eachOldRecord(space, root, space.lengthBytes, (record) => {
    const address = once(record.skip(space.lengthBytes).address());
    const count = space.fieldsAt(address, 8, "SNOD").skip(2).unsigned(2);
    const node = space.fieldsAt(address, 8 + count * entryBytes).skip(8);
    for (let index = 0; index < count; index++) {
      const [name, header, cached] = [nameAt(node.length()), node.address(), node.unsigned(4)];
      const offset = node.skip(4).unsigned(4);
      node.skip(12);
      entries.push({ name, value: cached === CACHES_SOFT_LINK ? { path: String(nameAt(offset)) } : header });
    }
  });
  return entries;
}

function linkIn(fields: Fields, space: AddressSpace): Entry<Target> {
  const flags = fields.skip(1).unsigned(1);
  const kind = flags & 8 ? fields.unsigned(1) : HARD;
  const order = flags & 4 ? fields.unsigned(8) : undefined;
  const name = fields.bytes(fields.skip(flags & 16 ? 1 : 0).unsigned(1 << (flags & 3)));
  if (kind === HARD) return { name, order, value: fields.address() };
  const target = space.fieldsOf(fields.bytes(fields.unsigned(2)));
  if (kind === SOFT) return { name, order, value: { path: String(target.all) } };
  if (kind !== EXTERNAL) return { name, order, value: undefined };
  return { name, order, value: { file: String(target.skip(1).name()), path: String(target.name()) } };
}

/** A few links or attributes are messages in the header. More are all in a heap, which a tree lists. */
function denseIn(headers: Headers, address: number, type: number): [FractalHeap, Fields[]] | undefined {
  const info = headers.find(address, type);
  const hasCounter = (info?.skip(1).unsigned(1) ?? 0) & 1;
  const heap = info?.skip(hasCounter ? (type === MESSAGES.linkInfo ? 8 : 2) : 0).address();
  if (heap === undefined) return undefined;
  return [new FractalHeap(headers.space, heap), recordsOf(headers.space, info?.address())];
}

export function linksOf(headers: Headers, address: number): Named<Target> {
  const { space } = headers;
  const table = headers.find(address, MESSAGES.symbolTable);
  if (table) return byName(oldLinks(space, table));
  const dense = denseIn(headers, address, MESSAGES.linkInfo);
  // A record has a name's hash, and then the link's identifier.
  const bodies =
    dense?.[1].map(({ all }) => dense[0].bytesOf(all.subarray(4))) ??
    headers.messages(address).flatMap(({ type, body }) => (type === MESSAGES.link ? [body] : []));
  return byName(bodies.map((body) => linkIn(space.fieldsOf(body), space)));
}

function attributeIn(headers: Headers, message: Message): Entry<Attribute> {
  const fields = headers.resolved(message);
  const [version, flags] = [fields.unsigned(1), fields.unsigned(1)];
  const lengths = [fields.unsigned(2), fields.unsigned(2), fields.unsigned(2)];
  fields.skip(version < 3 ? 0 : 1);
  const [name, datatype, dataspace] = lengths.map((length) =>
    fields.bytes(version === 1 ? length + (-length & 7) : length),
  );
  const part = (type: number, body: Buffer, sharing: number): Fields =>
    headers.resolved({ type, body, flags: version > 1 && flags & sharing ? SHARED : 0 });
  const type = headers.datatypeIn(part(MESSAGES.datatype, datatype, 1));
  const { shape } = readDataspace(part(MESSAGES.dataspace, dataspace, 2), headers.space);
  const value = { type, shape, bytes: fields.bytes(fields.remaining) };
  return { name: headers.space.fieldsOf(name).name(), order: message.order, value };
}

export function attributesOf(headers: Headers, address: number): Named<Attribute> {
  const type = MESSAGES.attribute;
  const dense = denseIn(headers, address, MESSAGES.attributeInfo);
  const messages =
    dense?.[1].map((record): Message => {
      const identifier = record.bytes(HEAP_IDENTIFIER_BYTES);
      const heap = record.unsigned(1) & SHARED ? headers.sharedHeap(type) : dense[0];
      return { type, flags: 0, body: heap.bytesOf(identifier), order: record.unsigned(4) };
    }) ?? headers.messages(address).filter((each) => each.type === type);
  return byName(messages.map((message) => attributeIn(headers, message)));
}
