import { FileStack } from "lucide-react";
import type { ReactNode } from "react";
import { showOpened } from "../documents/open-tabs.ts";
import { request } from "../state/bridge.ts";
import { activeDataTab, attempt, useWindow } from "../state/store.ts";
import { Button } from "../ui/button.tsx";

/** Offers the whole checkpoint to a tab that has one of its shards. */
export function ShardBanner(): ReactNode {
  const tab = useWindow(activeDataTab);
  const shard = tab?.loaded?.shard;
  if (!tab || !shard) return null;
  const label = `Open all ${shard.count} shards`;
  const open = (): void => attempt(request("folder/open-set", { fileId: tab.file.fileId }).then(showOpened));
  return (
    <div role="note" aria-label="Shard" className="banner">
      <p>
        This is shard {shard.ordinal} of {shard.count}, so it has only some of the tensors.
      </p>
      <Button icon={FileStack} className="outlined" label={label} text={label} onClick={open} />
    </div>
  );
}
