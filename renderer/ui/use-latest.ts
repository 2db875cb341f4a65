import { useEffect, useEffectEvent, useRef, useState } from "react";

export interface Latest<Value> {
  /** The newest answer, which may be to an earlier key. A failed read keeps it, as a loop often frees a storage. */
  readonly value?: Value;
  readonly error?: string;
  /** What was thrown, which has the failure's code. */
  readonly cause?: Error;
  readonly isCurrent: boolean;
}

/**
 * Reads again whenever `key` changes, one read at a time: keys that come and go meanwhile are skipped, so
 * fast scrolling or a tensor that never stops changing builds no queue. An undefined key reads nothing.
 */
export function useLatest<Value>(
  key: string | number | undefined,
  read: () => Promise<Value>,
): Latest<Value> {
  const [settled, setSettled] = useState<{ key: string | number; value?: Value; cause?: Error }>();
  const isReading = useRef(false);
  const readNow = useEffectEvent(read);

  useEffect(() => {
    if (key === undefined || key === settled?.key || isReading.current) return;
    isReading.current = true;
    const settle = (outcome: { value?: Value; cause?: Error }): void => {
      isReading.current = false;
      setSettled((before) => ({ key, value: before?.value, ...outcome }));
    };
    readNow().then(
      (value) => settle({ value }),
      (cause: Error) => settle({ cause }),
    );
  }, [key, settled]);

  return {
    value: settled?.value,
    error: settled?.cause?.message,
    cause: settled?.cause,
    isCurrent: settled !== undefined && settled.key === key,
  };
}
