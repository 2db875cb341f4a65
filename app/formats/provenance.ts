// What is known of a value from the file that it came from, which the value itself does not show.
import { Existing } from "../torch/layout/public-shape.ts";
import type { NpyHeader } from "./numpy/npy-header.ts";

export interface Notes {
  /** Of its names such as "7", those that were text. The others were numbers. */
  readonly textKeys?: ReadonlySet<string>;
  /** All its names in the file's order, if it has any such as "7", which JavaScript puts first. */
  readonly order?: readonly string[];
  /**
   * For an .npz: its names in the file's order, which JavaScript changes for names such as "7", and their headers,
   * which a lone string cannot carry.
   */
  readonly headers?: ReadonlyMap<unknown, NpyHeader | undefined>;
  /** What it was in a Torch7 file: a table with a field `__class__`, a class of tds, or a GPU's tensor or storage. */
  readonly torchClass?: string;
  /** For a member of a safetensors file, that file's metadata. */
  readonly fileMetadata?: unknown;
  /** For a shallow copy, the origins of what it was copied from. */
  readonly sources?: readonly unknown[];
  /** For a shallow copy, the metadata and attributes of what it was copied from, by their keys. */
  readonly hidden?: Readonly<Record<string, unknown>>;
}

/** Testing for a private field takes as long as a small spread, so a program that has loaded nothing is spared it. */
let isAnyLoaded = false;

/** Private fields are as invisible as a WeakMap's entries, and unlike those stay fast for millions of objects. */
class Provenance extends Existing {
  #origin: unknown;
  #parent: unknown;
  #notes: Notes | undefined;

  static readonly #of = (value: object): Provenance => {
    isAnyLoaded = true;
    return #origin in value ? value : new Provenance(value);
  };

  /** Whether it may have an origin, notes, metadata or attributes. This runs no getter and no proxy's trap. */
  static readonly hasProvenance = (value: unknown): value is Provenance =>
    isAnyLoaded && typeof value === "object" && value !== null && #origin in value;

  /** The node of a pickle that described the value. */
  static readonly originOf = (value: unknown): unknown => (hasProvenance(value) ? value.#origin : undefined);

  /** The origin of the first container that held the value. */
  static readonly parentOf = (value: unknown): unknown => (hasProvenance(value) ? value.#parent : undefined);

  static readonly notesOf = (value: unknown): Notes | undefined =>
    hasProvenance(value) ? value.#notes : undefined;

  static readonly setOrigin = (value: object, node: unknown): void => {
    Provenance.#of(value).#origin = node;
  };

  static readonly setParent = (value: unknown, parent: unknown): void => {
    if (hasProvenance(value)) value.#parent ??= parent;
  };

  static readonly withNotes = <Value extends object>(value: Value, notes?: Notes): Value => {
    const provenance = Provenance.#of(value);
    provenance.#notes = provenance.#notes ? { ...provenance.#notes, ...notes } : notes;
    return value;
  };
}

export const hasProvenance: typeof Provenance.hasProvenance = Provenance.hasProvenance;
export const { originOf, parentOf, notesOf, setOrigin, setParent, withNotes } = Provenance;
