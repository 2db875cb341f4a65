import { useEffect, useState } from "react";

/** The value of `performance.now()`, renewed at an interval, if there is one. */
export function useTicks(milliseconds: number | undefined): number {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    if (milliseconds === undefined) return;
    const timer = setInterval(() => setNow(performance.now()), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return now;
}
