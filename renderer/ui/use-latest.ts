import { useEffect, useEffectEvent, useRef, useState } from "react";

export interface Latest<Value> {
  /** The newest answer, which may be to an earlier key. */
  readonly value?: Value;
  readonly error?: string;
  readonly isCurrent: boolean;
}

/**
 * Reads again whenever `key` changes, with one read in flight: keys that come and go meanwhile are skipped, so
 * fast scrolling or a tensor that never stops changing builds no queue. An undefined key reads nothing.
 */
export function useLatest<Value>(
  key: string | number | undefined,
  read: (signal: AbortSignal) => Promise<Value>,
): Latest<Value> {
  const [settled, setSettled] = useState<{ key: string | number; value?: Value; error?: string }>();
  const inFlight = useRef<AbortController>(undefined);
  const readNow = useEffectEvent(read);

  useEffect(() => {
    if (key === undefined || key === settled?.key || inFlight.current) return;
    inFlight.current = new AbortController();
    const settle = (outcome: { value?: Value; error?: string }): void => {
      inFlight.current = undefined;
      setSettled({ key, ...outcome });
    };
    readNow(inFlight.current.signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
  }, [key, settled]);
  useEffect(() => () => inFlight.current?.abort(), []);

  return {
    value: settled?.value,
    error: settled?.error,
    isCurrent: settled !== undefined && settled.key === key,
  };
}
