import { useEffect, useState } from "react";

/** The value of `performance.now()`, renewed at an interval. */
export function useTicks(milliseconds: number): number {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return now;
}
