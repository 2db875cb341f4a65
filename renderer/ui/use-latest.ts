import { useEffect, useEffectEvent, useRef, useState } from "react";

export interface Latest<Value> {
  /** The newest answer, which may be to an earlier key. A failed read keeps it, as a loop often frees a storage. */
  readonly value?: Value;
  readonly error?: string;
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
  const [settled, setSettled] = useState<{ key: string | number; value?: Value; error?: string }>();
  const isReading = useRef(false);
  const readNow = useEffectEvent(read);

  useEffect(() => {
    if (key === undefined || key === settled?.key || isReading.current) return;
    isReading.current = true;
    const settle = (outcome: { value?: Value; error?: string }): void => {
      isReading.current = false;
      setSettled((before) => ({ key, value: before?.value, ...outcome }));
    };
    readNow().then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
  }, [key, settled]);

  return {
    value: settled?.value,
    error: settled?.error,
    isCurrent: settled !== undefined && settled.key === key,
  };
}
