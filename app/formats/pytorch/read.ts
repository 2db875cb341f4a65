// PyTorch's two containers: a zip archive since 1.6, and before that several pickles followed by the storages.
// Either is read in two passes: unpickler.ts describes the pickle, and pickle-data.ts makes plain data of the
// description.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { isPlainObject, setMember } from "../../torch/members.ts";
import { Storage } from "../../torch/storage.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { noteExtra, checkNothingFollows } from "../extras.ts";
import { startsWith } from "../format.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import { bytesOf, warnOfUnread } from "../members.ts";
import { ZipArchive, firstEntryName } from "../zip/archive.ts";
import { Converter } from "./pickle-data.ts";
import { textOf } from "./pickle-model.ts";
import { typeOfStorageClass } from "./storage-types.ts";
import { noteStoredCalls } from "./stored-call.ts";
import { Unpickler } from "./unpickler.ts";

export const LEGACY_MAGIC = 0x1950a86a20f9469cfc6cn;

interface StorageId {
  readonly dtype: DType;
  readonly key: string;
  readonly count: number;
  /** Very old files have storages that are parts of others. */
  readonly part: unknown;
}

/** The device that a storage was on is ignored. */
function storageId(id: unknown): StorageId {
  const [kind, type, key, , count, part] = Array.isArray(id) ? (id as unknown[]) : [];
  const hasKey = typeof key === "string" || typeof key === "number";
  if (kind !== "storage" || typeof type !== "string" || !hasKey || !Number.isSafeInteger(count)) {
    throw new Error("it refers to something outside its pickle that is not a storage");
  }
  return { dtype: typeOfStorageClass(type), key: String(key), count: count as number, part };
}

function readStorage(data: Source, { dtype, key, count }: StorageId, bigEndian: boolean): Storage {
  return new Storage(data.readTensor(0, [count], dtype, `storage ${key}`, bigEndian).memory, dtype);
}

/** A tensor that `pickle` itself saved holds a whole file as bytes, which holds no further one. */
export function readInner(bytes: Source): unknown {
  return readLegacy(bytes, () => undefined);
}

/** Entries that tell how the archive is laid out, or are different in each save. */
const BOOKKEEPING =
  /^(byteorder|version|\.format_version|\.storage_alignment|\.data\/(version|serialization_id))$/;
const STORAGE_ENTRY = /^([^/]+\/)?data\/|^(?!extra\/|code\/)[^/]+\/\d+(\.storage)?$/;

/** Adds what the archive holds beside its main pickle to the value of that. */
function addMember(root: unknown, name: string, members: [string, unknown][], what: string): void {
  if (members.length === 0) return;
  if (!isPlainObject(root) || Object.hasOwn(root, name))
    throw new Error(
      `it holds ${what}, such as "${members[0][0]}", beside a value that has no place for them`,
    );
  setMember(root, name, Object.fromEntries(members));
}

function readZip(file: Source): unknown {
  const archive = new ZipArchive(file);
  const main = archive.names.find((name) => /^[^/]*\/data\.pkl$/.test(name));
  if (main === undefined)
    throw new Error("it is a zip archive with no data.pkl, so PyTorch did not write it");
  const folder = main.slice(0, -"data.pkl".length);
  const order = `${folder}byteorder`;
  const bigEndian = archive.has(order) && archive.use(order, (entry) => startsWith(entry.head(3), "big"));

  const unused = new Set(archive.names);
  const use = <Result>(name: string, body: (entry: Source) => Result): Result => {
    unused.delete(folder + name);
    return archive.use(folder + name, body);
  };
  /** Each pickle has its storages in a folder of its own name. */
  const readPickle = (name: string): unknown => {
    const storages = new Map<string, Storage>();
    const resolve = (given: unknown): Storage => {
      const id = storageId(given);
      const storage =
        storages.get(id.key) ?? use(`${name}/${id.key}`, (entry) => readStorage(entry, id, bigEndian));
      storages.set(id.key, storage);
      return storage.dtype === id.dtype ? storage : new Storage(storage.memory, id.dtype);
    };
    const [description, { bytes }] = use(`${name}.pkl`, (entry) => {
      const unpickler = new Unpickler(new ByteReader(entry, "the pickle"));
      return [unpickler.read(), unpickler] as const;
    });
    const converter = new Converter(resolve, readInner);
    const value = converter.convert(description);
    converter.release(bytes);
    return value;
  };

  const root = readPickle("data");
  if (archive.has(`${folder}constants.pkl`)) {
    // TorchScript's code calls them CONSTANTS.c0 and so on. Freezing a module moves all its weights here.
    const constants = [readPickle("constants")].flat();
    addMember(
      root,
      "__constants__",
      constants.map((value, index) => [`c${index}`, value]),
      "constants",
    );
  }
  const strays: [string, Tensor][] = [];
  for (const name of unused) {
    const inner = name.startsWith(folder) ? name.slice(folder.length) : name;
    if (STORAGE_ENTRY.test(inner)) strays.push([inner, archive.use(name, bytesOf)]);
    else if (!BOOKKEEPING.test(inner)) noteExtra(inner, () => archive.use(name, bytesOf));
  }
  // A traced module keeps the shapes of its inputs, with empty storages.
  addMember(
    root,
    "__storages__",
    strays.filter(([, bytes]) => bytes.numel() > 0),
    "storages that no tensor uses",
  );
  return root;
}

function readLegacy(file: Source, readFile: (bytes: Source) => unknown): unknown {
  const reader = new ByteReader(file, "the pickle");
  const next = (): unknown => new Unpickler(reader).read();
  const storages = new Map<string, Storage>();
  const used = new Set<string>();
  const resolve = (given: unknown): unknown => {
    const { key, part } = storageId(given);
    const storage = storages.get(key);
    if (!storage) throw new Error(`it lacks storage ${key}`);
    used.add(key);
    const [, offset, count] = Array.isArray(part) ? part.map(Number) : [];
    return Array.isArray(part)
      ? new Storage(storage.memory, storage.dtype, storage.view(offset, [count], null))
      : storage;
  };
  const converter = new Converter(resolve, readFile);

  const finish = (description: unknown, { bytes }: Unpickler): unknown => {
    checkNothingFollows(file, reader.position);
    const value = converter.convert(description);
    converter.release(bytes);
    return value;
  };

  const opening = new Unpickler(reader);
  const first = opening.read();
  if (first !== LEGACY_MAGIC) return finish(first, opening);
  // The format's version, and a description of the machine that wrote it.
  next();
  next();
  const unpickler = new Unpickler(reader);
  const description = unpickler.read();
  const ids = unpickler.persistents.map(({ id }) => converter.convert(id)).map(storageId);
  const byKey = new Map(ids.map((id) => [id.key, id]));
  const keys = next();
  for (const key of Array.isArray(keys) ? keys : []) {
    const id = byKey.get(textOf(key) ?? String(Number(key)));
    if (!id || reader.int64() !== id.count)
      throw new Error("its list of storages does not match its tensors");
    storages.set(
      id.key,
      readStorage(reader.skip(id.count * ELEMENT_BYTES[id.dtype], `storage ${id.key}`), id, false),
    );
  }
  const value = finish(description, unpickler);
  const strays = [...storages].filter(([key]) => !used.has(key));
  addMember(
    value,
    "__storages__",
    strays.map(([key, storage]) => [key, storage.elements()]),
    "storages that no tensor uses",
  );
  return value;
}

export function readPyTorch(file: Source): unknown {
  const head = file.head(512);
  if (firstEntryName(head) !== undefined) return readZip(file);
  if (head.toString("latin1", 257, 262) === "ustar")
    throw new Error(
      "it is a tar archive; unpack it, or if PyTorch 0.1 wrote it, save it again with a later one",
    );
  if (head[0] !== 0x80 && !/^[(cL]/.test(head.toString("latin1")))
    throw new Error("it is neither a zip archive nor a pickle, so PyTorch did not write it");
  return readLegacy(file, readInner);
}

/** For a file of its own, and not one inside another. */
export function readCheckpoint(file: Source): unknown {
  const value = readPyTorch(file);
  noteStoredCalls(value);
  warnOfUnread(value);
  return value;
}
