import { useEffect, useState, useSyncExternalStore } from "react";
import type { Result } from "../../../app/protocol/ipc.ts";
import type { ScanName } from "../../../app/protocol/scans.ts";
import type { Latest } from "../../shell/use-latest.ts";
import { recall } from "./answers.ts";
import { Follower, wishOf } from "./follower.ts";
import type { Question } from "./scan.ts";

export interface Scanned<Value, Tag = unknown> extends Latest<Value> {
  /** The tag that went with the question that `value` answers. */
  readonly tag: Tag | undefined;
  /** From 0 to 1, while a scan has been running long enough to be noticed. */
  readonly progress: number | undefined;
  readonly cancelled: boolean;
  readonly cancel: () => void;
  /** Resumes after a cancel, or tries again after an error. */
  readonly restart: () => void;
}

/**
 * Scans again whenever the question or the version changes, and keeps the last answer meanwhile. Without either of
 * the two, it reads nothing.
 */
export function useScan<Name extends ScanName, Tag = undefined>(
  name: Name,
  question: Question<Name> | undefined,
  version: string | undefined,
  tag?: Tag,
): Scanned<Result<Name>, Tag> {
  const [follower] = useState(() => new Follower());
  const state = useSyncExternalStore(follower.subscribe, follower.state);
  const wish = question && version !== undefined ? wishOf(name, question, version, tag) : undefined;
  useEffect(() => follower.follow(wish ?? (question && "no version")));

  const known = wish && recall(wish.key);
  const isCurrent = wish !== undefined && (known !== undefined || wish.key === state.key);
  return {
    value: (known === undefined ? state.value : known) as Result<Name> | undefined,
    error: known === undefined ? state.error : undefined,
    tag: isCurrent ? tag : (state.tag as Tag | undefined),
    isCurrent,
    progress: state.progress,
    cancelled: wish !== undefined && !isCurrent && wish.geometry === state.cancelled?.geometry,
    cancel: follower.cancel,
    restart: follower.restart,
  };
}
