import { useEffect, useState, useSyncExternalStore } from "react";
import type { Result } from "../../app/protocol/ipc.ts";
import type { ScanName } from "../../app/protocol/scans.ts";
import type { Latest } from "../ui/use-latest.ts";
import { recall } from "./answers.ts";
import { Follower, queryOf } from "./follower.ts";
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
  readonly forget: () => void;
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
  const query = question && version !== undefined ? queryOf(name, question, version, tag) : undefined;
  useEffect(() => follower.follow(query ?? (question && "no version")));

  const known = query && recall(query.key);
  const isCurrent = query !== undefined && (known !== undefined || query.key === state.key);
  return {
    value: (known === undefined ? state.value : known) as Result<Name> | undefined,
    error: known === undefined ? state.error : undefined,
    tag: isCurrent ? tag : (state.tag as Tag | undefined),
    isCurrent,
    progress: state.progress,
    cancelled: query !== undefined && !isCurrent && query.geometry === state.cancelled?.geometry,
    cancel: follower.cancel,
    restart: follower.restart,
    forget: follower.forget,
  };
}
