// The unsaved edits of a live file. They are listed here, outside the worker, so that they outlast any one reading.
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { stampsOf } from "../../../formats/io/stamp.ts";
import type { FileReport, Member } from "../../../protocol/data-file.ts";
import type { EditRequest, EditState, FileEdit, Outcome, SavePlan } from "../../../protocol/file-edits.ts";
import { saveFailure } from "../../error-message.ts";
import type { FileWorker } from "../file-worker.ts";

interface Host {
  isReady(): boolean;
  /** Tells of the state. With `isHeld`, the contents on show are here to stay, whatever the disk has. */
  report(isHeld?: boolean): void;
  /** Reads the file again, or another in its place. */
  reload(path?: string): void;
}

interface Reading {
  readonly worker: FileWorker;
  /** Of its files, from just before they were read. */
  readonly stamps: ReadonlyMap<string, string>;
  /** A digest of the stamps. */
  readonly version: string;
  isEditable: boolean;
}

const isCurrent = async ({ stamps }: Reading): Promise<boolean> =>
  isDeepStrictEqual(await stampsOf(stamps.keys()), stamps);

const changing = (): Error => new Error("The file has changed on disk. Try again once it has been read.");

async function makeEditable(reading: Reading): Promise<void> {
  if (!(await isCurrent(reading))) throw changing();
  await reading.worker.call("startEditing");
  if (!(await isCurrent(reading))) throw changing();
  reading.isEditable = true;
}

const byAccessor = (members: readonly Member[]): [string, Member][] =>
  members.map((member) => [member.accessor, member]);

export class FileEdits {
  #log: readonly FileEdit[] = [];
  #members = new Map<string, Member>();
  #reading: Reading | undefined;
  #saving: EditState["saving"];
  #isBehindDisk = false;
  /** Set when the user has asked for the edits to be made on the file as it is now. */
  #mayReload = false;
  #release: (() => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #callsInFlight = 0;

  constructor(private readonly host: Host) {}

  get log(): readonly FileEdit[] {
    return this.#log;
  }

  /** Whether there are any, or are about to be. */
  get areUnsaved(): boolean {
    return this.#log.length > 0 || this.#callsInFlight > 0;
  }

  get state(): EditState {
    const [count, members] = [this.#log.length, [...this.#members.values()]];
    return { count, members, isBehindDisk: this.#isBehindDisk && count > 0, saving: this.#saving };
  }

  /** Before anything that would put other contents in the place of these. */
  checkNone(): void {
    if (this.areUnsaved) throw new Error("This file has unsaved edits. Save or discard them first.");
  }

  restore(edits: readonly FileEdit[]): void {
    this.#log = edits;
    this.host.report();
  }

  /** Takes over a new reading, and makes the edits on it. If one does not fit, it fails, and the old reading stays. */
  adopt(worker: FileWorker, stamps: ReadonlyMap<string, string>): Promise<void> {
    return this.#inTurn(async () => {
      const version = hash("sha1", [...stamps.values()].sort().join()).slice(0, 8);
      const reading = { worker, stamps, version, isEditable: false };
      if (this.#log.length > 0) await makeEditable(reading);
      // Any but the first reading is one that the user has asked for, knowing that the file has changed.
      const isUnexpected = !this.#reading && this.#log.some((edit) => edit.version !== version);
      const members = reading.isEditable ? await worker.call("replay", this.#log, isUnexpected) : [];
      this.#members = new Map(byAccessor(members));
      this.#reading = reading;
      this.#isBehindDisk = false;
    });
  }

  /** After a change on disk: settles when the file may be read again. */
  async whenFree(): Promise<true> {
    if (this.areUnsaved && this.#reading && !this.#mayReload) {
      this.#isBehindDisk = true;
      this.host.report(true);
      await new Promise<void>((resolve) => (this.#release = resolve));
    }
    this.#mayReload = false;
    return true;
  }

  valueText(accessor: string): Promise<string> {
    return this.#withWorker(({ worker }) => worker.call("valueText", accessor));
  }

  edit(request: EditRequest): Promise<Outcome<number>> {
    if (this.#saving) throw new Error("The file is being saved. Edit it once that is done.");
    return this.#withWorker(async ({ worker, version }) => {
      const outcome = await worker.call("edit", request);
      if (outcome.caveat) return outcome;
      const { logged, members, elementCount } = outcome.result;
      this.#log =
        typeof logged === "number" ? this.#log.toSpliced(logged, 1) : [...this.#log, { ...logged, version }];
      this.#members = new Map([...this.#members, ...byAccessor(members)]);
      this.host.report();
      return { result: elementCount };
    });
  }

  planSave(): Promise<SavePlan> {
    return this.#withWorker(({ worker }) => worker.call("planSave"));
  }

  save(path: string, isAgreed: boolean): Promise<Outcome<string>> {
    return this.#withWorker(async (reading) => {
      this.#saving = {};
      this.host.report();
      try {
        const outcome = await reading.worker.call("save", path, isAgreed);
        if (!outcome.caveat) this.#leave(outcome.result);
        return outcome;
      } catch (error) {
        throw saveFailure(path, error);
      } finally {
        // A cancelled save leaves the worker's stop flag set.
        Atomics.store(reading.worker.flags, 0, 0);
        this.#saving = undefined;
        this.host.report();
      }
    });
  }

  /** For what the worker says once it has read the file. */
  take(report: FileReport): void {
    if (!this.#saving || !("progress" in report)) return;
    this.#saving = report;
    this.host.report();
  }

  /** Settles once what was half written is gone. */
  async cancelSave(): Promise<void> {
    if (!this.#saving) return;
    this.#reading?.worker.stop();
    await this.#queue;
  }

  reload(keepsEdits: boolean): Promise<void> {
    return this.#inTurn(() => (keepsEdits ? this.#reload() : this.#leave()));
  }

  /** The reading on show has edits that are no longer listed, so it takes no more. */
  #leave(path?: string): void {
    this.#log = [];
    this.#reading = undefined;
    this.#reload(path);
  }

  #reload(path?: string): void {
    this.#mayReload = true;
    this.host.reload(path);
    this.#release?.();
  }

  #withWorker<Result>(use: (reading: Reading) => Promise<Result>): Promise<Result> {
    this.#callsInFlight++;
    return this.#inTurn(async () => {
      const reading = this.#reading;
      if (!reading && this.#log.length > 0)
        throw new Error("The edits can be saved once their file has been read.");
      if (!reading || (this.#log.length === 0 && !this.host.isReady())) throw changing();
      if (!reading.isEditable) await makeEditable(reading);
      return use(reading);
    }).finally(() => {
      this.#callsInFlight--;
      if (!this.areUnsaved) this.#release?.();
    });
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
