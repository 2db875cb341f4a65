import type { ReactNode } from "react";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { briefText, elementText } from "../../app/text/numbers.ts";
import { request } from "../state/bridge.ts";
import { useStorageVersion } from "../state/storage-versions.ts";
import { useLatest } from "../ui/use-latest.ts";

async function readScalar(view: ViewMetadata): Promise<{ brief: string; exact: string }> {
  const values = await request("tensor/tile", { view });
  return { brief: elementText(values, 0, view.dtype, briefText), exact: elementText(values, 0, view.dtype) };
}

/** The value of a tensor with no dimension, which follows writes to it. */
export function ScalarValue({ view }: { readonly view: ViewMetadata }): ReactNode {
  const version = useStorageVersion(view.storageId);
  // A loop may leave each storage behind before its version is known, so the first reading does not wait for that.
  const { value } = useLatest(version === null ? undefined : JSON.stringify([view, version]), () =>
    readScalar(view),
  );
  return <b title={value?.exact}>{value?.brief ?? "scalar"}</b>;
}
