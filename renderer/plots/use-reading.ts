import { isStorageGone } from "../scanning/scan.ts";
import { useLatest } from "../ui/use-latest.ts";

export interface Reading<Value> {
  readonly value: Value | undefined;
  readonly isCurrent: boolean;
  readonly problem: string | undefined;
}

/** Reads whenever the question changes. */
export function useReading<Question, Value>(
  question: Question | undefined,
  read: (question: Question) => Promise<Value>,
): Reading<Value> {
  const { value, error, cause, isCurrent } = useLatest(question && JSON.stringify(question), () =>
    read(question!),
  );
  const problem = isStorageGone(cause) ? "These values are no longer in memory. Run the cell again." : error;
  // A plot that a loop replaces leaves its storage behind, and a newer question is then waiting.
  return { value, isCurrent, problem: isCurrent ? problem : undefined };
}
