import { useEffect, useState } from "react";
import { MAX_WATCHED_STORAGES } from "../../app/protocol/channels.ts";
import { isSameStorage, type StorageName } from "../../app/protocol/view.ts";
import { request } from "./bridge.ts";
import { attempt } from "./store.ts";

const POLL_MILLISECONDS = 150;

interface Watcher extends StorageName {
  readonly report: (version: number | null) => void;
}

const watchers = new Set<Watcher>();
let polling = false;

/** Of one engine. */
async function refresh(batch: readonly Watcher[]): Promise<void> {
  const [{ engineId }] = batch;
  const versions = await request("tensor/versions", {
    engineId,
    storageIds: batch.map(({ storageId }) => storageId),
  });
  batch.forEach((watcher, index) => {
    watcher.report(versions[index]);
    // Ids are never reused, so a storage that is gone stays gone.
    if (versions[index] === null) watchers.delete(watcher);
  });
}

/** The engine reads the counters itself. A busy kernel could not send word of a write, and need not. */
async function poll(): Promise<void> {
  polling = true;
  try {
    while (watchers.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      for (const waiting of Map.groupBy(document.hidden ? [] : watchers, ({ engineId }) => engineId).values())
        while (waiting.length > 0) await refresh(waiting.splice(0, MAX_WATCHED_STORAGES));
    }
  } finally {
    polling = false;
  }
}

/** A storage's version: undefined until it is known, and null once the storage is gone. */
export function useStorageVersion(storage: StorageName | undefined): number | null | undefined {
  const [known, setKnown] = useState<StorageName & { version: number | null }>();
  const { engineId, storageId } = storage ?? {};
  useEffect(() => {
    if (engineId === undefined || storageId === undefined) return;
    const name = { engineId, storageId };
    const report = (version: number | null): void =>
      setKnown((before) =>
        isSameStorage(name, before) && before?.version === version ? before : { ...name, version },
      );
    const watcher = { ...name, report };
    watchers.add(watcher);
    attempt(refresh([watcher]));
    if (!polling) attempt(poll());
    return () => void watchers.delete(watcher);
  }, [engineId, storageId]);
  return known && isSameStorage(known, storage) ? known.version : undefined;
}
