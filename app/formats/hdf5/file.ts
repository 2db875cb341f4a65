import type { Source } from "../io/source.ts";
import { Headers } from "./headers/headers.ts";
import type { Library, Lists } from "./serve.ts";
import type { LibraryThread } from "./thread.ts";

const FILE_NAME = "/opened.h5";
const READ_ONLY = 0;

/** The library's functions whose first parameter is a file. */
type Functions = {
  [
    Name in keyof Library as Library[Name] extends (file: bigint, ...rest: never[]) => unknown ? Name : never
  ]: Library[Name] extends (file: bigint, ...rest: infer Rest) => infer Result
    ? { parameters: Rest; result: Result }
    : never;
};

/** Where elements are: in a box of a dataset, or all of it if the box is null, or in an attribute. */
export type Selection =
  | [name: "get_dataset_data", path: string, sizes: Indices, start: Indices, steps: Indices]
  | [name: "get_attribute_data", path: string, attribute: string];

type Indices = bigint[] | null;

export const nameOf = ([kind, path, attribute]: Selection): string =>
  kind === "get_attribute_data" ? `the attribute "${attribute}" of "${path}"` : `"${path}"`;

/** An object in a file: the first path that leads to it, and where its header is. */
export interface Place {
  readonly path: string;
  readonly address: number;
}

/** Of the object that an 8-byte reference names. No file is long enough to need its last two bytes. */
export const addressIn = (references: Buffer, position: number): number => references.readUIntLE(position, 6);

/** An HDF5 file that is open in the library's thread. */
export class Hdf5File {
  readonly headers: Headers;
  /** By address, the first path to each object that has been found. */
  readonly paths = new Map<number, string>();
  private readonly id: unknown;

  constructor(
    private readonly thread: LibraryThread,
    readonly source: Source,
    superblock: number,
  ) {
    thread.ask({ kind: "start", fileName: FILE_NAME, size: source.size }, source);
    const parameters = [FILE_NAME, READ_ONLY, false, -1, -1];
    this.id = thread.ask({ kind: "call", name: "open", parameters }, source);
    this.headers = new Headers(source.part(superblock, source.size - superblock, "the file"));
  }

  addressOf(path: string): number {
    return addressIn(Buffer.from(this.call("create_object_reference", path)), 0);
  }

  call<Name extends keyof Functions>(
    name: Name,
    ...parameters: Functions[Name]["parameters"]
  ): Functions[Name]["result"] {
    return this.thread.ask({ kind: "call", name, parameters: [this.id, ...parameters] }, this.source);
  }

  /** In little-endian order. `workBytes` counts the whole of each chunk that the selection touches. */
  bytes(selection: Selection, length: number, workBytes = length): Buffer {
    return Buffer.from(this.read(selection, { length }, workBytes) as ArrayBuffer);
  }

  /** What `take` makes of each ragged list's bytes. With `itemBytes` 0, the lists are strings of variable length. */
  lists<Item>(selection: Selection, count: number, itemBytes: number, take: (bytes: Buffer) => Item): Item[] {
    const length = count * (itemBytes === 0 ? 4 : 8);
    const { buffer, ends } = this.read(selection, { length, itemBytes }, count * 16) as Lists;
    const bytes = Buffer.from(buffer);
    return Array.from(ends, (end, index) => take(bytes.subarray(ends[index - 1] ?? 0, end)));
  }

  /** The place in the file from which the library reads a selection of one element, if it reads any. */
  positionOf(selection: Selection, length: number): number | undefined {
    this.bytes(selection, length);
    return this.thread.lastPosition;
  }

  private read(
    [name, ...parameters]: Selection,
    sizes: { length: number; itemBytes?: number },
    workBytes: number,
  ): unknown {
    const request = {
      kind: "read",
      name,
      parameters: [this.id, ...parameters] as unknown[],
      ...sizes,
    } as const;
    return this.thread.ask(request, this.source, workBytes);
  }
}
