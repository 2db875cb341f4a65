import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ShownVersion } from "../../../app/protocol/kernel.ts";
import type { StorageName } from "../../../app/protocol/view.ts";
import { useStorageVersion } from "../../state/storage-versions.ts";
import "./changed-mark.css";

/** What to say of a tensor whose storage is now at `version`, if that has been written to since it was shown. */
export function changeText(
  shown: ShownVersion | undefined,
  version: number | null | undefined,
): string | undefined {
  if (!shown || typeof version !== "number" || version === shown.version) return undefined;
  return shown.isPartOfStorage ? "May have changed since it was shown" : "Changed since it was shown";
}

export function ChangedMark({ text }: { readonly text: string }): ReactNode {
  return (
    <span className="changed-mark">
      <TriangleAlert size={12} aria-hidden />
      {text}
    </span>
  );
}

/** For a tensor in a tree, whose row keeps the old values while a click opens the present ones. */
export function MemberChangedMark(props: {
  readonly storage: StorageName;
  readonly shown: ShownVersion;
}): ReactNode {
  const text = changeText(props.shown, useStorageVersion(props.storage));
  return text && <ChangedMark text={text} />;
}
