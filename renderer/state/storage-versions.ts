import { useEffect, useState } from "react";
import { MAX_WATCHED_STORAGES } from "../../app/protocol/channels.ts";
import { request } from "./bridge.ts";
import { attempt } from "./store.ts";

const POLL_MILLISECONDS = 150;

interface Watcher {
  readonly storageId: number;
  readonly report: (version: number | null) => void;
}

const watchers = new Set<Watcher>();
let polling = false;

async function refresh(batch: readonly Watcher[]): Promise<void> {
  const versions = await request("tensor/versions", { storageIds: batch.map(({ storageId }) => storageId) });
  batch.forEach((watcher, index) => {
    watcher.report(versions[index]);
    // Ids are never reused, so a storage that is gone stays gone.
    if (versions[index] === null) watchers.delete(watcher);
  });
}

/** Main reads the counters itself. A busy kernel could not send word of a write, and need not. */
async function poll(): Promise<void> {
  polling = true;
  try {
    while (watchers.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      const waiting = document.hidden ? [] : [...watchers];
      while (waiting.length > 0) await refresh(waiting.splice(0, MAX_WATCHED_STORAGES));
    }
  } finally {
    polling = false;
  }
}

/** A storage's version: undefined until it is known, and null once the storage is gone. */
export function useStorageVersion(storageId: number | undefined): number | null | undefined {
  const [known, setKnown] = useState<{ storageId: number; version: number | null }>();
  useEffect(() => {
    if (storageId === undefined) return;
    const report = (version: number | null): void =>
      setKnown((before) =>
        before?.storageId === storageId && before.version === version ? before : { storageId, version },
      );
    const watcher = { storageId, report };
    watchers.add(watcher);
    attempt(refresh([watcher]));
    if (!polling) attempt(poll());
    return () => void watchers.delete(watcher);
  }, [storageId]);
  return known && known.storageId === storageId ? known.version : undefined;
}
