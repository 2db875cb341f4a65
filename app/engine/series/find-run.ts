// Looks on the disk for the run that a file or folder belongs to.
import type { Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Run } from "../../protocol/series.ts";
import { mayBeStep, renumbered, runAmong } from "./step-names.ts";

/** The step may be in the file's own name or this many above, as in iter_0001000/mp_rank_00/model_optim_rng.pt. */
const MOST_FOLDERS_ABOVE = 3;
/** A folder with more is a data set. */
const MOST_STEPS = 20_000;
/** Of a step's folder. A store may have millions. */
const MOST_STAMPED_FILES = 256;

/** A folder whose entries may be steps. */
export interface Level {
  readonly folder: string;
  readonly name: string;
  /** The names that lead from the entry to what is open. */
  readonly inner: readonly string[];
}

export interface FoundRun {
  readonly unit: Run["unit"];
  /** Not all of these need exist. */
  readonly steps: readonly { readonly path: string; readonly number: number }[];
  /** Whether each step has a folder of its own, above what is open. */
  readonly isAbove: boolean;
}

/** From the innermost. Most paths have none, and cost nothing more. */
export function levelsOf(path: string): Level[] {
  const levels: Level[] = [];
  for (let at = path, inner: string[] = []; inner.length <= MOST_FOLDERS_ABOVE; at = dirname(at)) {
    const name = basename(at);
    if (mayBeStep(name, inner.length > 0)) levels.push({ folder: dirname(at), name, inner });
    inner = [name, ...inner];
  }
  return levels;
}

const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

export async function findRun(levels: readonly Level[]): Promise<FoundRun | undefined> {
  for (const { folder, name, inner } of levels) {
    const isAbove = inner.length > 0;
    const run = runAmong(name, await namesIn(folder), isAbove);
    if (!run || run.steps.length > MOST_STEPS) continue;
    const own = run.steps.find((step) => step.name === name)!.number;
    const steps = run.steps.map(({ name, number }) => ({
      path: join(folder, name, ...inner.map((each) => renumbered(each, own, number))),
      number,
    }));
    return { unit: run.unit, steps, isAbove };
  }
  return undefined;
}

/** How a step's files stand on the disk. */
export interface Footprint {
  /** Changes when any of them does. */
  readonly stamp: string;
  readonly modifiedAt: number;
  /** The names in a step that is a folder, without their numbers. */
  readonly kinds: ReadonlySet<string>;
}

const statusOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** Undefined for a step that is not there. */
export async function footprintOf(path: string, isAbove: boolean): Promise<Footprint | undefined> {
  const own = await statusOf(path);
  if (!own) return undefined;
  // An index stands for the shards beside it.
  const folder = own.isDirectory() ? path : isAbove && path.endsWith(".json") ? dirname(path) : undefined;
  const names = folder === undefined ? [] : (await namesIn(folder)).sort().slice(0, MOST_STAMPED_FILES);
  const inside = await Promise.all(names.map((name) => statusOf(join(folder!, name))));
  const statuses = [own, ...inside.filter((status) => status !== undefined)];
  return {
    stamp: statuses.map(({ ino, size, mtimeMs }) => `${ino} ${size} ${mtimeMs}`).join(),
    modifiedAt: Math.max(...statuses.map(({ mtimeMs }) => mtimeMs)),
    kinds: new Set(own.isDirectory() ? names.map((name) => name.replace(/\d+/g, "")) : []),
  };
}
