import { useMemo } from "react";
import type { Shown, Watched } from "../state/shown.ts";
import { useStorageVersion } from "../state/storage-versions.ts";

/** Follows writes to a tensor. `gone` once a storage that it reads has been freed. */
export function useWatched(shown: Shown): Watched & { readonly gone: boolean } {
  const { storageId, minus } = shown.operand;
  const otherId = minus?.storageId ?? storageId;
  const versions = [useStorageVersion(storageId), useStorageVersion(otherId)];
  const gone = versions.includes(null);
  const version = gone || versions.includes(undefined) ? undefined : [storageId, otherId, ...versions].join();
  // By value: a caller makes a new description at each render, and pictures redraw when theirs changes.
  const description = JSON.stringify(shown);
  return useMemo(
    () => ({ ...(JSON.parse(description) as Shown), version, gone }),
    [description, version, gone],
  );
}
