// A store is made beside the old one and swapped into place, so that whatever happens, the path holds one of them whole.
import {
  accessSync,
  appendFileSync,
  chmodSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  utimesSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { entry } from "../../torch/native/entry.ts";
import { allocate } from "../../torch/tensor.ts";
import { nameArgument } from "../encoded/lazy.ts";
import { fileFor, ZARR_FILES, ZARR_METADATA } from "../folders.ts";
import { withCleanup } from "../io/cleanup.ts";
import { advance } from "../io/progress.ts";
import { removeTemporary, temporaryBeside } from "../io/temporary-files.ts";
import { LONGEST_METADATA } from "./json.ts";

const exchangeRoutine = entry("exchangePaths", "Tensor! isDone, Tensor paths");

const TOUCH_MILLISECONDS = 10_000;
/** The first name in a chunk's key. */
const CHUNK_NAME = /^(c|(c\.)?\d+(\.\d+)*)$/;
const LEFT_BY_FINDER = ".DS_Store";

const isStore = (folder: string): boolean => ZARR_METADATA.includes(basename(fileFor(folder)));

/** The metadata is not parsed, so that a damaged array can be replaced. */
function isArray(folder: string): boolean {
  const file = fileFor(folder);
  if (basename(file) !== "zarr.json") return basename(file) === ".zarray";
  return (
    statSync(file).size <= LONGEST_METADATA && !/"node_type"\s*:\s*"group"/.test(readFileSync(file, "latin1"))
  );
}

/** Refuses to lose what is no part of a store. An array's chunks are not looked through. */
function checkReplaceable(folder: string, path = ""): void {
  const entries = readdirSync(join(folder, path), { withFileTypes: true });
  if (entries.length > 0 && !isStore(join(folder, path)))
    throw new Error("it is a folder that is not a Zarr store; choose another name, or delete it first");
  const hasChunks = isArray(join(folder, path));
  for (const each of entries.filter(({ name }) => !ZARR_FILES.includes(name) && name !== LEFT_BY_FINDER)) {
    const inner = join(path, each.name);
    if (each.isDirectory() && isStore(join(folder, inner))) checkReplaceable(folder, inner);
    else if (!(hasChunks && CHUNK_NAME.test(each.name)) && !each.isSymbolicLink())
      throw new Error(
        `"${inner}" in it is no part of the store, and would be lost; move or delete that first`,
      );
  }
}

function syncAll(path: string, isFolder: boolean): void {
  for (const each of isFolder ? readdirSync(path, { withFileTypes: true }) : [])
    syncAll(join(path, each.name), each.isDirectory());
  const descriptor = openSync(path, "r");
  withCleanup(
    () => closeSync(descriptor),
    () => fsyncSync(descriptor),
  );
  advance(0);
}

/** Afterwards the old store is at `temporary`. */
function swap(temporary: string, target: string): void {
  const isDone = allocate([1], "uint8", "cpu");
  exchangeRoutine(isDone, nameArgument(`${temporary}\0${target}`));
  if (toArray(isDone)[0]) return;
  // Nothing sweeps this name away, in case the process ends while the old store has it.
  const aside = `${temporary}.old`;
  renameSync(target, aside);
  try {
    renameSync(temporary, target);
  } catch (error) {
    renameSync(aside, target);
    throw error;
  }
  renameSync(aside, temporary);
}

/** The new store. Paths start at its root. */
export class StoreWriter {
  #lastFolder = "";
  #touchedAt = Date.now();

  constructor(private readonly root: string) {}

  /** It fails if there is one, as there is where the disk takes two names for the same. */
  makeFolder(path: string): void {
    if (path !== "") mkdirSync(join(this.root, path));
  }

  append(path: string, data: Uint8Array | string): void {
    const file = join(this.root, path);
    if (dirname(file) !== this.#lastFolder)
      mkdirSync((this.#lastFolder = dirname(file)), { recursive: true });
    appendFileSync(file, data);
    if (Date.now() - this.#touchedAt < TOUCH_MILLISECONDS) return;
    // Its age tells other saves whether it has been abandoned.
    this.#touchedAt = Date.now();
    utimesSync(this.root, new Date(), new Date());
  }
}

export function replaceStore(path: string, write: (store: StoreWriter) => void): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isDirectory())
    throw new Error("it is a file, and a Zarr store is a folder; delete it first");
  if (old) accessSync(path, constants.W_OK);
  const target = old ? realpathSync(path) : path;
  if (old) checkReplaceable(target);
  const temporary = temporaryBeside(target);
  withCleanup(
    () => removeTemporary(temporary),
    () => {
      mkdirSync(temporary);
      if (old) chmodSync(temporary, old.mode);
      write(new StoreWriter(temporary));
      // Another save sweeps away one that has long been paused. The root's metadata was written first.
      if (!isStore(temporary)) throw new Error("its temporary folder was deleted as it was being written");
      if (!old) return renameSync(temporary, target);
      syncAll(temporary, true);
      swap(temporary, target);
    },
  );
}
