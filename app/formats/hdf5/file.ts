import type { Source } from "../io/source.ts";
import type { Library } from "./serve.ts";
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

/** An HDF5 file that is open in the library's thread. */
export class Hdf5File {
  private readonly id: unknown;

  constructor(
    private readonly thread: LibraryThread,
    readonly source: Source,
  ) {
    thread.ask({ kind: "start", fileName: FILE_NAME, size: source.size }, source);
    const parameters = [FILE_NAME, READ_ONLY, false, -1, -1];
    this.id = thread.ask({ kind: "call", name: "open", parameters }, source);
  }

  call<Name extends keyof Functions>(
    name: Name,
    ...parameters: Functions[Name]["parameters"]
  ): Functions[Name]["result"] {
    return this.thread.ask({ kind: "call", name, parameters: [this.id, ...parameters] }, this.source);
  }

  /** In little-endian order. `workBytes` counts the whole of each chunk that the selection touches. */
  bytes(selection: Selection, length: number, workBytes = length): Buffer {
    return Buffer.from(this.read("bytes", selection, length, workBytes) as ArrayBuffer);
  }

  /** Strings of variable length, for each of which the library gives a 32-bit pointer. */
  strings(selection: Selection, count: number): string[] {
    return this.read("strings", selection, count * 4, count * 16) as string[];
  }

  /** The place in the file from which the library reads a selection of one element, if it reads any. */
  positionOf(selection: Selection, length: number): number | undefined {
    this.bytes(selection, length);
    return this.thread.lastPosition;
  }

  private read(
    kind: "bytes" | "strings",
    [name, ...parameters]: Selection,
    length: number,
    workBytes: number,
  ): unknown {
    const request = { kind, name, parameters: [this.id, ...parameters], length };
    return this.thread.ask(request, this.source, workBytes);
  }
}
